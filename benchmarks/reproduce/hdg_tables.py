"""The Markdown report of `reproduce hdg`, derived from its rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.benchmarks.reproduce.plots import plot_hybridness
from kenlet.benchmarks.reproduce.protocol_metrics import UNKNOWN_PERCENTS
from kenlet.benchmarks.reproduce.protocols import PAPER_ON_PACS, Protocol
from kenlet.benchmarks.reproduce.rows import Row, compute_mean_metric, read_rows
from kenlet.evaluation.metrics import compute_h2_cv

_METRIC_TITLES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "oracle_h": "Oracle H",
    "shipped_h": "Shipped H",
    "calibrated_h": "H after calibrate",
    "auroc": "AUROC",
    **{f"kept_among_{percent}": f"Accepted, {percent}% unknown" for percent in UNKNOWN_PERCENTS},
    "shift_flagged": "Shift flagged",
    "false_alarms": "False alarms",
}


def write_hdg_report(output_directory: Path, protocol: Protocol) -> Path:
    """Write README.md and its plot from the rows of `protocol` in `output_directory`, and return the README's path."""
    rows_by_setting = defaultdict(list)
    for row in read_rows(output_directory):
        if row.data == protocol.name:
            rows_by_setting[row.setting].append(row)
    # A level is shown only if all its targets have run: a partial mean would not be comparable.
    curves: dict[str, Sequence[tuple[float, float] | None]] = {
        name: [_compute_level_means(rows, level, protocol.domains) for level in protocol.levels]
        for name, rows in rows_by_setting.items()
    }
    if protocol.name == "PACS":
        curves = {**{f"{name} (published)": pairs for name, pairs in PAPER_ON_PACS.items()}, **curves}
    curves = {name: pairs for name, pairs in curves.items() if any(pairs)}
    plot_hybridness(list(protocol.levels), curves, output_directory / "hybridness.png")

    sections = [
        f"# Hybrid domain generalisation on {protocol.name}",
        "## Accuracy / oracle H by hybridness",
        "Means over all targets and seeds; a dash where a target has not run.",
        format_markdown_table(
            ["Setting", *protocol.levels, "Mean", "H2-CV"], [_build_summary_row(*curve) for curve in curves.items()]
        ),
        "![Oracle H against hybridness](hybridness.png)",
        "## Means over the cells that have run",
        format_markdown_table(
            ["Setting", "Cells", *_METRIC_TITLES.values(), "Most passes"],
            [
                [name, len({(row.target, row.hybridness) for row in rows})]
                + [compute_mean_metric(rows, metric) for metric in _METRIC_TITLES]
                + [max(row.passes for row in rows)]
                for name, rows in rows_by_setting.items()
            ],
        ),
    ]
    (report_path := output_directory / "README.md").write_text("\n\n".join(sections) + "\n", "utf-8")
    return report_path


def _compute_level_means(rows: list[Row], level: str, targets: Iterable[str]) -> tuple[float, float] | None:
    """Return the mean accuracy and oracle H at `level`, or None unless all `targets` have run."""
    rows = [row for row in rows if row.hybridness == level]
    if {row.target for row in rows} != set(targets):
        return None
    return compute_mean_metric(rows, "accuracy") or 0, compute_mean_metric(rows, "oracle_h") or 0


def _build_summary_row(name: str, pairs: Sequence[tuple[float, float] | None]) -> list[object]:
    available_pairs = [pair for pair in pairs if pair]
    is_complete = len(available_pairs) == len(pairs)
    cells = [
        pair and f"{pair[0]:.1f} / {pair[1]:.1f}"
        for pair in (*pairs, tuple(np.mean(available_pairs, 0)) if is_complete else None)
    ]
    return [name, *cells, 100 * compute_h2_cv([h_score for _, h_score in available_pairs]) if is_complete else None]
