"""The trade-off between the recall of a class and its false alarms, which `calibrate --recall` selects a point on."""

from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import UNKNOWN, Sample, get_labels
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.text import format_label
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold, get_group_ids
from kenlet.evaluation.calibration.recall import compute_class_margins, count_required_groups
from kenlet.evaluation.report.charts import Chart, build_axis
from kenlet.evaluation.report.results import ModelResult, RecallCurve
from kenlet.evaluation.report.tables import Table
from kenlet.runtime.backends.engine import Outputs

_RECALL_VALUES = (0.9, 0.95, 0.99)
_MAX_CURVE_COUNT = 4  # the number of colors in a chart
_MAX_POINT_COUNT = 40


def compute_recall_curves(manifest: Manifest, samples: Sequence[Sample], outputs: Outputs) -> list[RecallCurve]:
    """Return the curves of the labels that have a rule in `manifest`, then of those with the lowest recall.

    Args:
        manifest: The model's manifest. Each curve starts at its threshold, without the rules of the classes.
        samples: Labelled samples. A label has a curve only if that threshold misses some of its samples.
        outputs: The model's outputs for `samples`.
    """
    labels, groups, threshold = get_labels(samples), np.array(get_group_ids(samples)), manifest.threshold.value
    names = dict(enumerate([None, *manifest.classes], UNKNOWN))
    is_missed = outputs.apply_threshold(threshold).label != labels
    miss_rates = {int(index): is_missed[labels == index].mean() for index in np.unique(labels[is_missed])}
    indices = sorted(
        miss_rates, key=lambda index: (names[index] not in manifest.threshold.recall_targets, -miss_rates[index])
    )
    curves = []
    for index in indices[:_MAX_CURVE_COUNT]:
        if (is_member := labels == index).all():
            continue
        if index == UNKNOWN:
            margins = np.minimum(threshold - outputs.score - 1e-6, 0)  # a score equal to the threshold is accepted
        else:
            margins, _ = compute_class_margins(outputs, index, threshold)
        curves.append(_compute_curve(names[index], margins[is_member], margins[~is_member], groups[is_member]))
    return curves


def _compute_curve(
    label: str | None, margins: np.ndarray, other_margins: np.ndarray, groups: np.ndarray
) -> RecallCurve:
    def compute_percentage(values: np.ndarray, cutoff: float) -> float:
        return round(100 * float((values >= cutoff).mean()), 2)

    quantiles = (
        np.quantile(margins[margins < 0], np.linspace(0, 1, _MAX_POINT_COUNT), method="lower")
        if (margins < 0).any()
        else []
    )
    cutoffs = np.unique([0, *quantiles])[::-1].tolist()
    rule_cutoffs = {
        recall: compute_conformal_threshold(margins, recall, "", groups).value
        for recall in _RECALL_VALUES
        if len(set(groups)) >= count_required_groups(recall)
    }
    return RecallCurve(
        label=label,
        sample_count=len(margins),
        recalls=[compute_percentage(margins, cutoff) for cutoff in cutoffs],
        false_alarms=[compute_percentage(other_margins, cutoff) for cutoff in cutoffs],
        rule_false_alarms={
            recall: compute_percentage(other_margins, cutoff) for recall, cutoff in rule_cutoffs.items()
        },
    )


def build_recall_chart(model: ModelResult) -> Chart:
    """Return the recall curves of `model`, as steps: the recall rises only where a sample's margin is reached."""
    curves = model.recall_curves
    series = {
        format_label(curve.label): (np.repeat(curve.false_alarms, 2)[1:], np.repeat(curve.recalls, 2)[:-1])
        for curve in curves
    }
    x_axis = build_axis(
        "False alarms (% of the other images)", 0, max(5, *(curve.false_alarms[-1] for curve in curves))
    )
    y_axis = build_axis("Recall (%)", min(95, *(curve.recalls[0] for curve in curves)), 100)
    return Chart("Raising the recall of one class", x_axis, y_axis, series)


def build_recall_table(model: ModelResult) -> Table:
    """Return, for each recall curve of `model`, the percentage of false alarms without a rule and with each."""
    rows = [
        [
            *(format_label(curve.label), curve.sample_count, curve.recalls[0], curve.false_alarms[0]),
            *map(curve.rule_false_alarms.get, _RECALL_VALUES),
        ]
        for curve in model.recall_curves
    ]
    return Table(
        "", ["Class", "Images", "Recall, %", "False alarms, %", *(f"At {value}" for value in _RECALL_VALUES)], rows
    )
