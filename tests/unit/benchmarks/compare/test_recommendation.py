from dataclasses import replace

import numpy as np
import pytest

from helpers.reports import build_manifest, build_outputs, build_samples, build_speed
from kenlet.benchmarks import BenchmarkOptions
from kenlet.benchmarks.compare.recommendation import build_advice, find_warnings
from kenlet.evaluation.report.page import render_page
from kenlet.evaluation.report.results import Report
from kenlet.evaluation.report.scoring import score_model
from kenlet.evaluation.report.tables import build_overview_tables


def build_result(name, milliseconds, accuracy=90, rejected_count=50, megabytes=4.2, is_noisy=False):
    """Return a result on 300 known samples, all accepted, and 68 unknown ones."""
    known_labels = np.arange(300) % 3
    labels = np.r_[known_labels, np.full(68, -1)]
    predicted_labels = np.where(np.arange(368) < 3 * accuracy, labels, (labels + 1) % 3)
    outputs = build_outputs(predicted_labels, 3, is_accepted=np.arange(368) < 368 - rejected_count)
    result = score_model(name, build_manifest(), megabytes, build_samples(labels), outputs)
    return replace(result, speed=build_speed(milliseconds, is_noisy))


def recommend_model(models, **limits):
    return build_advice(models, BenchmarkOptions(**limits), uses_training_samples=False)[0]


@pytest.mark.parametrize(
    ("rejected_count", "max_latency", "expected"),
    [(40, None, "Ship slow"), (49, None, "Ship fast"), (40, 5, "Ship fast"), (40, 0.5, "Ship none")],
)
def test_recommendation_weighs_rejection_speed_and_limits(rejected_count, max_latency, expected):
    models = [build_result("slow", 9.0), build_result("fast", 1.0, rejected_count=rejected_count)]
    assert recommend_model(models, max_latency=max_latency).startswith(expected)


@pytest.mark.parametrize("rejected_count", [0, 2])
def test_accuracy_decides_when_almost_nothing_is_rejected(rejected_count):
    models = [build_result("damaged", 1.0, 30, rejected_count), build_result("accurate", 9.0, 95, 0)]
    assert recommend_model(models).startswith("Ship accurate")
    (warning,) = find_warnings(models)
    assert f"damaged: {rejected_count} of 68; accurate: 0 of 68" in warning


def test_best_cells_are_marked_and_the_chart_names_the_models():
    report = Report([build_result("slow", 9.0), build_result("_fast", 1.0, 95, 30)], [])
    metrics, _, speeds = build_overview_tables(report)
    best_rows = {metrics.header[column]: row for row, column in metrics.best_cells}
    assert (best_rows["Balanced accuracy"], best_rows["Shipped H"]) == (1, 0) and "Known accepted" not in best_rows
    assert {row for row, _ in speeds.best_cells} == {1}
    assert "2 _fast</span>" in render_page(report).decode() and not list(find_warnings(report.models))


@pytest.mark.parametrize(("milliseconds", "is_noisy"), [(61.0, True), (32.0, False)])
def test_noisy_or_close_timings_are_not_ranked(milliseconds, is_noisy):
    models = [build_result("large", 30.0, megabytes=17), build_result("small", milliseconds, is_noisy=is_noisy)]
    assert recommend_model(models).startswith("Ship small")
    assert not build_overview_tables(Report(models, []))[2].best_cells
    assert any("timings are noisy" in warning for warning in find_warnings(models)) == is_noisy
