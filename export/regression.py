"""The regression check of `teach`, `calibrate` and `export`: each class's recall before and after the command."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kenlet.core.data.samples import UNKNOWN
from kenlet.core.heads import GaussianHead, PatchHead, read_head
from kenlet.core.model_directory.manifest import Manifest, Threshold
from kenlet.core.text import format_truncated_list
from kenlet.evaluation.simulation import simulate_outputs
from kenlet.export.options import CalibrateOptions, ExportOptions, TeachOptions
from kenlet.export.results import MAX_RECALL_LOSS, RecallChange, RegressionError, RegressionReport
from kenlet.export.source_model import SourceModel
from kenlet.runtime.backends.engine import Outputs

_MIN_MEASURED_SAMPLES = 20  # with fewer samples of a class, the estimate is more accurate than the measurement
_MIN_LOST_SAMPLES = 3  # a measured loss of fewer samples is within the noise
_MAX_CLUSTER_WEIGHT = 10  # in samples, so that one large cluster of unknown examples cannot mask the others
_FORMAT_2_TAUGHT_FILE = "taught.json"
_FITTING_COMMANDS = ("train", "adapt", "teach")


class MeasuredOutputs(NamedTuple):
    """The `labels` of real samples, and their out-of-fold outputs in the parent (`before`) and the new model."""

    labels: np.ndarray
    before: Outputs
    after: Outputs


class NamedHead(NamedTuple):
    """A `head` with the names of its `classes`."""

    classes: Sequence[str]
    head: GaussianHead


class HeadUpdate(NamedTuple):
    """A change of the head.

    Attributes:
        retained: The parent without whatever the user removed or relabelled. Its rows are the ones to protect.
        updated: The new model's head.
    """

    retained: NamedHead
    updated: NamedHead


class PatchHeadUpdate(NamedTuple):
    """A one-class head `before` and `after` a change. Both have the same reference images."""

    before: PatchHead
    after: PatchHead


def check_regression(
    source: SourceModel,
    threshold: Threshold,
    options: CalibrateOptions | ExportOptions | TeachOptions,
    measured: MeasuredOutputs | None = None,
    update: HeadUpdate | PatchHeadUpdate | None = None,
) -> RegressionReport:
    """Compare a new model with its parent, on every class and on the stored unknown examples.

    A class's recall is measured if `measured` has enough of its samples. Otherwise it is estimated from the head's
    statistics. A head without statistics is compared on whatever samples there are.

    Args:
        source: The parent.
        threshold: The new model's threshold.
        options: The command's options. A new `keep`, `shift` or `recall` asks for a loss, which then needs no consent.
        measured: The outputs of the labelled samples that the command has run, if any.
        update: The change of the head, if any.

    Raises:
        RegressionError: A recall falls by more than MAX_RECALL_LOSS, and `options.allow_regression` is not set.
    """
    manifest, head = source.manifest, read_head(source.directory, source.manifest)
    changes: dict[str | None, RecallChange] = {}
    # Quantization shifts the scores and the threshold together, while the stored head does not change.
    score_shift = float(np.mean(measured.after.score - measured.before.score)) if measured else 0.0
    if isinstance(head, PatchHead):
        heads = update if isinstance(update, PatchHeadUpdate) else PatchHeadUpdate(head, head)
        changes = {c.name: c for c in _compare_references(manifest, heads, threshold.value - score_shift)}
    elif isinstance(head, GaussianHead) and not isinstance(update, PatchHeadUpdate):
        parent = NamedHead(manifest.classes, head)
        estimates = _estimate_changes(
            manifest, parent, update or HeadUpdate(parent, parent), threshold.value - score_shift
        )
        changes = {c.name: c for c in estimates if c.name is not None or _has_unknown_examples(source)}
    for change in _measure_changes(manifest, measured, threshold) if measured else ():
        # The estimate does not simulate recall rules.
        if change.name not in changes or change.sample_count >= _MIN_MEASURED_SAMPLES or threshold.class_rules:
            changes[change.name] = change

    requested_direction = _get_requested_direction(manifest.threshold, threshold, options)
    has_new_recall_targets = not update and threshold.recall_targets != manifest.threshold.recall_targets
    regressions = [
        change
        for change in sorted(changes.values(), key=lambda change: -change.loss)
        if change.loss > MAX_RECALL_LOSS + 1e-9
        and (not change.sample_count or round(change.loss * change.sample_count) >= _MIN_LOST_SAMPLES)
        and requested_direction != (-1 if change.name is None else 1)
        and not has_new_recall_targets
    ]
    report = RegressionReport(list(changes.values()), regressions)
    if regressions and not options.allow_regression:
        remedy = "Check the labels, or pass" if update else "Check that the images cover every class, or pass"
        if isinstance(update, HeadUpdate) and any(change.name is None for change in regressions):
            remedy = "Check the labels, remove those unknown examples with --forget-unknown, or pass"
        raise RegressionError(
            f"nothing was written, because the new model loses more than {100 * MAX_RECALL_LOSS:.0f} points of recall: "
            f"{format_truncated_list(regressions)}. {remedy} --allow-regression",
            report,
        )
    return report


def _has_unknown_examples(source: SourceModel) -> bool:
    """Return whether the user gave the model unknown examples. If not, its clusters only represent blank frames."""
    return (
        any(e.data and e.data.unknown_count for e in source.manifest.history if e.command in _FITTING_COMMANDS)
        or any(sample.label < 0 for sample in source.split.train)
        or _FORMAT_2_TAUGHT_FILE in source.manifest.files
    )


def _get_requested_direction(
    previous: Threshold, threshold: Threshold, options: CalibrateOptions | ExportOptions | TeachOptions
) -> int:
    """Return 1 if the user asked for a stricter threshold, -1 for a more lenient one, and 0 for neither."""
    if isinstance(options, TeachOptions) or (threshold.keep, threshold.shifted) == (previous.keep, previous.shifted):
        return 0
    if threshold.keep != previous.keep:
        return 1 if threshold.keep < previous.keep else -1
    # `calibrate` always drops the shift, so that is a request only in `export`.
    return (-1 if threshold.shifted else 1) if isinstance(options, ExportOptions) else 0


def _estimate_changes(
    manifest: Manifest, parent: NamedHead, update: HeadUpdate, threshold: float
) -> Iterator[RecallChange]:
    classes, population = update.retained
    if not population.row_count:
        return
    outputs, recalls = simulate_outputs(population, [parent.head, update.updated.head], manifest), []
    for (closest, scores), (names, _), value in zip(
        outputs, (parent, update.updated), (manifest.threshold.value, threshold), strict=True
    ):
        labels = [*map(names.index, classes), *[UNKNOWN] * (population.row_count - len(classes))]
        recalls.append((np.where(scores >= value, closest, UNKNOWN) == np.array(labels)[:, None]).mean(1))
    before, after = recalls
    yield from map(RecallChange, classes, before.tolist(), after.tolist())
    if len(weights := population.statistics.counts[len(classes) :].clip(max=_MAX_CLUSTER_WEIGHT)):
        rejected_before, rejected_after = np.average(np.array(recalls)[:, len(classes) :], 1, weights).tolist()
        yield RecallChange(None, rejected_before, rejected_after)


def _compare_references(manifest: Manifest, heads: PatchHeadUpdate, threshold: float) -> Iterator[RecallChange]:
    is_known = np.array([image.is_known for image in heads.before.references])
    before, after = (
        (np.array([image.score for image in head.references]) >= value) == is_known
        for head, value in zip(heads, (manifest.threshold.value, threshold), strict=True)
    )
    for name, is_member in ((manifest.classes[0], is_known), (None, ~is_known)):
        if is_member.any():
            yield RecallChange(name, float(before[is_member].mean()), float(after[is_member].mean()))


def _measure_changes(manifest: Manifest, measured: MeasuredOutputs, threshold: Threshold) -> Iterator[RecallChange]:
    is_correct_before = measured.before.apply_decision(manifest.threshold, manifest.classes).label == measured.labels
    is_correct_after = measured.after.apply_decision(threshold, manifest.classes).label == measured.labels
    for label, name in enumerate(manifest.classes):
        if (is_member := measured.labels == label).any():
            before, after = (float(correct[is_member].mean()) for correct in (is_correct_before, is_correct_after))
            yield RecallChange(name, before, after, int(is_member.sum()))
