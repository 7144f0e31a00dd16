import numpy as np
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenlet.core.heads import PatchHead
from kenlet.core.heads.patch import PatchStatistics
from kenlet.core.heads.patch_fitting import fit_position_weights, spool_embeddings
from kenlet.export.graph.head import build_head_graph

SHAPE = (3, 4, 8)
MEANS = np.random.default_rng(0).normal(0, 5, SHAPE)


def draw_embeddings(count, seed):
    return (MEANS + np.random.default_rng(seed).normal(size=(count, *SHAPE))).astype(np.float32)


def fit_head(embeddings, **fields):
    return PatchHead(PatchStatistics.from_embeddings(embeddings), 0.01, 3, **fields)


def run_graph(head, embeddings):
    session = onnxruntime.InferenceSession(build_head_graph(head).SerializeToString())
    return session.run(["probabilities", "score"], {"embedding": embeddings})


@given(st.integers(2, 30), st.data())
@settings(max_examples=15, derandomize=True, deadline=None)
def test_merged_statistics_equal_those_of_the_union(count, data):
    embeddings, split = draw_embeddings(count, count), data.draw(st.integers(1, count - 1))
    with spool_embeddings(embeddings) as spool:
        merged = spool.compute_statistics(range(split)).merge(spool.compute_statistics(range(split, count)))
    deviations = (embeddings - embeddings.mean(0)).reshape(-1, SHAPE[2])
    assert merged.image_count == count and np.allclose(merged.means, embeddings.mean(0), atol=1e-4)
    assert np.allclose(merged.scatter, deviations.T @ deviations, atol=1e-2)


def test_distance_is_in_standard_deviations_from_the_mean_of_the_position():
    head, embedding = fit_head(draw_embeddings(2000, 1)), MEANS.astype(np.float32)
    embedding[1, 2, 5] += 9
    distances = head.compute_distances(embedding[None]).reshape(SHAPE[:2])
    assert distances[1, 2] == pytest.approx(9, rel=0.03) and np.sort(distances.ravel())[-2] < 0.2
    assert head(embedding[None])[1] == pytest.approx(-3, abs=0.2)


def test_normal_patches_at_the_wrong_positions_are_anomalous():
    head, embeddings = fit_head(draw_embeddings(20, 1)), draw_embeddings(10, 2)
    assert head(embeddings[:, ::-1])[1].max() < 2 * head(embeddings)[1].min()


def test_graph_matches_numpy():
    head = fit_head(draw_embeddings(20, 1), position_weights=np.linspace(0.5, 1, 12))
    for actual, expected in zip(run_graph(head, draw_embeddings(5, 2)), head(draw_embeddings(5, 2)), strict=True):
        assert actual.shape == expected.shape and np.allclose(actual, expected, atol=1e-4)


@given(st.lists(st.integers(0, 3), min_size=12, max_size=12))
@settings(max_examples=25, derandomize=True, deadline=None)
def test_graph_pools_tied_distances_exactly(levels):
    head = PatchHead(PatchStatistics(2, np.zeros(SHAPE), 12 * np.eye(SHAPE[2])), 0, 3)
    embeddings = np.zeros((1, *SHAPE), np.float32)
    embeddings[0, ..., 0] = np.reshape(levels, SHAPE[:2])
    assert run_graph(head, embeddings)[1][0] == pytest.approx(-np.mean(sorted(levels)[-3:]), abs=1e-3)


def test_identical_images_give_finite_scores():
    head = fit_head(draw_embeddings(1, 1).repeat(20, 0))
    assert np.isfinite(run_graph(head, draw_embeddings(2, 2))[1]).all()


def test_position_weights_only_lower_the_positions_that_vary_most():
    distances = np.ones((40, 100))
    distances[::4, 0], distances[:, 1], distances[0, 2] = 3, 0.1, 9
    weights = fit_position_weights(distances, 0.95)
    assert weights[0] == pytest.approx(1 / 3, rel=0.05) and (weights[1:] == 1).all()


def test_references_follow_a_changed_head_through_a_saved_file(tmp_path):
    head, defects = fit_head(draw_embeddings(40, 1), position_weights=np.linspace(0.8, 1, 12)), draw_embeddings(21, 2)
    defects[:, 0, :3, 0] += 20
    head.with_references([head.create_reference(defects[0], is_known=False)]).save(tmp_path / "head.npz")
    loaded = PatchHead.load(tmp_path / "head.npz")
    assert np.allclose(loaded(defects)[1], head(defects)[1], rtol=1e-3)
    taught = loaded.with_images(PatchStatistics.from_embeddings(defects[1:]))
    assert loaded.references[0].score < -14 and not taught.references[0].is_known
    assert taught.references[0].score == pytest.approx(taught(defects[:1])[1].item(), abs=0.5)
