"""The operations of RandAugment (Cubuk et al., NeurIPS 2020), for a batch in which each image has its own.

They match torchvision's, which draws one operation for a whole batch and synchronizes with the device.
"""

import math
from collections.abc import Iterator

import torch
import torch.nn.functional as F
from torch import Tensor
from torchvision.transforms import v2

OPERATION_COUNT = 14
_MAX_MAGNITUDE = 30


def apply_operations(images: Tensor, operations: Tensor, signs: Tensor, magnitude: int) -> Tensor:
    """Apply one operation to each image. All are computed and one is selected, so no shape depends on a value.

    Args:
        images: Square, float NCHW in [0, 1].
        operations: N x 1 x 1 x 1 indices below `OPERATION_COUNT`, in torchvision's order.
        signs: N x 1 x 1 x 1 directions of the operations, each 1 or -1.
        magnitude: From 0 to 30.
    """
    selected = images
    for operation, result in enumerate(_iterate_results(images, signs, magnitude / _MAX_MAGNITUDE)):
        selected = torch.where(operations == operation, result, selected)
    return selected.clamp(0, 1)


def _iterate_results(images: Tensor, signs: Tensor, level: float) -> Iterator[Tensor]:
    """Yield `images` under each operation, at a `level` from 0 to 1."""
    size = images.shape[-1]
    x = ((torch.arange(size, device=images.device) * 2 + 1) / size - 1).expand(len(images), 1, size, size)
    y = x.mT
    shear, shift, angle = (
        signs * 0.3 * level,
        signs * 2 * int(150 / 331 * size * level) / size,
        math.radians(30 * level),
    )
    yield images
    for source_x, source_y in (
        (x + shear * (y + 1), y),
        (x, y + shear * (x + 1)),
        (x - shift, y),
        (x, y - shift),
        (math.cos(angle) * x - signs * math.sin(angle) * y, math.cos(angle) * y + signs * math.sin(angle) * x),
    ):
        yield F.grid_sample(images, torch.stack([source_x[:, 0], source_y[:, 0]], 3), "nearest", align_corners=False)
    gray = v2.functional.rgb_to_grayscale(images)
    # Brightness, saturation, contrast and sharpness each move away from an image that has none.
    for baseline in (torch.zeros_like(gray), gray, gray.mean((2, 3), keepdim=True), _smooth_interior(images)):
        yield torch.lerp(baseline, images, 1 + signs * 0.9 * level)
    yield v2.functional.posterize(images, round(8 - 4 * level))
    yield v2.functional.solarize(images, 1 - level)
    low, high = images.amin((2, 3), keepdim=True), images.amax((2, 3), keepdim=True)
    yield torch.where(high > low, (images - low) / (high - low), images)
    yield v2.functional.equalize(images.contiguous())


def _smooth_interior(images: Tensor) -> Tensor:
    """Pillow's 3 x 3 smoothing filter, which weighs the centre five times and leaves the border unchanged."""
    smoothed = images.clone()
    smoothed[..., 1:-1, 1:-1] = (9 * F.avg_pool2d(images, 3, 1) + 4 * images[..., 1:-1, 1:-1]) / 13
    return smoothed
