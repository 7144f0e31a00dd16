"""Second-order pooling of a feature map (Lin et al., "Bilinear CNN models", ICCV 2015).

It describes which local features occur together, so it preserves textures and small defects that a mean loses.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

_EPSILON = 1e-3  # bounds the slope of the signed square root at 0


class CovariancePooling(nn.Module):
    """Maps a feature map of `channel_count` channels to a vector of length `norm`, with `width` columns.

    The vector is the signed square root of the covariance between the whitened channels, over the positions.
    """

    triangle_indices: Tensor

    def __init__(self, channel_count: int, norm: float) -> None:
        super().__init__()
        self.norm, self.width = norm, channel_count * (channel_count + 1) // 2
        self.whitening = nn.Conv2d(channel_count, channel_count, 1, bias=False).requires_grad_(False)
        rows, columns = torch.triu_indices(channel_count, channel_count)
        self.register_buffer("triangle_indices", rows * channel_count + columns, persistent=False)

    def fit_whitening(self, covariance: Tensor, shrinkage: float) -> None:
        """Decorrelate channels of this `covariance`. Each variance is raised by `shrinkage` times their mean."""
        variances, axes = torch.linalg.eigh(covariance.cpu())
        scales = (variances + shrinkage * variances.mean() + 1e-12).rsqrt()
        self.whitening.weight.copy_((axes * scales).T[:, :, None, None])

    def forward(self, feature_maps: Tensor) -> Tensor:
        """Pool `feature_maps`, NCHW."""
        covariances = compute_covariances(self.whitening(feature_maps).float())
        triangle = covariances.flatten(1).index_select(1, self.triangle_indices).float()
        return self.norm * F.normalize(triangle / (triangle.abs() + _EPSILON).sqrt())


def compute_covariances(feature_maps: Tensor) -> Tensor:
    """Return the covariance between the channels of each of `feature_maps`, NCHW, over its positions."""
    centered = (feature_maps - feature_maps.mean((2, 3), keepdim=True)).flatten(2)
    scaled = centered * centered.shape[2] ** -0.5  # the sum of unscaled products could overflow in fp16
    return scaled @ scaled.mT
