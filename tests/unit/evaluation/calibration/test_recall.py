import numpy as np
import pytest

from helpers.reports import build_manifest
from kenlet.core.data.samples import UNKNOWN, Sample
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.heads.linear_algebra import softmax
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold
from kenlet.evaluation.calibration.recall import fit_recall_rules, get_label_index, resolve_recall_targets
from kenlet.runtime.backends.engine import Outputs

CLASSES = ["good", "crack", "dent"]


def draw_outputs(rng, count, classes=CLASSES):
    """Return the labels and outputs of `count` samples of each class and of unknown. The classes overlap."""
    labels = np.repeat(np.arange(UNKNOWN, len(classes)), count)
    logits = 3 * (rng.normal(size=(len(labels), len(classes))) + 2.5 * (labels[:, None] == np.arange(len(classes))))
    scores = rng.normal(size=len(labels)) - 4 * (labels == UNKNOWN) - 0.7 * (labels == 1)
    return labels, Outputs(softmax(logits).astype(np.float32), scores.astype(np.float32), labels)


def fit_rules(targets, labels, outputs, classes=CLASSES, groups=None):
    samples = [Sample("", str(group), label) for group, label in zip(groups or range(len(labels)), labels, strict=True)]
    threshold = compute_conformal_threshold(outputs.score[labels >= 0], 0.95, "images")
    return fit_recall_rules(threshold, targets, classes, samples, outputs)


@pytest.mark.parametrize(
    ("classes", "targets"),
    [
        (CLASSES, {"crack": 0.99}),
        (CLASSES, {"crack": 0.95, "dent": 0.6, None: 0.5}),
        (CLASSES, {None: 0.99}),
        (["good"], {None: 0.99}),
        (["good"], {"good": 0.99}),
    ],
)
def test_recall_on_new_samples_is_as_promised(classes, targets):
    rng, recalls, coverages = np.random.default_rng(0), [], []
    test_labels, test_outputs = draw_outputs(rng, 5000, classes)
    for _ in range(120):
        threshold = fit_rules(targets, *draw_outputs(rng, 99, classes), classes)
        predicted = test_outputs.apply_decision(threshold, classes).label
        indices = [get_label_index(classes, rule.label) for rule in threshold.recall_rules]
        recalls.append([(predicted[test_labels == index] == index).mean() for index in indices])
        coverages.append([threshold.promised, (test_outputs.score[test_labels >= 0] >= threshold.value).mean()])
    for rule, values in zip(threshold.recall_rules, np.transpose(recalls), strict=True):
        assert rule.promised >= targets[rule.label] - 1e-9
        assert values.mean() >= rule.promised - 3 * values.std() / len(values) ** 0.5
        assert (values >= rule.interval[0]).mean() >= 0.89
        if rule.recall > 0.9:  # the default decision is below these targets, so the rule must also be tight
            assert values.mean() < rule.promised + 0.01
    promised_coverage, coverage = np.mean(coverages, 0)
    assert coverage == pytest.approx(promised_coverage, abs=0.015)


def test_false_alarms_are_counted_on_the_other_labels():
    labels, outputs = draw_outputs(np.random.default_rng(0), 400)
    threshold = fit_rules({"crack": 0.99}, labels, outputs)
    (rule,) = threshold.recall_rules
    assert rule.false_alarms == (outputs.apply_decision(threshold, CLASSES).label[labels != 1] == 1).sum()
    assert rule.baseline_false_alarms < rule.false_alarms < rule.other_sample_count / 2 == 600
    assert f"False alarms: {rule.false_alarms / 1200:.1%} of 1,200 other images" in str(rule)


def test_recall_that_is_already_reached_changes_no_label():
    labels, outputs = draw_outputs(np.random.default_rng(0), 200)
    threshold = fit_rules({"good": 0.5, None: 0.5}, labels, outputs)
    assert (outputs.apply_decision(threshold, CLASSES).label == outputs.apply_threshold(threshold.value).label).all()


def test_too_few_independent_samples_are_refused_with_the_attainable_recall():
    labels, outputs = draw_outputs(np.random.default_rng(0), 120)
    with pytest.raises(KenletError, match=r"99 independent .* has 120, in 40 .*: add 59, or pass --recall crack=0.975"):
        fit_rules({"crack": 0.99}, labels, outputs, groups=[index // 3 for index in range(480)])


def test_contradictory_recalls_are_refused():
    with pytest.raises(KenletError, match="for dent conflicts with that of crack"):
        fit_rules({"crack": 0.995, "dent": 0.995}, *draw_outputs(np.random.default_rng(0), 400))


def test_targets_are_matched_to_class_names():
    manifest = build_manifest(CLASSES)
    assert resolve_recall_targets(manifest, {"Crack": 0.9, "unknown": 0.8, "dent": 0}) == {"crack": 0.9, None: 0.8}
    assert resolve_recall_targets(build_manifest(["Unknown"]), {"unknown": 0.9, None: 0.8}) == {
        "Unknown": 0.9,
        None: 0.8,
    }
    with pytest.raises(UsageError, match="Choose from unknown, good, crack, dent"):
        resolve_recall_targets(manifest, {"crak": 0.9})
    with pytest.raises(UsageError, match="crack twice"):
        resolve_recall_targets(manifest, {"crack": 0.9, "CRACK": 0.8})
