import numpy as np
import pytest

from helpers.reports import generate_result
from kenlet.evaluation.report.trade_offs import build_abstention_table, build_threshold_table


def test_current_threshold_row_matches_the_metrics():
    model = generate_result(sample_count=300)
    _, _, *rates = build_threshold_table(model).rows[0]
    assert rates == pytest.approx([model.figures["known_kept"], model.figures["unknown_rejected"]], abs=0.01)


def test_abstention_row_can_be_recomputed_from_the_decisions():
    model = generate_result(sample_count=300)
    accepted = [decision for decision in model.decisions if decision.label]
    min_probability, *rates = build_abstention_table(model).rows[3]
    is_error = [not item.is_correct for item in accepted if item.probability >= float(min_probability) - 1e-6]
    assert rates == pytest.approx([100 - 100 * len(is_error) / len(accepted), 100 * np.mean(is_error)])
