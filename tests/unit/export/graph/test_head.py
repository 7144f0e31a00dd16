import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from onnx import TensorProto, helper

from helpers.embeddings import EMBEDDING_WIDTH, create_sampler, fit_weighted_head
from kenlet.core.heads import SoftmaxHead
from kenlet.core.heads.fitting import add_unknown_clusters
from kenlet.export.graph.head import attach_head
from kenlet.runtime.backends.onnx_engine import onnxruntime


def run_graph(head, embeddings):
    graph_input, graph_output = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", EMBEDDING_WIDTH])
        for name in ("x", "embedding")
    )
    graph = helper.make_graph([helper.make_node("Identity", ["x"], ["embedding"])], "g", [graph_input], [graph_output])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    attach_head(model, head)
    attach_head(model, head)  # the second must replace the first
    onnx.checker.check_model(model, full_check=True)
    assert [output.name for output in model.graph.output] == ["probabilities", "score", "label"]
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": embeddings})


@settings(max_examples=8)
@given(st.integers(0, 99), st.integers(2, 60), st.booleans(), st.booleans())
def test_gaussian_head_graph_matches_numpy(seed, class_count, has_unknown_clusters, is_linear):
    sample_embeddings, negative_labels = create_sampler(seed, class_count)
    head = fit_weighted_head(sample_embeddings, negative_labels, class_count, 10 * class_count)
    head = add_unknown_clusters(head, sample_embeddings(np.full(12 * has_unknown_clusters, class_count)))
    if is_linear:
        head = head.with_linear_classifier(head.statistics.linear_weights, head.statistics.linear_biases)
    probabilities, scores, labels = run_graph(head, embeddings := sample_embeddings(np.arange(class_count + 1)))
    assert np.allclose(probabilities, head(embeddings)[0], atol=0.01)
    assert np.allclose(scores, head(embeddings)[1], rtol=0.01, atol=0.05)
    assert np.array_equal(labels, np.where(scores >= 0, probabilities.argmax(1), -1))


@pytest.mark.parametrize("rectify", [False, True])
def test_softmax_head_graph_matches_numpy(rectify):
    rng = np.random.default_rng(0)
    head = SoftmaxHead(rng.normal(size=(3, EMBEDDING_WIDTH)), rng.normal(size=3), rectify)
    embeddings = rng.normal(size=(9, EMBEDDING_WIDTH))
    for actual, expected in zip(run_graph(head, embeddings.astype(np.float32)), head(embeddings), strict=False):
        assert np.allclose(actual, expected, atol=1e-4)
