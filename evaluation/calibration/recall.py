"""Recall rules: decisions under which a class, or "unknown", is missed no more often than requested.

This is class-conditional conformal prediction (Vovk, "Conditional validity of inductive conformal predictors", 2012):
each rule is the conformal threshold of one number, the margin, over the samples of its own label.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.samples import UNKNOWN, Sample, get_labels
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory.manifest import Manifest, RecallRule, Threshold
from kenlet.core.text import format_count, format_label, format_truncated_list
from kenlet.evaluation.calibration.conformal import (
    compute_conformal_threshold,
    compute_coverage_interval,
    get_group_ids,
    index_groups,
)
from kenlet.runtime.backends.engine import Outputs

RecallTargets = Mapping[str | None, float]  # by class name; None is "unknown"

_MIN_PROBABILITY_RATIO = 1e-30  # an engine may round a smaller probability to 0
# A rule lowers the minimum score by this many standard deviations for each one of the log ratio. Lowering the ratio
# costs more false alarms, and a much higher value would let unrelated images into the class.
_SCORE_LENIENCY = 2
_MAX_LISTED_CLASSES = 20


def resolve_recall_targets(manifest: Manifest, requested: RecallTargets | None) -> dict[str | None, float]:
    """Return the recalls of the rules in `manifest`, updated by `requested`, in which 0 removes a rule.

    The name "unknown" is a synonym of None, unless the model has a class of that name.

    Raises:
        UsageError: A name in `requested` is not a class, or two names are the same class.
    """
    labels_by_key: dict[str | None, str | None] = {None: None, "unknown": None}
    labels_by_key |= {normalize_class_name(name): name for name in manifest.classes}
    changes: dict[str | None, float] = {}
    for name, recall in (requested or {}).items():
        if (key := name and normalize_class_name(name)) not in labels_by_key:
            choices = format_truncated_list(["unknown", *manifest.classes], _MAX_LISTED_CLASSES)
            raise UsageError(f"--recall {name}={recall}: the model has no such class. Choose from {choices}")
        if labels_by_key[key] in changes:
            raise UsageError(f"--recall names {format_label(labels_by_key[key])} twice: give one recall for each class")
        changes[labels_by_key[key]] = recall
    targets = manifest.threshold.recall_targets | changes
    return {label: recall for label, recall in targets.items() if recall}


def count_required_groups(recall: float) -> int:
    """Return the fewest independent samples of a class that can guarantee `recall`."""
    return math.ceil(recall / (1 - recall) - 1e-9)


def validate_recall_samples(targets: RecallTargets, classes: Sequence[str], samples: Sequence[Sample]) -> None:
    """Raise KenletError unless `samples`, labelled with indices into `classes`, can guarantee all of `targets`."""
    for label, recall in targets.items():
        members = [sample for sample in samples if sample.label == get_label_index(classes, label)]
        group_count, required_count = len(set(get_group_ids(members))), count_required_groups(recall)
        if group_count < required_count:
            groups = f", in {group_count} near-duplicate groups" if group_count < len(members) else ""
            attainable = math.floor(1000 * group_count / (group_count + 1)) / 1000
            raise KenletError(
                f"a recall of {recall} for {format_label(label)} requires "
                f"{format_count(required_count, 'independent image')} labelled as that, not counting those that "
                f"trained the model, and the data has {len(members)}{groups}: add {required_count - group_count}, or "
                f"pass --recall {label or 'unknown'}={attainable:g}{'' if attainable else ' to have no rule'}"
            )


def get_label_index(classes: Sequence[str], label: str | None) -> int:
    """Return the index of `label` in `classes`, or UNKNOWN for None."""
    return UNKNOWN if label is None else classes.index(label)


def compute_class_margins(outputs: Outputs, class_index: int, threshold: float) -> tuple[np.ndarray, float]:
    """Return how far each sample is from being predicted as a class: 0 if it is, and otherwise negative.

    A sample must have that class as its most probable one, and a score of at least `threshold`. Its margin is the
    larger shortfall: the log ratio of the class's probability to the highest, or the score's, in comparable units.

    Args:
        outputs: The samples' outputs.
        class_index: The class.
        threshold: The model's threshold.

    Returns:
        The margins, and the difference in score that equals one unit of margin.
    """
    probabilities, scores = outputs.probabilities.astype(np.float64), outputs.score.astype(np.float64)
    log_ratios = np.log((probabilities[:, class_index] / probabilities.max(1)).clip(_MIN_PROBABILITY_RATIO))
    score_unit = _SCORE_LENIENCY * max(float(scores.std()), 1e-6) / max(float(log_ratios.std()), 1)
    return np.minimum(log_ratios, (scores - threshold) / score_unit), score_unit


def fit_recall_rules(
    threshold: Threshold, targets: RecallTargets, classes: Sequence[str], samples: Sequence[Sample], outputs: Outputs
) -> Threshold:
    """Return `threshold` with one rule for each of `targets`. The rule of "unknown" may raise its value.

    The rule of "unknown" has the highest priority, followed by those of the classes in descending order of recall.

    Args:
        threshold: The threshold that `samples` give without rules.
        targets: The requested recalls.
        classes: The model's classes.
        samples: Labelled samples that did not train the backbone.
        outputs: Their out-of-fold outputs.

    Raises:
        KenletError: There are too few samples, or the targets contradict each other.
    """
    validate_recall_samples(targets, classes, samples)
    labels, groups = get_labels(samples), np.array(get_group_ids(samples))
    baseline_labels, rules = outputs.apply_threshold(threshold.value).label, []
    is_estimate, min_score = threshold.rule == "estimate", -math.inf

    def fit_margin(label: str | None, margins: np.ndarray) -> Threshold:
        is_member = labels == get_label_index(classes, label)
        return compute_conformal_threshold(margins[is_member], targets[label], "", groups[is_member])

    def build_rule(label: str | None, fitted: Threshold, ratio: float, score: float) -> RecallRule:
        return RecallRule(
            label, fitted.keep, ratio, score, fitted.photos, fitted.promised, fitted.interval, is_estimate
        )

    if None in targets:
        min_score = -(fitted := fit_margin(None, -outputs.score)).value
        rules.append(build_rule(None, fitted, 1, min_score))
        if min_score > threshold.value:
            threshold = _raise_threshold(threshold, min_score, outputs.score[labels >= 0], groups[labels >= 0])

    is_taken = outputs.score < min_score  # by an earlier rule. A later rule counts those samples as missed.
    for label in sorted(filter(None, targets), key=lambda label: (-targets[label], label)):
        class_index = classes.index(label)
        margins, score_unit = compute_class_margins(outputs, class_index, threshold.value)
        fitted = fit_margin(label, np.where(is_taken, -np.inf, margins))
        if fitted.value == -math.inf:
            lost_count = int(is_taken[labels == class_index].sum())
            other_names = format_truncated_list(format_label(rule.label) for rule in rules)
            raise KenletError(
                f"a recall of {targets[label]} for {format_label(label)} conflicts with that of {other_names}, which "
                f"takes {lost_count} of its {fitted.photos} images. Lower one of the recalls, remove "
                "one with --recall CLASS=0, or check the labels"
            )
        ratio = math.exp(fitted.value) if fitted.value > math.log(_MIN_PROBABILITY_RATIO) else 0
        rules.append(build_rule(label, fitted, ratio, max(min_score, threshold.value + score_unit * fitted.value)))
        is_taken |= outputs.find_rule_matches(rules[-1], class_index)

    predicted_labels = outputs.apply_decision(replace(threshold, recall_rules=rules), classes).label
    for position, rule in enumerate(rules):
        is_other = labels != (label_index := get_label_index(classes, rule.label))
        before, after = (int((values[is_other] == label_index).sum()) for values in (baseline_labels, predicted_labels))
        rules[position] = replace(
            rule, other_sample_count=int(is_other.sum()), false_alarms=after, baseline_false_alarms=before
        )
    return replace(threshold, recall_rules=rules)


def _raise_threshold(threshold: Threshold, value: float, known_scores: np.ndarray, groups: np.ndarray) -> Threshold:
    """Return `threshold` at `value`, with the coverage of the lowest of `known_scores` that `value` accepts."""
    group_indices, group_sizes = index_groups(groups, len(known_scores))
    group_count = len(group_sizes)
    rank = 1 + float((1 / group_sizes[group_indices])[known_scores < value].sum())
    interval = compute_coverage_interval(group_count, min(rank, group_count))
    coverage = max(0.0, 1 - rank / (group_count + 1))
    return replace(
        threshold, value=value, promised=coverage, interval=(min(coverage, interval[0]), interval[1]), shifted=False
    )
