"""The search for the fastest variant of a graph that passes validation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import measure_model_megabytes
from kenlet.core.progress import logger
from kenlet.evaluation.latency import make_inference_call, measure_median_latencies
from kenlet.export.model_writer import ModelWriter, import_target_module
from kenlet.export.precision_selection import select_preferred_trial
from kenlet.export.quantization.variants import Variant
from kenlet.export.results import ExportReport, PrecisionTrial

# Either completes the writer's directory and returns its report, or sets the trial's `failure_reason`.
VariantValidator = Callable[[ModelWriter, PrecisionTrial], ExportReport | None]

_LOAD_FAILURE_PREFIX = "does not load: "


@dataclass
class VariantSeries:
    """The `variants` at one precision. They are compiled one at a time into the directory of `writer`."""

    writer: ModelWriter
    variants: Iterator[Variant]

    def compile_next(self, failed_trials: list[PrecisionTrial]) -> PrecisionTrial | None:
        """Compile and load the next variant. Return None if there is none, or after adding it to `failed_trials`."""
        if (variant := next(self.variants, None)) is None:
            return None
        writer = self.writer
        writer.close()
        logger.info("Compiling %s", f"{writer.precision} ({variant.note})" if variant.note else writer.precision)
        import_target_module(writer.target).write_model(variant.graph, writer.directory)
        trial = PrecisionTrial(
            writer.precision, measure_model_megabytes(writer.directory, writer.target), note=variant.note
        )
        try:
            self.make_inference_call()()
        except UsageError:
            raise
        except KenletError as error:
            trial.failure_reason = f"{_LOAD_FAILURE_PREFIX}{error}"
            failed_trials.append(trial)
            return None  # the later variants use the same operators
        return trial

    def make_inference_call(self) -> Callable[[], object]:
        """Return a function that runs the compiled variant on one image."""
        return make_inference_call(self.writer.engine, self.writer.info.preprocessing.size)


def select_fastest_passing_variant(
    all_series: list[VariantSeries], validate: VariantValidator
) -> tuple[Path, ExportReport]:
    """Time the first variant of each series, and validate the preferred one until one passes.

    A variant that fails is replaced by the next in its series, and all remaining candidates are timed again.

    Args:
        all_series: The candidates. Their engines are closed on return.
        validate: Checks one compiled variant.

    Returns:
        The completed directory of the selected variant, and the report of all trials.

    Raises:
        KenletError: No variant loads and passes.
    """
    failed_trials: list[PrecisionTrial] = []
    candidates = [(series, trial) for series in all_series if (trial := series.compile_next(failed_trials))]
    try:
        while candidates:
            calls = {series.writer.directory.name: series.make_inference_call() for series, _ in candidates}
            latencies = measure_median_latencies(calls)
            del calls  # they reference the engines, which must be released before their files are rewritten
            for series, trial in candidates:
                trial.milliseconds = latencies[series.writer.directory.name]
            index = select_preferred_trial([trial for _, trial in candidates])
            series, trial = candidates.pop(index)
            if report := validate(series.writer, trial):
                trials = [*failed_trials, trial, *(other_trial for _, other_trial in candidates)]
                return series.writer.directory, replace(report, trials=trials)
            failed_trials.append(trial)
            if next_trial := series.compile_next(failed_trials):
                candidates.insert(index, (series, next_trial))
    finally:
        for series in all_series:
            series.writer.close()
    raise KenletError(_describe_failures(failed_trials))


def _describe_failures(trials: list[PrecisionTrial]) -> str:
    if all(str(trial.failure_reason).startswith(_LOAD_FAILURE_PREFIX) for trial in trials):
        return str(trials[-1].failure_reason).removeprefix(_LOAD_FAILURE_PREFIX)
    last_reasons = {trial.precision: trial.failure_reason for trial in trials}
    reasons = "; ".join(f"{precision} {reason}" for precision, reason in last_reasons.items())
    return f"nothing was written, because {reasons}: use a higher --precision, or auto"
