"""The commands `train` and `adapt`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kenlet import distill
from kenlet.cli.flags import OutputOption, add_flags
from kenlet.cli.terminal import print_message, print_table
from kenlet.core.model_directory import REPORT_FILE
from kenlet.distill.results import STUDENT, Candidate, RunReport

_DATA_HELP = "Class directories, a label file or a downloaded data set. Give one for each camera, site or style."


@add_flags(distill.TrainOptions)
def train(data: Annotated[list[Path], typer.Argument(help=_DATA_HELP)], out: OutputOption, **options: Any) -> None:
    """Train a student on labelled images, or on images of good parts alone."""
    report = distill.train(data, out, **options)
    if report.candidates:
        _print_candidates(report.candidates)
    if len(report.manifest.classes) > 1:  # the accuracy of one class is always 100%
        _print_metrics(report)
    _print_next_steps(report, out)


@add_flags(distill.AdaptOptions)
def adapt(
    unlabeled: Annotated[Path, typer.Option(help="Images of the target domain. Some may show unknown objects.")],
    out: OutputOption,
    data: Annotated[list[Path] | None, typer.Argument(help=f"{_DATA_HELP} None with --classes.")] = None,
    **options: Any,
) -> None:
    """Train a student for a target domain, such as a site, that has only unlabelled images."""
    report = distill.adapt(data or [], out, unlabeled, **options)
    _print_metrics(report)
    if report.is_model_labeled:
        print_message("Every label is model-labelled, so these figures show agreement with CLIP, not accuracy.")
    print_message(
        f"An estimated {report.unknown_fraction:.0%} of the {report.target_sample_count} unlabelled images "
        "show unknown objects."
    )
    if report.negative_transfer:
        print_message(report.negative_transfer)
        if report.manifest.method != "skd":
            print_message("So this is the unadapted model: a student of zero-shot CLIP, which ignores those labels.")
    _print_next_steps(report, out)


def _print_candidates(candidates: list[Candidate]) -> None:
    statuses = ["fits" if candidate.is_within_budget else "too large or slow" for candidate in candidates[:-1]]
    columns: dict[str, list[Any]] = {
        "Student": [candidate.student for candidate in candidates],
        "MB": [f"{candidate.megabytes:.1f}" for candidate in candidates],
        "ms": [candidate.milliseconds for candidate in candidates],
        "Accuracy before training": [_format_fraction(candidate.accuracy) for candidate in candidates],
        "AUROC on a left-out class": [_format_fraction(candidate.auroc) for candidate in candidates],
        "Budget": [*statuses, "fits: selected"],
    }
    columns = {name: cells for name, cells in columns.items() if any(cell is not None for cell in cells)}
    print_table(list(columns), zip(*columns.values(), strict=True))


def _format_fraction(value: float | None) -> str | None:
    return None if value is None else f"{value:.1%}"


def _print_metrics(report: RunReport) -> None:
    rows = []
    for role, metrics in report.metrics.items():
        name, (low, high) = (
            report.manifest.student if role == STUDENT else report.manifest.teacher,
            metrics.accuracy_interval,
        )
        accuracy = f"{metrics.accuracy:.1%} ({low:.1%} to {high:.1%})"
        rows.append((role, name, metrics.sample_count, accuracy, f"{metrics.balanced_accuracy:.1%}"))
    print_table(["Model", "Name", "Held-out images", "Accuracy (90% interval)", "Balanced accuracy"], rows)


def _print_next_steps(report: RunReport, output_directory: Path) -> None:
    print_message(report.manifest.threshold)
    for line in report.advice:
        print_message(f"- {line}")
    print_message(f"Wrote {output_directory}; open {output_directory / REPORT_FILE} to see every mistake.")
    for command, purpose in report.commands.items():
        print_message(f"{purpose}:")
        print_message(f"  {command}")
