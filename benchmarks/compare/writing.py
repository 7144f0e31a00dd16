"""Writes a `Report` as JSON, Markdown and HTML."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from kenlet.benchmarks.markdown import escape_markdown, format_markdown_table
from kenlet.core.storage import stage_file
from kenlet.evaluation.report.page import render_page
from kenlet.evaluation.report.results import Report
from kenlet.evaluation.report.tables import (
    Table,
    build_confused_pair_table,
    build_corruption_table,
    build_detail_tables,
    build_error_table,
    build_overview_tables,
)
from kenlet.runtime import Classifier


def write_report_files(
    report: Report, output_directory: Path, load_classifier: Callable[[int], Classifier] | None = None
) -> None:
    """Write `report` to report.json, report.md and report.html in `output_directory`, each atomically.

    `load_classifier` is as in `render_page`.
    """
    contents = {
        "json": msgspec.json.encode(report),
        "md": _render_markdown(report).encode(),
        "html": render_page(report, load_classifier),
    }
    for suffix, content in contents.items():
        with stage_file(output_directory / f"report.{suffix}") as file:
            file.write(content)


def _render_markdown(report: Report) -> str:
    summary_lines = [f"Images from {', '.join(report.data)}. {report.date}."]
    summary_lines += [*report.failures, *report.warnings, *report.advice]
    blocks = [f"# {report.title}", *map(escape_markdown, summary_lines)]
    blocks += (_format_section("##", table) for table in build_overview_tables(report))
    for model in report.models:
        blocks.append(f"## {escape_markdown(model.name)}")
        if (original := report.find_first_identical(model)) is model:
            tables = [build_confused_pair_table(model), *build_detail_tables(model), build_error_table(model)]
        else:
            blocks.append(f"Every prediction is the same as that of {escape_markdown(original.name)}.")
            tables = [build_corruption_table(model)]
        blocks += (_format_section("###", table) for table in tables if table.rows)
    if report.skipped:
        blocks += ["## Skipped", *map(escape_markdown, report.skipped)]
    blocks.append(_format_section("##", Table("Measured on", ["", ""], list(report.environment.items()))))
    return "\n\n".join(blocks) + "\n"


def _format_section(heading_marker: str, table: Table) -> str:
    return f"{heading_marker} {table.title}\n\n{format_markdown_table(table.header, table.rows)}"
