"""The options of `benchmark`."""

from collections.abc import Sequence
from dataclasses import dataclass

from kenlet.core.data.directories import StrPath
from kenlet.core.data.options import LabelOptions
from kenlet.core.options import DEVICE_HELP, THREADS_HELP, option, validate_conditions, validate_positive


@dataclass(frozen=True, kw_only=True)
class BenchmarkOptions(LabelOptions):
    """The keyword arguments of `benchmark`, and the flags of `distill benchmark`."""

    max_drift: float | None = option(
        None, "Fail if a model changes more than this percentage of the first's predictions."
    )
    min_accuracy: float | None = option(None, "Fail if a model's accuracy, in percent, is below this.")
    max_latency: float | None = option(None, "Fail if a model's p95 latency, file to prediction, in ms, is above this.")
    device: str | None = option(None, DEVICE_HELP)
    threads: int | None = option(None, THREADS_HELP)

    def __post_init__(self) -> None:
        validate_positive(max_latency=self.max_latency, threads=self.threads)
        for name, value in (("max-drift", self.max_drift), ("min-accuracy", self.min_accuracy)):
            validate_conditions(
                {f"--{name} must be a percentage from 0 to 100, not {value}": not 0 <= (value or 0) <= 100}
            )


@dataclass(frozen=True)
class BenchmarkJob(BenchmarkOptions):
    """The options, with the `models` directories, the labelled `data` sources and the report directory `out`."""

    models: StrPath | Sequence[StrPath]
    data: StrPath | Sequence[StrPath]
    out: StrPath
