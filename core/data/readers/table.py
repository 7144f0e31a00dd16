"""Label tables: CSV and TSV files with a class column or one-hot columns, and optional boxes."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from kenlet.core.data.directories import parse_split_name
from kenlet.core.data.entries import Entry, Listing, Size, log_skipped, to_declared_size
from kenlet.core.data.options import DEFAULT_LABEL_OPTIONS, LabelOptions
from kenlet.core.data.readers.context import ReadContext, join_reference
from kenlet.core.data.readers.parsing import LABEL_COLUMN_NAMES, report_location
from kenlet.core.data.spreadsheets import (
    ID_COLUMN_NAMES,
    NA_MARKERS,
    PATH_COLUMN_NAMES,
    Spreadsheet,
    find_header,
    normalize_column_name,
    read_spreadsheet,
    unescape_cell,
)
from kenlet.core.data.text_files import read_text_prefix
from kenlet.core.errors import KenletError
from kenlet.core.images import Box
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list

# Kenlet's own tables: that of `--save-unknown`, and that of `review`.
COLLECTED_TABLE = "regions.csv"
COLLECTED_COLUMNS = ("path", "label", "left", "top", "right", "bottom", "score", "hash")
REVIEWED_COLUMNS = ("path", "label", "unknown", "split", "group", "left", "top", "right", "bottom", "given", "reviewed")

# The normalized names of each column, in descending priority.
_COLUMN_NAMES: dict[str, Sequence[Sequence[str]]] = {
    "path": [["path"], PATH_COLUMN_NAMES, ID_COLUMN_NAMES[1:], ["id"]],
    "label": LABEL_COLUMN_NAMES,
    "split": [["split"], ["subset", "set"]],
    "group": [["group"], ["groupid"]],
    "unknown": [["unknown"], ["isunknown"]],
    "left": [["left"], ["xmin", "x1"]],
    "top": [["top"], ["ymin", "y1"]],
    "right": [["right"], ["xmax", "x2"]],
    "bottom": [["bottom"], ["ymax", "y2"]],
}
_SIZE_COLUMN_NAMES = {"width": [["imagewidth"], ["width"]], "height": [["imageheight"], ["height"]]}
_SIDES = ("left", "top", "right", "bottom")
_TRUE_CELLS = {"true", "yes", "y", "x"}
_FALSE_CELLS = {"", "false", "no", "n"}


def matches_file(path: Path) -> bool:
    """Return whether `path` has a path column and another one. Kaggle's submission template holds no true labels."""
    if path.suffix.lower() == ".txt" or "submission" in path.stem.lower() or is_collected_table(path):
        return False
    return sum(bool(name.strip()) for name in _read_header(path)) > 1


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the tables `paths` of the data set `context`. Tables without labels are skipped if another has labels."""
    labeled_paths = [path for path in paths if len(paths) == 1 or _has_label_columns(path, context.options)]
    if labeled_paths:
        log_skipped([path for path in paths if path not in labeled_paths], "table", "no label column")
    return context.read_files(labeled_paths or paths, _parse_file)


def has_columns(path: Path, columns: Sequence[str]) -> bool:
    """Return whether `path` is a table with exactly these `columns`."""
    return _read_header(path) == list(columns)


def is_collected_table(path: Path) -> bool:
    """Return whether `path` is the table of a directory that `--save-unknown` filled."""
    return path.name == COLLECTED_TABLE and has_columns(path, COLLECTED_COLUMNS)


def is_reviewed_table(path: Path) -> bool:
    """Return whether `path` is a table with the columns that `review` writes, in any order and among others."""
    return set(REVIEWED_COLUMNS) <= set(_read_header(path))


def read_table(path: Path) -> list[tuple[Entry, dict[str, str]]]:
    """Return each row of the table at `path` as an entry and its cells by column. Paths are relative to the table."""
    rows = [(entry._replace(path=join_reference(path.parent, entry.path)), cells) for entry, cells in parse_table(path)]
    if not rows:
        raise KenletError(f"{path} has no row below its header")
    if not any(os.path.isfile(entry.path) for entry, _ in rows):  # noqa: PTH113 (Path.is_file can raise)
        raise KenletError(
            f"none of the images in {path} exists, such as {rows[0][0].path}: "
            "paths are relative to the table's directory, so move the table or correct them"
        )
    return rows


def parse_table(path: Path, options: LabelOptions = DEFAULT_LABEL_OPTIONS) -> list[tuple[Entry, dict[str, str]]]:
    """Return each row of the table at `path` as an entry, whose path is as written, and its cells by column.

    Raises:
        KenletError: A column or a cell is invalid, or is ambiguous under `options`.
    """
    spreadsheet = read_spreadsheet(path)
    header = spreadsheet.header
    na_label, class_columns = options.na_label, {}
    if set(REVIEWED_COLUMNS) <= set(header):
        na_label = "class"  # `review` writes a missing label as an empty cell
        columns = {name: header.index(name) for name in REVIEWED_COLUMNS}
    elif tuple(header) == COLLECTED_COLUMNS:
        columns = {name: header.index(name) for name in COLLECTED_COLUMNS}
    else:
        class_columns = _find_one_hot_columns(spreadsheet, options)
        columns = _find_columns(path, header, class_columns, options)
    read_indices = {*columns.values(), *class_columns.values()}
    extra_indices = [index for index in range(len(header)) if index not in read_indices]
    rows, multi_label_paths = [], []
    for number, row in spreadsheet.iterate_data_rows():
        with report_location(path, f"row {number}"):
            if any(map(str.strip, row[len(header) :])):
                raise ValueError("it has more cells than the header: put quotes around text that holds the separator")
            cells = _parse_cells(row, columns, na_label)
            names = [name for name, index in class_columns.items() if _require_boolean(row[index], name)]
            if len(names) > 1:
                multi_label_paths.append(cells["path"])
                continue
            if names and names[0].casefold() != "unlabeled":  # Roboflow's column for images without a class
                cells["unknown" if names[0].casefold() == "unknown" else "label"] = names[0]
            extra_cells = tuple((header[index], row[index]) for index in extra_indices)
            rows.append((_parse_entry(cells)._replace(extra_cells=extra_cells), cells))
    log_skipped(multi_label_paths, "image", "several labels")
    return rows


def _read_header(path: Path) -> list[str]:
    try:
        header_line = find_header(read_text_prefix(path)) if path.is_file() else None
    except OSError:
        return []
    return header_line[0] if header_line else []


def _parse_file(path: Path, context: ReadContext) -> Listing:
    if not (rows := parse_table(path, context.options)):
        raise KenletError(f"{path} has no row below its header")
    return Listing([entry for entry, _ in rows])


def _has_label_columns(path: Path, options: LabelOptions) -> bool:
    spreadsheet = read_spreadsheet(path)
    has_label_column = bool(_find_column(spreadsheet.header, _get_label_names(options)))
    return has_label_column or bool(_find_one_hot_columns(spreadsheet, options))


def _get_label_names(options: LabelOptions) -> Sequence[Sequence[str]]:
    return [[normalize_column_name(options.label_column)]] if options.label_column else LABEL_COLUMN_NAMES


def _find_column(header: Sequence[str], name_tiers: Sequence[Sequence[str]]) -> list[int]:
    """Return the indices in `header` that match the first of `name_tiers` with any match."""
    names = list(map(normalize_column_name, header))
    matches = ([index for index, name in enumerate(names) if name in tier] for tier in name_tiers)
    return next(filter(None, matches), [])


def _find_one_hot_columns(spreadsheet: Spreadsheet, options: LabelOptions) -> dict[str, int]:
    """Map class names to column indices, if the table has several Boolean columns and no label column."""
    header, rows = spreadsheet.header, [row for _, row in spreadsheet.iterate_data_rows()]
    columns = {}
    for index, name in enumerate(header):
        values = [_parse_boolean(row[index]) for row in rows if row[index].strip()]
        # A few invalid cells do not hide a class: `parse_table` reports them.
        if name.strip() and values and values.count(None) <= len(values) / 4:
            columns[name.strip()] = index
    label_indices = _find_column(header, LABEL_COLUMN_NAMES)
    if options.label_column or _find_column(header, LABEL_COLUMN_NAMES[:2]) or set(label_indices) - {*columns.values()}:
        return {}
    if len(columns) < 2 or all(_find_column(header, _COLUMN_NAMES[side]) for side in _SIDES):
        return {}
    return columns


def _find_columns(
    path: Path, header: list[str], class_columns: Mapping[str, int], options: LabelOptions
) -> dict[str, int]:
    header = ["" if index in class_columns.values() else name for index, name in enumerate(header)]
    columns = {}
    for column, name_tiers in (_COLUMN_NAMES | {"label": _get_label_names(options)}).items():
        if len(indices := _find_column(header, name_tiers)) > 1:
            names = " and ".join(repr(header[index]) for index in indices)
            remedy = "choose with --label-column" if column == "label" else f"name only one of them {column}"
            raise KenletError(f"{path}: both {names} could be the {column} column: {remedy}")
        if indices:
            columns[column] = indices[0]
    if "path" not in columns:
        raise KenletError(f"{path} has no column of paths: give it a first row with the names path and label")
    if options.label_column and "label" not in columns:
        raise KenletError(f"--label-column {options.label_column}: {path} has only {format_truncated_list(header, 20)}")
    if 0 < len(missing_sides := [side for side in _SIDES if side not in columns]) < len(_SIDES):
        raise KenletError(
            f"{path} has box columns, but not {', '.join(missing_sides)}: a box needs {', '.join(_SIDES)}"
        )
    if not missing_sides:
        columns |= {name: index for name, tiers in _SIZE_COLUMN_NAMES.items() for index in _find_column(header, tiers)}
    ignored = [name.strip() for index, name in enumerate(header) if name.strip() and index not in columns.values()]
    if missing_sides and {"x", "xcenter", "box", "bbox", "bboxx"} & set(map(normalize_column_name, ignored)):
        raise KenletError(
            f"{path} seems to have boxes in {format_truncated_list(ignored)}: give them as {', '.join(_SIDES)}"
        )
    if ignored:
        hint = "" if "label" in columns or class_columns else ". If one holds the classes, pass it as --label-column"
        logger.warning("Columns of %s that are not read: %s%s", path, format_truncated_list(ignored), hint)
    return columns


def _parse_cells(row: Sequence[str], columns: Mapping[str, int], na_label: str | None) -> dict[str, str]:
    label = row[columns["label"]].strip() if "label" in columns else ""
    if label in NA_MARKERS and na_label is None:
        raise ValueError(
            f"is the label {label!r} a class or a missing value? Pass --na-label class or --na-label missing"
        )
    if re.fullmatch(r"""\[\s*[{"'].*\]|\{\s*["'].*\}""", label, re.DOTALL):
        raise ValueError(f"the label {label[:40]!r} is a list or an object: write one class name per cell")
    return {
        name: "" if na_label == "missing" and row[index].strip() in NA_MARKERS else unescape_cell(row[index])
        for name, index in columns.items()
    }


def _parse_entry(cells: Mapping[str, str]) -> Entry:
    if not cells["path"]:
        raise ValueError("it has no path: fill it in, or delete the row")
    if (split := parse_split_name(cells.get("split") or "train")) is None:
        raise ValueError(f"the split is {cells['split']!r}: write train, validation or test")
    unknown = cells.get("unknown", "")
    is_unknown = unknown.casefold() == "unknown" or _require_boolean(unknown, "unknown")
    box = _parse_box(cells)
    size = _parse_image_size(cells, box) if box else None
    return Entry(
        Path(cells["path"]),
        cells.get("label") or None,
        split,
        cells.get("group") or None,
        box,
        is_unknown=is_unknown,
        declared_size=size,
        is_orientation_ambiguous=size is not None,
    )


def _parse_box(cells: Mapping[str, str]) -> Box | None:
    sides = [cells.get(side, "") for side in _SIDES]
    if not any(sides):
        return None
    if not all(map(_is_number, sides)):
        raise ValueError(f"a box needs four numbers, not {sides}: fill in all four, or none")
    left, top, right, bottom = map(_parse_coordinate, sides)
    if right < left or bottom < top:
        raise ValueError(f"the box {sides} ends before it starts: give left, top, right and bottom, not a width")
    return left, top, right, bottom


def _parse_image_size(cells: Mapping[str, str], box: Box) -> Size | None:
    """Return the size of the labelled image. Some tables use the same column names for the size of `box`."""
    sides = [cells.get(name, "") for name in _SIZE_COLUMN_NAMES]
    if not all(map(_is_number, sides)):
        return None
    width, height = map(_parse_coordinate, sides)
    is_box_size = abs(box[2] - box[0] - width) <= 1 and abs(box[3] - box[1] - height) <= 1
    return None if is_box_size else to_declared_size(width, height)


def _parse_boolean(cell: str) -> bool | None:
    text = cell.strip().casefold()
    if _is_number(text):
        return {0.0: False, 1.0: True}.get(float(text.replace(",", ".")))
    return True if text in _TRUE_CELLS else False if text in _FALSE_CELLS else None


def _require_boolean(cell: str, column: str) -> bool:
    if (value := _parse_boolean(cell)) is None:
        raise ValueError(f"{column} is {cell.strip()!r}: write 1 or 0, or yes or no, or leave it empty")
    return value


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", cell) is not None


def _parse_coordinate(cell: str) -> float:
    if re.fullmatch(r"[1-9]\d?,\d{3}", cell):
        raise ValueError(f"the comma in {cell!r} could mark decimals or thousands: write the number without it")
    return float(cell.replace(",", "."))
