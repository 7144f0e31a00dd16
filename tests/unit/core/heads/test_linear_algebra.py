import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kenlet.core.heads.linear_algebra import cluster_kmeans


@given(st.integers(1, 20), st.integers(1, 8))
def test_kmeans_indexes_its_clusters_without_gaps(row_count, cluster_count):
    rows = np.random.default_rng(row_count).integers(0, 2, (row_count, 2)).astype(np.float32)
    clusters = cluster_kmeans(rows, cluster_count)
    assert set(clusters) == set(range(clusters.max() + 1)) and clusters.max() < min(cluster_count, 4)
