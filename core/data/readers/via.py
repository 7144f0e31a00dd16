"""The CSV export of the VGG Image Annotator (Dutta and Zisserman, 2019): one row per region, with JSON cells."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kenlet.core.data.entries import Entry, Listing, log_skipped, select_image_entries
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers.context import ReadContext
from kenlet.core.data.readers.coordinates import compute_ellipse_bounds, compute_polygon_bounds
from kenlet.core.data.readers.parsing import find_label_key, report_location
from kenlet.core.data.spreadsheets import find_header, normalize_column_name, read_spreadsheet
from kenlet.core.data.text_files import read_text_prefix
from kenlet.core.images import Box
from kenlet.core.text import format_truncated_list


def matches_file(path: Path) -> bool:
    """Return whether the table `path` has VIA's column of shapes."""
    header_line = find_header(read_text_prefix(path))
    return header_line is not None and "regionshapeattributes" in map(normalize_column_name, header_line[0])


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the tables `paths` of the data set `context`."""
    return context.read_files(paths, _parse_file)


def _parse_file(path: Path, context: ReadContext) -> Listing:
    spreadsheet = read_spreadsheet(path)
    labels: dict[str, list[tuple[str, Box | None]]] = defaultdict(list)
    unsupported, unlabeled = [], []
    for number, row in spreadsheet.iterate_data_rows():
        with report_location(path, f"row {number}"):
            cells = dict(zip(map(normalize_column_name, spreadsheet.header), map(str.strip, row), strict=False))
            image_labels = labels[cells["filename"]]
            shape = json.loads(cells["regionshapeattributes"] or "{}")
            attributes = json.loads(cells.get("regionattributes" if shape else "fileattributes") or "{}")
            box, names = _parse_box(shape), _get_names(attributes, context.options)
        if shape and box is None:
            unsupported.append(f"row {number}")
        elif shape and not names:
            unlabeled.append(f"row {number}")
        else:
            image_labels += [(name, box) for name in names]
    log_skipped(unsupported, "shape", "it has no area")
    log_skipped(unlabeled, "shape", "no label")
    return Listing(select_image_entries((Entry(Path(name)), image_labels) for name, image_labels in labels.items()))


def _get_names(attributes: dict[str, Any], options: LabelOptions) -> list[str]:
    """The user names the attributes. A checkbox attribute is an object with a Boolean per option."""
    key = find_label_key(attributes, options)
    if key is None and attributes and options.label_column is None:
        if len(attributes) > 1:
            raise ValueError(
                f"each of {format_truncated_list(attributes)} could be the label: choose with --label-column"
            )
        (key,) = attributes
    value = attributes[key] if key is not None else ""
    names = [name for name, is_checked in value.items() if is_checked] if isinstance(value, dict) else [str(value)]
    return [name for name in names if name.strip()]


def _parse_box(shape: dict[str, Any]) -> Box | None:
    match shape.get("name"):
        case "rect":
            left, top = float(shape["x"]), float(shape["y"])
            return compute_polygon_bounds([left, top, left + shape["width"], top + shape["height"]])
        case "polygon":
            points = zip(shape["all_points_x"], shape["all_points_y"], strict=True)
            return compute_polygon_bounds([coordinate for point in points for coordinate in point])
        case "circle":
            return compute_ellipse_bounds((shape["cx"], shape["cy"]), (shape["r"], shape["r"]), 0)
        case "ellipse":
            degrees = math.degrees(shape.get("theta", 0))
            return compute_ellipse_bounds((shape["cx"], shape["cy"]), (shape["rx"], shape["ry"]), degrees)
    return None
