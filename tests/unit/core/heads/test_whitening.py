import numpy as np
import pytest

from helpers.embeddings import EMBEDDING_WIDTH, create_sampler
from kenlet.core.heads import Whitening
from kenlet.core.heads.linear_algebra import compute_class_means


def test_whitening_inverts_the_shrunk_covariance():
    embeddings = create_sampler()[0](labels := np.arange(2000) % 4).astype(np.float64)
    means = compute_class_means(embeddings, labels, 4)[1]
    covariance = np.cov((embeddings - means[labels]).T)
    shrunk = (covariance + np.trace(covariance) / EMBEDDING_WIDTH * np.eye(EMBEDDING_WIDTH)) / 2
    whitening, offsets = Whitening.fit(embeddings, labels, means), embeddings[:50] - means[0]
    ratios = (whitening(offsets + whitening.center) ** 2).sum(1) / (offsets @ np.linalg.inv(shrunk) * offsets).sum(1)
    assert ratios.std() / ratios.mean() < 1e-3


@pytest.mark.parametrize("sample_count", [8, 40, 400])
def test_within_class_variance_is_that_of_new_samples(sample_count):
    rng, labels = np.random.default_rng(0), np.arange(sample_count) % 2
    embeddings, new_residuals = (rng.normal(size=(count, 512)).astype(np.float32) for count in (sample_count, 200))
    whitening = Whitening.fit(embeddings, labels, compute_class_means(embeddings, labels, 2)[1])
    expected = (whitening(new_residuals + whitening.center) ** 2).sum(1).mean()
    assert whitening.within_class_variance == pytest.approx(expected, rel=0.15)


def test_single_samples_and_identical_means_give_a_finite_transform():
    for embeddings, labels in ((np.eye(3, 8), np.arange(3)), (np.tile(np.eye(2, 8), (2, 1)), np.array([0, 0, 1, 1]))):
        whitening = Whitening.fit(embeddings, labels, compute_class_means(embeddings, labels, labels.max() + 1)[1])
        assert np.isfinite(whitening(embeddings)).all() and np.abs(whitening.center).max() <= 1
