"""Duplicate and near-duplicate detection from hashes, which contain neither pixels nor paths."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kenlet.core.data.directories import StrPath
from kenlet.core.data.perceptual_hash import COARSE, FINE, HALF_BITS, HASH_BYTES, iterate_neighborhoods
from kenlet.core.data.samples import Sample

# Hamming distances, in bits.
_MAX_COPY_DISTANCES = ((COARSE, 16), (FINE, 48))
_MAX_SHIFT_DISTANCE = 40  # in the coarse half
_MAX_STATIC_DISTANCE = 20  # in the fine half: frames of a video in which nothing moves
_MAX_BURST_LENGTH = 32


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """The hashes of a model's training samples. `a | b` is their union, and `a - b` their difference.

    Attributes:
        files: A 64-bit identifier per file, derived from its SHA-256.
        hashes: One perceptual hash per row.
    """

    files: np.ndarray
    hashes: np.ndarray

    @classmethod
    def from_samples(cls, samples: Sequence[Sample]) -> "Fingerprints":
        """Return the fingerprints of `samples`."""
        return cls(np.unique(_compute_file_ids(samples)), np.unique(_stack_hashes(samples), axis=0))

    @classmethod
    def load(cls, path: StrPath) -> "Fingerprints":
        """Read the .npz file at `path`."""
        with np.load(path) as arrays:
            return cls(arrays["files"], arrays["hashes"])

    def save(self, path: StrPath) -> None:
        """Write an .npz file to `path`."""
        np.savez(path, files=self.files, hashes=self.hashes)

    def __or__(self, other: "Fingerprints") -> "Fingerprints":
        hashes = np.unique(np.concatenate([self.hashes, other.hashes]), axis=0)
        return Fingerprints(np.union1d(self.files, other.files), hashes)

    def __sub__(self, other: "Fingerprints") -> "Fingerprints":
        removed_hashes = set(map(bytes, other.hashes))
        is_retained = np.array([bytes(row) not in removed_hashes for row in self.hashes], bool)
        return Fingerprints(np.setdiff1d(self.files, other.files), self.hashes[is_retained])

    def contains(self, samples: Sequence[Sample]) -> np.ndarray:
        """Return a mask of the `samples` whose file is stored and whose own region matches a stored hash."""
        is_stored, stored_count = np.isin(_compute_file_ids(samples), self.files), len(self.hashes)
        hashes = np.concatenate([self.hashes, _stack_hashes(samples)])
        for half, max_distance in _MAX_COPY_DISTANCES:
            is_stored &= _find_nearest_stored(hashes[:, half], stored_count)[1][stored_count:] <= max_distance
        return is_stored

    def match_samples(self, samples: Sequence[Sample]) -> np.ndarray:
        """Return a mask of the `samples` that come from one of these files, or from a re-encoded or resized copy.

        A fixed camera's images are all similar, so a copy must also be three times closer to its original than any
        other stored hash is: the ratio test of Lowe, "Distinctive image features from scale-invariant keypoints", 2004.
        """
        file_ids, stored_count = _compute_file_ids(samples), len(self.hashes)
        is_match = np.isin(file_ids, self.files)
        hashes = np.concatenate([self.hashes, _stack_hashes(samples)])
        for half, max_distance in _MAX_COPY_DISTANCES:
            nearest, distances = _find_nearest_stored(hashes[:, half], stored_count)
            is_match |= ((distances <= max_distance) & (3 * distances < distances[nearest]))[stored_count:]
        return np.isin(file_ids, file_ids[is_match])  # including the other boxes of the matching files


def group_near_duplicates(samples: Sequence[Sample]) -> np.ndarray:
    """Return a group index for each of `samples`, shared by boxes of one file, shifted copies and bursts."""
    _, first_indices, file_indices = np.unique(_compute_file_ids(samples), return_index=True, return_inverse=True)
    groups, hashes = first_indices[file_indices], _stack_hashes(samples)
    for rows, distances in iterate_neighborhoods(hashes[:, FINE]):
        groups = _merge_groups(groups, rows[np.argwhere(distances <= _MAX_STATIC_DISTANCE)])
    for rows, distances in iterate_neighborhoods(hashes[:, COARSE]):
        # More similar images than a burst can have indicate a fixed camera, so the threshold is lowered for them.
        rank = min(_MAX_BURST_LENGTH, len(rows) // 2)
        background_distances = np.partition(distances, rank, axis=1)[:, [rank]]
        is_near = distances < np.minimum(_MAX_SHIFT_DISTANCE, background_distances / 2)
        groups = _merge_groups(groups, rows[np.argwhere(is_near)])
    return np.unique(groups, return_inverse=True)[1]


def _find_nearest_stored(halves: np.ndarray, stored_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the index of, and the distance to, each row's nearest other row among the first `stored_count`."""
    nearest, min_distances = np.arange(len(halves)), np.full(len(halves), float(HALF_BITS))
    for rows, distances in iterate_neighborhoods(halves):
        np.fill_diagonal(distances, HALF_BITS)
        distances[:, rows >= stored_count] = HALF_BITS
        block_minima = distances.min(1)
        is_closer = block_minima < min_distances[rows]
        nearest[rows[is_closer]] = rows[distances.argmin(1)[is_closer]]
        min_distances[rows[is_closer]] = block_minima[is_closer]
    return nearest, min_distances


def _merge_groups(groups: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Vectorized union-find: merge the groups of each of `pairs`. A group's identifier is its lowest index."""
    while len(pairs := pairs[groups[pairs[:, 0]] != groups[pairs[:, 1]]]):
        roots = groups[pairs]
        np.minimum.at(groups, roots.max(1), roots.min(1))
        while not np.array_equal(groups, groups[groups]):
            groups = groups[groups]
    return groups


def _compute_file_ids(samples: Sequence[Sample]) -> np.ndarray:
    return np.frombuffer(b"".join(_hash_text(sample.sha256)[:8] for sample in samples), "<u8")


def _stack_hashes(samples: Sequence[Sample]) -> np.ndarray:
    """A sample of format 1 has no perceptual hash, and gets pseudorandom bits that match no other sample."""
    hashes = (sample.perceptual_hash or _hash_text(sample.key) for sample in samples)
    return np.frombuffer(b"".join(hashes), np.uint8).reshape(-1, HASH_BYTES)


def _hash_text(text: str) -> bytes:
    return hashlib.sha512(text.encode()).digest()
