"""Conversion to fp16. Normalizations and reductions stay in fp32, because they can overflow."""

import numpy as np
import onnx
from onnx import TensorProto

from kenlet.core.onnx_graph import replace_nodes
from kenlet.export.graph.editing import (
    WEIGHTED_OP_TYPES,
    add_initializer,
    get_quantizable_node_names,
    make_precision_node,
    read_initializers,
)

# These run in fp16 if all their inputs were computed in fp16.
_PASS_THROUGH_OP_TYPES = ("Add", "Mul", "Relu", "Sigmoid", "HardSigmoid", "HardSwish", "MaxPool")


def convert_to_fp16(model: onnx.ModelProto) -> None:
    """Convert the backbone's convolutions and matrix products, and the elementwise nodes between them, in `model`."""
    initializers, quantizable_names, nodes = read_initializers(model), get_quantizable_node_names(model), []
    fp16_outputs: set[str] = set()  # each is also cast to fp32, under its original name
    converted_names: set[str] = set()  # tensors for which "<name>/half" exists
    for node in model.graph.node:
        passes_through = node.op_type in _PASS_THROUGH_OP_TYPES and fp16_outputs.issuperset(node.input)
        if not (node.name in quantizable_names and (node.op_type in WEIGHTED_OP_TYPES or passes_through)):
            nodes.append(node)
            continue
        for name in node.input:
            if name in initializers and name not in converted_names:
                add_initializer(model, f"{name}/half", initializers[name].astype(np.float16))
            elif name not in converted_names:
                nodes.append(make_precision_node("Cast", [name], f"{name}/half", to=TensorProto.FLOAT16))
            converted_names.add(name)
        output = node.output[0]
        node.input[:], node.output[0] = [f"{name}/half" for name in node.input], f"{output}/half"
        nodes += [node, make_precision_node("Cast", [node.output[0]], output, to=TensorProto.FLOAT)]
        fp16_outputs.add(output)
        converted_names.add(output)
    unused_casts = fp16_outputs - {name for node in nodes for name in node.input}
    replace_nodes(model, [node for node in nodes if node.output[0] not in unused_casts])
