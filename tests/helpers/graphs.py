"""Small ONNX graphs with the inputs and outputs of a model."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from kenlet.export.graph.decision import add_decision_nodes
from kenlet.export.graph.editing import IR_VERSION, OPSET, copy_model
from kenlet.runtime.backends.onnx_engine import SimulatedQuantizationEngine

PIXELS = np.random.default_rng(0).integers(0, 256, (32, 2, 2, 3), dtype=np.uint8).repeat(4, 1).repeat(4, 2)


def build_graph(node_specs, arrays):
    """Return a model whose backbone, from "image" to "embedding", is `node_specs` with the initializers `arrays`.

    Each specification is (op_type, space-separated inputs, output, attributes).
    """
    node_specs = [
        ("Cast", "pixels", "floats", {"to": TensorProto.FLOAT}),
        ("Transpose", "floats", "image", {"perm": [0, 3, 1, 2]}),
        *node_specs,
        ("Softmax", "embedding", "probabilities", {}),
        ("ReduceL2", "embedding one", "score", {"keepdims": 0}),
    ]
    nodes = [
        helper.make_node(op_type, inputs.split(), [output], output, **attributes)
        for op_type, inputs, output, attributes in node_specs
    ]
    initializers = [
        numpy_helper.from_array(array.astype(np.float32) if array.dtype == float else array, name)
        for name, array in (arrays | {"one": np.array([1])}).items()
    ]
    inputs = [helper.make_tensor_value_info("pixels", TensorProto.UINT8, ["batch", 8, 8, 3])]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("probabilities", "score")]
    graph = helper.make_graph(nodes, "graph", inputs, outputs, initializers)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    add_decision_nodes(model)
    return model


def build_mobile_block(sum_activation=None):
    """Return an inverted residual block with squeeze-and-excitation, whose channel magnitudes differ by 50x.

    `sum_activation` is an operator that follows the residual Add, as Relu does in a ResNet.
    """
    rng, magnitudes = np.random.default_rng(0), np.geomspace(1, 50, 16)

    def sample_weights(*shape):
        return rng.normal(size=shape) / np.sqrt(np.prod(shape[1:]))

    arrays = {
        "stem": sample_weights(8, 3, 1, 1) / 100,
        "expansion": sample_weights(16, 8, 1, 1) * magnitudes[:, None, None, None],
        "bias": magnitudes / 2,
        "depthwise": sample_weights(16, 1, 3, 3),
        "gate": sample_weights(16, 16, 1, 1) / magnitudes[:, None, None],
        "projection": sample_weights(8, 16, 1, 1) / magnitudes[:, None, None],
        "last": sample_weights(8, 8, 1, 1),
    }
    node_specs = [
        ("Conv", "image stem", "a", {}),
        ("HardSwish", "a", "b", {}),
        ("Conv", "b expansion bias", "c", {}),
        ("Relu", "c", "d", {}),
        ("Conv", "d depthwise bias", "e", {"group": 16, "pads": [1] * 4}),
        ("Relu", "e", "f", {}),
        ("GlobalAveragePool", "f", "g", {}),
        ("Conv", "g gate", "h", {}),
        ("HardSigmoid", "h", "i", {}),
        ("Mul", "f i", "j", {}),
        ("Conv", "j projection", "k", {}),
        ("Add", "k b", "l", {}),
        *([(sum_activation, "l", "activated", {})] if sum_activation else []),
        ("Conv", "activated last" if sum_activation else "l last", "m", {}),
        ("HardSwish", "m", "n", {}),
        ("Flatten", "n", "embedding", {}),
    ]
    return build_graph(node_specs, arrays)


def compute_embeddings(graph):
    """Return the embeddings of PIXELS in `graph`."""
    graph = copy_model(graph)
    graph.graph.output.append(onnx.ValueInfoProto(name="embedding"))
    return SimulatedQuantizationEngine(graph.SerializeToString(), "fp32", "cpu", 1, ("embedding",)).infer(PIXELS)[0]
