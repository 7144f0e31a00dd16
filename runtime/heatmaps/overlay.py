"""Draws heatmaps over their image."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageDraw

from kenlet.core.images import ImageSource, Preprocessing, read_pixels
from kenlet.runtime.heatmaps.heatmap import Heatmap

MAX_OVERLAY_SIDE = 4096  # pixels; a larger image is reduced

# The RGBA color at evenly spaced values from 0 to 1. Luminance rises with the value.
_COLOR_STOPS = np.array(
    [(120, 0, 200, 0), (200, 0, 170, 70), (255, 50, 30, 120), (255, 150, 0, 140), (255, 240, 0, 150)]
)
_PALETTE = np.stack(
    [np.interp(np.arange(256), np.linspace(0, 255, len(_COLOR_STOPS)), channel) for channel in _COLOR_STOPS.T], 1
).astype(np.uint8)
_MARKER_RADIUS_FRACTION = 0.03  # of the image's longer side
_MIN_MARKER_RADIUS = 4


def render_overlay(
    image: ImageSource, heatmaps: Sequence[Heatmap], preprocessing: Preprocessing, *, bgr: bool = False
) -> Image.Image:
    """Decode `image` with the bit depth of `preprocessing` and the channel order `bgr`, and draw its `heatmaps`."""
    width, height = heatmaps[0].image_size
    scale = min(1, MAX_OVERLAY_SIDE / max(width, height))
    shape = max(1, round(height * scale)), max(1, round(width * scale))
    # Pillow resamples in 8 bits, which takes less memory at this size.
    pixels = read_pixels(image, replace(preprocessing, size=shape, crop=None, resize="pillow"), bgr=bgr)
    return draw_heatmaps(Image.fromarray(pixels), heatmaps)


def draw_heatmaps(background: Image.Image, heatmaps: Iterable[Heatmap]) -> Image.Image:
    """Return a copy of `background`, the whole image at any scale, with `heatmaps` and a ring around each peak."""
    overlay = background.convert("RGB")
    canvas = ImageDraw.Draw(overlay)
    radius = max(_MIN_MARKER_RADIUS, round(_MARKER_RADIUS_FRACTION * max(overlay.size)))
    line_width = max(1, radius // 8)
    for heatmap in heatmaps:
        scales = np.divide(overlay.size, heatmap.image_size)
        left, top, right, bottom = np.multiply(heatmap.box, np.tile(scales, 2)).round().astype(int).tolist()
        layer = _colorize_values(heatmap.values, (max(1, right - left), max(1, bottom - top)))
        overlay.paste(layer, (left, top), layer)
        if layer.size != overlay.size:
            canvas.rectangle((left, top, left + layer.width - 1, top + layer.height - 1), None, "white", line_width)
        if heatmap.values.any():
            center = (np.add(heatmap.peak, 0.5) * scales).tolist()
            canvas.circle(center, radius + line_width, None, "black", line_width)
            canvas.circle(center, radius, None, "white", line_width)
    return overlay


def _colorize_values(values: np.ndarray, size: tuple[int, int]) -> Image.Image:
    levels = Image.fromarray((255 * values).round().astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)
    return Image.fromarray(_PALETTE[np.asarray(levels)])
