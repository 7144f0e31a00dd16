"""Synthetic domain shifts, which simulate another camera, lighting or style."""

import io
from collections.abc import Iterable, Iterator
from itertools import cycle

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from kenlet.core.images.pixels import Pixels


def blur(image: Image.Image) -> Image.Image:
    """Apply a Gaussian blur of 1% of the width of `image`."""
    return image.filter(ImageFilter.GaussianBlur(image.width / 100))


def darken(image: Image.Image) -> Image.Image:
    """Scale the brightness of `image` to 35%."""
    return image.point(lambda value: value * 0.35)


def posterize(image: Image.Image) -> Image.Image:
    """Median-filter `image` and quantize it to 2 bits per channel."""
    return ImageOps.posterize(image.filter(ImageFilter.MedianFilter(3)), 2)


def add_noise(image: Image.Image) -> Image.Image:
    """Add seeded Gaussian noise with a standard deviation of 25 levels to `image`."""
    noisy = np.random.default_rng(0).normal(np.asarray(image), 25)
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8))


def compress(image: Image.Image) -> Image.Image:
    """Re-encode `image` as a JPEG of quality 10."""
    image.save(file := io.BytesIO(), "JPEG", quality=10)
    return Image.open(file)


def apply_shifts(batches: Iterable[Pixels]) -> Iterator[Pixels]:
    """Apply one shift to each image of `batches`, round-robin. A shift-tolerant threshold must accept the results."""
    shifts = cycle((ImageOps.grayscale, posterize, blur, darken))
    for batch in batches:
        yield np.stack([np.asarray(next(shifts)(Image.fromarray(pixels)).convert("RGB")) for pixels in batch])
