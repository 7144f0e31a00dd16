"""Cross-layer equalization: rescales channels to similar ranges without changing the graph's function.

Channel magnitudes in a depthwise network differ by up to 100x, so per-tensor quantization erases the small ones. Each
channel is divided by a scale in its producer and multiplied by it in its consumers' weights (Nagel et al., "Data-free
quantization", 2019). The scales balance activation ranges against weight ranges (Xiao et al., SmoothQuant, 2023).
"""

from collections.abc import Collection, Mapping

import numpy as np
import onnx
from onnx import NodeProto

from kenlet.core.onnx_graph import replace_nodes
from kenlet.export.graph.editing import add_initializer, get_consumers, list_weighted_layers, read_initializers
from kenlet.export.quantization.ranges import ActivationRange

# f(scale * x) = scale * f(x) for a positive scale per channel
EQUIVARIANT_OP_TYPES = ("Relu", "MaxPool", "AveragePool", "GlobalAveragePool", "Add", "Mul")
_ALPHA = 0.75  # the fraction of the imbalance between channels that moves from the activations into the weights
_GATE_OP_TYPES = ("Sigmoid", "HardSigmoid")
_MIN_RELATIVE_MAGNITUDE = 0.02  # a channel that is inactive on the calibration images may be active on others


def find_linear_residuals(model: onnx.ModelProto) -> dict[str, str]:
    """Map the name of each Add in `model` that ends a linear bottleneck to its input from the block's convolution.

    A linear bottleneck (Sandler et al., MobileNetV2, 2018) has no activation function after its Add. Some blocks add
    channels that are 50x larger than the rest, so no set of scales fits all the sums in a chain of blocks.
    """
    consumers = get_consumers(model)
    outputs = {layer.output[0] for layer in list_weighted_layers(model) if layer.op_type == "Conv"}
    return {
        node.name: name
        for node in model.graph.node
        if node.op_type == "Add" and all(consumer.op_type != "Relu" for consumer in consumers[node.output[0]])
        for name in node.input
        if name in outputs and len(consumers[name]) == 1
    }


def equalize_channels(
    model: onnx.ModelProto, ranges: Mapping[str, ActivationRange], quantized_names: Collection[str]
) -> dict[str, ActivationRange]:
    """Equalize feature maps in place.

    Args:
        model: An fp32 graph.
        ranges: The statistics of its activations, by tensor name.
        quantized_names: The tensors that will be quantized. Only feature maps among them determine a scale.

    Returns:
        `ranges` for the rescaled graph.
    """
    initializers, equivariant_inputs = read_initializers(model), _find_equivariant_inputs(model, ranges)
    residuals = find_linear_residuals(model).keys() & equivariant_inputs.keys()
    layers = list_weighted_layers(model)
    convolutions = {layer.name: layer for layer in layers if initializers[layer.input[1]].ndim == 4}
    feature_maps = {name for layer in convolutions.values() for name in (layer.input[0], layer.output[0])}
    scales: dict[str, np.ndarray] = {}
    for group in _group_tensors(model, equivariant_inputs):
        if group & feature_maps and (group_ranges := [ranges[name] for name in group if name in quantized_names]):
            weights = [initializers[layer.input[1]] for layer in convolutions.values() if layer.input[0] in group]
            scales |= dict.fromkeys(group, _compute_scales(group_ranges, weights))

    nodes, suffix = [], len(model.graph.node)  # keeps names unique if the graph is equalized again
    for node in model.graph.node:
        output_scales = None if node.name in equivariant_inputs else scales.get(node.output[0])
        if node.name in convolutions:
            _fold_scales(model, node, initializers, scales.get(node.input[0]), output_scales)
            nodes.append(node)
            continue
        # Other nodes have no weights to absorb a scale, so Mul nodes restore their inputs and scale their output.
        # The skip connection of a linear residual is converted to the scales of the sum.
        sum_scales = scales.get(node.output[0], 1) if node.name in residuals else 1
        for index, name in enumerate(node.input):
            factors = scales.get(name, np.ones(1)) / sum_scales
            if (factors != 1).any() and name not in equivariant_inputs.get(node.name, ()):
                node.input[index] = f"{node.name}/restored{index}/{suffix}"
                nodes.append(_make_scale_node(model, name, factors, node.input[index], suffix))
        nodes.append(node)
        if output_scales is not None:
            name, node.output[0] = node.output[0], f"{node.output[0]}/unequal/{suffix}"
            nodes.append(_make_scale_node(model, node.output[0], 1 / output_scales, name, suffix))
    replace_nodes(model, nodes)
    return {**ranges, **{name: ranges[name].divide_channels(scales[name]) for name in ranges if name in scales}}


