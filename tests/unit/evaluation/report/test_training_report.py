import shlex
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.reports import build_manifest, build_outputs, build_samples
from kenlet.evaluation.label_issues import LabelIssue
from kenlet.evaluation.report.training import build_training_report

CLASSES = ["good", "blowhole", "break", "crack", "uneven"]


def build_report(sample_counts, correct_counts, margin=5.0, **arguments):
    """Report on a model that predicts `correct_counts` of each class correctly, and otherwise class 0 or 1."""
    labels = np.repeat(np.arange(len(CLASSES)), sample_counts)
    is_correct = np.concatenate(
        [np.arange(count) < correct for count, correct in zip(sample_counts, correct_counts, strict=True)]
    )
    samples, outputs = build_samples(labels), build_outputs(np.where(is_correct, labels, labels == 0), len(CLASSES))
    label_issues = {sample: LabelIssue(sample.label, 0, 5.0) for sample in samples}
    label_issues[samples[-1]] = LabelIssue(samples[-1].label, 1, margin)
    arguments |= {"model_directory": Path("my model"), "label_issues": label_issues}
    return build_training_report(build_manifest(CLASSES), 4.2, samples, outputs, **arguments)


def test_verdict_compares_each_accuracy_with_its_own_baseline():
    report = build_report([90, 7, 7, 7, 7], [90, 2, 1, 1, 1], learning_curve_gain=0.0)
    assert report.verdict.level == "bad"
    assert "Balanced accuracy on 118 held-out images is 34.3%, where guessing gets 20.0%" in report.verdict.text
    assert "Accuracy is 80.5%" in report.verdict.text and "always predicting good gets 76.3%" in report.verdict.text
    assert not report.commands


@pytest.mark.parametrize(
    ("sample_counts", "correct_counts", "level", "advice"),
    [
        ([20] * 5, [19] * 5, "good", "will add little"),
        ([20] * 5, [20, 20, 20, 20, 10], "warn", "Lowest recall: uneven (50% of 20)"),
        ([100, 100, 100, 10, 100], [100, 100, 100, 9, 100], "good", "largest class's 100: crack (10)"),
        ([20, 20, 0, 20, 20], [20] * 5, "warn", "held out: break"),
        ([1] * 5, [1] * 5, "warn", "Rejection of unknown objects is not measured"),
    ],
)
def test_verdict_and_first_advice(sample_counts, correct_counts, level, advice):
    report = build_report(sample_counts, correct_counts, learning_curve_gain=0.0)
    assert report.verdict.level == level and advice in report.advice[0]


@given(st.lists(st.tuples(st.integers(1, 60), st.floats(0.3, 1)), min_size=5, max_size=5), st.floats(-0.1, 0.1))
def test_advice_does_not_contradict_itself(classes, gain):
    sample_counts, recalls = np.array(classes, object).T
    report = build_report(sample_counts.astype(int), sample_counts * recalls, learning_curve_gain=gain)
    advice = " ".join(report.advice)
    assert not ("will add little" in advice and ("Add " in advice or report.verdict.level != "good"))
    assert any("distill export" in command for command in report.commands) == (report.verdict.level != "bad")


def test_rejection_is_not_estimated_without_unknown_samples():
    (line,) = [line for line in build_report([20] * 5, [20] * 5).advice if "unknown" in line]
    assert "not measured" in line and "%" not in line


def test_agreement_with_a_teacher_is_not_called_good():
    verdict = build_report([20] * 5, [20] * 5, is_model_labeled=True).verdict
    assert verdict.level == "warn" and "agreement with the teacher" in verdict.text


def test_suspect_label_comes_with_its_review_command():
    report = build_report([20] * 5, [20] * 5, margin=-3.0, data_sources=[Path("my data")])
    assert [(suspect.given, suspect.suggested) for suspect in report.suspect_labels] == [("uneven", "blowhole")]
    expected = ["distill", "review", str(Path("my model").absolute()), str(Path("my data").absolute())]
    assert shlex.split(next(iter(report.commands))) == expected
