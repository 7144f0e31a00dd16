"""Computes the metrics of one model on one set of labelled samples, in percent."""

from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.model_directory.manifest import Manifest
from kenlet.evaluation.metrics import (
    compute_accuracy,
    compute_auroc,
    compute_balanced_accuracy,
    compute_best_h_score,
    compute_h_score,
    compute_quantile_threshold,
)
from kenlet.evaluation.report.recall_curves import compute_recall_curves
from kenlet.evaluation.report.results import Decision, Metrics, ModelResult
from kenlet.runtime.backends.engine import Outputs


def score_model(
    name: str, manifest: Manifest, megabytes: float, samples: Sequence[Sample], outputs: Outputs
) -> ModelResult:
    """Compare a model's predictions with the labels.

    Args:
        name: The name under which the report shows the model.
        manifest: The model's manifest.
        megabytes: The size of its compiled files.
        samples: The labelled samples.
        outputs: The model's outputs for `samples`, in the same order.
    """
    labels, classes = get_labels(samples), manifest.classes
    true_names = [_get_true_class_name(sample, classes) for sample in samples]
    decisions = [
        Decision(
            path=sample.path,
            folder=true_name,
            known=bool(sample.label >= 0),
            label=classes[label] if label >= 0 else None,
            closest=classes[probabilities.argmax()],
            score=float(score),
            probability=float(probabilities.max()),
            box=sample.box,
        )
        for sample, true_name, probabilities, score, label in zip(samples, true_names, *outputs, strict=True)
    ]
    return ModelResult(
        name=name,
        student=manifest.student,
        target=manifest.target,
        precision=manifest.precision,
        engine=manifest.engine,
        classes=classes,
        preprocessing=manifest.preprocessing,
        parameters=manifest.parameters,
        multiply_adds=manifest.multiply_adds,
        megabytes=megabytes,
        threshold=manifest.threshold.value,
        figures=compute_metrics_with_count(labels, outputs),
        per_class=compute_metrics_by_group(true_names, labels, outputs),
        decisions=decisions,
        recall_curves=compute_recall_curves(manifest, samples, outputs),
    )


def _get_true_class_name(sample: Sample, classes: Sequence[str]) -> str:
    if sample.label >= 0:
        return classes[sample.label]
    # A label table may mark a sample as unknown under the name of a class, or under no name.
    name = sample.filed_as or "other images"
    return f"{name}, marked unknown" if name in classes else name


def compute_metrics_by_group(groups: Sequence[str], labels: np.ndarray, outputs: Outputs) -> dict[str, Metrics]:
    """Return the metrics of `outputs` against `labels` for each distinct value of `groups`, which has one a sample."""
    group_array = np.array(groups)
    masks = {group: group_array == group for group in dict.fromkeys(groups)}
    return {group: compute_metrics_with_count(labels[mask], outputs.select_rows(mask)) for group, mask in masks.items()}


def compute_metrics_with_count(labels: np.ndarray, outputs: Outputs) -> Metrics:
    """Return the open-set metrics of `outputs` against `labels`, and the sample count under "photos"."""
    return {"photos": len(labels), **compute_open_set_metrics(labels, outputs)}


def compute_open_set_metrics(labels: np.ndarray, outputs: Outputs) -> Metrics:
    """Return those metrics of `outputs` that `labels` defines: H-scores need both known and unknown samples."""
    is_known, is_accepted = labels >= 0, outputs.label >= 0
    metrics: Metrics = {}
    if is_known.any():
        metrics["accuracy"] = compute_accuracy(labels, outputs.closest)
        metrics["balanced_accuracy"] = compute_balanced_accuracy(labels, outputs.closest)
        metrics["known_kept"] = is_accepted[is_known].mean()
        metrics["kept_and_right"] = compute_accuracy(labels, outputs.label)
    if not is_known.all():
        metrics["unknown_rejected"] = 1 - is_accepted[~is_known].mean()
    if is_known.any() and not is_known.all():
        threshold_at_95 = compute_quantile_threshold(outputs.score[is_known], 0.95)
        metrics["caught"] = (outputs.score[~is_known] < threshold_at_95).mean()
        metrics["shipped_h"] = compute_h_score(labels, outputs.closest, is_accepted)
        metrics["oracle_h"] = compute_best_h_score(labels, outputs.closest, outputs.score)
        metrics["auroc"] = compute_auroc(labels, outputs.score)
    return convert_to_percent(metrics)


def convert_to_percent(fractions: Metrics) -> Metrics:
    """Return each of `fractions` as a percentage with two decimals."""
    return {name: round(100 * float(fraction), 2) for name, fraction in fractions.items()}
