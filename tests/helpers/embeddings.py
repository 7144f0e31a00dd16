"""Synthetic embeddings, and heads that are fitted to them."""

from dataclasses import replace

import numpy as np

from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import compute_out_of_fold_signals, fit_gaussian_head, fit_signal_weights
from kenlet.core.heads.linear_algebra import l2_normalize

EMBEDDING_WIDTH = 96
_TEXT_WIDTH = 16


def create_sampler(seed=0, class_count=4):
    """Return a function from labels to embeddings, and random negative labels.

    The classes share one direction of large variance. The label `class_count` is an extra, unknown class.
    """
    rng = np.random.default_rng(seed)
    centers, shared_axis = rng.normal(size=(class_count + 1, EMBEDDING_WIDTH)), 6 * rng.normal(size=EMBEDDING_WIDTH)

    def sample_embeddings(labels):
        noise = rng.normal(size=(len(labels), EMBEDDING_WIDTH)) + rng.normal(size=(len(labels), 1)) * shared_axis
        return l2_normalize(30 + centers[labels] + noise).astype(np.float32)

    weights = 100 * l2_normalize(rng.normal(size=(300, _TEXT_WIDTH))).astype(np.float32)
    return sample_embeddings, NegativeLabels(np.arange(300).astype(str), weights, np.zeros(300, np.float32))


def fit_weighted_head(sample_embeddings, negative_labels, class_count=4, sample_count=200, use_negative_labels=True):
    """Fit a head, with signal weights from five folds."""
    embeddings = sample_embeddings(labels := np.arange(sample_count) % class_count)
    head = fit_gaussian_head(embeddings, labels, class_count, negative_labels)
    signals = compute_out_of_fold_signals(head, embeddings, labels, np.arange(sample_count) // class_count % 5)
    return replace(head, weights=fit_signal_weights(signals, labels, class_count, use_negative_labels))
