"""The steps of fitting a `PatchHead`, in memory that does not hold the embeddings of all its images."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import batched
from typing import IO

import numpy as np

from kenlet.core.heads.patch import PatchStatistics

_CHUNK_SIZE = 8  # images


class EmbeddingSpool:
    """The embeddings of many images, in a temporary file. `spool_embeddings` creates one."""

    def __init__(self, file: IO[bytes], embeddings: Iterable[np.ndarray]) -> None:
        self._file, self._offsets = file, []
        for embedding in embeddings:
            self._offsets.append(file.tell())
            np.save(file, embedding)

    def __getitem__(self, index: int) -> np.ndarray:
        self._file.seek(self._offsets[index])
        return np.load(self._file)

    def compute_statistics(self, indices: Iterable[int]) -> PatchStatistics:
        """Return the statistics of the images at `indices`, of which there must be at least one."""
        chunks = (np.stack([self[index] for index in chunk]) for chunk in batched(indices, _CHUNK_SIZE))
        return merge_statistics(map(PatchStatistics.from_embeddings, chunks))

    def compute_fold_statistics(self, folds: np.ndarray) -> dict[int, PatchStatistics]:
        """Return the statistics of each fold, given the `folds` of the leading images."""
        return {fold: self.compute_statistics(np.flatnonzero(folds == fold)) for fold in np.unique(folds).tolist()}


@contextmanager
def spool_embeddings(embeddings: Iterable[np.ndarray]) -> Iterator[EmbeddingSpool]:
    """Store each image's array from `embeddings` until the block ends."""
    with tempfile.TemporaryFile() as file:
        yield EmbeddingSpool(file, embeddings)


def fit_position_weights(distances: np.ndarray, quantile: float) -> np.ndarray:
    """Return a weight for each position that lowers its `quantile` of `distances` to at most that of all positions.

    Edges, reflections and labels vary more than a shared covariance expects, and would cause most false alarms. No
    weight exceeds 1, because a background that never varied in training may still do so.

    Args:
        distances: Unweighted and out of fold, images x patches.
        quantile: From 0 to 1.
    """
    levels = np.quantile(distances, quantile, axis=0).clip(1e-6)
    return (np.sqrt((levels**2).mean()) / levels).clip(max=1)


def merge_statistics(parts: Iterable[PatchStatistics]) -> PatchStatistics:
    """Return the statistics of the union of `parts`, of which there must be at least one."""
    return reduce(PatchStatistics.merge, parts)


def merge_other_folds(fold_statistics: dict[int, PatchStatistics], fold: int) -> PatchStatistics:
    """Return the union of all `fold_statistics` but that of `fold`."""
    return merge_statistics(part for other, part in fold_statistics.items() if other != fold)
