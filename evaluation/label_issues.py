"""Finds probably wrong labels from out-of-fold predictions.

Northcutt et al., "Confident Learning: Estimating Uncertainty in Dataset Labels", JAIR 2021. A fine-tuned backbone can
memorize a wrong label, so training stores the issues that it finds with the teachers' embeddings for `review`.
"""

from pathlib import Path

import msgspec
import numpy as np

from kenlet.core.data.samples import UNKNOWN
from kenlet.core.heads.fitting import cross_validate_probabilities
from kenlet.core.model_directory import verify_file
from kenlet.core.model_directory.manifest import Manifest

LABEL_ISSUES_FILE = "doubts.json"
_FOLD_COUNT = 5
_MIN_PROBABILITY = 1e-30
_MAX_OUTLIER_DEVIATIONS = 3.5
_MAD_PER_DEVIATION = 0.6745  # of a normal distribution


class LabelIssue(msgspec.Struct, frozen=True, array_like=True):
    """The evidence against one sample's label. It is stored as an array, so the field order is the file format."""

    given: int  # the index of the labelled class
    suggested: int  # the index of the most probable class, or UNKNOWN for an outlier of a one-class model
    margin: float  # the log odds of the given class against the best other class; negative if the label is suspect


def compute_out_of_fold_probabilities(embeddings: np.ndarray, labels: np.ndarray, class_count: int) -> np.ndarray:
    """Predict each sample with a head that was fitted without it.

    The folds are stratified and ignore near-duplicate groups, because a near duplicate with a different label is the
    strongest evidence of a wrong label.

    Args:
        embeddings: One row per sample.
        labels: The class index of each sample.
        class_count: The number of classes.

    Returns:
        The probabilities, of shape (samples, `class_count`).
    """
    stratified_ranks = np.argsort(np.argsort(labels, kind="stable"))
    return cross_validate_probabilities(embeddings, labels, class_count, stratified_ranks % _FOLD_COUNT)


def find_label_issues(probabilities: np.ndarray, labels: np.ndarray) -> list[LabelIssue]:
    """Return one `LabelIssue` per sample, from its row of class `probabilities` and its class index in `labels`."""
    log_probabilities, rows = np.log(probabilities.clip(_MIN_PROBABILITY)), np.arange(len(labels))
    suggestions, given_log_probabilities = log_probabilities.argmax(1), log_probabilities[rows, labels]
    log_probabilities[rows, labels] = np.log(_MIN_PROBABILITY)
    margins = given_log_probabilities - log_probabilities.max(1)
    return [
        LabelIssue(given, suggested, round(margin, 2))
        for given, suggested, margin in zip(labels.tolist(), suggestions.tolist(), margins.tolist(), strict=True)
    ]


def find_outlier_issues(scores: np.ndarray) -> list[LabelIssue]:
    """Return one `LabelIssue` for each of the out-of-fold `scores` of a one-class model's samples.

    An outlier has a modified z-score below -3.5 (Iglewicz and Hoaglin, "How to detect and handle outliers", 1993).
    The margin is the distance from that limit, in those units.
    """
    deviations = scores - np.median(scores)
    margins = _MAD_PER_DEVIATION * deviations / max(np.median(np.abs(deviations)), 1e-6) + _MAX_OUTLIER_DEVIATIONS
    return [LabelIssue(0, UNKNOWN if margin < 0 else 0, margin) for margin in margins.round(2).tolist()]


def read_label_issues(model_directory: Path, manifest: Manifest) -> dict[str, LabelIssue]:
    """Read the issues that `manifest` lists in `model_directory`, by `Sample.key`. An exported model has none."""
    if LABEL_ISSUES_FILE not in manifest.files:
        return {}
    content = verify_file(model_directory, manifest, LABEL_ISSUES_FILE).read_bytes()
    return msgspec.json.decode(content, type=dict[str, LabelIssue])
