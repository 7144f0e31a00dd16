"""Groups near duplicates by embedding: bursts, video frames and augmented copies, which would leak across a split."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from kenlet.core.data.samples import Sample
from kenlet.core.heads.linear_algebra import compute_principal_axes, l2_normalize
from kenlet.distill.config.recipe import DUPLICATE_GROUPING, DuplicateConfig


def assign_duplicate_groups(
    samples: Sequence[Sample], embeddings: np.ndarray, prefix: str, config: DuplicateConfig = DUPLICATE_GROUPING
) -> list[Sample]:
    """Return copies of `samples` whose `group` identifies their near-duplicate group.

    Args:
        samples: The samples. Boxes of one file, and the groups that the user defined, are never divided.
        embeddings: One row per sample.
        prefix: Starts each group identifier, so that the results of several calls stay distinct.
        config: The whitening and the distances.
    """
    whitened, groups = _whiten_embeddings(embeddings, config), _DisjointSets(len(samples))
    has_boxes = any(sample.box for sample in samples)
    for rows in _group_rows([sample.label for sample in samples]):
        for block in _iterate_blocks(rows, whitened, config):
            for cluster in _group_rows(_cluster_embeddings(whitened[block], has_boxes, config).tolist()):
                groups.union(block[cluster])
    user_group_counts = Counter(label for label, group in {(sample.label, sample.group) for sample in samples} if group)
    for rows in _group_rows(
        [sample.group if user_group_counts[sample.label] >= config.min_user_group_count else None for sample in samples]
    ):
        groups.union(rows)
    for rows in _group_rows([sample.sha256 for sample in samples]):
        groups.union(rows)
    return [replace(sample, group=f"{prefix} {groups.find(row)}") for row, sample in enumerate(samples)]


def find_near_duplicates(
    embeddings: np.ndarray, others: np.ndarray, config: DuplicateConfig = DUPLICATE_GROUPING
) -> np.ndarray:
    """Return a mask of the rows of `embeddings` that have a near duplicate in `others`, as `config` defines it."""
    whitened = _whiten_embeddings(np.concatenate([embeddings, others]), config)
    queries, references = np.split(whitened, [len(embeddings)])
    nearest = [(rows @ references.T).max(1) for rows in np.array_split(queries, 1 + len(queries) // 256)]
    return np.concatenate(nearest) > 1 - config.copy_distance


def _whiten_embeddings(embeddings: np.ndarray, config: DuplicateConfig) -> np.ndarray:
    """PCA-whiten and L2-normalize `embeddings`, which down-weights the features that many images share.

    Jégou and Chum, "Negative evidences and co-occurrences in image retrieval", 2012.
    """
    subsample = embeddings[:: 1 + len(embeddings) // config.max_whitening_sample_count]
    mean = subsample.mean(0)
    component_count = max(len(subsample) // config.samples_per_component, config.min_component_count)
    directions, variances = compute_principal_axes(subsample - mean, min(component_count, config.max_component_count))
    matrix = directions / np.sqrt(variances + config.shrinkage * variances.mean() + 1e-12)
    return l2_normalize(embeddings @ matrix - mean @ matrix)


def _cluster_embeddings(whitened: np.ndarray, copies_only: bool, config: DuplicateConfig) -> np.ndarray:
    """Average linkage, which does not chain distinct groups together as single linkage would.

    Boxes use `copies_only`: their shared files would chain looser clusters into one.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(whitened) < 2:
        return np.zeros(len(whitened))
    distances = (1 - whitened @ whitened.T)[np.triu_indices(len(whitened), 1)].clip(0)
    chance_distance = 1 - config.chance_deviations / np.sqrt(whitened.shape[1])
    class_distance = min(1.0, float(np.quantile(distances, config.group_distance_quantile)))
    threshold = max(config.copy_distance, min(config.group_distance_fraction * class_distance, chance_distance))
    return fcluster(linkage(distances, "average"), config.copy_distance if copies_only else threshold, "distance")


def _iterate_blocks(rows: np.ndarray, whitened: np.ndarray, config: DuplicateConfig) -> Iterator[np.ndarray]:
    """Yield the leaves of random projection trees (Dasgupta and Freund, 2008). Duplicates share some leaf."""
    rng = np.random.default_rng(0)
    pending = [rows] * (config.tree_count if len(rows) > config.block_size else 1)
    while pending:
        if len(block := pending.pop()) <= config.block_size:
            yield block
        else:
            pending += np.array_split(block[np.argsort(whitened[block] @ rng.normal(size=whitened.shape[1]))], 2)


def _group_rows(keys: Sequence[object]) -> list[np.ndarray]:
    rows: dict[object, list[int]] = {}
    for row, key in enumerate(keys):
        if key is not None:
            rows.setdefault(key, []).append(row)
    return list(map(np.array, rows.values()))


class _DisjointSets:
    def __init__(self, size: int) -> None:
        self._parents = list(range(size))

    def find(self, row: int) -> int:
        while (parent := self._parents[row]) != row:
            self._parents[row] = row = self._parents[parent]
        return row

    def union(self, rows: np.ndarray) -> None:
        for row in rows[1:]:
            self._parents[self.find(int(row))] = self.find(int(rows[0]))
