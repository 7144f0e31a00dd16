"""Affine 8-bit quantization: per tensor for activations, per output channel for weights.

Jacob et al., "Quantization and training of neural networks for efficient integer-arithmetic-only inference", 2018.
"""

from collections.abc import Mapping

import numpy as np
import onnx

from kenlet.export.graph.editing import add_initializer, make_precision_node
from kenlet.export.quantization.ranges import ActivationRange

WEIGHT_LIMIT = 127
# Without VNNI, x86 kernels sum the uint8 x int8 products of two adjacent input channels in 16 bits, and saturate.
_PAIR_LIMIT = np.iinfo(np.int16).max // 255
_DAMPING = 0.01  # added to a covariance's diagonal, relative to its mean


def make_qdq_nodes(
    model: onnx.ModelProto, name: str, activation_range: ActivationRange, symmetric: bool
) -> list[onnx.NodeProto]:
    """Return QuantizeLinear and DequantizeLinear nodes from the tensor `name` to "`name`/rounded".

    Args:
        model: Receives the scale and the zero point as initializers.
        name: The activation to quantize.
        activation_range: Its statistics.
        symmetric: Use int8 with zero point 0, instead of uint8.
    """
    minimum, maximum = activation_range.minimum, activation_range.maximum
    scale = max(maximum, -minimum) / 127 if symmetric else activation_range.step
    zero_point = np.array(0, np.int8) if symmetric else np.array(round(-minimum / scale), np.uint8)
    parameters = [
        add_initializer(model, f"{name}/scale", np.array(scale, np.float32)),
        add_initializer(model, f"{name}/zero", zero_point),
    ]
    return [
        make_precision_node("QuantizeLinear", [name, *parameters], f"{name}/integers"),
        make_precision_node("DequantizeLinear", [f"{name}/integers", *parameters], f"{name}/rounded"),
    ]


def quantize_layer_weights(
    model: onnx.ModelProto,
    layer: onnx.NodeProto,
    initializers: Mapping[str, np.ndarray],
    input_range: ActivationRange,
    limits_pairs: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Quantize a layer's weights, and correct its bias for the mean error (Nagel et al., 2019, section 4.2).

    Args:
        model: Receives the corrected bias.
        layer: A Conv, Gemm or MatMul node of `model`.
        initializers: The float initializers of `model`.
        input_range: The statistics of the layer's input.
        limits_pairs: Whether the layer may run in a kernel that saturates: see `_PAIR_LIMIT`.

    Returns:
        The int8 weights and the scale of each output channel.
    """
    weights = initializers[layer.input[1]]
    scales = _compute_channel_scales(layer, weights, WEIGHT_LIMIT)
    input_axis = int(layer.op_type != "MatMul")
    if limits_pairs:
        pair_sums = np.moveaxis(_bound_pair_sums(np.moveaxis(weights, input_axis, 0)), 0, input_axis)
        scales = np.maximum(scales, _compute_channel_scales(layer, pair_sums, _PAIR_LIMIT))
    bias = initializers.get(layer.input[2]) if len(layer.input) > 2 else None
    if bias is not None:
        # Kernels store the bias as int32 with scale = input scale x weight scale, which near-zero weights overflow.
        scales = np.maximum(scales, np.abs(bias).reshape(scales.shape) / input_range.step / 2**29, dtype=np.float32)
    if input_range.covariance is not None and weights.shape[1:2] == input_range.means.shape and weights.ndim == 4:
        integers = round_with_feedback(weights / scales, input_range.covariance)
    else:
        integers = np.rint(weights / scales)
    if limits_pairs:
        _clip_pair_sums(np.moveaxis(integers, input_axis, 0))
    if bias is not None:
        errors = (integers * scales - weights).reshape(*weights.shape[:2], -1).sum(2)
        group_means = input_range.means.reshape(-1, errors.shape[1])
        mean_errors = (errors * group_means.repeat(len(errors) // len(group_means), 0)).sum(1)
        corrected_bias = (bias - mean_errors).astype(np.float32)
        layer.input[2] = add_initializer(model, f"{layer.name}/{layer.input[2]}", corrected_bias)
    return integers.astype(np.int8), scales


def round_with_feedback(weights: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Round the weights of one input at a time, and cancel their error with the weights of correlated inputs.

    This is LDLQ (Chee et al., "QuIP", 2023, section 3).

    Args:
        weights: A dense convolution's weights, in units of their scales.
        covariance: Between the elements of its input window, or between the input channels alone. Each kernel
            position is then rounded separately.
    """
    order = np.argsort(covariance.diagonal(), kind="stable")  # the last input is rounded first
    damping = _DAMPING * covariance.diagonal().mean() + 1e-12
    factor = np.linalg.cholesky(covariance[np.ix_(order, order)] + damping * np.eye(len(order)))
    feedback = (factor / factor.diagonal()).T.astype(np.float32, order="C")
    rows = weights.reshape(len(weights), len(order), -1).swapaxes(0, 1)[order].reshape(len(order), -1)
    integers, errors = np.empty_like(rows), np.empty_like(rows)
    for index in reversed(range(len(rows))):
        corrected = rows[index] + feedback[index, index + 1 :] @ errors[index + 1 :]
        integers[index] = np.rint(corrected).clip(-WEIGHT_LIMIT, WEIGHT_LIMIT)
        errors[index] = rows[index] - integers[index]
    return integers[order.argsort()].reshape(len(order), len(weights), -1).swapaxes(0, 1).reshape(weights.shape)


def _bound_pair_sums(channels: np.ndarray) -> np.ndarray:
    """Return the sums of the weights of input channels 2i and 2i + 1, which are the first axis of `channels`."""
    return 2 * channels if len(channels) % 2 else channels[::2] + channels[1::2]


def _clip_pair_sums(channels: np.ndarray) -> None:
    """Enforce `_PAIR_LIMIT` on the rounded `channels`, in place. With an odd count, any two weights may be a pair."""
    if len(channels) % 2:
        channels.clip(-_PAIR_LIMIT // 2, _PAIR_LIMIT // 2, out=channels)
    else:
        channels[1::2] = channels[1::2].clip(-_PAIR_LIMIT - channels[::2], _PAIR_LIMIT - channels[::2])


def quantize_losslessly(layer: onnx.NodeProto, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Return int8 values and per-channel scales that equal the `weights` of `layer`, or None if there are none."""
    scales = _compute_channel_scales(layer, weights, WEIGHT_LIMIT)
    integers = np.rint(weights / scales).astype(np.int8)
    return (integers, scales) if np.allclose(integers * scales, weights, rtol=1e-5, atol=1e-8) else None


def get_input_axes(layer: onnx.NodeProto, weights: np.ndarray) -> tuple[int, ...]:
    """Return all axes of the `weights` of `layer` except the output channel axis."""
    return (0,) if layer.op_type == "MatMul" else tuple(range(1, weights.ndim))


def _compute_channel_scales(layer: onnx.NodeProto, weights: np.ndarray, limit: int) -> np.ndarray:
    """Map the largest magnitude of each output channel to `limit`."""
    magnitudes = np.abs(weights).max(get_input_axes(layer, weights), keepdims=True)
    return np.maximum(magnitudes / limit, 1e-8, dtype=np.float32)
