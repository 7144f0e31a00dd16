"""The verdict and the advice of a one-class model's training report, for which accuracy means nothing."""

from collections.abc import Sequence
from pathlib import Path

from kenlet.core.model_directory.manifest import Threshold
from kenlet.core.text import format_count, format_truncated_list
from kenlet.evaluation.report.results import ModelResult, SuspectLabel, Verdict

_MIN_AUROC_PERCENT = 70
_MIN_REJECTED_PERCENT = 90


def assess_one_class_model(
    model: ModelResult, threshold: Threshold, suspects: Sequence[SuspectLabel]
) -> tuple[Verdict, list[str]]:
    """Return the verdict on `model` at `threshold`, and advice. `suspects` are the outliers among its images."""
    figures, name = model.figures, model.classes[0]
    unknown_count = sum(not decision.known for decision in model.decisions)
    known = format_count(len(model.decisions) - unknown_count, "image")
    evidence = f"It accepts {figures['known_kept']:.1f}% of the {known} of {name}, each scored outside the fit."
    advice = []
    if suspects:
        advice.append(
            f"Far from the other images of {name}: {format_truncated_list([Path(s.path).name for s in suspects])}. "
            "If they show defects, remove them and train again: they lower the threshold, and hide similar defects."
        )
    if threshold.promised < threshold.keep - 1e-9 and (threshold.scenes or 0) < threshold.photos:
        advice.append("Many images are near duplicates. Add images of other parts.")
    if not unknown_count:
        advice.append("To measure the detection rate, give images of defects with --unknown, or run distill benchmark.")
        return Verdict("warn", f"Test this one-class model on defects before deployment. {evidence}"), advice
    evidence += (
        f" It rejects {figures['unknown_rejected']:.1f}% of the {format_count(unknown_count, 'unknown image')} "
        f"(AUROC {figures['auroc']:.1f})."
    )
    if figures["unknown_rejected"] >= _MIN_REJECTED_PERCENT:
        return Verdict("warn" if suspects else "good", f"The model detects the defects. {evidence}"), advice
    advice.append(
        "If the missed defects are small, train with --crop or a larger --size. To miss fewer at the price of more "
        "false alarms, use distill calibrate --recall unknown=0.99. "
        "With many images of defects, train on them as a second class."
    )
    if figures["auroc"] < _MIN_AUROC_PERCENT:
        return Verdict("bad", f"Do not deploy this model. {evidence}"), advice
    return Verdict("warn", f"The model misses some defects. {evidence}"), advice
