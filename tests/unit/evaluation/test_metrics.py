import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import recall_score, roc_auc_score

from kenlet.evaluation import metrics

SCORE_LISTS = st.lists(st.integers(0, 5), min_size=1)


@given(st.integers(1, 500), st.floats(0, 1))
def test_wilson_interval_matches_scipy(count, proportion):
    correct_count = round(proportion * count)
    expected = stats.binomtest(correct_count, count).proportion_ci(0.9, "wilson")
    assert metrics.compute_wilson_interval(correct_count / count, count) == pytest.approx(tuple(expected), abs=1e-4)


def test_h_score_counts_accepted_and_correct_samples():
    labels, predicted_labels = np.array([0, 0, 1, 1, -1, -1]), np.array([0, 1, 1, 1, 0, 0])
    scores = np.array([9.0, 9, 9, 2, 1, 0])
    assert metrics.compute_accuracy(labels, predicted_labels) == 0.75
    assert metrics.compute_h_score(labels, predicted_labels, scores >= 5) == pytest.approx(2 / 3)
    assert metrics.compute_oracle_h_score(labels, predicted_labels, scores) == pytest.approx(6 / 7)


def test_h2_cv_matches_the_published_value():
    assert 100 * metrics.compute_h2_cv([41.93, 56.87, 71.03, 75.03]) == pytest.approx(21.27, abs=0.01)


@given(SCORE_LISTS, SCORE_LISTS)
def test_auroc_matches_scikit_learn(known_scores, unknown_scores):
    labels, scores = np.array([0] * len(known_scores) + [-1] * len(unknown_scores)), known_scores + unknown_scores
    assert metrics.compute_auroc(labels, np.array(scores)) == pytest.approx(roc_auc_score(labels >= 0, scores))


@given(st.lists(st.tuples(st.integers(-1, 5), st.integers(-1, 5))))
def test_balanced_accuracy_matches_scikit_learn_on_the_known_samples(pairs):
    labels, predicted_labels = np.array([(3, 3), *pairs]).T
    expected = recall_score(labels, predicted_labels, labels=np.unique(labels[labels >= 0]), average="macro")
    assert metrics.compute_balanced_accuracy(labels, predicted_labels) == pytest.approx(expected)


def test_balanced_accuracy_of_the_majority_class_is_chance():
    labels = np.repeat(np.arange(5), [90, 7, 7, 7, 7])
    assert metrics.compute_accuracy(labels, np.zeros_like(labels)) > 0.76
    assert metrics.compute_balanced_accuracy(labels, np.zeros_like(labels)) == pytest.approx(0.2)
