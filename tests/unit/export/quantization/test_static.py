import numpy as np
import onnx
import pytest

from helpers.graphs import PIXELS, build_graph, build_mobile_block, compute_embeddings
from kenlet.core.targets import TARGETS
from kenlet.export.graph.editing import copy_model
from kenlet.export.quantization import equalization, static
from kenlet.export.quantization.ranges import measure_ranges
from kenlet.export.quantization.weight_only import dequantize_graph
from kenlet.runtime.backends.onnx_engine import OnnxEngine
from kenlet.runtime.backends.openvino_engine import OpenVinoEngine


def quantize_copy(graph, integer_layers, target="onnx"):
    graph = copy_model(graph)
    ranges = static.calibrate_ranges(graph, [PIXELS], 1)
    static.quantize_static(graph, ranges, integer_layers, TARGETS[target].quantization_rules)
    return graph


def build_chain(*weights):
    """Return a chain of convolutions with `weights`, named x1, x2 and so on."""
    node_specs = [("Conv", f"{f'x{i}' if i else 'image'} w{i}", f"x{i + 1}", {}) for i in range(len(weights))]
    arrays = {f"w{index}": array for index, array in enumerate(weights)}
    return build_graph([*node_specs, ("Flatten", f"x{len(weights)}", "embedding", {})], arrays)


def compute_scores(graph, path, engine_type=OnnxEngine):
    onnx.save(graph, path / "model.onnx")
    return engine_type(path / "model.onnx", "int8", "cpu", 1).run(PIXELS).score


@pytest.mark.parametrize("channel_count", [7, 16])
@pytest.mark.parametrize(("target", "engine_type"), [("onnx", OnnxEngine), ("openvino", OpenVinoEngine)])
def test_large_products_do_not_saturate_the_integer_kernels(tmp_path, target, engine_type, channel_count):
    graph = build_chain(np.ones((channel_count, 3, 1, 1)), np.ones((8, channel_count, 3, 3)))
    scores = compute_scores(quantize_copy(graph, ["x2"], target), tmp_path, engine_type)
    assert np.allclose(scores, compute_scores(graph, tmp_path), rtol=0.01)


def test_a_layer_between_integer_layers_keeps_a_scale_for_each_channel(tmp_path):
    rng, magnitudes = np.random.default_rng(0), np.geomspace(1, 1000, 8)[:, None, None, None]
    weights = [rng.normal(size=(8, count, 1, 1)) for count in (3, 8, 8, 8)]
    graph = build_chain(*weights[:2], weights[2] * magnitudes, weights[3] / magnitudes[..., 0])
    scores = [compute_scores(quantize_copy(graph, layers), tmp_path) for layers in (["x2", "x4"], ["x2", "x3", "x4"])]
    assert (scores[0] == scores[1]).all()


@pytest.mark.parametrize("target", ["onnx", "openvino"])
def test_a_large_channel_in_a_late_block_does_not_coarsen_the_earlier_sums(target, monkeypatch):
    rng, magnitudes = np.random.default_rng(0), np.array([100.0] * 6 + [1.0] * 2)[:, None, None, None]
    arrays = {name: rng.normal(size=(8, count, 1, 1)) for name, count in (("w0", 3), ("w1", 8), ("w2", 8))}
    arrays |= {"w2": arrays["w2"] * magnitudes, "w3": 1 / magnitudes}
    node_specs = [
        ("Conv", "image w0", "a", {}),
        ("Conv", "a w1", "b", {}),
        ("Add", "b a", "c", {}),
        ("Conv", "c w2", "d", {}),
        ("Add", "d c", "e", {}),
        ("Conv", "e w3", "f", {"group": 8}),
        ("Flatten", "f", "embedding", {}),
    ]
    graph = build_graph(node_specs, arrays)

    def measure_error():
        return (compute_embeddings(quantize_copy(graph, ["b", "d", "f"], target)) - compute_embeddings(graph)).std()

    error = measure_error()
    for module in (equalization, static):
        monkeypatch.setattr(module, "find_linear_residuals", lambda _: {})
    assert 3 * error < measure_error()


def test_the_window_covariance_covers_all_batches_and_follows_rescaling():
    graph, scales = build_chain(np.eye(3)[..., None, None]), np.array([1.0, 2.0, 4.0])
    batches = np.split(PIXELS // np.repeat([1, 4], 16).astype(np.uint8)[:, None, None, None], 2)
    measured = measure_ranges(graph, ["x1"], batches, 1, {"x1": (3, 3)})["x1"].divide_channels(scales)
    center_values = (np.concatenate(batches) / scales).reshape(-1, 3)
    assert np.allclose(measured.covariance[4::9, 4::9], np.cov(center_values.T, bias=True), rtol=1e-3, atol=1e-2)


@pytest.mark.parametrize("target", TARGETS)
def test_a_quantized_residual_block_can_be_quantized_again(target):
    source, layers = build_mobile_block(), ["c", "e", "k", "m"]
    dequantize_graph(graph := quantize_copy(source, layers))
    expected = compute_embeddings(source)
    assert (compute_embeddings(quantize_copy(graph, layers, target)) - expected).std() < 0.1 * expected.std()
