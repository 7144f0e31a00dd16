"""The heatmap of a one-class model: the anomaly score of each patch."""

import numpy as np


def scale_patch_scores(patch_scores: np.ndarray, threshold: float) -> np.ndarray:
    """Scale `patch_scores`, which are in the units of minus the score, to at most 1.

    The scale is relative to the model's `threshold`, so that a good image stays faint. 0 is halfway from the lowest
    patch to the threshold. The threshold is 0.5, or less if the highest patch would otherwise exceed 1.
    """
    limit = -threshold
    start = min(limit, (float(patch_scores.min()) + limit) / 2)
    return (patch_scores - start) / max(2 * (limit - start), float(patch_scores.max()) - start, 1e-9)
