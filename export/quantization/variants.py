"""The variants of a graph at each precision. Only the backbone is converted; the head always computes in fp32."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import onnx

from kenlet.core.images import Pixels
from kenlet.core.targets import TARGETS, QuantizationRules
from kenlet.export.graph.editing import convert_means_to_pooling, copy_model, list_weighted_layers
from kenlet.export.graph.migration import name_embedding
from kenlet.export.quantization.fp16 import convert_to_fp16
from kenlet.export.quantization.ranges import measure_ranges
from kenlet.export.quantization.static import calibrate_ranges, quantize_static, rank_layers_by_sensitivity
from kenlet.export.quantization.weight_only import dequantize_graph, find_block_weights, quantize_weights

FLOAT_LAYER_FRACTIONS = (0, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4)  # the most sensitive layers stay in float
MAX_NOISE = 0.15  # std(score error) / std(score) of a static variant, on the calibration images

BatchLoader = Callable[[], Sequence[Pixels]]


class Variant(NamedTuple):
    """A converted `graph`, and a `note` that distinguishes it from the other variants at its precision."""

    graph: onnx.ModelProto
    note: str = ""


def iterate_variants(
    model: onnx.ModelProto, precision: str, target: str, load_batches: BatchLoader = list, threads: int | None = None
) -> Iterator[Variant]:
    """Chain the series of `build_variant_series(model, precision, target, load_batches, threads)`."""
    return chain.from_iterable(build_variant_series(model, precision, target, load_batches, threads))


def build_variant_series(
    model: onnx.ModelProto, precision: str, target: str, load_batches: BatchLoader = list, threads: int | None = None
) -> list[Iterator[Variant]]:
    """Return lazy series of variants, each ordered from the fastest to the most accurate.

    Args:
        model: An fp32 or int8 graph. It may be modified.
        precision: One of the target's precisions.
        target: A key of TARGETS.
        load_batches: Returns the calibration images. Called only if a variant needs activation ranges.
        threads: CPU threads for calibration.
    """
    rules = TARGETS[target].quantization_rules
    name_embedding(model)
    dequantize_graph(model)
    if precision == "int8":
        # Activation outliers make static ranges inaccurate for transformers, so they use dynamic quantization.
        if rules.weight_only and _is_mostly_block_weights(model):
            return [_iterate_block_variants(model, load_batches, threads)]
        return _build_static_series(model, rules, load_batches, threads)
    if precision == "fp16":
        convert_to_fp16(model)
    elif rules.weight_only:  # also for bf16, which is an engine setting
        quantize_weights(model)
    return [iter([Variant(model)])]


def _is_mostly_block_weights(model: onnx.ModelProto) -> bool:
    sizes = {tensor.name: np.prod(tensor.dims) for tensor in model.graph.initializer}
    block_weight_count = sum(sizes[tensor.name] for tensor in find_block_weights(model).values())
    return 2 * block_weight_count > sum(sizes[layer.input[1]] for layer in list_weighted_layers(model))


def _iterate_block_variants(
    model: onnx.ModelProto, load_batches: BatchLoader, threads: int | None
) -> Iterator[Variant]:
    input_names = {layer.name: layer.input[0] for layer in list_weighted_layers(model)}
    layers = list(find_block_weights(model))
    tensor_names = sorted({input_names[layer] for layer in layers})
    get_ranges = cache(lambda: measure_ranges(model, tensor_names, load_batches(), threads))

    def estimate_sensitivity(layer: str) -> float:
        input_range = get_ranges()[input_names[layer]]
        return input_range.compute_noise_fraction(input_range.noise_variance)

    # Every second fraction is skipped, because the parity check of a transformer is slow.
    for float_count in dict.fromkeys(round(fraction * len(layers)) for fraction in (*FLOAT_LAYER_FRACTIONS[::2], 1)):
        float_layers = sorted(layers, key=estimate_sensitivity, reverse=True)[:float_count] if float_count else []
        graph = copy_model(model)
        quantize_weights(graph, float_layers)
        yield Variant(graph, f"{float_count} of {len(layers)} layers in float" if float_count else "")


def _build_static_series(
    model: onnx.ModelProto, rules: QuantizationRules, load_batches: BatchLoader, threads: int | None
) -> list[Iterator[Variant]]:
    convert_means_to_pooling(model)
    get_ranges = cache(lambda: calibrate_ranges(model, load_batches(), threads))
    layer_count = len(list_weighted_layers(model))

    def quantize_copy(integer_layers: list[str]) -> onnx.ModelProto:
        graph = copy_model(model)
        quantize_static(graph, get_ranges(), integer_layers, rules)
        return graph

    def compute_scores(graph: onnx.ModelProto) -> np.ndarray:
        from kenlet.runtime.backends.onnx_engine import OnnxEngine, SimulatedQuantizationEngine

        engine_type = OnnxEngine if rules.quantizes_outputs else SimulatedQuantizationEngine
        engine = engine_type(graph.SerializeToString(), "int8", "cpu", threads)
        return np.concatenate([engine.run(pixels).score for pixels in load_batches()[::2]])

    def iterate_static_variants() -> Iterator[Variant]:
        layers, fp32_scores = rank_layers_by_sensitivity(model, get_ranges(), rules), compute_scores(model)
        for float_count in dict.fromkeys(round(fraction * len(layers)) for fraction in FLOAT_LAYER_FRACTIONS):
            if not (integer_layers := layers[float_count:]):
                continue
            graph = quantize_copy(integer_layers)
            # A noisy variant can pass a parity check on few images by chance, so the score error is bounded first.
            if (compute_scores(graph) - fp32_scores).std() / (fp32_scores.std() + 1e-9) <= MAX_NOISE:
                yield Variant(graph, f"static quantization of {len(integer_layers)} of {layer_count} layers")

    def iterate_weight_only_variants() -> Iterator[Variant]:
        yield Variant(quantize_copy([]), "weight-only quantization")

    return [iterate_static_variants(), iterate_weight_only_variants()]
