"""The command `teach`, and what it prints."""

from pathlib import Path
from typing import Annotated, Any

import typer

import kenlet.export
from kenlet.cli.exporting import print_failed_regression_check, print_next_steps, print_regression_report
from kenlet.cli.flags import ModelArgument, OutputOption, add_flags
from kenlet.cli.terminal import print_message, print_table
from kenlet.core.text import format_label
from kenlet.export.options import TeachOptions

_DATA_HELP = "Class directories or a label file: new classes, more images of existing ones, or corrected labels."


@add_flags(TeachOptions)
def teach(
    model: ModelArgument,
    out: OutputOption,
    data: Annotated[Path | None, typer.Argument(help=_DATA_HELP)] = None,
    **options: Any,
) -> None:
    """Add classes, images or unknown examples to a model, or forget a class, without training."""
    with print_failed_regression_check():
        report = kenlet.export.teach(model, data, out, **options)
    print_table(
        ["Class", "Change", "Images", "Correct before", "Correct after"],
        [
            (
                format_label(change.name),
                change.change,
                change.sample_count or None,
                _format_fraction(change.recall_before),
                _format_fraction(change.recall_after),
            )
            for change in report.changes
        ],
    )
    if any(change.recall_after is not None for change in report.changes):
        print_message('"Correct after" is cross-validated on these images. Images from another day may do worse.')
    if report.regression.changes:  # empty only if every class was replaced
        print_regression_report(report.regression)
    for line in report.advice:
        print_message(line)
    print_message("The threshold is unchanged. `distill calibrate` sets it again, on other images of all the classes.")
    print_next_steps(report.manifest, out)


def _format_fraction(fraction: float | None) -> str | None:
    return None if fraction is None else f"{fraction:.0%}"
