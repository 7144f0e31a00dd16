"""Renders a `Report` as one self-contained HTML page."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import PurePath

import jinja2

from kenlet.core.text import format_cell, format_label
from kenlet.evaluation.report import recall_curves, tables, thumbnails, trade_offs
from kenlet.evaluation.report.confusion import build_confusion_blocks
from kenlet.evaluation.report.results import Decision, Report
from kenlet.runtime import Classifier


def render_page(report: Report, load_classifier: Callable[[int], Classifier] | None = None) -> bytes:
    """Return a report as UTF-8 HTML, with its style sheets, charts and thumbnails inlined.

    Args:
        report: The report.
        load_classifier: Loads the model at an index of `report.models`, for its errors' heatmaps. None omits them.
    """

    def encode_overlays(model_index: int, errors: Sequence[Decision]) -> list[str]:
        return thumbnails.encode_overlays(load_classifier(model_index), errors) if load_classifier else []

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"cell": format_cell, "label": format_label, "file_name": lambda path: PurePath(path).name}
    templates.globals |= {"encode_thumbnail": thumbnails.encode_thumbnail, "encode_overlays": encode_overlays}
    page = templates.get_template("report.html").render(
        report=report,
        style=files("kenlet.runtime.server.web").joinpath("style.css").read_text("utf-8"),
        tables=tables,
        trade_offs=trade_offs,
        recall_curves=recall_curves,
        build_confusion_blocks=build_confusion_blocks,
    )
    return page.encode(errors="replace")  # a directory name may contain invalid Unicode