def _find_equivariant_inputs(model: onnx.ModelProto, ranges: Mapping[str, ActivationRange]) -> dict[str, list[str]]:
    """Map each node name to the inputs whose per-channel scale propagates to the node's output."""
    producer_op_types = {name: node.op_type for node in model.graph.node for name in node.output}
    inputs, residuals = {}, find_linear_residuals(model)
    for node in model.graph.node:
        if node.op_type not in EQUIVARIANT_OP_TYPES or not all(name in ranges for name in node.input):
            continue
        first, last = ranges[node.input[0]], ranges[node.input[-1]]
        if node.op_type == "Mul":
            is_gate = producer_op_types[node.input[1]] in _GATE_OP_TYPES
            if is_gate and last.position_count == 1 < first.position_count:  # squeeze-and-excitation
                inputs[node.name] = [node.input[0]]
        elif (len(first.means), first.position_count) == (len(last.means), last.position_count):
            inputs[node.name] = [residuals[node.name]] if node.name in residuals else list(node.input)
    return inputs


def _group_tensors(model: onnx.ModelProto, equivariant_inputs: Mapping[str, list[str]]) -> list[set[str]]:
    """Return the sets of tensors that must have equal scales, except sets with an output of a multi-output node."""
    groups: dict[str, set[str]] = {}
    for node in model.graph.node:
        group = set(node.output).union(*(groups[name] for name in equivariant_inputs.get(node.name, ())))
        groups |= dict.fromkeys(group, group)
    excluded_names = {name for node in model.graph.node if len(node.output) > 1 for name in node.output}
    return [group for name, group in groups.items() if name == min(group) and not group & excluded_names]


def _compute_scales(ranges: list[ActivationRange], consumer_weights: list[np.ndarray]) -> np.ndarray:
    """Return activation magnitude^alpha / weight magnitude^(1 - alpha) per channel: SmoothQuant's equation 4."""
    magnitudes = [np.maximum(tensor_range.maximums, -tensor_range.minimums) for tensor_range in ranges]
    activation_magnitudes = _normalize_magnitudes(np.max(magnitudes, 0))
    # A depthwise layer has one weight scale per input channel, so rescaling adds no error to its weights.
    dense_weights = [weights for weights in consumer_weights if weights.shape[1] == len(activation_magnitudes)]
    if not dense_weights:
        return activation_magnitudes
    normalized = [weights / (np.abs(weights).max((1, 2, 3), keepdims=True) + 1e-12) for weights in dense_weights]
    weight_magnitudes = np.max([np.sqrt((weights**2).mean((0, 2, 3))) for weights in normalized], 0)
    return activation_magnitudes**_ALPHA / _normalize_magnitudes(weight_magnitudes) ** (1 - _ALPHA)


def _normalize_magnitudes(magnitudes: np.ndarray) -> np.ndarray:
    return np.maximum(magnitudes / max(magnitudes.max(), 1e-12), _MIN_RELATIVE_MAGNITUDE)


def _fold_scales(
    model: onnx.ModelProto,
    layer: NodeProto,
    initializers: Mapping[str, np.ndarray],
    input_scales: np.ndarray | None,
    output_scales: np.ndarray | None,
) -> None:
    """Multiply the weights of the convolution `layer` by `input_scales`, and divide them by `output_scales`."""
    weights = initializers[layer.input[1]]
    if input_scales is not None:
        group_scales = input_scales.reshape(-1, weights.shape[1])
        weights = weights * group_scales.repeat(len(weights) // len(group_scales), 0)[:, :, None, None]
    if output_scales is not None:
        weights = weights / output_scales[:, None, None, None]
        if len(layer.input) > 2:
            bias = initializers[layer.input[2]] / output_scales
            layer.input[2] = add_initializer(model, f"{layer.name}/{layer.input[2]}", bias.astype(np.float32))
    layer.input[1] = add_initializer(model, f"{layer.name}/{layer.input[1]}", weights.astype(np.float32))


def _make_scale_node(model: onnx.ModelProto, name: str, scales: np.ndarray, output: str, suffix: int) -> NodeProto:
    factors = add_initializer(model, f"{output}/factors/{suffix}", scales.astype(np.float32).reshape(1, -1, 1, 1))
    return onnx.helper.make_node("Mul", [name, factors], [output], f"{output}/times/{suffix}")
