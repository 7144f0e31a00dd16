"""Static int8 quantization: fixed activation ranges, written as QuantizeLinear / DequantizeLinear (Q/DQ) nodes.

On depthwise networks, the score error of NNCF and of ONNX Runtime's quantizer is about one standard deviation of the
scores; this module's is about 0.1 (docs/deploying.md).
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import onnx

from kenlet.core.images import Pixels
from kenlet.core.onnx_graph import list_upstream_nodes, replace_nodes
from kenlet.core.targets import QuantizationRules
from kenlet.export.graph.editing import (
    add_initializer,
    copy_model,
    get_consumers,
    get_quantizable_node_names,
    list_weighted_layers,
    make_precision_node,
    read_initializers,
)
from kenlet.export.quantization.equalization import EQUIVARIANT_OP_TYPES, equalize_channels, find_linear_residuals
from kenlet.export.quantization.ranges import ActivationRange, measure_ranges
from kenlet.export.quantization.rounding import get_input_axes, make_qdq_nodes, quantize_layer_weights
from kenlet.export.quantization.weight_only import make_dequantization_nodes
from kenlet.runtime.backends.engine import EMBEDDING_NAME

_PASS_THROUGH_OP_TYPES = ("Add", "MaxPool")  # these run in int8 if all their inputs are quantized
_RANGE_MARGIN = 1.25  # OOD images exceed the calibration ranges, and clipping their activations raises their scores
_MIN_VECTOR_LAYER_SIZE = 1_000_000  # weights; in float, reading them from memory is a large part of the latency
_MAX_WINDOW_SIZE = 600  # elements; a covariance's cost is quadratic in it
_HARD_SWISH_MINIMUM = -3  # HardSwish is 0 below this input


def calibrate_ranges(
    model: onnx.ModelProto, batches: Sequence[Pixels], threads: int | None
) -> dict[str, ActivationRange]:
    """Return the range of each tensor of `model` that may be quantized, measured on `batches` with `threads`."""
    backbone, consumers = list_upstream_nodes(model, [EMBEDDING_NAME]), get_consumers(model)
    names = {name for layer in list_weighted_layers(model) for name in (layer.input[0], layer.output[0])}
    names |= {name for node in backbone if node.op_type in EQUIVARIANT_OP_TYPES for name in (*node.input, *node.output)}
    activations = {name for node in backbone if node.op_type not in ("Constant", "Identity") for name in node.output}
    ranges = measure_ranges(model, sorted(names & activations), batches, threads, _select_window_shapes(model))
    for name, measured in ranges.items():
        lower_bound = _HARD_SWISH_MINIMUM if {node.op_type for node in consumers[name]} == {"HardSwish"} else -np.inf
        minimums = np.maximum(_RANGE_MARGIN * measured.minimums, lower_bound)
        ranges[name] = measured._replace(minimums=minimums, maximums=_RANGE_MARGIN * measured.maximums)
    return ranges


def _select_window_shapes(model: onnx.ModelProto) -> dict[str, tuple[int, ...]]:
    """Map each input of a dense convolution in `model` to the window whose covariance guides the weights' rounding."""
    weight_shapes = {tensor.name: tuple(tensor.dims) for tensor in model.graph.initializer}
    window_shapes: dict[str, tuple[int, ...]] = {}
    for layer in list_weighted_layers(model):
        shape = weight_shapes[layer.input[1]]
        if len(shape) == 4 and all(entry.i == 1 for entry in layer.attribute if entry.name == "group"):
            fits = np.prod(shape[1:]) <= _MAX_WINDOW_SIZE and window_shapes.get(layer.input[0], shape[2:]) == shape[2:]
            window_shapes[layer.input[0]] = shape[2:] if fits else (1, 1)
    return window_shapes


def rank_layers_by_sensitivity(
    model: onnx.ModelProto, ranges: Mapping[str, ActivationRange], rules: QuantizationRules
) -> list[str]:
    """Return the names of the layers worth running in int8, from the most sensitive to the least.

    The list alternates between the earliest layer, whose error all later layers amplify, and the layer with the largest
    estimated error in its own output.

    Layers that are cheap and sensitive are excluded: the first, those whose output enters the embedding without
    another layer, and small ones whose input is one vector per image.

    Args:
        model: An fp32 graph.
        ranges: The result of `calibrate_ranges`.
        rules: The target's quantization rules.
    """
    sizes = {tensor.name: np.prod(tensor.dims) for tensor in model.graph.initializer}
    layers = list_weighted_layers(model)
    inner_names = {node.name for node in list_upstream_nodes(model, [layer.input[0] for layer in layers])}
    layer_names = {
        layer.name
        for layer in layers[1:]
        if layer.name in inner_names
        if ranges[layer.input[0]].position_count > 1 or sizes[layer.input[1]] >= _MIN_VECTOR_LAYER_SIZE
    }
    equalized = copy_model(model)
    ranges = equalize_channels(equalized, ranges, _plan_quantization(equalized, layer_names, rules)[1])
    initializers, activations = read_initializers(equalized), _get_node_activations(equalized)

    def estimate_sensitivity(layer: onnx.NodeProto) -> float:
        weights = initializers[layer.input[1]]
        input_range, output_range = (ranges[name] for name in activations[layer.name])
        gains = (weights**2).sum(get_input_axes(layer, weights))
        input_error = ranges[layer.output[0]].compute_noise_fraction(gains * input_range.noise_variance)
        output_error = output_range.compute_noise_fraction(output_range.noise_variance)
        return input_error + (output_error if rules.quantizes_outputs else 0)

    layers = [layer for layer in list_weighted_layers(equalized) if layer.name in layer_names]
    pairs = zip(layers, sorted(layers, key=estimate_sensitivity, reverse=True), strict=True)
    return list(dict.fromkeys(layer.name for pair in pairs for layer in pair))


