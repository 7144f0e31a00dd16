"""Converts annotated shapes to axis-aligned boxes in the pixels of the upright image file."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from kenlet.core.data.entries import Entry, Size, log_skipped
from kenlet.core.errors import KenletError, UnreadableImage
from kenlet.core.images import Box
from kenlet.core.images.decoding import ImageHeader, read_image_header
from kenlet.core.parallel import map_in_threads
from kenlet.core.progress import logger, track_progress
from kenlet.core.text import format_count, format_truncated_list

Point = tuple[float, float]

_ASPECT_TOLERANCE = 0.02  # in log aspect ratio: rounding the sides of a resized image stays within it


def compute_polygon_bounds(coordinates: Sequence[float]) -> Box:
    """Return the bounding box of a polygon whose `coordinates` are x1, y1, x2, y2 and so on."""
    if not coordinates or len(coordinates) % 2:
        raise ValueError(f"a polygon has {len(coordinates)} coordinates: it needs pairs of x and y")
    xs, ys = [float(x) for x in coordinates[::2]], [float(y) for y in coordinates[1::2]]
    return min(xs), min(ys), max(xs), max(ys)


def compute_rotated_bounds(box: Box, degrees: float, pivot: Point | None = None) -> Box:
    """Return the bounding box of `box` rotated clockwise by `degrees` about `pivot`, by default its center."""
    left, top, right, bottom = map(float, box)
    if not degrees:
        return left, top, right, bottom
    pivot_x, pivot_y = pivot or ((left + right) / 2, (top + bottom) / 2)
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    coordinates = []
    for x in (left - pivot_x, right - pivot_x):
        for y in (top - pivot_y, bottom - pivot_y):
            coordinates += [round(pivot_x + x * cosine - y * sine, 6), round(pivot_y + x * sine + y * cosine, 6)]
    return compute_polygon_bounds(coordinates)


def compute_ellipse_bounds(center: Point, radii: Point, degrees: float) -> Box:
    """Return the bounding box of the ellipse with this `center` and these `radii`, rotated by `degrees`."""
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half_width = math.hypot(radii[0] * cosine, radii[1] * sine)
    half_height = math.hypot(radii[0] * sine, radii[1] * cosine)
    return center[0] - half_width, center[1] - half_height, center[0] + half_width, center[1] + half_height


def scale_box(box: Box, x_factor: float, y_factor: float) -> Box:
    """Multiply the horizontal coordinates of `box` by `x_factor` and the vertical ones by `y_factor`."""
    return box[0] * x_factor, box[1] * y_factor, box[2] * x_factor, box[3] * y_factor


def clip_fractions(box: Box) -> Box:
    """Clip `box`, in fractions of the image, to [0, 1]. A larger coordinate would make it a box in pixels."""
    left, top, right, bottom = (min(max(round(value, 8), 0.0), 1.0) for value in box)
    return left, top, right, bottom


def resolve_boxes(entries: Sequence[Entry], box_orientation: str | None) -> list[Entry]:
    """Map each box from its label file's coordinates to the upright image.

    Args:
        entries: Entries whose boxes may refer to a `declared_size`, or to the pixels before the EXIF rotation.
        box_orientation: "upright" or "stored", for images whose label file does not determine it.

    Raises:
        KenletError: The orientation of some boxes is ambiguous, and `box_orientation` is None.
    """
    paths = dict.fromkeys(
        entry.path
        for entry in entries
        if entry.box and (entry.declared_size or entry.is_orientation_ambiguous or box_orientation == "stored")
    )
    results = track_progress(map_in_threads(_try_read_header, paths), "Reading image sizes", len(paths))
    headers = dict(zip(paths, results, strict=True))
    resolved, ambiguous, transposed, resized, stretched = [], [], [], [], []
    for entry in entries:
        box, declared_size = entry.box, entry.declared_size
        if box and (header := headers.get(entry.path)):
            if (orientation := _infer_orientation(entry, header, box_orientation)) is None:
                ambiguous.append(entry.path)
                continue
            size = header.stored_size if orientation == "stored" else header.upright_size
            if declared_size and max(box) > 1:
                if orientation == "upright" and _is_closer_in_aspect(declared_size, header.stored_size, size):
                    declared_size = declared_size[::-1]  # Label Studio declares the stored size for upright boxes
                if _compute_aspect_error(declared_size, size) > _ASPECT_TOLERANCE:
                    if _compute_aspect_error(declared_size[::-1], size) <= _ASPECT_TOLERANCE:
                        transposed.append(entry.path)
                        continue
                    stretched.append(entry.path)
                elif declared_size != size:
                    resized.append(entry.path)
                box = scale_box(box, size[0] / declared_size[0], size[1] / declared_size[1])
            if orientation == "stored":
                box = _transpose_box(box, size if max(box) > 1 else (1, 1), header.orientation)
        resolved.append(entry._replace(box=box, declared_size=None, is_orientation_ambiguous=False))
    if ambiguous:
        raise KenletError(
            f"an EXIF orientation rotates or mirrors {_format_images(ambiguous)}, and the label file does not say "
            "whether the boxes were drawn before or after it: pass --box-orientation upright if the labelling tool "
            "showed the images upright, as Label Studio does, or --box-orientation stored if it ignored EXIF"
        )
    log_skipped(list(dict.fromkeys(transposed)), "image", "rotated since labelling: width and height are swapped")
    if resized:
        logger.info("Boxes are scaled from the declared size to the actual size of %s", _format_images(resized))
    if stretched:
        logger.warning(
            "The aspect ratio differs from the declared one for %s. The boxes are stretched to match; "
            "if the images were cropped or padded instead, export the labels again.",
            _format_images(stretched),
        )
    return resolved


def _try_read_header(path: Path) -> ImageHeader | None:
    try:
        return read_image_header(path)
    except UnreadableImage:  # `validate_entries` reports it
        return None


def _infer_orientation(entry: Entry, header: ImageHeader, box_orientation: str | None) -> str | None:
    """Return "upright" or "stored" for the box of `entry`, or None if nothing determines it."""
    size = entry.declared_size
    if header.orientation == 1 or (size and _is_closer_in_aspect(size, header.upright_size, header.stored_size)):
        return "upright"
    return box_orientation or (None if entry.is_orientation_ambiguous else "upright")


def _compute_aspect_error(size: Size, reference: Size) -> float:
    return abs(math.log(size[0] * reference[1] / (size[1] * reference[0])))


def _is_closer_in_aspect(size: Size, first: Size, second: Size) -> bool:
    return _compute_aspect_error(size, first) + 1e-9 < _compute_aspect_error(size, second)


def _transpose_box(box: Box, size: Size, orientation: int) -> Box:
    """Apply the EXIF `orientation` to `box`, which is in the stored pixels of an image of `size`."""
    left, top, right, bottom = box
    if orientation in (2, 3, 7, 8):
        left, right = size[0] - right, size[0] - left
    if orientation in (3, 4, 6, 7):
        top, bottom = size[1] - bottom, size[1] - top
    return (top, left, bottom, right) if orientation >= 5 else (left, top, right, bottom)


def _format_images(paths: Iterable[Path]) -> str:
    unique_paths = list(dict.fromkeys(paths))
    return f"{format_count(len(unique_paths), 'image')} ({format_truncated_list(unique_paths, 2)})"
