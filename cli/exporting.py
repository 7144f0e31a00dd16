"""The commands `export` and `calibrate`, and what they print."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import kenlet.export
from kenlet.cli.flags import ModelArgument, OutputOption, add_flags
from kenlet.cli.terminal import print_command, print_message, print_table
from kenlet.core.model_directory import ENGINE_FILE
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.targets import TARGETS
from kenlet.core.text import format_count, format_label
from kenlet.export.options import CalibrateOptions, ExportOptions
from kenlet.export.results import PrecisionTrial, RegressionError, RegressionReport

_MAX_LISTED_CLASSES = 20


@add_flags(ExportOptions)
def export(model: ModelArgument, out: OutputOption, **options: Any) -> None:
    """Compile a model for a target, if its predictions stay the same."""
    with print_failed_regression_check():
        report = kenlet.export.export(model, out, **options)
    manifest = report.manifest
    print_table(
        ["Precision", "MB", "ms", "Parity check"],
        [
            (
                f"{trial.precision} ({trial.note})" if trial.note else trial.precision,
                trial.megabytes,
                trial.milliseconds or None,
                _format_parity(trial, manifest),
            )
            for trial in report.trials
        ],
    )
    print_message(f"Checked with {manifest.engine}.")
    if TARGETS[manifest.target].cpu_fallback and ENGINE_FILE not in manifest.files:
        print_message(
            "TensorRT did not run here: it will build and check its engine when the model first loads on a GPU."
        )
    print_regression_report(report.regression)
    print_next_steps(manifest, out)


@add_flags(CalibrateOptions)
def calibrate(
    model: ModelArgument,
    photos: Annotated[Path, typer.Argument(help="Class directories, a label file, or unlabelled images.")],
    out: OutputOption,
    **options: Any,
) -> None:
    """Set a new threshold from images of the target domain."""
    with print_failed_regression_check():
        report = kenlet.export.calibrate(model, photos, out, **options)
    thresholds = report.previous, report.manifest.threshold
    print_table(
        ["", "Before", "Now"],
        [
            ("Threshold", *(f"{threshold.value:.3f}" for threshold in thresholds)),
            ("Set on", *(f"{threshold.photos} {threshold.source}" for threshold in thresholds)),
            ("Images accepted", f"{report.accepted_before:.1%}", f"{report.accepted_now:.1%}"),
        ],
    )
    prefix = "An estimated " if report.manifest.threshold.rule == "estimate" else ""
    print_message(f"{prefix}{report.unknown_fraction:.0%} of the images show unknown objects.")
    print_regression_report(report.regression)
    print_next_steps(report.manifest, out)


def _format_parity(trial: PrecisionTrial, manifest: Manifest) -> str:
    if trial.failure_reason:
        return f"failed: {trial.failure_reason}"
    if not (parity := trial.parity):
        return "not needed" if manifest.gate else "no images available: the reference outputs are the same"
    return f"passed: {parity}"


@contextmanager
def print_failed_regression_check() -> Iterator[None]:
    """Print the comparison of a `RegressionError` before the error propagates."""
    try:
        yield
    except RegressionError as error:
        print_regression_report(error.report)
        raise


def print_regression_report(report: RegressionReport) -> None:
    """Print the recalls in `report` before and after. Of many classes, only those that lose most are listed."""
    if not report.changes:
        print_message("No regression check: the model has no class statistics, and there are no labelled images.")
        return
    listed = sorted(report.changes, key=lambda change: (change.name is not None, -change.loss))[:_MAX_LISTED_CLASSES]
    print_table(
        ["Recall", "Before", "After", "Basis", ""],
        [
            (
                "unknown examples" if change.name is None else format_label(change.name),
                f"{change.before:.0%}",
                f"{change.after:.0%}",
                format_count(change.sample_count, "image") if change.sample_count else "estimate",
                "regression" if change in report.regressions else "",
            )
            for change in report.changes
            if change in listed
        ],
    )
    if omitted_count := len(report.changes) - len(listed):
        print_message(f"Not listed: {format_count(omitted_count, 'class')} with a smaller loss, or none.")


def print_next_steps(manifest: Manifest, out: Path) -> None:
    """Print the threshold and recall rules of `manifest`, and the command that uses the model directory `out`."""
    for line in (manifest.threshold, *manifest.threshold.recall_rules):
        print_message(line)
    print_message(f"Wrote {out} ({manifest.target}, {manifest.precision}). Next:")
    print_command("predict", out, "IMAGES")
