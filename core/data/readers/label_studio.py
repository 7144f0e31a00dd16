"""Label Studio's own exports: JSON, JSON-MIN, and CSV or TSV with JSON in the label cells."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from kenlet.core.data.directories import is_image_name
from kenlet.core.data.entries import Entry, Listing, log_skipped, select_image_entries
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers.context import ReadContext
from kenlet.core.data.readers.coordinates import (
    clip_fractions,
    compute_ellipse_bounds,
    compute_polygon_bounds,
    compute_rotated_bounds,
    scale_box,
)
from kenlet.core.data.readers.parsing import find_label_key, parse_number, read_json, report_location
from kenlet.core.data.spreadsheets import PATH_COLUMN_NAMES, normalize_column_name, read_spreadsheet
from kenlet.core.data.text_files import read_text_prefix
from kenlet.core.images import Box

Value = dict[str, Any]  # the "value" of one result: its labels, and its geometry in percent of the upright image

_LABEL_KEYS = (
    *("rectanglelabels", "polygonlabels", "ellipselabels", "keypointlabels", "brushlabels", "labels"),
    *("choices", "taxonomy"),
)
_JSON_LABEL_KEY = re.compile(rf'"({"|".join(_LABEL_KEYS)})"+\s*:\s*\[')
_JSON_TASK_KEY = re.compile(r'"(annotation_id|annotator|completed_by|was_cancelled)"\s*:')


def matches_file(path: Path) -> bool:
    """Return whether `path` is a list of tasks, or a table with Label Studio's results in its cells."""
    text = read_text_prefix(path).lstrip()
    if path.suffix.lower() == ".json":
        return not text.startswith("{") and bool(_JSON_LABEL_KEY.search(text) or _JSON_TASK_KEY.search(text))
    return bool(_JSON_LABEL_KEY.search(text))


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the exports `paths` of the data set `context`."""
    return context.read_files(paths, _parse_file)


def _parse_file(path: Path, context: ReadContext) -> Listing:
    images, unsupported = [], []
    for location, task in _iterate_tasks(path):
        with report_location(path, location):
            is_flat = not isinstance(task.get("data"), dict)
            entry = Entry(Path(_find_image_reference(task if is_flat else task["data"])))
            values = _list_flat_values(task, context.options) if is_flat else _list_values(task, context.options)
            labels = []
            for value in values:
                if (box := _parse_box(value)) or value.keys().isdisjoint({"x", "rle", "points"}):
                    labels += [(name, box) for name in _get_names(value)]
                else:
                    unsupported.append(entry.path.name)
        images.append((entry, labels))
    log_skipped(unsupported, "region", "a keypoint or a brush mask")
    return Listing(select_image_entries(images))


def _iterate_tasks(path: Path) -> Iterator[tuple[str, Any]]:
    if path.suffix.lower() == ".json":
        yield from ((f"task {number}", task) for number, task in enumerate(read_json(path), 1))
        return
    spreadsheet = read_spreadsheet(path)
    for number, row in spreadsheet.iterate_data_rows():
        with report_location(path, f"row {number}"):
            cells = [json.loads(cell) if cell.startswith(("[", "{")) else cell for cell in map(str.strip, row)]
        yield f"row {number}", dict(zip(map(str.strip, spreadsheet.header), cells, strict=False))


def _find_image_reference(data: Mapping[str, Any]) -> str:
    """The labelling configuration chooses the key of the image, so it is recognized by its name or its value."""
    texts = {key: value for key, value in data.items() if isinstance(value, str) and value}
    references = [text for key, text in texts.items() if normalize_column_name(key) in PATH_COLUMN_NAMES]
    references = references or [text for text in texts.values() if is_image_name(Path(text))]
    if not references:
        raise ValueError(f"none of the fields {', '.join(data)} names an image: export an image labelling project")
    return references[0]


def _list_values(task: Mapping[str, Any], options: LabelOptions) -> list[Value]:
    """List the results of a full task's ground truth annotations or, without any, of all its submitted ones."""
    annotations = [annotation for annotation in task.get("annotations", []) if not annotation.get("was_cancelled")]
    values = []
    for annotation in [annotation for annotation in annotations if annotation.get("ground_truth")] or annotations:
        for result in annotation["result"]:
            if options.label_column in (None, result.get("from_name")):
                sides = {key: result[key] for key in ("original_width", "original_height") if key in result}
                values.append(result.get("value", {}) | sides)
    return _drop_region_attributes(values)


def _list_flat_values(task: Mapping[str, Any], options: LabelOptions) -> list[Value]:
    """List the results of a JSON-MIN task or a CSV row, in which a single choice is a plain string."""
    label_key = find_label_key(task, options)
    values = []
    for key, field in task.items():
        if key == label_key or options.label_column is None:
            for item in field if isinstance(field, list) else [field]:
                if isinstance(item, dict):
                    values.append(item)
                elif key == label_key and item not in ("", None):
                    values.append({"choices": [str(item)]})
    return _drop_region_attributes(values)


def _drop_region_attributes(values: list[Value]) -> list[Value]:
    """Keep the labelled values. Where regions have labels of their own, their per-region choices are attributes."""
    labeled = [value for value in values if _get_names(value)]
    return [value for value in labeled if any(key.endswith("labels") for key in value)] or labeled


def _get_names(value: Value) -> list[str]:
    names: list[Any] = next((value[key] for key in _LABEL_KEYS if value.get(key)), [])
    return [str(name[-1] if isinstance(name, list) else name) for name in names]  # a taxonomy item is a path


def _parse_box(value: Value) -> Box | None:
    """Return the bounding box in fractions of the image, or None if `value` has no area."""
    if value.get("points"):
        percentages = compute_polygon_bounds([coordinate for point in value["points"] for coordinate in point])
        return clip_fractions(scale_box(percentages, 0.01, 0.01))
    if "height" not in value and "radiusY" not in value:
        return None
    rotation = float(value.get("rotation") or 0)
    # A rotation applies in pixels, where both axes have the same scale.
    width, height = (float(value["original_width"]), float(value["original_height"])) if rotation else (100, 100)

    def parse_point(x_key: str, y_key: str) -> tuple[float, float]:
        x_percent, y_percent = (parse_number(str(value[key]), key) for key in (x_key, y_key))
        return x_percent * width / 100, y_percent * height / 100

    x, y = parse_point("x", "y")
    if "radiusY" in value:
        box = compute_ellipse_bounds((x, y), parse_point("radiusX", "radiusY"), rotation)
    else:
        box_width, box_height = parse_point("width", "height")
        box = compute_rotated_bounds((x, y, x + box_width, y + box_height), rotation, pivot=(x, y))
    return clip_fractions(scale_box(box, 1 / width, 1 / height))
