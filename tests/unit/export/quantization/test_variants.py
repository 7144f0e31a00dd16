import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from helpers.graphs import PIXELS, build_graph, build_mobile_block, compute_embeddings
from helpers.tiny_model import write_tiny_model
from kenlet.core.onnx_graph import list_upstream_nodes
from kenlet.core.targets import TARGETS
from kenlet.export.graph.editing import copy_model, read_initializers
from kenlet.export.quantization import static, variants
from kenlet.export.quantization.blocks import BLOCK_SIZE, PackedWeights, compute_block_scales, quantize_blocks
from kenlet.export.quantization.equalization import equalize_channels
from kenlet.export.quantization.weight_only import dequantize_graph
from kenlet.runtime.backends.onnx_engine import OnnxEngine


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "m", train_directory, test_directory)


def test_repeated_equalization_preserves_the_outputs():
    graph, expected = build_mobile_block(), compute_embeddings(build_mobile_block())
    for _ in range(2):
        ranges = static.calibrate_ranges(graph, [PIXELS], 1)
        equalize_channels(graph, ranges, set(ranges))
        assert np.allclose(compute_embeddings(graph), expected, atol=1e-4)


@pytest.mark.parametrize("target", TARGETS)
def test_equalization_reduces_the_quantization_error(target, monkeypatch):
    def measure_error():
        graph, rules = build_mobile_block(), TARGETS[target].quantization_rules
        ranges = static.calibrate_ranges(graph, [PIXELS], 1)
        layers = static.rank_layers_by_sensitivity(graph, ranges, rules)
        assert sorted(layers) == ["c", "e", "k"]  # the stem, the gate and the last layer are excluded
        static.quantize_static(graph, ranges, layers, rules)
        return (compute_embeddings(graph) - compute_embeddings(build_mobile_block())).std()

    equalized_error = measure_error()
    monkeypatch.setattr(static, "equalize_channels", lambda graph, ranges, rounded: ranges)
    assert 2 * equalized_error < measure_error()


@pytest.mark.parametrize("name", ["int8", "fp16"])
def test_head_is_unchanged_and_weights_cannot_saturate(tiny_model, test_directory, name, monkeypatch):
    def list_head_nodes(graph):
        backbone = {node.name for node in list_upstream_nodes(graph, ["embedding"])}
        return [node for node in graph.graph.node if node.name not in backbone]

    monkeypatch.setattr(variants, "MAX_NOISE", np.inf)
    source, batches = onnx.load(tiny_model / "model.onnx"), [PIXELS.repeat(6, 1).repeat(6, 2)]
    graph = next(variants.iterate_variants(copy_model(source), name, "onnx", lambda: batches)).graph
    arrays = read_initializers(graph)
    assert list_head_nodes(graph) == list_head_nodes(source) and arrays["head.rivals.weight"].dtype == np.float32
    weights = [arrays[n.input[0]] for n in graph.graph.node if n.op_type == "DequantizeLinear" and n.input[0] in arrays]
    pair_sums = [np.abs(array[:, ::2].astype(int) + array[:, 1::2]).max() for array in weights]
    # AVX2 sums two products with uint8 activations in 16 bits.
    assert max(pair_sums, default=None) == (2**15 // 255 if name == "int8" else None)


def test_fp32_stores_quantized_weights_without_loss():
    graph = build_mobile_block()
    for tensor in graph.graph.initializer:
        if tensor.name in ("expansion", "depthwise"):
            weights = numpy_helper.to_array(tensor)
            step = np.abs(weights).max((1, 2, 3), keepdims=True) / 127
            tensor.CopyFrom(numpy_helper.from_array(np.rint(weights / step) * step, tensor.name))
    quantized = next(variants.iterate_variants(copy_model(graph), "fp32", "onnx")).graph
    integers = {name for name, array in read_initializers(quantized).items() if array.dtype == np.int8}
    assert integers == {"expansion/integers", "depthwise/integers"}
    for variant in (quantized, next(variants.iterate_variants(copy_model(quantized), "fp32", "tensorrt")).graph):
        assert np.allclose(compute_embeddings(variant), compute_embeddings(graph), atol=1e-4)


def test_block_quantized_scores_do_not_depend_on_the_batch():
    rng, arrays = np.random.default_rng(0), {"expansion": np.random.default_rng(1).normal(size=(192, 2 * BLOCK_SIZE))}
    node_specs = [("Flatten", "image", "flat", {}), ("MatMul", "flat expansion", "x0", {})]
    for depth in range(3):
        weights = rng.normal(size=(2 * BLOCK_SIZE, 2 * BLOCK_SIZE)) / 16
        scales = compute_block_scales(weights, 4)
        arrays[f"w{depth}"] = PackedWeights(quantize_blocks(weights, scales, 4), scales, 4).dequantize()
        node_specs.append(("MatMul", f"x{depth} w{depth}", "embedding" if depth == 2 else f"x{depth + 1}", {}))
    graph = next(variants.iterate_variants(build_graph(node_specs, arrays), "int8", "onnx")).graph
    engine = OnnxEngine(graph.SerializeToString(), "int8", "cpu", 1)
    assert engine.run(PIXELS).score.tolist() == [engine.run(pixels[None]).score[0] for pixels in PIXELS]


@pytest.mark.parametrize("groups", [1, 2, 8])
def test_bias_correction_cancels_the_mean_weight_error(groups):
    rng = np.random.default_rng(0)
    arrays = {"first": np.eye(3)[np.arange(8) % 3, :, None, None], "w": rng.normal(size=(8, 8 // groups, 1, 1))}
    node_specs = [
        ("Conv", "image first", "x", {}),
        ("Conv", "x w b", "y", {"group": groups}),
        ("GlobalAveragePool", "y", "z", {}),
        ("Flatten", "z", "embedding", {}),
    ]
    graph = build_graph(node_specs, arrays | {"b": np.zeros(8)})
    fp32_mean = compute_embeddings(graph).mean(0)
    static.quantize_static(graph, static.calibrate_ranges(graph, [PIXELS], 1), [], TARGETS["onnx"].quantization_rules)
    dequantize_graph(graph)
    assert np.abs(compute_embeddings(graph).mean(0) - fp32_mean).max() < 1e-3
