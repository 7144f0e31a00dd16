"""Decides whether a region has changed enough to be classified again."""

import numpy as np

SAMPLE_SIZE = 128  # points along each side of a region
_CELL_SIZE = 4  # points along each side of a cell, whose mean suppresses sensor noise
_MAX_CELL_DIFFERENCE = 8  # of 255, in any channel


def compute_signature(samples: np.ndarray) -> np.ndarray:
    """Return the sum of each cell of `samples`, a uint8 array of channels x `SAMPLE_SIZE` x `SAMPLE_SIZE`."""
    row_sums = samples.reshape(-1, _CELL_SIZE, SAMPLE_SIZE).sum(1, dtype=np.int16)
    return row_sums.reshape(-1, _CELL_SIZE) @ np.ones(_CELL_SIZE, np.float32)


def has_changed(signature: np.ndarray, reference: np.ndarray) -> bool:
    """Return whether any cell of `signature` differs from `reference` by more than noise."""
    return bool(np.abs(signature - reference).max() > _MAX_CELL_DIFFERENCE * _CELL_SIZE**2)
