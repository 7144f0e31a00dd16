"""Builds the training report: a verdict on the held-out samples, advice, and the commands to run next."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.model_directory.manifest import PATCH_DISTANCE, Manifest
from kenlet.core.text import format_command, format_count, format_truncated_list
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold, get_group_ids
from kenlet.evaluation.held_out import evaluate_held_out
from kenlet.evaluation.label_issues import LabelIssue
from kenlet.evaluation.report.one_class import assess_one_class_model
from kenlet.evaluation.report.results import KEEP_VALUES, ModelResult, Report, SuspectLabel, ThresholdOption, Verdict
from kenlet.evaluation.report.scoring import score_model
from kenlet.runtime.backends.engine import Outputs

_MAX_NAMED_COUNT = 3  # classes, pairs or files in one line of advice
_MIN_CLASS_SAMPLE_COUNT = 3  # held-out samples, below which a class's rates are not reported as findings
_MIN_RECALL_PERCENT = 80
_MIN_ACCEPTED_PERCENT = 100 / 3
_MAX_INTERVAL_WIDTH = 0.25
_MAX_IMBALANCE_RATIO = 3
_SUSPECT_MARGIN = -2.0  # log odds
_MIN_LEARNING_CURVE_GAIN = 0.02


def build_training_report(
    manifest: Manifest,
    megabytes: float,
    samples: Sequence[Sample],
    outputs: Outputs,
    *,
    model_directory: Path,
    data_sources: Sequence[Path] = (),
    label_issues: Mapping[Sample, LabelIssue] | None = None,
    learning_curve_gain: float | None = None,
    is_model_labeled: bool = False,
) -> Report:
    """Return the report on a model that has just been trained.

    Args:
        manifest: The model's manifest, with its threshold.
        megabytes: The size of its graph.
        samples: The held-out samples.
        outputs: The out-of-fold outputs for `samples`. Their labels are recomputed at the manifest's threshold.
        model_directory: The model's final path, which the printed commands name.
        data_sources: The labelled data that trained it, for the printed `review` commands.
        label_issues: The evidence on the label of every labelled sample, held out or not.
        learning_curve_gain: The balanced accuracy gained from the second half of the training samples, as a fraction.
        is_model_labeled: Whether the labels are a teacher's predictions, so that accuracy means agreement with it.
    """
    model_directory, label_issues = model_directory.absolute(), label_issues or {}
    model = score_model(
        manifest.student, manifest, megabytes, samples, outputs.apply_threshold(manifest.threshold.value)
    )
    model = replace(model, threshold_options=_list_threshold_options(manifest, samples, outputs, model_directory))
    suspect_labels = _list_suspect_labels(manifest.classes, label_issues)
    if manifest.score == PATCH_DISTANCE:
        verdict, advice = assess_one_class_model(model, manifest.threshold, suspect_labels)
    else:
        class_problems = list(_find_class_problems(model))
        held_out = evaluate_held_out(manifest.classes, samples, outputs.closest, manifest.threshold.source)
        verdict = _build_verdict(model, held_out.accuracy_interval, bool(class_problems), is_model_labeled)
        advice = _build_advice(model, verdict, class_problems, label_issues, learning_curve_gain)

    commands = {}
    for source in data_sources if suspect_labels else ():
        commands[format_command("review", model_directory, source.absolute())] = f"Correct the labels of {source}"
    if verdict.level != "bad":
        commands[format_command("export", model_directory, "--out", f"{model_directory}-onnx")] = "Export the model"
    return Report(
        [model],
        ["the held-out set"],
        title="Kenlet training report",
        verdict=verdict,
        advice=advice,
        commands=commands,
        suspect_labels=suspect_labels,
    )


def _build_advice(
    model: ModelResult,
    verdict: Verdict,
    class_problems: list[str],
    label_issues: Mapping[Sample, LabelIssue],
    learning_curve_gain: float | None,
) -> list[str]:
    if verdict.level == "bad":
        advice = [
            "If the classes differ in a small part of the image, train with --crop, with boxes or with a larger "
            "--size. Otherwise check the labels."
        ]
    else:
        # Advice on the amount of data in general would contradict advice to add images of particular classes.
        class_counts = Counter(model.classes[issue.given] for issue in label_issues.values())
        advice = class_problems or list(_advise_on_sample_count(class_counts, learning_curve_gain, verdict))
    advice += [
        *_describe_confusions(model),
        *_describe_suspect_labels(_list_suspect_labels(model.classes, label_issues)),
    ]
    if "unknown_rejected" not in model.figures:
        advice.append(
            "Rejection of unknown objects is not measured, as every held-out image is of a known class. Objects that "
            "resemble a class are often accepted: benchmark the model on some, and give examples with --unknown."
        )
    return advice


def _build_verdict(
    model: ModelResult, interval: tuple[float, float], has_class_problems: bool, is_model_labeled: bool
) -> Verdict:
    class_counts = Counter(decision.folder for decision in model.decisions if decision.known)
    [(majority_class, majority_count)] = class_counts.most_common(1)
    balanced_accuracy, chance = model.figures["balanced_accuracy"] / 100, 1 / len(model.classes)
    low, high = interval
    evidence = (
        f"Balanced accuracy on {format_count(class_counts.total(), 'held-out image')} is {balanced_accuracy:.1%}, "
        f"where guessing gets {chance:.1%}. Accuracy is {model.figures['accuracy']:.1f}% (90% interval: {low:.1%} to "
        f"{high:.1%}), where always predicting {majority_class} gets {majority_count / class_counts.total():.1%}."
    )
    if is_model_labeled:
        evidence += " The labels are model-labelled, so both measure agreement with the teacher."
    if balanced_accuracy < chance + (1 - chance) / 3:
        return Verdict("bad", f"Do not deploy this model. {evidence}")
    if has_class_problems or 100 * balanced_accuracy < _MIN_RECALL_PERCENT:
        return Verdict("warn", f"Some classes need work before deployment. {evidence}")
    if is_model_labeled or high - low > _MAX_INTERVAL_WIDTH:
        return Verdict("warn", f"Test this model on more labelled images before deployment. {evidence}")
    return Verdict("good", f"The model has learned its classes. {evidence}")


def _find_class_problems(model: ModelResult) -> Iterator[str]:
    if unmeasured := [name for name in model.classes if name not in model.per_class]:
        yield (
            f"Not measured, as no near-duplicate group could be held out: {format_truncated_list(unmeasured)}. "
            "Add images that differ from the present ones."
        )
    per_class = {
        name: metrics
        for name, metrics in model.per_class.items()
        if name in model.classes and metrics["photos"] >= _MIN_CLASS_SAMPLE_COUNT
    }
    if rejected := [name for name, metrics in per_class.items() if metrics["known_kept"] < _MIN_ACCEPTED_PERCENT]:
        yield f"Rarely accepted: {format_truncated_list(rejected)}. Add more varied images, or raise --keep."
    if low_recalls := [
        f"{name} ({metrics['accuracy']:.0f}% of {metrics['photos']})"
        for name, metrics in sorted(per_class.items(), key=lambda item: item[1]["accuracy"])
        if metrics["accuracy"] < _MIN_RECALL_PERCENT
    ]:
        yield f"Lowest recall: {format_truncated_list(low_recalls, _MAX_NAMED_COUNT)}. Add images of these first."


def _advise_on_sample_count(class_counts: Counter[str], gain: float | None, verdict: Verdict) -> Iterator[str]:
    largest_count = max(class_counts.values(), default=0)
    if rare_classes := [
        f"{name} ({count})"
        for name, count in reversed(class_counts.most_common())
        if count * _MAX_IMBALANCE_RATIO < largest_count
    ]:
        yield (
            f"Far fewer images than the largest class's {largest_count}: "
            f"{format_truncated_list(rare_classes, _MAX_NAMED_COUNT)}. Add images of these first."
        )
    elif gain is not None and gain >= _MIN_LEARNING_CURVE_GAIN:
        yield f"More images should help: the second half of these added about {100 * gain:.0f} points."
    elif gain is not None and verdict.level == "good":
        yield "More images of the same kind will add little: half of these did almost as well."


def _describe_confusions(model: ModelResult) -> Iterator[str]:
    pair_counts = Counter(
        (decision.folder, decision.closest)
        for decision in model.decisions
        if decision.known and decision.closest != decision.folder
    )
    if confusions := [
        f"{true_name} as {predicted_name} ({count} times)"
        for (true_name, predicted_name), count in pair_counts.most_common(_MAX_NAMED_COUNT)
        if count > 1
    ]:
        yield f"Most confused: {', '.join(confusions)}."


def _list_suspect_labels(classes: Sequence[str], label_issues: Mapping[Sample, LabelIssue]) -> list[SuspectLabel]:
    names = [*classes, "unknown"]  # UNKNOWN is the last index
    return [
        SuspectLabel(sample.path, sample.box, names[issue.given], names[issue.suggested])
        for sample, issue in sorted(label_issues.items(), key=lambda item: item[1].margin)
        if issue.margin < _SUSPECT_MARGIN or issue.suggested < 0
    ]


def _describe_suspect_labels(suspect_labels: Sequence[SuspectLabel]) -> Iterator[str]:
    if examples := [
        f"{Path(*Path(suspect.path).parts[-2:])} looks like {suspect.suggested}"
        for suspect in suspect_labels[:_MAX_NAMED_COUNT]
    ]:
        yield f"Labels that may be wrong: {len(suspect_labels)}. Most likely: {'; '.join(examples)}."


def _list_threshold_options(
    manifest: Manifest, samples: Sequence[Sample], outputs: Outputs, model_directory: Path
) -> list[ThresholdOption]:
    """Return the thresholds that `export` sets on the held-out samples. Quantization or --shift would move them."""
    scores = outputs.score[get_labels(samples) >= 0]
    groups = get_group_ids(sample for sample in samples if sample.label >= 0)
    flags = ["--precision", "fp32", *(["--no-shift"] if manifest.threshold.shifted else [])]
    return [
        ThresholdOption(
            keep,
            compute_conformal_threshold(scores, keep, manifest.threshold.source, groups).value,
            format_command("export", model_directory, "--keep", keep, *flags, "--out", f"{model_directory}-keep{keep}"),
        )
        for keep in KEEP_VALUES
    ]
