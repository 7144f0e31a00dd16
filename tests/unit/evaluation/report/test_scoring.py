import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.reports import generate_outputs
from kenlet.evaluation.metrics import compute_h_score
from kenlet.evaluation.report.scoring import compute_open_set_metrics


@given(st.integers(0, 1000), st.integers(2, 80))
def test_metrics_match_an_exhaustive_threshold_search(seed, sample_count):
    labels, outputs = generate_outputs(seed, 3, sample_count)
    metrics = compute_open_set_metrics(labels, outputs)
    h_scores = [compute_h_score(labels, outputs.closest, outputs.score >= threshold) for threshold in outputs.score]
    assert metrics["shipped_h"] <= metrics["oracle_h"] == pytest.approx(100 * max(h_scores), abs=0.01)
    known_scores, unknown_scores = outputs.score[labels >= 0], outputs.score[labels < 0]
    threshold = max(score for score in known_scores if (known_scores >= score).mean() >= 0.95)
    assert metrics["caught"] == pytest.approx(100 * (unknown_scores < threshold).mean(), abs=0.01)
