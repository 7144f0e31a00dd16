"""The evidence for a class, from a model's outputs on masked copies of the image.

It requires only the outputs, so it applies to every student, target and precision. As in RISE (Petsiuk, Das and Saenko,
BMVC 2018), each mask hides half of the image. The masks are the signs of the lowest two-dimensional cosine basis
functions, each paired with its complement, so that a few dozen replace thousands of random ones.
"""

from functools import cache
from itertools import batched, product

import numpy as np
from PIL import Image

from kenlet.core.images import Pixels
from kenlet.runtime.backends.engine import Engine

_MAX_FREQUENCY = 4  # the sum of a mask's horizontal and vertical sign changes
_FREQUENCIES = [pair for pair in product(range(_MAX_FREQUENCY + 1), repeat=2) if 0 < sum(pair) <= _MAX_FREQUENCY]
MASK_COUNT = 2 * len(_FREQUENCIES)

_GRID_SIZE = 28
_LENGTH_SCALE = 0.05  # of the prior, as a fraction of the image's side
_NOISE_FRACTION = 0.1  # the variance that the linear model leaves unexplained, relative to that which it explains
_MIN_PROBABILITY = 1e-30
_MIN_EFFECT = 1e-4  # a smaller maximum is not scaled up to 1, because it may be rounding error
_BATCH_SIZE = 8


def estimate_class_evidence(engine: Engine, pixels: Pixels, class_index: int) -> np.ndarray:
    """Return how much each cell of a grid over the image raises the logit of a class, scaled to a maximum of 1.

    Args:
        engine: The model. It runs on MASK_COUNT images.
        pixels: One preprocessed image, uint8 HWC.
        class_index: The class. Its logit is relative to the mean of all classes; with one class, the score is used.
    """
    masks, estimator = _build_design()
    fill_color = np.median(pixels, (0, 1)).astype(np.float32)
    contrast, responses = pixels - fill_color, []
    for batch in batched(masks, _BATCH_SIZE):
        opacities = np.stack([_resize_mask(mask, pixels.shape) for mask in batch])[..., None]
        outputs = engine.run((fill_color + opacities * contrast + 0.5).astype(np.uint8))
        logits = np.log(outputs.probabilities.clip(_MIN_PROBABILITY))
        responses.append(logits[:, class_index] - logits.mean(1) if logits.shape[1] > 1 else outputs.score)
    effects = np.subtract(*np.split(np.concatenate(responses), 2))
    evidence = (estimator @ effects).reshape(_GRID_SIZE, _GRID_SIZE)
    return evidence / max(float(evidence.max()), _MIN_EFFECT)


def _resize_mask(mask: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    return np.asarray(Image.fromarray(mask).resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


@cache
def _build_design() -> tuple[np.ndarray, np.ndarray]:
    """Return the masks, followed by their complements, and the matrix from their differences to each cell's evidence.

    The matrix is the posterior mean of a linear model with a squared exponential prior over the cells (Rasmussen and
    Williams, "Gaussian Processes for Machine Learning", 2006, section 2.2). Each cell is divided by its standard
    deviation, which removes the bias in the position of a small object (Pascual-Marqui, sLORETA, 2002).
    """
    centers = (np.arange(_GRID_SIZE) + 0.5) / _GRID_SIZE
    kernel = np.exp(-0.5 * ((centers[:, None] - centers) / _LENGTH_SCALE) ** 2)
    cosines = np.cos(np.pi * np.arange(_MAX_FREQUENCY + 1)[:, None] * centers)
    masks = np.array([np.outer(cosines[row], cosines[column]) > 0 for row, column in _FREQUENCIES], np.float32)
    signs = 2 * masks - 1
    covariances = (kernel @ signs @ kernel).reshape(len(masks), -1)
    gram = signs.reshape(len(masks), -1) @ covariances.T
    gram += _NOISE_FRACTION * gram.diagonal().mean() * np.eye(len(gram))
    estimator = np.linalg.solve(gram, covariances)
    return np.concatenate([masks, 1 - masks]), (estimator / np.sqrt((estimator * covariances).sum(0))).T
