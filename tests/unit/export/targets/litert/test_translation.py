"""Translated graphs, compared with ONNX Runtime's outputs for the same graph."""

from dataclasses import replace

import numpy as np
import onnx
import pytest
from ai_edge_litert import schema_py_generated as schema
from hypothesis import assume, given
from hypothesis import strategies as st

from helpers.graphs import PIXELS, build_graph, build_mobile_block, compute_embeddings
from helpers.litert_gpu import requires_software_vulkan, run_on_gpu
from kenlet.core.heads import NegativeLabels, SignalWeights
from kenlet.core.heads.fitting import add_unknown_clusters, fit_gaussian_head
from kenlet.core.targets import TARGETS
from kenlet.distill.models.registry import StudentSpec, get_backbone_spec
from kenlet.distill.untrained import build_random_head, build_untrained_graph
from kenlet.export.graph.decision import set_threshold
from kenlet.export.graph.editing import copy_model
from kenlet.export.graph.head import attach_head
from kenlet.export.quantization import static, variants
from kenlet.export.quantization.variants import iterate_variants
from kenlet.export.targets.litert.translation import translate_graph
from kenlet.runtime.backends.litert_engine import LiteRtEngine
from kenlet.runtime.backends.onnx_engine import OnnxEngine


def compute_litert_embeddings(graph, pixels=PIXELS):
    return LiteRtEngine(translate_graph(graph), "fp32", "cpu", 1, ("embedding",)).infer(pixels)[0]


def assert_matches_onnx(node_specs, arrays):
    graph = build_graph([*node_specs, ("Flatten", node_specs[-1][2], "embedding", {})], arrays)
    expected = compute_embeddings(graph)
    assert np.allclose(compute_litert_embeddings(graph), expected, atol=1e-5 * np.abs(expected).max())


