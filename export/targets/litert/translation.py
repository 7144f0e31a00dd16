"""The pass over an ONNX graph that folds constants, infers shapes and translates each node."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from kenlet.core.errors import KenletError
from kenlet.core.heads.base import HEATMAP_NAME
from kenlet.export.graph.decision import DECISION_INPUT_NAMES, LABEL_CONSTANT_SUFFIX, THRESHOLD_TENSOR
from kenlet.export.graph.editing import get_consumers, list_weighted_layers, read_initializers
from kenlet.export.quantization.rounding import quantize_losslessly
from kenlet.export.targets.litert.builder import ModelBuilder, Node, Quantization, Tensor, UnsupportedNodeError
from kenlet.export.targets.litert.operators import TRANSLATORS, get_activation_quantization
from kenlet.export.targets.litert.shapes import translate_split
from kenlet.runtime.backends.engine import EMBEDDING_NAME, INPUT_NAME, OUTPUT_NAMES


def translate_graph(model: onnx.ModelProto) -> bytes:
    """Return `model` as a .tflite file with batch size 1, so that every shape is static.

    Raises:
        KenletError: A node has no LiteRT equivalent.
    """
    builder = ModelBuilder()
    input_shape = [1, *(axis.dim_value for axis in model.graph.input[0].type.tensor_type.shape.dim[1:])]
    pixels = Tensor.from_shape(input_shape, np.uint8)
    return _translate_nodes(builder, model, {INPUT_NAME: replace(pixels, index=builder.add_tensor(pixels))})


def replace_decision(content: bytes, decision: onnx.ModelProto) -> bytes:
    """Return the .tflite file `content`, without metadata, with its `label` computed by the graph `decision`."""
    builder, tensors = ModelBuilder.from_file(content, DECISION_INPUT_NAMES)
    return _translate_nodes(builder, decision, tensors)


def _translate_nodes(builder: ModelBuilder, model: onnx.ModelProto, inputs: dict[str, Tensor]) -> bytes:
    """Add the nodes of `model` to `builder`, which already has the tensors `inputs`, and return the file."""
    tensors, consumers = _read_constants(model) | inputs, get_consumers(model)
    for constant in model.graph.initializer:
        if constant.name.endswith(LABEL_CONSTANT_SUFFIX):  # it must have the type of the translated ArgMax
            tensors[constant.name] = Tensor.from_values(tensors[constant.name].array, np.float32)
    tensors[THRESHOLD_TENSOR] = replace(tensors[THRESHOLD_TENSOR], index=builder.add_tensor(tensors[THRESHOLD_TENSOR]))
    for node in model.graph.node:
        quantization = _find_output_quantization(node, consumers, tensors)
        try:
            outputs = _translate_node(builder, node, tensors, quantization, model.opset_import[0].version)
        except UnsupportedNodeError as error:
            raise KenletError(
                f"--target litert does not support this student, which has {error}: "
                "export for another --target, or train with --student mobilenetv3_large"
            ) from error
        tensors.update(zip(node.output, outputs, strict=True))
    named_tensors = (INPUT_NAME, THRESHOLD_TENSOR, EMBEDDING_NAME, HEATMAP_NAME, *OUTPUT_NAMES)
    for name in filter(tensors.__contains__, named_tensors):
        tensors[name] = builder.convert_layout(builder.dequantize(tensors[name]))
        builder.set_tensor_name(tensors[name], name)
    return builder.serialize({INPUT_NAME: tensors[INPUT_NAME]}, {name: tensors[name] for name in OUTPUT_NAMES})


def _read_constants(model: onnx.ModelProto) -> dict[str, Tensor]:
    """Return the initializers. Weights that training quantized per channel become int8, without loss."""
    initializers, consumers = read_initializers(model), get_consumers(model)
    tensors = {name: Tensor.from_values(array) for name, array in initializers.items()}
    for layer in list_weighted_layers(model):
        name = layer.input[1]
        if len(consumers[name]) == 1 and (quantized := quantize_losslessly(layer, initializers[name])):
            integers, scales = quantized
            quantization = Quantization(tuple(scales.ravel()), axis=int(layer.op_type == "MatMul"))
            tensors[name] = Tensor.from_values(integers, quantization=quantization)
    return tensors


def _find_output_quantization(
    node: onnx.NodeProto, consumers: Mapping[str, list[onnx.NodeProto]], tensors: Mapping[str, Tensor]
) -> Quantization | None:
    """Return the parameters of a QuantizeLinear that is the only consumer of `node`, directly or through a Relu."""
    if len(consumers[node.output[0]]) != 1:
        return None
    (consumer,) = consumers[node.output[0]]
    if consumer.op_type == "QuantizeLinear":
        return get_activation_quantization(*(tensors[name] for name in consumer.input[1:]))
    return _find_output_quantization(consumer, consumers, tensors) if consumer.op_type == "Relu" else None


def _translate_node(
    builder: ModelBuilder,
    node: onnx.NodeProto,
    tensors: Mapping[str, Tensor],
    output_quantization: Quantization | None,
    opset: int,
) -> list[Tensor]:
    """Return the outputs of `node`. Constants and shapes are folded, unless that would decompress weights."""
    inputs = {name: tensors[name] for name in node.input if name}
    is_compressed = node.op_type == "DequantizeLinear" or any(tensor.dtype == np.float16 for tensor in inputs.values())
    is_constant = all(tensor.index is None for tensor in inputs.values())
    if node.op_type == "Shape" or (is_constant and not is_compressed):
        arrays = {name: np.empty(value.shape) if value.array is None else value.array for name, value in inputs.items()}
        return list(map(Tensor.from_values, ReferenceEvaluator(node, {"": opset}).run(None, arrays | {"": None})))
    if node.op_type not in TRANSLATORS and node.op_type != "Split":
        raise UnsupportedNodeError(f"the operator {node.op_type}")
    attributes = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
    outputs = _infer_outputs(node, inputs, opset)
    nodes = [Node(builder, node.op_type, attributes, output, output_quantization) for output in outputs]
    if node.op_type == "Split":
        return translate_split(nodes, inputs[node.input[0]])
    return [TRANSLATORS[node.op_type](nodes[0], *map(inputs.get, node.input))]


def _infer_outputs(node: onnx.NodeProto, inputs: Mapping[str, Tensor], opset: int) -> list[Tensor]:
    """Return the shape and dtype of each output of `node`."""
    if node.op_type == "DequantizeLinear":
        return [inputs[node.input[0]]]
    input_types, input_values = {"": onnx.TypeProto()}, {}
    for name, tensor in inputs.items():
        dtype = np.dtype(np.float32) if tensor.quantization else tensor.dtype
        input_types[name] = helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(dtype), tensor.shape)
        if tensor.array is not None and tensor.array.ndim <= 1:
            input_values[name] = numpy_helper.from_array(tensor.array)
    schema = onnx.defs.get_schema(node.op_type, opset)
    output_types = onnx.shape_inference.infer_node_outputs(schema, node, input_types, input_values)
    outputs = []
    for name in node.output:
        tensor_type = output_types[name].tensor_type
        shape = [axis.dim_value for axis in tensor_type.shape.dim]
        outputs.append(Tensor.from_shape(shape, helper.tensor_dtype_to_np_dtype(tensor_type.elem_type)))
    return outputs
