"""Batched augmentation of float NCHW images in [0, 1], on the device that holds them."""

import math
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor
from torchvision.transforms import v2

from kenlet.distill.config.recipe import (
    BlankFrameConfig,
    DefaultAugmentationConfig,
    ResizedCropConfig,
    SciPdAugmentationConfig,
    StrongViewConfig,
    StyleConfig,
)
from kenlet.distill.data.rand_augment import OPERATION_COUNT, apply_operations
from kenlet.distill.devices.distributed import Distributed

_CROP_ATTEMPTS = 10


class BatchRng:
    """Draws per-image random numbers for the global batch, so that the process count changes no view.

    Args:
        images: This rank's shard of the batch.
        distributed: The processes that share the batch, if there are several.
    """

    def __init__(self, images: Tensor, distributed: Distributed | None = None) -> None:
        self.batch_size, self.device = len(images) * (distributed.world_size if distributed else 1), images.device
        self.get_shard = distributed.get_shard if distributed else lambda rows: rows

    def __call__(self, low: float, high: float, columns: int = 1) -> Tensor:
        """Return uniform samples in [`low`, `high`), with the shape images x `columns` x 1 x 1."""
        return self.get_shard(torch.empty(self.batch_size, columns, 1, 1, device=self.device).uniform_(low, high))


def augment_scipd(images: Tensor, size: int, rng: BatchRng, config: SciPdAugmentationConfig) -> Tensor:
    """Return SCI-PD's views of `images` at `size` px, drawn with `rng` (Chen et al., CVPR 2024).

    They are a random resized crop and flip, color jitter in a random order, and random grayscale, as `config` says.
    """
    images = _crop_and_flip(images, size, rng, config.crop)
    adjustments: list[Callable[[Tensor], Tensor]] = [
        lambda batch: batch * rng(*config.jitter),
        lambda batch: torch.lerp(_to_grayscale(batch).mean((1, 2, 3), keepdim=True), batch, rng(*config.jitter)),
        lambda batch: torch.lerp(_to_grayscale(batch), batch, rng(*config.jitter)),
        lambda batch: shift_hue(batch, rng(*config.hue_shift)),
    ]
    for index in torch.randperm(len(adjustments)).tolist():
        images = adjustments[index](images).clamp(0, 1)
    return torch.where(rng(0, 1) < config.grayscale_probability, _to_grayscale(images), images)


def augment_skd(
    images: Tensor, size: int, rng: BatchRng, crop: ResizedCropConfig, strong: StrongViewConfig | None
) -> Tensor:
    """Return SKD's views of `images` at `size` px, drawn with `rng`: a random resized `crop` and flip.

    A `strong` view adds RandAugment (Cubuk et al., 2020) and a square cutout.
    """
    images = _crop_and_flip(images, size, rng, crop)
    if not strong:
        return images
    side, positions = rng(*strong.cutout_area).sqrt(), (torch.arange(size, device=images.device) + 0.5) / size
    in_columns, in_rows = ((positions - side / 2 - rng(0, 1) * (1 - side)).abs() < side / 2 for _ in range(2))
    for _ in range(strong.operation_count):
        operations, signs = rng(0, OPERATION_COUNT).floor(), 1 - 2 * (rng(0, 1) < 0.5).float()
        images = apply_operations(images, operations, signs, strong.magnitude)
    return images.masked_fill(in_columns & in_rows.mT, 0.5)


def shift_hue(images: Tensor, shifts: Tensor) -> Tensor:
    """Rotate the HSV hue of each of `images` by its element of `shifts`, a fraction of the full circle."""
    value, brightest = images.max(1, keepdim=True)
    chroma = value - images.amin(1, keepdim=True)
    difference = (images.roll(-1, 1) - images.roll(1, 1)).gather(1, brightest)
    hue = 2 * brightest + difference / chroma.clamp(min=1e-8) + 6 * shifts
    sector = (hue + torch.arange(5, 0, -2, device=images.device).view(3, 1, 1)) % 6
    return value - chroma * torch.minimum(sector, 4 - sector).clamp(0, 1)


def augment_default(images: Tensor, size: int, rng: BatchRng, config: DefaultAugmentationConfig) -> Tensor:
    """Return the default method's views of `images` at `size` px, drawn with `rng` as `config` says."""
    images = _jitter_color(_crop_randomly(images, size, rng, config.crop_side), rng, config)
    if not (style := config.style_augmentation):
        return images
    edge_mask = _detect_edges(images, rng, style)
    styles = (1 - edge_mask, _posterize(images, edge_mask, rng, style), _to_grayscale(images))
    choices = rng(0, len(styles) / style.probability).floor()
    for choice, styled in enumerate(styles):
        images = torch.where(choices == choice, styled, images)
    return images