@given(*[st.integers(1, 3)] * 3, st.lists(st.integers(0, 2), min_size=4, max_size=4), st.sampled_from([1, 2, 4]))
def test_convolution_matches_onnx(kernel_size, stride, dilation, pads, group):
    rng = np.random.default_rng(0)
    arrays = {"a": rng.normal(size=(4, 3, 1, 1)), "b": rng.normal(size=(8, 4 // group, kernel_size, 2))}
    attributes = {"strides": [stride, 2], "dilations": [dilation, 1], "pads": pads, "group": group}
    assert_matches_onnx([("Conv", "image a", "x", {}), ("Conv", "x b", "y", attributes)], arrays)


@given(st.integers(2, 3), st.integers(1, 3), st.integers(0, 1), st.integers(0, 1), st.booleans())
def test_pooling_of_negative_values_matches_onnx(kernel_size, stride, pad, ceil, average):
    assume(not (ceil and (stride == 3 or (average and pad))))  # some of these are unsupported
    attributes = {"kernel_shape": [kernel_size] * 2, "strides": [stride] * 2, "pads": [pad] * 4, "ceil_mode": ceil}
    op_type, pooling_attributes = ("AveragePool", {"count_include_pad": 1}) if average else ("MaxPool", {})
    assert_matches_onnx([("Neg", "image", "x", {}), (op_type, "x", "y", attributes | pooling_attributes)], {})


def test_batch_normalization_matches_onnx():
    arrays = dict(zip("abcd", np.random.default_rng(0).uniform(1, 2, (4, 3)), strict=True))
    assert_matches_onnx([("BatchNormalization", "image a b c d", "x", {"epsilon": 0.1})], arrays)


@pytest.mark.parametrize(("sum_activation", "int8_add_count"), [("Relu", 1), (None, 0)])
def test_static_quantization_runs_in_int8_with_the_same_rounding(sum_activation, int8_add_count):
    graph, rules = build_mobile_block(sum_activation), TARGETS["litert"].quantization_rules
    fp32_embeddings = compute_embeddings(graph)
    static.quantize_static(graph, static.calibrate_ranges(graph, [PIXELS], 1), ["c", "e", "k", "m"], rules)
    expected = compute_embeddings(graph)
    assert (compute_litert_embeddings(graph) - expected).std() < (expected - fp32_embeddings).std() / 4
    flatbuffer = schema.ModelT.InitFromPackedBuf(translate_graph(graph))
    (main,), opcodes = flatbuffer.subgraphs, schema.BuiltinOperator
    codes = [
        flatbuffer.operatorCodes[operator.opcodeIndex].builtinCode
        for operator in main.operators
        if main.tensors[operator.outputs[0]].type == schema.TensorType.INT8
    ]
    counts = [codes.count(code) for code in (opcodes.CONV_2D, opcodes.DEPTHWISE_CONV_2D, opcodes.ADD)]
    assert counts == [3, 1, int8_add_count]


def test_int8_matmul_on_tokens_matches_onnx():
    rng, rules = np.random.default_rng(0), TARGETS["litert"].quantization_rules
    node_specs = [
        ("Reshape", "image shape", "tokens", {}),
        ("MatMul", "tokens a", "x", {}),
        ("MatMul", "x b", "y", {}),
        ("Flatten", "y", "embedding", {}),
    ]
    arrays = {"shape": np.array([0, 16, 12]), "a": rng.normal(size=(12, 8)), "b": rng.normal(size=(8, 6))}
    graph = build_graph(node_specs, arrays)
    fp32_embeddings = compute_embeddings(graph)
    static.quantize_static(graph, static.calibrate_ranges(graph, [PIXELS], 1), ["y"], rules)
    expected = compute_embeddings(graph)
    assert ("CONV_2D", 3) in list_operator_versions(graph)
    assert (compute_litert_embeddings(graph) - expected).std() < (expected - fp32_embeddings).std() / 4


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mobilenetv3_large", "efficientnet_b0", "resnet18", "test_convnext", "test_vit"])
def test_students_match_onnx(name):
    student = StudentSpec(name, replace(get_backbone_spec(name), size=32))
    graph = build_untrained_graph(student, "fp32", build_random_head(student, class_count=10))
    graph, pixels = next(iterate_variants(graph, "fp32", "litert")).graph, PIXELS[:4].repeat(4, 1).repeat(4, 2)
    (instrumented := copy_model(graph)).graph.output.append(onnx.ValueInfoProto(name="embedding"))

    names = ("probabilities", "score", "label", "embedding")
    expected = OnnxEngine(instrumented.SerializeToString(), "fp32", "cpu", 1, names).infer(pixels)
    content = translate_graph(graph)
    actual = [*LiteRtEngine(content, "fp32", "cpu", 1).run(pixels), compute_litert_embeddings(graph, pixels)]
    for actual_output, expected_output in zip(actual, expected, strict=True):
        assert actual_output.dtype == expected_output.dtype and np.allclose(actual_output, expected_output, atol=1e-4)
    assert "mobilenet" not in name or len(content) < 8e6


def list_operator_versions(graph):
    names = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
    flatbuffer = schema.ModelT.InitFromPackedBuf(translate_graph(graph))
    return {(names[code.builtinCode], code.version) for code in flatbuffer.operatorCodes}


def test_operator_versions_reflect_the_features_used():
    graph, rules = build_mobile_block("Relu"), TARGETS["litert"].quantization_rules
    assert {version for _, version in list_operator_versions(graph)} == {1}
    ranges = static.calibrate_ranges(graph, [PIXELS], 1)
    static.quantize_static(graph, ranges, static.rank_layers_by_sensitivity(graph, ranges, rules), rules)
    expected = {
        ("CONV_2D", 1),
        ("CONV_2D", 3),
        ("DEPTHWISE_CONV_2D", 3),
        ("ADD", 2),
        ("DEQUANTIZE", 2),
        ("DEQUANTIZE", 5),
    }
    assert expected <= list_operator_versions(graph)
    node_specs = [("Conv", "image a", "x", {}), ("Conv", "x b", "y", {"group": 2}), ("Flatten", "y", "embedding", {})]
    arrays = {"a": np.eye(4, 3)[..., None, None], "b": np.ones((4, 2, 1, 1))}
    assert ("CONV_2D", 6) in list_operator_versions(build_graph(node_specs, arrays))


def build_classifier_graph(class_count, has_unknown_clusters):
    """Return a model with input normalization, int8-representable weights and a Gaussian head fitted to PIXELS."""
    rng = np.random.default_rng(0)
    integers = np.hstack([np.full((10, 1), 127), rng.integers(-127, 128, (10, 7))])
    arrays = {
        "std": np.array([50.0, 60, 70]).reshape(1, 3, 1, 1),
        "stem": rng.normal(size=(6, 3, 1, 1)),
        "kernel": rng.normal(size=(8, 6, 3, 3)) / 7,
        "projection": integers * rng.uniform(0.001, 0.01, (10, 1)),
        "bias": rng.normal(size=10),
    }
    node_specs = [
        ("Div", "image std", "normalized", {}),
        ("Conv", "normalized stem", "a", {}),
        ("HardSwish", "a", "b", {}),
        ("Conv", "b kernel", "c", {}),
        ("Relu", "c", "d", {}),
        ("GlobalAveragePool", "d", "pooled", {}),
        ("Flatten", "pooled", "features", {}),
        ("Gemm", "features projection bias", "embedding", {"transB": 1}),
    ]
    graph = build_graph(node_specs, arrays)
    embeddings = compute_embeddings(graph)
    negative_labels = NegativeLabels(
        np.array(list("abc")), np.float32(rng.normal(size=(3, 5))), np.zeros(3, np.float32)
    )
    head = fit_gaussian_head(embeddings[4:], np.arange(len(PIXELS) - 4) % class_count, class_count, negative_labels)
    head = replace(
        head, weights=SignalWeights(logit_cosine=5, cosine=1, negative_mahalanobis=1, negative_label_logit=1)
    )
    if has_unknown_clusters:
        head = add_unknown_clusters(head, embeddings[:1])
    attach_head(graph, head)
    set_threshold(graph, np.median(head(embeddings)[1]))
    return graph


@pytest.mark.slow
@requires_software_vulkan
@pytest.mark.parametrize(("precision", "class_count", "has_unknown_clusters"), [("fp32", 4, True), ("int8", 3, False)])
def test_gpu_accelerator_matches_the_cpu(precision, class_count, has_unknown_clusters, tmp_path, monkeypatch):
    monkeypatch.setattr(variants, "MAX_NOISE", np.inf)
    graph = build_classifier_graph(class_count, has_unknown_clusters)
    content = translate_graph(next(iterate_variants(graph, precision, "litert", lambda: [PIXELS])).graph)
    expected = LiteRtEngine(content, precision, "cpu", 1).run(PIXELS)
    probabilities, scores, labels = run_on_gpu(content, PIXELS, tmp_path)
    tolerance = 1e-3 if precision == "fp32" else 0.1  # a GPU computes int8 layers in float
    assert np.abs(probabilities - expected.probabilities).max() < tolerance
    assert np.abs(scores - expected.score).max() < tolerance * expected.score.std()
    assert {-1, 1} <= set(labels) and (labels != expected.label).sum() <= (precision == "int8")
