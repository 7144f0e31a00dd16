"""Perceptual hashes, and approximate nearest-neighbor search over them.

A hash has two halves of 256 bits. The coarse half is robust to translation, lighting and compression, but insensitive
to a small object in a large image. The fine half is sensitive to it, and robust only to re-encoding and resizing. Model
directories store both, so a change here requires a new format version.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import Image

from kenlet.core.images import Pixels

HASH_SIZE = 64  # px
HASH_BYTES = 64
COARSE, FINE = slice(0, 32), slice(32, 64)
HALF_BITS = 256  # the halves of unrelated images differ in about 128 bits

_FREQUENCY_COUNT = 16
_QUANTIZATION_STEP = 4  # RMS gray levels: images that differ by half a step have uncorrelated fine halves
_BLOCK_ROWS = 512
_PERMUTATION_COUNT = 10


def compute_perceptual_hash(pixels: Pixels) -> bytes:
    """Return the HASH_BYTES-byte hash of `pixels`, an RGB image of any size."""
    gray = np.asarray(Image.fromarray(pixels).convert("F").resize((HASH_SIZE, HASH_SIZE), Image.Resampling.BILINEAR))
    return np.packbits([_compute_coarse_bits(gray), _compute_fine_bits(gray)]).tobytes()


def _compute_coarse_bits(gray: np.ndarray) -> np.ndarray:
    """Compare the magnitude of each low frequency with its mirror frequency's. Translation changes only phases."""
    taper = np.sin(np.pi * (np.arange(HASH_SIZE) + 0.5) / HASH_SIZE)
    window = np.outer(taper, taper)  # attenuates the borders, where translation adds content
    spectrum = np.abs(np.fft.rfft2((gray - np.average(gray, weights=window)) * window))
    low = np.arange(1, _FREQUENCY_COUNT + 1)
    return (spectrum[low][:, low] > spectrum[-low][:, low]).ravel()


def _compute_fine_bits(gray: np.ndarray) -> np.ndarray:
    """Quantize the low AC coefficients of the DCT (Boufounos, "Universal rate-efficient scalar quantization", 2012)."""
    basis, projection, dither = _build_projection()
    coefficients = (basis @ gray @ basis.T).ravel()[1:]
    return np.floor(coefficients @ projection / _QUANTIZATION_STEP + dither) % 2 == 1


@cache
def _build_projection() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    angles = np.pi / HASH_SIZE * np.outer(np.arange(_FREQUENCY_COUNT), np.arange(HASH_SIZE) + 0.5)
    rng = np.random.RandomState(0)  # unlike default_rng, the same in every NumPy version
    basis = np.cos(angles) * np.sqrt(2) / HASH_SIZE
    return basis, rng.normal(size=(_FREQUENCY_COUNT**2 - 1, HALF_BITS)), rng.uniform(0, 2, HALF_BITS)


def iterate_neighborhoods(halves: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield blocks of row indices of `halves`, each with its Hamming distance matrix, in near-linear time.

    Rows are sorted under random bit permutations, so similar rows very likely share a block (Charikar, "Similarity
    estimation techniques from rounding algorithms", 2002).
    """
    bits, rng = np.unpackbits(halves, axis=1), np.random.default_rng(0)
    for _ in range(_PERMUTATION_COUNT if len(bits) > _BLOCK_ROWS else 1):
        order = np.lexsort(np.packbits(bits[:, rng.permutation(HALF_BITS)], axis=1).T)
        for start in range(0, len(order), _BLOCK_ROWS):
            rows = order[start : start + _BLOCK_ROWS] if start + _BLOCK_ROWS <= len(order) else order[-_BLOCK_ROWS:]
            signs = bits[rows].astype(np.float32) * 2 - 1
            yield rows, (HALF_BITS - signs @ signs.T) / 2
