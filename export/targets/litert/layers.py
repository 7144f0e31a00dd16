"""Translators for convolutions, pooling, matrix products and resizing."""

import math
from dataclasses import replace
from typing import Any, cast

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from kenlet.export.targets.litert.builder import Node, Quantization, Tensor, UnsupportedNodeError

_CHANNELS_LAST = (0, 2, 3, 1)
_DEPTHWISE_WEIGHT_LAYOUT = (1, 2, 3, 0)


def translate_convolution(node: Node, image: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    """Translate the Conv `node` of `image` with `weights` and `bias`."""
    if len(image.shape) != len(_CHANNELS_LAST):
        raise UnsupportedNodeError("a convolution that is not two-dimensional")
    builder, is_depthwise = node.builder, node.attributes.get("group", 1) == image.shape[1] > 1
    options = schema.DepthwiseConv2DOptionsT() if is_depthwise else schema.Conv2DOptionsT()
    options.dilationHFactor, options.dilationWFactor = node.attributes.get("dilations", (1, 1))
    if is_depthwise:
        options.depthMultiplier = weights.shape[0] // image.shape[1]
    weights = builder.convert_layout(weights, _DEPTHWISE_WEIGHT_LAYOUT if is_depthwise else _CHANNELS_LAST)
    image = builder.convert_layout(image, _CHANNELS_LAST)
    (image, *constants), quantization = _prepare_operands(node, image, weights, bias)
    inputs = [_apply_padding(node, image, weights.shape[2:], options), *constants]
    operator_name = "DEPTHWISE_CONV_2D" if is_depthwise else "CONV_2D"
    return builder.add_operator(operator_name, inputs, node.make_output(_CHANNELS_LAST, quantization), options)


def translate_pooling(node: Node, image: Tensor) -> Tensor:
    """Translate the MaxPool or AveragePool `node` of `image`."""
    builder, kernel_shape, options = node.builder, node.attributes["kernel_shape"], schema.Pool2DOptionsT()
    if len(kernel_shape) != 2 or max(node.attributes.get("dilations", [1])) > 1:
        raise UnsupportedNodeError("pooling that is dilated or not two-dimensional")
    options.filterHeight, options.filterWidth = kernel_shape
    image = builder.convert_layout(builder.dequantize(image), _CHANNELS_LAST)
    image = _apply_padding(node, image, kernel_shape, options)
    operator_name = "MAX_POOL_2D" if node.op_type == "MaxPool" else "AVERAGE_POOL_2D"
    return builder.add_operator(operator_name, [image], node.make_output(_CHANNELS_LAST), options)


def translate_matmul(node: Node, left: Tensor, right: Tensor, bias: Tensor | None = None) -> Tensor:
    """Translate `left` @ `right` + `bias`. `node` is a MatMul, or a Gemm with the attributes that torch exports."""
    builder, axes = node.builder, tuple(range(len(right.shape)))
    if node.op_type == "Gemm" or (right.index is None and len(axes) == 2):
        weights = builder.convert_layout(right, axes if node.attributes.get("transB") else axes[::-1])
        return _add_fully_connected(node, builder.convert_layout(left), weights, bias)
    is_transposed = right.layout == (*axes[:-2], axes[-1], axes[-2])  # adjY then avoids a transposed copy
    left = builder.dequantize(builder.convert_layout(left))
    right = builder.dequantize(right if is_transposed else builder.convert_layout(right))
    options = schema.BatchMatMulOptionsT(adjY=is_transposed)
    return builder.add_operator("BATCH_MATMUL", [left, right], node.output, options)


def translate_resize(node: Node, image: Tensor, *_: Tensor | None) -> Tensor:
    """Translate the Resize `node` of `image`."""
    if (node.attributes["mode"], node.attributes["coordinate_transformation_mode"]) != (b"linear", b"half_pixel"):
        raise UnsupportedNodeError("a resize that is not bilinear")
    image = node.builder.convert_layout(node.builder.dequantize(image), _CHANNELS_LAST)
    size = Tensor.from_values(node.output.shape[2:], np.int32)
    options = schema.ResizeBilinearOptionsT(halfPixelCenters=True)
    return node.builder.add_operator("RESIZE_BILINEAR", [image, size], node.make_output(_CHANNELS_LAST), options)


def _add_fully_connected(node: Node, activation: Tensor, weights: Tensor, bias: Tensor | None) -> Tensor:
    """Add a FULLY_CONNECTED operator, or for int8 weights an equivalent 1 x 1 convolution.

    The GPU accelerator ignores the bias of a FULLY_CONNECTED whose weights are dequantized per channel.
    """
    builder, output_width = node.builder, node.output.shape[-1]
    if not weights.quantization:
        inputs, _ = _prepare_operands(node, activation, weights, bias)
        options = schema.FullyConnectedOptionsT(keepNumDims=len(activation.shape) > 2)
        return builder.add_operator("FULLY_CONNECTED", inputs, node.output, options)
    rows = np.transpose(cast(np.ndarray, weights.array), weights.layout)
    kernel = Tensor.from_values(rows[:, None, None], quantization=replace(weights.quantization, axis=0))
    row_count = math.prod(activation.shape[:-1])
    image = builder.reshape(activation, (1, 1, row_count, activation.shape[-1]))
    inputs, quantization = _prepare_operands(node, image, kernel, bias)
    output = replace(node.make_output(image.layout, quantization), shape=(1, 1, row_count, output_width))
    options = schema.Conv2DOptionsT(padding=schema.Padding.VALID, strideW=1, strideH=1)
    return builder.reshape(builder.add_operator("CONV_2D", inputs, output, options), node.output.shape)


def _prepare_operands(
    node: Node, activation: Tensor, weights: Tensor, bias: Tensor | None
) -> tuple[list[Tensor], Quantization | None]:
    """Return a layer's operands and output quantization. It is int8 if input, weights and output are all quantized."""
    channel_count = node.output.shape[1 if node.op_type == "Conv" else -1]
    bias_values = np.zeros(channel_count) if bias is None else bias.array
    if bias_values is None:
        raise UnsupportedNodeError("a layer whose bias is not constant")
    if activation.quantization and weights.quantization and node.output_quantization:
        bias_scales = np.multiply(activation.quantization.scales, weights.quantization.scales)
        bias = Tensor.from_values(np.rint(bias_values / bias_scales), np.int32, Quantization(tuple(bias_scales)))
        return [activation, weights, bias], node.output_quantization
    bias = Tensor.from_values(bias_values, np.float32)
    return [node.builder.dequantize(activation), node.builder.dequantize(weights), bias], None


def _apply_padding(node: Node, image: Tensor, kernel_shape: tuple[int, ...], options: Any) -> Tensor:
    """Set the strides and padding in `options`. Padding other than SAME or VALID is applied to the returned `image`."""
    options.strideH, options.strideW = strides = np.array(node.attributes.get("strides", (1, 1)))
    input_size, output_size = np.array(image.shape[2:]), np.array(node.output.shape[2:])
    kernel_extent = (np.array(kernel_shape) - 1) * node.attributes.get("dilations", 1) + 1
    total_padding = np.maximum((output_size - 1) * strides + kernel_extent - input_size, 0)
    pads = node.attributes.get("pads", [0] * 4)
    before, after = np.array(pads[:2]), np.maximum(total_padding - pads[:2], 0)
    counts_padding = node.attributes.get("count_include_pad") and any(pads)
    options.padding = schema.Padding.VALID
    if node.op_type != "Conv" and (after >= kernel_extent).any():
        raise UnsupportedNodeError("a pooling window that covers only padding")
    if not (before + after).any():
        return image
    if (output_size == -(-input_size // strides)).all() and (before == total_padding // 2).all() and not counts_padding:
        options.padding = schema.Padding.SAME
        return image
    if node.op_type == "AveragePool" and not (counts_padding and (after <= pads[2:]).all()):
        raise UnsupportedNodeError("average pooling that excludes asymmetric padding")
    paddings = Tensor.from_values([(0, 0), *zip(before, after, strict=True), (0, 0)], np.int32)
    output = replace(image, shape=(*image.shape[:2], *(input_size + before + after).tolist()))
    if node.op_type == "MaxPool":
        fill_value = Tensor.from_values(np.finfo(np.float32).min)
        return node.builder.add_operator("PADV2", [image, paddings, fill_value], output)
    return node.builder.add_operator("PAD", [image, paddings], output)
