"""Weight-only quantization of the backbone, and the conversion of a quantized graph back to floats."""

from collections.abc import Collection

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from kenlet.core.onnx_graph import list_upstream_nodes, replace_nodes
from kenlet.export.graph.editing import (
    IR_VERSION,
    OPSET,
    PRECISION_NODE_PREFIX,
    add_initializer,
    list_weighted_layers,
    make_precision_node,
    read_initializers,
)
from kenlet.export.quantization.blocks import BLOCK_SIZE, pack_weights
from kenlet.export.quantization.rounding import quantize_losslessly
from kenlet.runtime.backends.engine import EMBEDDING_NAME

_BLOCK_OPSET, _BLOCK_IR_VERSION = 21, 10  # the lowest with 4-bit tensors and block-wise scales


def find_block_weights(model: onnx.ModelProto) -> dict[str, TensorProto]:
    """Return, by layer name, the MatMul weights of `model` whose input dimension is a multiple of BLOCK_SIZE."""
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    weights = {
        layer.name: tensors[layer.input[1]] for layer in list_weighted_layers(model) if layer.op_type == "MatMul"
    }
    return {
        name: tensor for name, tensor in weights.items() if len(tensor.dims) == 2 and tensor.dims[0] % BLOCK_SIZE == 0
    }


def quantize_weights(model: onnx.ModelProto, float_layers: Collection[str] | None = None) -> None:
    """Store weights as integers, in place.

    Args:
        model: An fp32 graph.
        float_layers: The names of the layers that dequantize their weights at load time; the other MatMul layers
            compute in int8. With None, all layers compute in float and only lossless conversions are applied.
    """
    nodes, is_int8 = [], float_layers is not None
    for layer_name, tensor in find_block_weights(model).items():
        name, weights = tensor.name, numpy_helper.to_array(tensor)
        packed = pack_weights(weights)
        if not (is_int8 or packed.equals(weights)):
            continue
        tensor.name = f"{name}/unused"
        integer_type = TensorProto.INT4 if packed.bits == 4 else TensorProto.INT8
        integers = packed.integers.astype(helper.tensor_dtype_to_np_dtype(integer_type))
        if float_layers is None or layer_name in float_layers:
            blocks = integers.reshape(len(packed.scales), BLOCK_SIZE, -1)
            nodes += make_dequantization_nodes(model, name, blocks, packed.scales[:, None], weights.shape, is_int8)
        else:  # engines fuse this node and its MatMul into a kernel that quantizes activations dynamically, per token
            inputs = [
                add_initializer(model, f"{name}/integers", integers),
                add_initializer(model, f"{name}/scales", packed.scales),
            ]
            nodes.append(make_precision_node("DequantizeLinear", inputs, name, axis=0, block_size=BLOCK_SIZE))
    if nodes:
        model.opset_import[0].version, model.ir_version = _BLOCK_OPSET, _BLOCK_IR_VERSION
    replace_nodes(model, [*nodes, *model.graph.node])
    _quantize_channels_losslessly(model, prevent_fusion=is_int8)


def _quantize_channels_losslessly(model: onnx.ModelProto, prevent_fusion: bool) -> None:
    """Store as int8 the weights that training already quantized per output channel."""
    tensors, nodes = {tensor.name: tensor for tensor in model.graph.initializer}, []
    for name, layer in {layer.input[1]: layer for layer in list_weighted_layers(model)}.items():
        weights = numpy_helper.to_array(tensors[name])
        if quantized := quantize_losslessly(layer, weights):
            tensors[name].name = f"{name}/unused"
            nodes += make_dequantization_nodes(model, name, *quantized, weights.shape, prevent_fusion)
    replace_nodes(model, [*nodes, *model.graph.node])


def make_dequantization_nodes(
    model: onnx.ModelProto,
    name: str,
    integers: np.ndarray,
    scales: np.ndarray,
    shape: tuple[int, ...],
    prevent_fusion: bool,
) -> list[onnx.NodeProto]:
    """Return Cast, Mul and Reshape nodes that compute float weights from constants.

    Args:
        model: Receives the constants as initializers.
        name: The name of the float weights.
        integers: The quantized weights.
        scales: Their scales, broadcastable to `integers`.
        shape: The shape of the float weights.
        prevent_fusion: Insert a Round node that changes no value. Without it, OpenVINO recognizes the pattern in an
            int8 graph and also quantizes the layer's activations.
    """
    integers_name = add_initializer(model, f"{name}/integers", integers)
    scales_name = add_initializer(model, f"{name}/scales", scales)
    shape_name = add_initializer(model, f"{name}/shape", np.array(shape, np.int64))
    nodes = [make_precision_node("Cast", [integers_name], f"{name}/floats", to=TensorProto.FLOAT)]
    if prevent_fusion:
        nodes.append(make_precision_node("Round", [f"{name}/floats"], f"{name}/unchanged"))
    return [
        *nodes,
        make_precision_node("Mul", [nodes[-1].output[0], scales_name], f"{name}/blocks"),
        make_precision_node("Reshape", [f"{name}/blocks", shape_name], name),
    ]


def dequantize_graph(model: onnx.ModelProto) -> None:
    """Replace the quantized weights of the fp32 or int8 `model` by their float values, and remove its Q/DQ nodes."""
    backbone = list_upstream_nodes(model, [EMBEDDING_NAME])
    precision_nodes = [node for node in backbone if node.name.startswith(PRECISION_NODE_PREFIX)]
    if not precision_nodes:
        return
    initializers, original_names = read_initializers(model), {}
    for node in precision_nodes:
        name, attributes = node.output[0], {attribute.name: attribute.i for attribute in node.attribute}
        if node.op_type == "DequantizeLinear" and node.input[0] not in initializers:
            original_names[name] = name.removesuffix("/rounded")
        elif node.op_type in ("DequantizeLinear", "Reshape"):
            integers, scales = initializers[f"{name}/integers"].astype(np.float32), initializers[f"{name}/scales"]
            if node.op_type == "Reshape":
                weights = (integers * scales).reshape(initializers[f"{name}/shape"])
            elif "block_size" in attributes:
                weights = integers * scales.repeat(BLOCK_SIZE, 0)
            else:
                weights = integers * scales.reshape(-1, *[1] * (integers.ndim - 1 - attributes["axis"]))
            add_initializer(model, name, weights)
    removed_names = {node.name for node in precision_nodes}
    nodes = [node for node in model.graph.node if node.name not in removed_names]
    for node in nodes:
        node.input[:] = [original_names.get(name, name) for name in node.input]
    replace_nodes(model, nodes)
    model.opset_import[0].version, model.ir_version = OPSET, IR_VERSION
