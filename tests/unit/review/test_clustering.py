import numpy as np
import pytest

from helpers.review import generate_blobs
from kenlet.core.heads.linear_algebra import l2_normalize
from kenlet.review import clustering


@pytest.mark.parametrize("max_linked_rows", [2000, 150])
def test_cluster_count_is_selected_and_clusters_are_sorted_by_size(monkeypatch, max_linked_rows):
    monkeypatch.setattr(clustering, "_MAX_LINKED_ROWS", max_linked_rows)
    features, labels = generate_blobs(390, 20, noise=0.05)
    clusters = clustering.cluster_features(features)
    assert len(set(zip(clusters, labels, strict=True))) == clusters.max() + 1 == 20
    assert (np.diff(np.bincount(clusters)) <= 0).all()


@pytest.mark.parametrize("row_count", [0, 1, 2, 3, 40])
def test_few_or_identical_rows_are_clustered(row_count):
    assert len(clustering.cluster_features(l2_normalize(np.ones((row_count, 4), np.float32)))) == row_count
