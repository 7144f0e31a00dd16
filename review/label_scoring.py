"""Scores given labels by a mixture of out-of-fold predictions and the model's own predictions."""

from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import UNKNOWN
from kenlet.evaluation.label_issues import LabelIssue, compute_out_of_fold_probabilities, find_label_issues

_MIN_CLASS_SIZE = 3  # smaller classes are not cross-validated
_OUT_OF_FOLD_WEIGHT = 0.6  # above 0.5, because the model may have memorized a wrong label


def score_labels(
    embeddings: np.ndarray,
    labels: np.ndarray,
    model_probabilities: np.ndarray,
    stored_issues: Sequence[LabelIssue | None],
) -> list[LabelIssue]:
    """Return the evidence against each sample's label.

    Args:
        embeddings: One row per sample.
        labels: The given class indices. An index beyond the model's classes denotes a new class.
        model_probabilities: The model's probabilities, of shape (samples, the model's classes).
        stored_issues: The issue that training stored for each sample, or None. It is the stronger evidence, so it
            takes precedence unless the sample's label has changed since.
    """
    valid_issues = {row: issue for row, issue in enumerate(stored_issues) if issue and issue.given == labels[row]}
    computed_issues = []
    if len(valid_issues) < len(labels):
        computed_issues = find_label_issues(_mix_probabilities(embeddings, labels, model_probabilities), labels)
    return [valid_issues.get(row) or computed_issues[row] for row in range(len(labels))]


def score_one_class_labels(
    margins: np.ndarray, labels: np.ndarray, stored_issues: Sequence[LabelIssue | None]
) -> list[LabelIssue]:
    """Return the evidence against each label, for a one-class model. It has none against the label of another class.

    Args:
        margins: Each sample's score minus the threshold.
        labels: The given class indices.
        stored_issues: As in `score_labels`. They take precedence, because a training sample scores too high.
    """
    return [
        LabelIssue(label, label, abs(margin)) if label else issue or LabelIssue(0, UNKNOWN if margin < 0 else 0, margin)
        for margin, label, issue in zip(margins.tolist(), labels.tolist(), stored_issues, strict=True)
    ]


def _mix_probabilities(embeddings: np.ndarray, labels: np.ndarray, model_probabilities: np.ndarray) -> np.ndarray:
    model_class_count = model_probabilities.shape[1]
    class_sizes = np.bincount(labels, minlength=model_class_count)
    probabilities = np.pad(model_probabilities, ((0, 0), (0, len(class_sizes) - model_class_count)))
    # The model has no evidence about a new class, so its label is trusted unless cross-validation contradicts it.
    is_new = labels >= model_class_count
    probabilities[is_new] = np.arange(len(class_sizes)) == labels[is_new, None]
    if len(classes := np.flatnonzero(class_sizes >= _MIN_CLASS_SIZE)) > 1:
        rows = np.flatnonzero(np.isin(labels, classes))
        fold_labels = np.searchsorted(classes, labels[rows])
        out_of_fold = compute_out_of_fold_probabilities(embeddings[rows], fold_labels, len(classes))
        # Cross-validation redistributes only the probability mass of the classes that it was fitted on.
        block, weight = np.ix_(rows, classes), np.where(is_new[rows, None], 1, _OUT_OF_FOLD_WEIGHT)
        prior = probabilities[block]
        probabilities[block] = weight * out_of_fold * prior.sum(1, keepdims=True) + (1 - weight) * prior
    return probabilities
