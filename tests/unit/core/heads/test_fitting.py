from dataclasses import replace

import numpy as np
import pytest

from helpers.embeddings import create_sampler
from kenlet.core.heads.fitting import (
    compute_class_cosines,
    compute_out_of_fold_signals,
    cross_validate_probabilities,
    fit_gaussian_head,
    fit_signal_weights,
)


def measure_acceptance(seed):
    """Return the fractions of new samples accepted at 80% by thresholds from out-of-fold and from in-sample scores."""
    sample_embeddings, negative_labels = create_sampler(seed)
    embeddings = sample_embeddings(labels := np.arange(60) % 4)
    head = fit_gaussian_head(embeddings, labels, 4, negative_labels)
    signals = compute_out_of_fold_signals(head, embeddings, labels, np.arange(60) // 4)
    head = replace(head, weights=fit_signal_weights(signals, labels, 4, use_negative_labels=False))
    test_scores = head(sample_embeddings(np.arange(2000) % 4))[1]
    calibration_scores = head.combine_signals(signals)[1].max(1), head(embeddings)[1]
    return [(test_scores > np.quantile(scores, 0.2)).mean() for scores in calibration_scores]


def test_out_of_fold_scores_give_the_coverage_that_in_sample_scores_miss():
    out_of_fold_fractions, in_sample_fractions = np.transpose([measure_acceptance(seed) for seed in range(5)])
    assert out_of_fold_fractions == pytest.approx(0.8, abs=0.12) and in_sample_fractions.mean() < 0.6


def test_cross_validation_finds_wrong_labels_among_500_classes():
    embeddings = create_sampler(class_count=500)[0](true_labels := np.arange(4000) % 500)
    labels = np.r_[(true_labels[:40] + 1) % 500, true_labels[40:]]
    probabilities = cross_validate_probabilities(embeddings, labels, 500, np.arange(4000) // 500 % 4)
    assert (probabilities[np.arange(4000), labels].argsort()[:400] < 40).sum() >= 38


def sample_wide_embeddings(rng, counts):
    """Overlapping classes in more dimensions than there are samples, as with a real backbone."""
    centers = np.random.default_rng(0).normal(0, 0.13, (len(counts), 512))
    labels = np.repeat(np.arange(len(counts)), counts)
    return (centers[labels] + rng.normal(size=(len(labels), 512))).astype(np.float32), labels


def measure_first_class_recall(counts):
    recalls = []
    for rng in map(np.random.default_rng, range(1, 5)):
        queries, _ = sample_wide_embeddings(rng, [300] + [0] * (len(counts) - 1))
        cosines = compute_class_cosines(*sample_wide_embeddings(rng, counts), len(counts), queries)
        recalls.append((cosines.argmax(1) == 0).mean())
    return np.mean(recalls)


@pytest.mark.parametrize("imbalanced_counts", [[10, 100], [5, 200], [10, 100, 10]])
def test_more_samples_of_one_class_do_not_lower_the_recall_of_a_rare_class(imbalanced_counts):
    balanced_counts = [imbalanced_counts[0]] * len(imbalanced_counts)
    assert measure_first_class_recall(imbalanced_counts) > measure_first_class_recall(balanced_counts) - 0.07
