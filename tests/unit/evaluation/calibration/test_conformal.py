import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenlet.evaluation.calibration.conformal import compute_conformal_threshold


def test_coverage_holds_for_groups_and_one_large_group_does_not_dominate():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(40), [200] + [5] * 39)
    trials = rng.normal(size=(400, 40))[:, groups] + 0.05 * rng.normal(size=(400, len(groups)))
    thresholds = [compute_conformal_threshold(scores, 0.9, "", groups) for scores in trials]
    test_scores = rng.normal(size=20_000)
    coverages = np.array([(test_scores >= threshold.value).mean() for threshold in thresholds])
    low, high = thresholds[0].interval
    assert 0.895 < coverages.mean() < 0.93 and ((low <= coverages) & (coverages <= high)).mean() > 0.82


@pytest.mark.parametrize("singleton_penalty", [0, 2])
def test_coverage_holds_for_groups_of_mixed_sizes(singleton_penalty):
    rng, sizes = np.random.default_rng(0), np.repeat([1, 4], 40)
    groups = np.repeat(np.arange(80), sizes)
    trials = (rng.normal(size=(500, 80)) - singleton_penalty * (sizes == 1))[:, groups]
    trials += 0.3 * rng.normal(size=trials.shape)
    coverages = [(trials >= compute_conformal_threshold(scores, 0.95, "", groups).value).mean() for scores in trials]
    assert 0.94 < np.mean(coverages) < 0.965


@given(st.integers(1, 300), st.sampled_from([0.5, 0.9, 0.95, 0.99]))
def test_threshold_has_its_stated_coverage(sample_count, keep):
    """For uniform scores, the coverage of a threshold is one minus its value."""
    trials = np.random.default_rng(sample_count).random((200, sample_count))
    thresholds = [compute_conformal_threshold(scores, keep, "") for scores in trials]
    coverages = 1 - np.array([threshold.value for threshold in thresholds])
    stated_coverage, (low, high) = thresholds[0].promised, thresholds[0].interval
    assert coverages.mean() == pytest.approx(stated_coverage, abs=4 * coverages.std() / 200**0.5 + 1e-4)
    assert ((low <= coverages) & (coverages <= high)).mean() == pytest.approx(0.9, abs=0.09)
    assert stated_coverage >= min(keep, sample_count / (sample_count + 1)) - 1e-9


def test_too_few_samples_state_their_actual_coverage():
    threshold = compute_conformal_threshold(np.arange(1.0, 10), 0.95, "images")
    assert threshold.value == pytest.approx(1, abs=1e-4) and threshold.promised == 0.9
    assert "90.0%" in str(threshold) and "too few" in str(threshold) and "95.0%" in str(threshold)
    assert "too few" not in str(compute_conformal_threshold(np.arange(19.0), 0.95, "images"))
