"""The table of supported ONNX operators, and the translators for elementwise operators and reductions.

A translator takes the node and its input tensors, adds LiteRT operators, and returns the output tensor.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from kenlet.export.targets.litert import layers, shapes
from kenlet.export.targets.litert.builder import Node, Quantization, Tensor

_GPU_VECTOR_WIDTH = 4
_UINT8_TO_INT8_OFFSET = -128  # the ONNX graph has uint8 activations, and LiteRT's integer kernels require int8


def get_activation_quantization(scale: Any, zero_point: Any) -> Quantization:
    """Return the int8 parameters equivalent to the constants `scale` and `zero_point` of a uint8 QuantizeLinear."""
    return Quantization((float(scale.array),), int(zero_point.array) + _UINT8_TO_INT8_OFFSET)


def _translate_quantize(node: Node, tensor: Tensor, scale: Tensor, zero_point: Tensor) -> Tensor:
    quantization = get_activation_quantization(scale, zero_point)
    if tensor.quantization == quantization:
        return tensor
    output = node.make_output(tensor.layout, quantization)
    return node.builder.add_operator("QUANTIZE", [node.builder.dequantize(tensor)], output)


def _translate_dequantize(node: Node, tensor: Tensor, scales: Any, _: Tensor) -> Tensor:
    """Only attach the parameters. DEQUANTIZE is added when a consumer requires floats."""
    if tensor.quantization:
        return tensor
    return replace(tensor, quantization=Quantization(tuple(scales.array), axis=node.attributes["axis"]))


def _apply_elementwise(
    operator_name: str,
    node: Node,
    *inputs: Tensor | float,
    options: Any = None,
    quantization: Quantization | None = None,
) -> Tensor:
    """Add an operator with broadcasting, in the layout of the first of `inputs` that is not constant."""
    tensors = [value if isinstance(value, Tensor) else Tensor.from_values(value, np.float32) for value in inputs]
    rank, activations = max(len(tensor.shape) for tensor in tensors), [t for t in tensors if t.index is not None]
    layout = activations[0].layout if all(len(tensor.shape) == rank for tensor in activations) else tuple(range(rank))

    def prepare_operand(tensor: Tensor) -> Tensor:
        if tensor.index is None:
            tensor = Tensor.from_values(np.array(tensor.array, ndmin=rank))
        if not quantization:
            tensor = node.builder.dequantize(tensor)
        return node.builder.convert_layout(tensor, layout if len(tensor.shape) == rank else None)

    output_shape = np.broadcast_shapes(*(tensor.shape for tensor in tensors))
    output = replace(node.make_output(layout, quantization), shape=output_shape)
    return node.builder.add_operator(operator_name, list(map(prepare_operand, tensors)), output, options)


def _apply_affine(node: Node, tensor: Tensor, scale: Any, bias: Any) -> Tensor:
    return _apply_elementwise("ADD", node, _apply_elementwise("MUL", node, tensor, scale), bias)


def _apply_reduction(
    operator_name: str, node: Node, tensor: Tensor, axes: Any = None, keepdims: bool = False
) -> Tensor:
    """Reduce over `axes`, by default the spatial ones. Without `keepdims`, reshape to the output of `node`."""
    axes = np.arange(2, len(tensor.shape)) if axes is None else axes.array % len(tensor.shape)
    shape = tuple(1 if axis in axes else size for axis, size in enumerate(tensor.shape))
    builder, options = node.builder, schema.ReducerOptionsT(keepDims=True)
    tensor = builder.dequantize(tensor)
    stored_axes = Tensor.from_values([tensor.layout.index(axis) for axis in axes], np.int32)
    if tensor.layout == (0, 1) and 1 in axes and tensor.shape[1] % _GPU_VECTOR_WIDTH:
        # A GPU pads the last axis with values that can be NaN, and reducing that axis includes them. So append an axis.
        column = builder.reshape(tensor, (*tensor.shape, 1))
        output = builder.add_operator(operator_name, [column, stored_axes], replace(column, shape=(*shape, 1)), options)
        output = builder.reshape(output, shape)
    else:
        output = builder.add_operator(operator_name, [tensor, stored_axes], replace(tensor, shape=shape), options)
    return output if keepdims or shape == node.output.shape else shapes.translate_reshape(node, output)


def _translate_add(node: Node, left: Tensor, right: Tensor) -> Tensor:
    quantization = node.output_quantization if left.quantization and right.quantization else None
    return _apply_elementwise("ADD", node, left, right, options=schema.AddOptionsT(), quantization=quantization)


def _translate_div(node: Node, dividend: Tensor, divisor: Tensor) -> Tensor:
    """Multiply by the reciprocal of a constant. On a GPU, DIV pads channels with 0 / 0, and the NaN propagates."""
    if divisor.array is None:
        return _apply_elementwise("DIV", node, dividend, divisor)
    return _apply_elementwise("MUL", node, dividend, Tensor.from_values(1 / divisor.array))


def _translate_relu(node: Node, tensor: Tensor) -> Tensor:
    """A tensor whose quantization range starts at 0 is already rectified."""
    is_rectified = tensor.quantization and tensor.quantization.zero_point == _UINT8_TO_INT8_OFFSET
    return tensor if is_rectified else _apply_elementwise("RELU", node, tensor)


def _translate_clip(
    node: Node, tensor: Tensor, minimum: Tensor | float | None = None, maximum: Tensor | float | None = None
) -> Tensor:
    tensor = tensor if minimum is None else _apply_elementwise("MAXIMUM", node, tensor, minimum)
    return tensor if maximum is None else _apply_elementwise("MINIMUM", node, tensor, maximum)


def _translate_hard_sigmoid(node: Node, tensor: Tensor) -> Tensor:
    alpha, beta = node.attributes.get("alpha", 0.2), node.attributes.get("beta", 0.5)
    return _translate_clip(node, _apply_affine(node, tensor, alpha, beta), 0, 1)


def _translate_gelu(node: Node, tensor: Tensor) -> Tensor:
    options = schema.GeluOptionsT(approximate=node.attributes.get("approximate") == b"tanh")
    return _apply_elementwise("GELU", node, tensor, options=options)


def _translate_sum_of_squares(node: Node, tensor: Tensor, axes: Tensor) -> Tensor:
    return _apply_reduction("SUM", node, _apply_elementwise("SQUARE", node, tensor), axes)


def _translate_l2_norm(node: Node, tensor: Tensor, axes: Tensor) -> Tensor:
    return _apply_elementwise("SQRT", node, _translate_sum_of_squares(node, tensor, axes))


def _translate_logsumexp(node: Node, tensor: Tensor, axes: Tensor) -> Tensor:
    maximum = _apply_reduction("REDUCE_MAX", node, tensor, axes, keepdims=True)
    exponentials = _apply_elementwise("EXP", node, _apply_elementwise("SUB", node, tensor, maximum))
    log_sum = _apply_elementwise("LOG", node, _apply_reduction("SUM", node, exponentials, axes, keepdims=True))
    return shapes.translate_reshape(node, _apply_elementwise("ADD", node, maximum, log_sum))


def _translate_layer_norm(node: Node, tensor: Tensor, scale: Tensor, bias: Tensor | float = 0) -> Tensor:
    axes = Tensor.from_values(range(-len(scale.shape), 0))
    centered = _apply_elementwise("SUB", node, tensor, _apply_reduction("MEAN", node, tensor, axes, keepdims=True))
    variance = _apply_reduction("MEAN", node, _apply_elementwise("SQUARE", node, centered), axes, keepdims=True)
    variance = _apply_elementwise("ADD", node, variance, node.attributes["epsilon"])
    normalized = _apply_elementwise("MUL", node, centered, _apply_elementwise("RSQRT", node, variance))
    return _apply_affine(node, normalized, scale, bias)


def _translate_batch_norm(node: Node, image: Tensor, *parameters: Any) -> Tensor:
    scale, bias, mean, variance = (tensor.array.reshape(-1, *[1] * (len(image.shape) - 2)) for tensor in parameters)
    factor = scale / np.sqrt(variance + node.attributes["epsilon"])
    return _apply_affine(node, image, factor, bias - mean * factor)


def _translate_softmax(node: Node, tensor: Tensor) -> Tensor:
    axis = node.output.layout[node.attributes.get("axis", -1)]
    tensor = node.builder.convert_layout(tensor, [*(other for other in tensor.layout if other != axis), axis])
    return _apply_elementwise("SOFTMAX", node, tensor, options=schema.SoftmaxOptionsT(beta=1))


def _translate_argmax(node: Node, tensor: Tensor) -> Tensor:
    """Return the indices as float32: the GPU accelerator has no int64, and MediaPipe accepts no integer output."""
    inputs = [node.builder.convert_layout(tensor), Tensor.from_values(node.attributes["axis"], np.int32)]
    output, options = Tensor.from_shape(node.output.shape, np.int32), schema.ArgMaxOptionsT(schema.TensorType.INT32)
    indices = node.builder.add_operator("ARG_MAX", inputs, output, options)
    return node.builder.add_operator("CAST", [indices], Tensor.from_shape(indices.shape, np.float32))


def _translate_cast(node: Node, tensor: Tensor) -> Tensor:
    tensor = node.builder.dequantize(tensor)
    return tensor if tensor.dtype == node.output.dtype else _apply_elementwise("CAST", node, tensor)


def _translate_expand(node: Node, tensor: Tensor, _: Tensor) -> Tensor:
    return _apply_elementwise("MUL", node, tensor, Tensor.from_values(np.ones(node.output.shape, np.float32)))


_ELEMENTWISE_OPERATORS = {
    "Sigmoid": "LOGISTIC",
    "HardSwish": "HARD_SWISH",
    "GreaterOrEqual": "GREATER_EQUAL",
    "Where": "SELECT_V2",
    **{op_type: op_type.upper() for op_type in ("Sub", "Mul", "Pow", "Neg", "Abs", "Sqrt", "Exp", "Log", "Tanh")},
}
_REDUCTIONS = {
    "GlobalAveragePool": "MEAN",
    "GlobalMaxPool": "REDUCE_MAX",
    "ReduceMean": "MEAN",
    "ReduceMax": "REDUCE_MAX",
    "ReduceSum": "SUM",
}

TRANSLATORS: dict[str, Callable[..., Tensor]] = {
    **{op_type: partial(_apply_elementwise, name) for op_type, name in _ELEMENTWISE_OPERATORS.items()},
    **{op_type: partial(_apply_reduction, name) for op_type, name in _REDUCTIONS.items()},
    **dict.fromkeys(("Flatten", "Reshape", "Squeeze", "Unsqueeze"), shapes.translate_reshape),
    **dict.fromkeys(("AveragePool", "MaxPool"), layers.translate_pooling),
    **dict.fromkeys(("Gemm", "MatMul"), layers.translate_matmul),
    "Add": _translate_add,
    "ArgMax": _translate_argmax,
    "BatchNormalization": _translate_batch_norm,
    "Cast": _translate_cast,
    "Clip": _translate_clip,
    "Concat": shapes.translate_concat,
    "Conv": layers.translate_convolution,
    "DequantizeLinear": _translate_dequantize,
    "Div": _translate_div,
    "Expand": _translate_expand,
    "Gather": shapes.translate_gather,
    "Gelu": _translate_gelu,
    "HardSigmoid": _translate_hard_sigmoid,
    "Identity": lambda _, tensor: tensor,
    "LayerNormalization": _translate_layer_norm,
    "QuantizeLinear": _translate_quantize,
    "ReduceL2": _translate_l2_norm,
    "ReduceLogSumExp": _translate_logsumexp,
    "ReduceSumSquare": _translate_sum_of_squares,
    "Relu": _translate_relu,
    "Resize": layers.translate_resize,
    "Slice": shapes.translate_slice,
    "Softmax": _translate_softmax,
    "Transpose": shapes.translate_transpose,
}
