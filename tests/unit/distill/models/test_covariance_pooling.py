import pytest
import torch

from kenlet.distill.models.covariance_pooling import CovariancePooling, compute_covariances


def test_a_worked_example():
    """The covariance of the two channels is [[4, -2], [-2, 1]]."""
    pooling = CovariancePooling(2, norm=0.5)
    pooling.whitening.weight.copy_(torch.eye(2)[:, :, None, None])
    feature_map = torch.tensor([[[[7.0, 3.0]], [[0.0, 2.0]]]])
    expected = 0.5 * torch.tensor([2, -(2**0.5), 1]) / 7**0.5
    assert pooling(feature_map)[0].tolist() == pytest.approx(expected.tolist(), abs=1e-3)


def test_the_fitted_whitening_decorrelates_the_channels():
    generator = torch.Generator().manual_seed(0)
    mixing = torch.randn(6, 6, generator=generator) + 3 * torch.eye(6)
    feature_maps = torch.einsum("dc,nchw->ndhw", mixing, torch.randn(20, 6, 8, 8, generator=generator))
    pooling = CovariancePooling(6, norm=1)
    pooling.fit_whitening(compute_covariances(feature_maps).mean(0), shrinkage=0)
    assert torch.allclose(compute_covariances(pooling.whitening(feature_maps)).mean(0), torch.eye(6), atol=1e-3)


def test_a_constant_feature_map_gives_a_finite_vector():
    assert CovariancePooling(4, norm=1)(torch.zeros(1, 4, 3, 3)).isfinite().all()
