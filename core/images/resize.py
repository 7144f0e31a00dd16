"""Antialiased resizing: the mean of whole blocks of pixels, then a bicubic filter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

import numpy as np
from PIL import Image

from kenlet.core.images.boxes import PixelBox

Resize = Literal["pillow", "fast"]
InputSize = int | tuple[int, int]  # the side length of a square, or (height, width)
ImageRegion = Image.Image | np.ndarray  # 8-bit grayscale, RGB or CMYK
CropFunction = Callable[[PixelBox], ImageRegion]

_STRIP_PIXELS = 1 << 19  # cropped at a time, so that a large image is never copied whole
_BAND_LINES = 8  # output lines per matrix product: few enough that BLAS stays single-threaded


def to_shape(size: InputSize) -> tuple[int, int]:
    """Return `size` as (height, width)."""
    return (size, size) if isinstance(size, int) else size


def resize_region(crop: CropFunction, box: PixelBox, size: InputSize, method: Resize) -> np.ndarray:
    """Resize a region of an image.

    Args:
        crop: Returns the pixels of a box of the image.
        box: The region, in pixels.
        size: The output's size.
        method: "fast" for the NumPy implementation, or "pillow".

    Returns:
        A uint8 array of shape (height, width, channels).
    """
    return (_resize_with_numpy if method == "fast" else _resize_with_pillow)(crop, box, to_shape(size))


def _iterate_strips(crop: CropFunction, box: PixelBox, block_height: int) -> Iterator[ImageRegion]:
    left, top, right, bottom = box
    step = block_height * max(1, _STRIP_PIXELS // (block_height * (right - left)))
    return (crop((left, y, right, min(y + step, bottom))) for y in range(top, bottom, step))


def _resize_with_pillow(crop: CropFunction, box: PixelBox, shape: tuple[int, int]) -> np.ndarray:
    """Equals `resize(BICUBIC, reducing_gap=1.25)`, which models of format 1 were trained on."""
    width, height = box[2] - box[0], box[3] - box[1]
    block = max(1, int(width / shape[1] / 1.25)), max(1, int(height / shape[0] / 1.25))
    crops = _iterate_strips(crop, box, block[1])
    strips = [(strip if isinstance(strip, Image.Image) else Image.fromarray(strip)).reduce(block) for strip in crops]
    means = Image.new(strips[0].mode, (strips[0].width, sum(strip.height for strip in strips)))
    for index, strip in enumerate(strips):
        means.paste(strip, (0, index * strips[0].height))
    resized = means.resize(shape[::-1], Image.Resampling.BICUBIC, (0, 0, width / block[0], height / block[1]))
    return np.atleast_3d(np.asarray(resized))


def _resize_with_numpy(crop: CropFunction, box: PixelBox, shape: tuple[int, int]) -> np.ndarray:
    """Equals `resize(BICUBIC, reducing_gap=1)` up to rounding, using vectorized sums and matrix products."""
    width, height = box[2] - box[0], box[3] - box[1]
    block_width, block_height = max(1, width // shape[1]), max(1, height // shape[0])
    strips = (np.atleast_3d(np.asarray(strip)) for strip in _iterate_strips(crop, box, block_height))
    sums = np.concatenate([_sum_columns(_sum_rows(strip, block_height), block_width) for strip in strips])
    resized = _resample_bicubic(sums, height, shape[0])
    resized = _resample_bicubic(np.ascontiguousarray(resized.transpose(1, 2, 0)), width, shape[1])
    resized += 0.5  # so that the cast rounds
    return resized.clip(0, 255, out=resized).astype(np.uint8).transpose(2, 0, 1)


def _sum_rows(image: np.ndarray, block: int) -> np.ndarray:
    """Sum each run of `block` rows. The last run may be shorter."""
    if block == 1:
        return image
    dtype = np.min_scalar_type(255 * block)
    aligned_height = len(image) - len(image) % block
    sums = image[:aligned_height].reshape(-1, block, *image.shape[1:]).sum(1, dtype)
    return sums if aligned_height == len(image) else np.concatenate([sums, image[None, aligned_height:].sum(1, dtype)])


def _sum_columns(image: np.ndarray, block: int) -> np.ndarray:
    """Sum each run of `block` columns in float32, as a matrix product: NumPy reduces a short axis slowly."""
    height, width, channels = image.shape
    padded = np.empty((height, width + -width % block, channels), np.float32)
    padded[:, :width], padded[:, width:] = image, 0
    return padded if block == 1 else padded.reshape(height, -1, block * channels) @ _build_sum_matrix(block, channels)


@lru_cache(maxsize=64)
def _build_sum_matrix(block: int, channels: int) -> np.ndarray:
    return np.tile(np.eye(channels, dtype=np.float32), (block, 1))


def _resample_bicubic(sums: np.ndarray, length: int, size: int) -> np.ndarray:
    """Resize the first axis, which holds the block sums of `length` pixels, to `size`."""
    starts, weights = _compute_bicubic_weights(length, size)
    lines, bands = sums.reshape(len(sums), -1), np.empty((*weights.shape[:2], sums[0].size), np.float32)
    for start, band_weights, band in zip(starts, weights, bands, strict=True):
        np.matmul(band_weights, lines[start : start + band_weights.shape[1]], out=band)  # a view, not a gathered copy
    return bands.reshape(-1, *sums.shape[1:])[:size]


@lru_cache(maxsize=256)
def _compute_bicubic_weights(length: int, size: int) -> tuple[list[int], np.ndarray]:
    """Return, for each output band, the index of its first input block and the blocks' weights in each of its lines."""
    block = max(1, length // size)
    count, scale = -(-length // block), length / block / size
    stretch = max(scale, 1)  # a filter that widens with the step leaves no aliasing
    lines = np.arange(size + -size % _BAND_LINES).clip(max=size - 1).reshape(-1, _BAND_LINES, 1)
    centers = (lines + 0.5) * scale - 0.5
    taps = min(count, int((_BAND_LINES - 1) * scale + 4 * stretch) + 1)
    windows = np.ceil(centers[:, 0] - 2 * stretch).clip(0, count - taps).astype(np.intp) + np.arange(taps)
    # The kernel of Keys, "Cubic convolution interpolation for digital image processing", 1981, with a = -0.5.
    x = (np.abs(windows[:, None] - centers) / stretch).clip(max=2)
    weights = np.where(x < 1, (1.5 * x - 2.5) * x * x + 1, ((-0.5 * x + 2.5) * x - 4) * x + 2)
    pixels_in_block = np.minimum(block, length - windows * block)[:, None]
    return windows[:, 0].tolist(), (weights / weights.sum(2, keepdims=True) / pixels_in_block).astype(np.float32)
