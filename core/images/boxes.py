"""Parsing, validation and clipping of bounding boxes."""

import math
from collections.abc import Iterable

from kenlet.core.errors import UnreadableImage, UsageError

Box = tuple[float, float, float, float]  # left, top, right, bottom: pixels, or fractions if all are at most 1
BoxLike = Iterable[float]  # also a list, or a row of a detector's array or tensor
PixelBox = tuple[int, int, int, int]


def validate_box(box: BoxLike) -> Box:
    """Return `box` as a tuple of floats. It may extend outside the image, as a detector's boxes often do.

    Raises:
        UsageError: `box` is not four finite numbers, is empty, or is neither in pixels nor in fractions.
    """
    try:
        left, top, right, bottom = coordinates = tuple(map(float, [] if isinstance(box, str | bytes) else box))
    except (TypeError, ValueError):
        raise UsageError(f"a box is four numbers (left, top, right, bottom), not {box!r}") from None
    text = _format_box(coordinates)
    if not all(map(math.isfinite, coordinates)):
        raise UsageError(f"the box {text} must hold finite numbers")
    if right <= left or bottom <= top:
        raise UsageError(f"the box {text} is empty: give left, top, right, bottom, not a width and a height")
    if 1 < max(coordinates) < 2:
        raise UsageError(f"the box {text} is too small to be in pixels: as fractions, keep all four at most 1")
    return left, top, right, bottom


def parse_box(text: str) -> Box:
    """Parse `text` of the form "LEFT,TOP,RIGHT,BOTTOM"."""
    try:
        left, top, right, bottom = map(float, text.split(","))
    except ValueError:
        raise UsageError(f"a crop is four numbers, LEFT,TOP,RIGHT,BOTTOM, not {text!r}") from None
    return validate_box((left, top, right, bottom))


def parse_region(text: str) -> tuple[str | None, Box]:
    """Parse `text` of the form "[NAME=]LEFT,TOP,RIGHT,BOTTOM" into the optional name and the box."""
    name, _, coordinates = text.rpartition("=")
    return name.strip() or None, parse_box(coordinates)


def to_pixel_box(box: Box | None, width: int, height: int) -> PixelBox:
    """Clip `box` to a `width` x `height` image and round it to at least one pixel. None is the whole image.

    Raises:
        UnreadableImage: `box` lies entirely outside the image.
    """
    if box is None:
        return 0, 0, width, height
    x_scale, y_scale = (width, height) if max(box) <= 1 else (1, 1)
    left, right = max(box[0] * x_scale, 0), min(box[2] * x_scale, width)
    top, bottom = max(box[1] * y_scale, 0), min(box[3] * y_scale, height)
    if right <= left or bottom <= top:
        raise UnreadableImage(f"the box {_format_box(box)} lies outside the image, which is {width} x {height}")
    x, y = min(round(left), width - 1), min(round(top), height - 1)
    return x, y, max(round(right), x + 1), max(round(bottom), y + 1)


def _format_box(coordinates: Iterable[float]) -> str:
    return ",".join(f"{coordinate:g}" for coordinate in coordinates)
