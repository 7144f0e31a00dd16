import pytest

from kenlet.core.data.samples import Sample
from kenlet.distill import TrainOptions, selection
from kenlet.distill.comparison import Estimate
from kenlet.distill.data.splits import DataSplits

SPLITS = DataSplits(
    classes=list("abc"), train=[Sample(str(index), str(index), index % 3) for index in range(900)], calibration=[]
)
STUDENT_NAMES = ("mobilenetv3_large", "dinov2+mobilenet", "clip+mobilenet", "clip+dinov2+mobilenet")


def select_with_estimates(monkeypatch, estimates, **options):
    by_name = dict(zip(STUDENT_NAMES, estimates, strict=True))
    monkeypatch.setattr(selection, "estimate_quality", lambda student, *_: Estimate(*by_name[student.name]))
    return selection.select_student(TrainOptions(**options), SPLITS, teachers=None)


@pytest.mark.parametrize(
    ("estimates", "max_size", "expected"),
    [
        (((0.90, 0.80), (0.92, 0.82), (0.93, 0.80), (0.99, 0.99)), None, "mobilenetv3_large"),
        (((0.90, 0.80), (0.92, 0.82), (0.90, 0.92), (0.99, 0.99)), None, "clip+mobilenet"),
        (((0.90, 0.80), (0.99, 0.80), (0.90, 0.88), (0.99, 0.99)), None, "dinov2+mobilenet"),
        (((0.90, 0.80), (0.90, 0.80), (0.80, 0.90), (0.99, 0.99)), None, "mobilenetv3_large"),
        (((0.90, 0.80), (0.99, 0.80), (0.90, 0.88), (0.99, 0.99)), 100, "clip+dinov2+mobilenet"),
        (((0.90, 0.80), (0.99, 0.99), (0.99, 0.99), (0.99, 0.99)), 8, "mobilenetv3_large"),
        (((0.80, None), (0.82, None), (0.90, None), (0.90, None)), None, "clip+mobilenet"),
    ],
)
def test_auto_selects_a_large_student_only_if_it_is_clearly_better(estimates, max_size, expected, monkeypatch):
    candidates = select_with_estimates(monkeypatch, estimates, max_size=max_size)
    assert candidates[-1].student == expected
    reported = {candidate.student: (candidate.accuracy, candidate.auroc) for candidate in candidates}
    assert reported == dict(zip(STUDENT_NAMES, estimates, strict=True))


def test_auto_does_not_evaluate_dinov2_without_a_second_teacher(monkeypatch):
    candidates = select_with_estimates(monkeypatch, [(0.9, 0.8)] * 4, second_teacher="none")
    assert {candidate.student for candidate in candidates} == {"mobilenetv3_large", "clip+mobilenet"}


@pytest.mark.parametrize(("max_size", "expected"), [(6, "mobilenetv3_large"), (5.5, "mobilenetv3_small")])
def test_a_budget_just_above_a_students_size_selects_it(max_size, expected, monkeypatch):
    assert select_with_estimates(monkeypatch, [(0.9, 0.8)] * 4, max_size=max_size)[-1].student == expected
