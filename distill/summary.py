"""Evaluates a trained model on its held-out samples, and writes its training report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
from torch import Tensor, get_num_threads

from kenlet.core.data.samples import Sample, get_labels, sort_by_hash
from kenlet.core.data.splits import sample_stratified_groups
from kenlet.core.heads.fitting import compute_class_cosines
from kenlet.core.model_directory import REPORT_FILE, measure_model_megabytes, write_manifest
from kenlet.core.model_directory.manifest import Manifest
from kenlet.distill.config.recipe import SelectionConfig
from kenlet.distill.models.heads import NegativeLabelHead
from kenlet.distill.models.teacher import Teacher
from kenlet.distill.results import FITTED, ZERO_SHOT
from kenlet.distill.selection import select_comparison_samples
from kenlet.distill.training.context import TrainingContext
from kenlet.evaluation.label_issues import (
    LABEL_ISSUES_FILE,
    LabelIssue,
    compute_out_of_fold_probabilities,
    find_label_issues,
)
from kenlet.evaluation.metrics import compute_balanced_accuracy
from kenlet.evaluation.report.page import render_page
from kenlet.evaluation.report.training import build_training_report
from kenlet.runtime import Classifier
from kenlet.runtime.backends.engine import Outputs


@dataclass(frozen=True)
class Destination:
    """Where a run writes, and the paths that its suggested commands name.

    Attributes:
        directory: The empty directory to write into.
        final_directory: Where that directory will be when the command ends.
        data_sources: The labelled data sets.
    """

    directory: Path
    final_directory: Path
    data_sources: Sequence[Path] = ()


@dataclass(frozen=True)
class EvaluationSummary:
    """The final `manifest`, the report's verdict and `advice`, and its `commands` with their purposes."""

    manifest: Manifest
    advice: list[str]
    commands: dict[str, str]


def predict_with_teacher(
    teacher: Teacher, class_text: Tensor, probe: NegativeLabelHead | None, samples: Sequence[Sample]
) -> dict[str, np.ndarray]:
    """Return the labels that `teacher` predicts for `samples`: zero-shot from `class_text`, and with its `probe`."""
    embeddings = teacher.embed_samples(samples)
    logits = {ZERO_SHOT: embeddings @ class_text.T} if teacher.has_text_encoder else {}
    if probe:
        logits[FITTED] = probe(embeddings)[0]
    return {role: role_logits.argmax(1).cpu().numpy() for role, role_logits in logits.items()}


def write_summary(
    context: TrainingContext,
    manifest: Manifest,
    samples: Sequence[Sample],
    outputs: Outputs,
    labeled_samples: list[Sample],
    destination: Destination,
    label_issues: dict[Sample, LabelIssue] | None = None,
) -> EvaluationSummary:
    """Add the training report and the label issues to a saved model.

    Args:
        context: The run.
        manifest: The saved model's manifest, which is rewritten to list the new files.
        samples: The calibration samples.
        outputs: Their out-of-fold outputs.
        labeled_samples: The samples whose labels came from the user.
        destination: Where the model is.
        label_issues: Those of `labeled_samples`, if they are known already.
    """
    recipe, directory = context.recipe, destination.directory
    if label_issues is None:
        label_issues = _find_label_issues(context, labeled_samples) if labeled_samples else {}
    # The held-out samples say nothing about the value of more images for another domain.
    is_same_domain = not (recipe.adaptation or recipe.calibration.shift)
    report = build_training_report(
        manifest,
        measure_model_megabytes(directory, manifest.target),
        samples,
        outputs,
        model_directory=destination.final_directory,
        data_sources=destination.data_sources,
        label_issues=label_issues,
        learning_curve_gain=_measure_learning_curve_gain(context) if is_same_domain and recipe.teachers.names else None,
        is_model_labeled=recipe.calibration.is_model_labeled,
    )
    page = render_page(report, lambda _: Classifier.load(directory, threads=get_num_threads()))
    (directory / REPORT_FILE).write_bytes(page)
    stored_issues = {sample.key: issue for sample, issue in label_issues.items()}
    (directory / LABEL_ISSUES_FILE).write_bytes(msgspec.json.encode(stored_issues))
    assert report.verdict is not None
    return EvaluationSummary(
        write_manifest(directory, manifest), [report.verdict.text, *report.advice], report.commands
    )


def _find_label_issues(context: TrainingContext, samples: list[Sample]) -> dict[Sample, LabelIssue]:
    """Use the teachers' embeddings, because the student's backbone may have memorised a wrong label."""
    samples = sort_by_hash(samples)
    embeddings, labels = (
        context.teachers.embed_concatenated(context.recipe.teachers.names, samples),
        get_labels(samples),
    )
    probabilities = compute_out_of_fold_probabilities(embeddings, labels, len(context.splits.classes))
    return dict(zip(samples, find_label_issues(probabilities, labels), strict=True))


def _measure_learning_curve_gain(context: TrainingContext) -> float | None:
    """Return the held-out balanced accuracy that a head on the teachers gains from the second half of the samples.

    The result is None if the near-duplicate groups are too large to halve the samples.
    """
    splits, seed = context.splits, context.recipe.seed
    samples = select_comparison_samples(splits.train, seed, SelectionConfig().max_sample_count)
    second_half = set(sample_stratified_groups(samples, 0.5, seed))
    if len(second_half) <= len(samples) / 4:
        return None
    embed = partial(context.teachers.embed_concatenated, context.recipe.teachers.names)
    held_out_embeddings = embed(splits.held_out)

    def measure_accuracy(subset: list[Sample]) -> float:
        cosines = compute_class_cosines(embed(subset), get_labels(subset), len(splits.classes), held_out_embeddings)
        return compute_balanced_accuracy(get_labels(splits.held_out), cosines.argmax(1))

    return measure_accuracy(samples) - measure_accuracy([sample for sample in samples if sample not in second_half])