def quantize_static(
    model: onnx.ModelProto,
    ranges: Mapping[str, ActivationRange],
    integer_layers: Collection[str],
    rules: QuantizationRules,
) -> None:
    """Quantize all backbone weights to 8 bits, in place.

    Args:
        model: An fp32 graph.
        ranges: The result of `calibrate_ranges`.
        integer_layers: The names of the layers that compute in int8. The others dequantize their weights at load time.
        rules: The target's quantization rules.
    """
    integer_nodes, quantized_names = _plan_quantization(model, integer_layers, rules)
    activations = _get_node_activations(model)
    integer_outputs = {activations[name][-1] for name in integer_nodes if rules.quantizes_outputs}
    ranges = equalize_channels(model, ranges, quantized_names)
    initializers, nodes = read_initializers(model), []
    for layer in list_weighted_layers(model):
        is_depthwise = initializers[layer.input[1]].shape[1] == 1  # those kernels have 32-bit sums
        limits_pairs = layer.name in integer_nodes and not rules.symmetric and not is_depthwise
        integers, scales = quantize_layer_weights(model, layer, initializers, ranges[layer.input[0]], limits_pairs)
        name = layer.input[1] = f"{layer.name}/{layer.input[1]}"
        if layer.name in integer_nodes or not rules.weight_only:
            arrays = {"integers": integers, "scales": scales.ravel(), "zeros": np.zeros(scales.size, np.int8)}
            inputs = [add_initializer(model, f"{name}/{suffix}", array) for suffix, array in arrays.items()]
            nodes.append(make_precision_node("DequantizeLinear", inputs, name, axis=int(layer.op_type == "MatMul")))
        else:
            nodes += make_dequantization_nodes(model, name, integers, scales, integers.shape, prevent_fusion=True)
    # Float nodes read unrounded values, unless an integer kernel wrote the tensor.
    for node in model.graph.node:
        for index, name in enumerate(node.input):
            if name in quantized_names and (node.name in integer_nodes or name in integer_outputs):
                node.input[index] = f"{name}/rounded"
        nodes.append(node)
        for name in quantized_names.intersection(node.output):
            nodes += make_qdq_nodes(model, name, ranges[name], rules.symmetric)
    replace_nodes(model, nodes)


def _get_node_activations(model: onnx.ModelProto) -> dict[str, tuple[str, ...]]:
    """Map each node that can run in int8 to its input activations, followed by its output."""
    consumers, quantizable_names = get_consumers(model), get_quantizable_node_names(model)
    quantizable_names -= find_linear_residuals(model).keys()

    def get_fused_output(node: onnx.NodeProto) -> str:
        """Engines fuse a node with a Relu that is its only consumer."""
        first, *others = consumers[node.output[0]]
        return first.output[0] if first.op_type == "Relu" and not others else node.output[0]

    activations: dict[str, tuple[str, ...]] = {
        node.name: (*node.input, get_fused_output(node))
        for node in model.graph.node
        if node.name in quantizable_names and node.op_type in _PASS_THROUGH_OP_TYPES
    }
    return activations | {
        layer.name: (layer.input[0], get_fused_output(layer)) for layer in list_weighted_layers(model)
    }


def _plan_quantization(
    model: onnx.ModelProto, integer_layers: Collection[str], rules: QuantizationRules
) -> tuple[set[str], set[str]]:
    """Return the nodes that run in int8 if `integer_layers` do, and the tensors that must be quantized for them."""
    activations, integer_nodes = _get_node_activations(model), set(integer_layers)
    if not rules.quantizes_outputs:
        return integer_nodes, {activations[layer][0] for layer in integer_layers}
    quantized_names = {name for layer in integer_layers for name in activations[layer]}
    for node in model.graph.node:
        if (
            node.op_type in _PASS_THROUGH_OP_TYPES
            and node.name in activations
            and quantized_names.issuperset(node.input)
        ):
            integer_nodes.add(node.name)
            quantized_names.add(activations[node.name][-1])
    # ONNX Runtime would quantize a float layer between two quantized tensors itself, with one scale for all channels.
    integer_nodes |= {name for name, tensor_names in activations.items() if quantized_names.issuperset(tensor_names)}
    return integer_nodes, quantized_names
