"""Lists other thresholds for a benchmarked model, each with the `calibrate` command that sets it."""

from pathlib import Path

import numpy as np

from kenlet.benchmarks.compare.options import BenchmarkOptions
from kenlet.benchmarks.compare.speed import LoadedModel
from kenlet.core.data.spreadsheets import write_table
from kenlet.core.text import format_command
from kenlet.evaluation.report.results import KEEP_VALUES, ThresholdOption
from kenlet.export.calibration import MIN_LABELED_SAMPLES, compute_labeled_thresholds
from kenlet.export.source_model import SourceModel

_COLUMNS = ("path", "label", "unknown", "group", "left", "top", "right", "bottom")


def prepare_threshold_options(
    model: LoadedModel, scores: np.ndarray, table_path: Path, options: BenchmarkOptions
) -> list[ThresholdOption]:
    """Write the evaluated samples to a label table, and return the thresholds that `calibrate` sets from it.

    The commands cannot name the benchmark's own data: `calibrate` takes one source, and reads all its splits.

    Args:
        model: The model and its samples, none of which trained it.
        scores: Its score of each sample.
        table_path: The label table to write.
        options: Supplies the device.

    Returns:
        One option for each of `KEEP_VALUES`, or none if there are too few known samples for `calibrate`.
    """
    if len({sample.key for sample in model.samples if sample.label >= 0}) < MIN_LABELED_SAMPLES:
        return []
    directory = model.directory.resolve()
    thresholds = compute_labeled_thresholds(SourceModel.read(directory), model.samples, scores, KEEP_VALUES)
    rows = [
        [
            sample.path,
            *((model.classifier.classes[sample.label], None) if sample.label >= 0 else (None, "yes")),
            sample.group,
            *(sample.box or [None] * 4),
        ]
        for sample in model.samples
    ]
    write_table(table_path, _COLUMNS, rows)
    arguments = [
        "calibrate",
        directory,
        table_path.absolute(),
        *(["--device", options.device] if options.device else []),
    ]
    return [
        ThresholdOption(
            keep, threshold.value, format_command(*arguments, "--keep", keep, "--out", f"{directory}-keep{keep}")
        )
        for keep, threshold in zip(KEEP_VALUES, thresholds, strict=True)
    ]
