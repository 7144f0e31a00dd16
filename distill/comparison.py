"""Estimates a student's accuracy and rejection before training, by cross-validation on its pretrained features."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kenlet.core.data.samples import UNKNOWN, Sample, get_labels
from kenlet.core.data.splits import assign_folds
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import cross_validate_probabilities, fit_gaussian_head, fit_signal_weights
from kenlet.distill.head_fitting.gaussian import embed_negative_labels
from kenlet.distill.models.registry import StudentSpec, get_backbone_name
from kenlet.distill.models.teachers import TeacherPool
from kenlet.evaluation.metrics import compute_accuracy, compute_auroc


class Estimate(NamedTuple):
    """A student's `accuracy`, and the `auroc` with which it rejects a left-out class, if that could be measured."""

    accuracy: float
    auroc: float | None


def estimate_quality(
    student: StudentSpec, samples: list[Sample], class_count: int, teachers: TeacherPool, fold_count: int, seed: int
) -> Estimate:
    """Cross-validate a Gaussian head on the pretrained features of `student`.

    Args:
        student: The candidate.
        samples: Labelled training samples.
        class_count: The number of classes.
        teachers: Computes and caches the features.
        fold_count: The number of folds, of the samples and of the classes.
        seed: Assigns the folds.
    """
    # A CLIP teacher substitutes for its pruned tower, because its embeddings are already cached.
    names = [spec.clip_model or get_backbone_name(spec) for spec in (student.trainable, *student.frozen)]
    embeddings = teachers.embed_concatenated(names, samples)
    labels, folds = get_labels(samples), assign_folds(samples, fold_count, seed)
    predictions = cross_validate_probabilities(embeddings, labels, class_count, folds).argmax(1)
    clip_model = student.frozen_clip_model
    negative_labels = embed_negative_labels(student, teachers[clip_model]) if clip_model else None
    return Estimate(
        compute_accuracy(labels, predictions), cross_validate_auroc(embeddings, labels, folds, negative_labels)
    )


def cross_validate_auroc(
    embeddings: np.ndarray, labels: np.ndarray, folds: np.ndarray, negative_labels: NegativeLabels | None
) -> float | None:
    """Leave out each class in turn, and return the mean AUROC of a head's score on it. None means too few samples.

    Args:
        embeddings: N x width, float32.
        labels: Their class indices.
        folds: Their fold indices. Each fit omits some classes, and one fold, which supplies the known samples.
        negative_labels: Those that contribute to the score, if any.
    """
    aurocs, fold_indices, classes = [], np.unique(folds), np.unique(labels)
    for position, fold in enumerate(fold_indices):
        is_unknown = np.isin(labels, classes[position :: len(fold_indices)])
        is_fitted = ~is_unknown & (folds != fold)
        fitted_classes, fitted_labels = np.unique(labels[is_fitted], return_inverse=True)
        is_known = np.isin(labels, fitted_classes) & (folds == fold)
        if not is_unknown.any() or is_known.sum() < 2:
            continue
        head = fit_gaussian_head(
            embeddings[is_fitted], fitted_labels, len(fitted_classes), negative_labels or NegativeLabels.create_empty()
        )
        known_labels = fitted_classes.searchsorted(labels[is_known])
        known_signals = head.compute_signals(embeddings[is_known])
        weights = fit_signal_weights(known_signals, known_labels, head.class_count, negative_labels is not None)
        if head.class_count == 1:  # its mean is the origin, to which no cosine is defined
            weights = weights._replace(cosine=0)
        is_scored = is_known | is_unknown
        scores = replace(head, weights=weights)(embeddings[is_scored])[1]
        aurocs.append(compute_auroc(np.where(is_unknown, UNKNOWN, labels)[is_scored], scores))
    return float(np.mean(aurocs)) if aurocs else None