def apply_mixup(images: Tensor, distributed: Distributed, probability: float) -> tuple[Tensor, Tensor]:
    """Blend each image with its predecessor in the batch, by a uniform weight (mixup; Zhang et al., ICLR 2018).

    Args:
        images: This rank's shard of a batch in random order.
        distributed: The processes that share the batch.
        probability: That an image is blended.

    Returns:
        The shard, and a mask of the blended images in the global batch.
    """
    global_images = distributed.gather(images)
    rng = BatchRng(global_images)
    is_blended = rng(0, 1) < probability
    others, weights = distributed.get_shard(global_images.roll(1, 0)), distributed.get_shard(rng(0, 1) * is_blended)
    return images.lerp(others, weights), is_blended.flatten()


def generate_blank_frames(template: Tensor, count: int, config: BlankFrameConfig) -> Tensor:
    """Return `count` images shaped like those of `template`, flat or noisy as `config` says."""
    frames = template.new_empty(count, *template.shape[1:])
    rng = BatchRng(frames)
    is_gray = rng(0, 1) < config.gray_probability
    color = torch.where(is_gray, rng(*config.gray_level), torch.rand_like(frames[:, :, :1, :1]))
    noise = torch.where(is_gray, torch.randn_like(frames[:, :1]), torch.randn_like(frames))
    return (color + noise * rng(*config.noise_amplitude).clamp(min=0) ** 2).clamp(0, 1)


def _crop_randomly(images: Tensor, size: int, rng: BatchRng, side: tuple[float, float]) -> Tensor:
    scale, position = (torch.cat([rng(*bounds), rng(*bounds)], 1).flatten(1) for bounds in (side, (-1, 1)))
    return _resample_boxes(images, size, scale, position)


def _crop_and_flip(images: Tensor, size: int, rng: BatchRng, config: ResizedCropConfig) -> Tensor:
    """torchvision's RandomResizedCrop and RandomHorizontalFlip: the first of 10 random boxes that fits the image."""
    max_log_ratio = math.log(config.max_aspect_ratio)
    area, ratio = rng(config.min_area, 1, _CROP_ATTEMPTS), rng(-max_log_ratio, max_log_ratio, _CROP_ATTEMPTS).exp()
    sides = torch.cat([area * ratio, area / ratio], 2).sqrt()
    first_fit = (sides.amax(2, keepdim=True) <= 1).byte().argmax(1, keepdim=True)
    scale = sides.take_along_dim(first_fit, 1).clamp(max=1).flatten(1)
    crops = _resample_boxes(images, size, scale, rng(-1, 1, 2).flatten(1))
    return torch.where(rng(0, 1) < config.flip_probability, crops.flip(3), crops)


def _resample_boxes(images: Tensor, size: int, scale: Tensor, position: Tensor) -> Tensor:
    """Resize a box of each image. `scale` is its relative width and height; `position` is from -1 to 1 on each axis."""
    affine = torch.cat([scale.diag_embed(), ((1 - scale) * position)[:, :, None]], 2)
    grid = F.affine_grid(affine, [len(images), 3, size, size], align_corners=False)
    return F.grid_sample(images, grid, padding_mode="border", align_corners=False)


def _jitter_color(images: Tensor, rng: BatchRng, config: DefaultAugmentationConfig) -> Tensor:
    images = torch.lerp(_to_grayscale(images), images, rng(*config.saturation))
    images = torch.lerp(images.mean((1, 2, 3), keepdim=True), images, rng(*config.contrast))
    return (images * rng(*config.brightness)).clamp(0, 1)


def _to_grayscale(images: Tensor) -> Tensor:
    return v2.functional.rgb_to_grayscale(images, 3)


def _box_blur(images: Tensor, width: int) -> Tensor:
    kernel = images.new_full((3, 1, width, width), width**-2)
    return F.conv2d(F.pad(images, (width // 2,) * 4, mode="replicate"), kernel, groups=3)


def _detect_edges(images: Tensor, rng: BatchRng, config: StyleConfig) -> Tensor:
    """Return a soft mask that is 1 on the strongest edges of `images` and 0 elsewhere."""
    gradient_y, gradient_x = torch.gradient(_box_blur(images, config.edge_blur_width), dim=(2, 3))
    edges = (gradient_y.square() + gradient_x.square()).amax(1, keepdim=True).sqrt()
    threshold = edges.mean((2, 3), keepdim=True) + rng(*config.edge_threshold) * edges.std((2, 3), keepdim=True)
    low, high = config.edge_ramp
    return ((edges / (threshold + 1e-6) - low) * (1 / (high - low))).clamp(0, 1)


def _posterize(images: Tensor, edge_mask: Tensor, rng: BatchRng, config: StyleConfig) -> Tensor:
    levels, outline = rng(*config.poster_levels).round(), edge_mask * rng(*config.poster_outline).clamp(max=1)
    return (_box_blur(images, config.poster_blur_width) * levels).round() / levels * (1 - outline)
