"""The return values of `export`, `calibrate` and `teach`."""

from dataclasses import dataclass, field
from typing import Literal

from kenlet.core.errors import KenletError
from kenlet.core.images import Box
from kenlet.core.model_directory.manifest import Manifest, ParityResult, Threshold
from kenlet.core.text import format_label

MAX_RECALL_LOSS = 0.1


@dataclass(frozen=True)
class RecallChange:
    """The fraction of one class's images that are accepted and classified correctly, before and after a command.

    Attributes:
        name: The class name, or None for the unknown examples, whose recall is the fraction rejected.
        before: The recall of the parent.
        after: The recall of the new model.
        sample_count: The number of samples that it was measured on, or 0 if it is estimated from the statistics.
    """

    name: str | None
    before: float
    after: float
    sample_count: int = 0

    @property
    def loss(self) -> float:
        """`before` minus `after`."""
        return self.before - self.after

    def __str__(self) -> str:
        name = "unknown examples" if self.name is None else format_label(self.name)
        return f"{name} {self.before:.0%} to {self.after:.0%}"


@dataclass(frozen=True)
class RegressionReport:
    """The comparison of a new model with its parent.

    Attributes:
        changes: One entry for each class that both have, and one for the unknown examples if there are any. Empty if
            the model has no statistics and the command had no labelled samples.
        regressions: Those that lose more than MAX_RECALL_LOSS without the user's request, the worst first.
    """

    changes: list[RecallChange] = field(default_factory=list)
    regressions: list[RecallChange] = field(default_factory=list)


class RegressionError(KenletError):
    """The new model is worse than its parent, and `allow_regression` is not set. `report` has the comparison."""

    def __init__(self, message: str, report: RegressionReport) -> None:
        super().__init__(message)
        self.report = report


@dataclass
class PrecisionTrial:
    """One variant that `export` compiled.

    Attributes:
        precision: Its precision.
        megabytes: The size of its files.
        milliseconds: Its latency on one image, or 0 if it was not timed.
        note: Distinguishes variants of one precision.
        parity: The parity check's result. None without samples, or if a preferred variant passed first.
        failure_reason: Why it was rejected, if it was.
    """

    precision: str
    megabytes: float
    milliseconds: float = 0
    note: str = ""
    parity: ParityResult | None = None
    failure_reason: str | None = None


@dataclass(frozen=True)
class ExportReport:
    """The `manifest` that `export` wrote, its `trials`, and the result of its `regression` check."""

    manifest: Manifest
    trials: list[PrecisionTrial]
    regression: RegressionReport = field(default_factory=RegressionReport)


@dataclass(frozen=True)
class CalibrationReport:
    """The result of `calibrate`.

    Attributes:
        manifest: The manifest that was written.
        previous: The parent's threshold.
        accepted_before: The fraction of the calibration samples that `previous` accepts.
        accepted_now: The fraction that the new threshold accepts.
        unknown_fraction: The fraction that are unknown objects: counted with labels, estimated without.
        regression: The comparison with the parent.
    """

    manifest: Manifest
    previous: Threshold
    accepted_before: float
    accepted_now: float
    unknown_fraction: float
    regression: RegressionReport


@dataclass(frozen=True)
class ClassChange:
    """What `teach` did to one class.

    Attributes:
        name: The class name, or None for the unknown examples.
        change: The kind of change.
        sample_count: The number of samples that were added.
        recall_before: The fraction of them that the parent predicted correctly.
        recall_after: The same for the new model, cross-validated. None if they are one near-duplicate group.
    """

    name: str | None
    change: Literal["new", "more images", "fewer images", "forgotten", "unchanged"]
    sample_count: int = 0
    recall_before: float | None = None
    recall_after: float | None = None


@dataclass(frozen=True)
class LabelConflict:
    """The sample at `path` and `box`, which was taught as `class_name` and which the unknown examples reject."""

    path: str
    box: Box | None
    class_name: str

    def __str__(self) -> str:
        return f"{self.path} ({self.class_name})"


@dataclass(frozen=True)
class TeachReport:
    """The result of `teach`.

    Attributes:
        manifest: The manifest that was written.
        changes: One entry for each class that the input named or changed.
        collisions: Pairs of a taught class and a class that the model can hardly distinguish from it.
        advice: The warnings that the command prints.
        conflicts: The samples of this command whose labels contradict the unknown examples.
        regression: The comparison with the parent.
    """

    manifest: Manifest
    changes: list[ClassChange]
    collisions: list[tuple[str, str]]
    advice: list[str]
    conflicts: list[LabelConflict]
    regression: RegressionReport
