"""The tables of a report, shared by the HTML page, the Markdown file and the terminal."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from kenlet.core.images import Box
from kenlet.core.text import format_cell, format_label
from kenlet.evaluation.report.results import Metrics, ModelResult, Report, Speed

METRIC_TITLES = {
    "photos": "Images",
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "known_kept": "Known accepted",
    "kept_and_right": "Accepted and correct",
    "unknown_rejected": "Unknown rejected",
    "shipped_h": "Shipped H",
    "oracle_h": "Best possible H",
    "auroc": "AUROC",
    "accuracy_change": "Accuracy change",
    "flipped": "Flipped",
}
_UNRANKED_METRICS = ("photos", "accuracy_change", "flipped")
_MAX_PAIR_COUNT = 10


class Table(NamedTuple):
    """A `title`, a `header`, `rows` of unformatted values, and the (row, column) indices of the `best_cells`."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    best_cells: Collection[tuple[int, int]] = ()


def build_overview_tables(report: Report) -> list[Table]:
    """Return the tables with one row for each model of `report`: metrics, size and, if it was measured, speed."""
    tables = [_build_prediction_table(report.models), _build_size_table(report.models)]
    if speeds := {model.name: model.speed for model in report.models if model.speed}:
        tables.append(_build_speed_table(speeds))
    return tables


def build_detail_tables(model: ModelResult) -> list[Table]:
    """Return the non-empty tables of the metrics of `model` by class, by domain and by corruption."""

    def get_recall(class_name: str) -> float:
        return model.per_class[class_name]["kept_and_right" if class_name in model.classes else "unknown_rejected"]

    per_class = {
        format_class_name(model, name): {
            metric: value for metric, value in model.per_class[name].items() if metric != "balanced_accuracy"
        }
        for name in sorted(model.per_class, key=get_recall)
    }
    tables = [
        _build_metric_table("By class, lowest recall first", "Class", per_class),
        _build_metric_table("By domain", "Domain", model.per_domain if len(model.per_domain) > 1 else {}),
        build_corruption_table(model),
    ]
    return [table for table in tables if table.rows]


def build_corruption_table(model: ModelResult) -> Table:
    """Return the metrics of `model` on known samples, with one row for each corruption."""
    return _build_metric_table("Known images under corruption", "Corruption", model.corrupted)


def build_confused_pair_table(model: ModelResult) -> Table:
    """Return the most frequent pairs of true class and incorrect prediction of `model`."""
    pair_counts = Counter((error.folder, error.label) for error in model.decisions if not error.is_correct)
    rows = [
        [format_class_name(model, name), format_label(label), f"{count} of {model.per_class[name]['photos']}"]
        for (name, label), count in pair_counts.most_common(_MAX_PAIR_COUNT)
    ]
    is_truncated = len(pair_counts) > _MAX_PAIR_COUNT
    title = f"The {_MAX_PAIR_COUNT} most confused pairs, of {len(pair_counts)}" if is_truncated else "Confused pairs"
    return Table(title, ["Class", "Prediction", "Images"], rows)


def build_error_table(model: ModelResult) -> Table:
    """Return one row for each incorrect prediction of `model`."""
    rows = [
        [
            format_sample_name(error.path, error.box),
            format_class_name(model, error.folder),
            format_label(error.label),
            f"{error.score:.3f}",
        ]
        for error in model.errors
    ]
    return Table("All errors", ["Image", "Class", "Prediction", "Score"], rows)


def format_sample_name(path: str, box: Box | None) -> str:
    """Return `path`, followed by the coordinates of `box` if there is one."""
    return path if box is None else f"{path} ({', '.join(f'{edge:g}' for edge in box)})"


def format_class_name(model: ModelResult, class_name: str) -> str:
    """Return `class_name`, with a note if `model` does not have that class."""
    return class_name if class_name in model.classes else f"{class_name} (not a class)"


def _build_prediction_table(models: Sequence[ModelResult]) -> Table:
    metrics = {model.name: model.figures | model.drift for model in models}
    ranked_titles = [title for name, title in METRIC_TITLES.items() if name not in _UNRANKED_METRICS]
    return _mark_best_cells(_build_metric_table("Predictions, in percent", "Model", metrics), highest=ranked_titles)


def _build_size_table(models: Sequence[ModelResult]) -> Table:
    size_titles = ["M parameters", "M multiply-adds", "MB"]
    rows = [
        [
            *(model.name, model.student, model.engine, f"{model.threshold:.3f}"),
            *(model.parameters / 1e6, model.multiply_adds / 1e6, model.megabytes),
        ]
        for model in models
    ]
    header = ["Model", "Student", "Engine", "Threshold", *size_titles]
    return _mark_best_cells(Table("Size", header, rows), lowest=size_titles)


def _build_speed_table(speeds: Mapping[str, Speed]) -> Table:
    cost_titles = ["Decode", "Network", "File to prediction", "p95", "p99", "Load", "Peak MB"]
    throughput_titles = [f"Images/s, batch {size}" for size in next(iter(speeds.values())).images_a_second]
    rows = [
        [
            *(name, speed.milliseconds["decode"]["p50"], speed.milliseconds["network"]["p50"]),
            *(*speed.milliseconds["total"].values(), round(1000 * speed.load_seconds), speed.peak_megabytes),
            *map(round, speed.images_a_second.values()),
        ]
        for name, speed in speeds.items()
    ]
    table = Table("Speed, in milliseconds", ["Model", *cost_titles, *throughput_titles], rows)
    if not any(first.is_faster_than(second) for first, second in permutations(speeds.values(), 2)):
        return table
    return _mark_best_cells(table, highest=throughput_titles, lowest=cost_titles)


def _build_metric_table(title: str, row_title: str, metrics_by_row: Mapping[str, Metrics]) -> Table:
    columns = [name for name in METRIC_TITLES if any(name in metrics for metrics in metrics_by_row.values())]
    header = [row_title, *(METRIC_TITLES[name] for name in columns)]
    return Table(title, header, [[name, *map(metrics.get, columns)] for name, metrics in metrics_by_row.items()])


def _mark_best_cells(table: Table, highest: Collection[str] = (), lowest: Collection[str] = ()) -> Table:
    """Mark the extreme value of each column titled in `highest` or `lowest`, unless all its cells display alike."""
    best_cells = []
    for column, title in enumerate(table.header):
        values = {index: row[column] for index, row in enumerate(table.rows) if row[column] is not None}
        if title in (*highest, *lowest) and len(set(map(format_cell, values.values()))) > 1:
            best_text = format_cell((max if title in highest else min)(values.values()))
            best_cells += [(index, column) for index, value in values.items() if format_cell(value) == best_text]
    return table._replace(best_cells=best_cells)
