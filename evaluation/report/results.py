"""The contents of a report. report.json is a serialised `Report`, so field and metric names are a stored format."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from kenlet.core.images import Box, Preprocessing

Metrics = dict[str, float]  # rates are in percent; "photos" is the sample count

KEEP_VALUES = (0.99, 0.95, 0.9, 0.8)  # the values of --keep for which a report gives the threshold
_MIN_SPEEDUP = 1.1


@dataclass(frozen=True)
class Speed:
    """The latency, throughput and memory of one model.

    Attributes:
        load_seconds: The time that a new process takes to load the model.
        peak_megabytes: The peak memory of that process after one prediction. None except on Linux.
        milliseconds: The percentiles "p50", "p95" and "p99" of the stages "decode", "network" and "total".
        images_a_second: The throughput of the network alone, by batch size.
        median_interval: The quartiles of the total latency's median across the timing rounds, in milliseconds.
        is_noisy: Whether the network's latency varied so much that other load must have disturbed it.
    """

    load_seconds: float
    peak_megabytes: float | None
    milliseconds: dict[str, Metrics]
    images_a_second: dict[int, float]
    median_interval: tuple[float, float]
    is_noisy: bool

    def is_faster_than(self, other: "Speed") -> bool:
        """Return whether neither timing is noisy, and the latency of `other` is at least 10% higher beyond doubt."""
        is_reliable = not (self.is_noisy or other.is_noisy)
        return is_reliable and _MIN_SPEEDUP * self.median_interval[1] < other.median_interval[0]


@dataclass(frozen=True)
class Decision:
    """One model's prediction for one labelled sample.

    Attributes:
        path: The image file.
        folder: The sample's true class name.
        known: Whether the model has that class.
        label: The predicted class, or None if the sample was rejected.
        closest: The most probable class, even if the sample was rejected.
        score: The value that is compared with the threshold.
        probability: The probability of `closest`.
        box: The sample's region of the image, if it has one.
    """

    path: str
    folder: str
    known: bool
    label: str | None
    closest: str
    score: float
    probability: float
    box: Box | None = None

    @property
    def is_correct(self) -> bool:
        """Whether a known sample got its class, or an unknown sample was rejected."""
        return self.label == (self.folder if self.known else None)


@dataclass(frozen=True)
class ThresholdOption:
    """The `threshold` that a value of `keep` gives, and the `command` that writes a model with it."""

    keep: float
    threshold: float
    command: str


@dataclass(frozen=True)
class RecallCurve:
    """The false alarms at each recall of one label. Rates are in percent.

    Attributes:
        label: The class name, or None for "unknown".
        sample_count: The number of samples of that label.
        recalls: Ascending, from the recall without a rule.
        false_alarms: At each of `recalls`, the rate of other samples that are predicted as `label`.
        rule_false_alarms: The same by the value of `--recall`, for the values that `sample_count` can guarantee.
    """

    label: str | None
    sample_count: int
    recalls: list[float]
    false_alarms: list[float]
    rule_false_alarms: dict[float, float]


@dataclass(frozen=True)
class SuspectLabel:
    """A training sample, at `path` and `box`, that is labelled `given` but resembles the class `suggested`."""

    path: str
    box: Box | None
    given: str
    suggested: str


@dataclass(frozen=True)
class Verdict:
    """Whether a trained model is usable, as a severity `level` and as `text` that gives the evidence."""

    level: Literal["good", "warn", "bad"]
    text: str


@dataclass(frozen=True)
class ModelResult:
    """One model's metrics. The attributes that are not listed are copied from its manifest.

    Attributes:
        name: The name under which the report shows the model.
        engine: The library, device and precision that ran it.
        megabytes: The size of its compiled files.
        figures: The metrics over all samples.
        per_class: The metrics by true class name.
        decisions: The prediction for each sample.
        speed: None if the model was not timed.
        per_domain: The metrics by domain name.
        corrupted: The metrics of known samples, by corruption name.
        drift: "accuracy_change" and "flipped", relative to the report's first model.
        threshold_options: Other thresholds; empty if there are too few known samples to set one.
        recall_curves: The curves of the labels that have a recall rule or the lowest recalls.
    """

    name: str
    student: str
    target: str
    precision: str
    engine: str
    classes: list[str]
    preprocessing: Preprocessing
    parameters: int
    multiply_adds: int
    megabytes: float
    threshold: float
    figures: Metrics
    per_class: dict[str, Metrics]
    decisions: list[Decision]
    speed: Speed | None = None
    per_domain: dict[str, Metrics] = field(default_factory=dict)
    corrupted: dict[str, Metrics] = field(default_factory=dict)
    drift: Metrics = field(default_factory=dict)
    threshold_options: list[ThresholdOption] = field(default_factory=list)
    recall_curves: list[RecallCurve] = field(default_factory=list)

    @property
    def errors(self) -> list[Decision]:
        """The incorrect decisions, by descending distance between score and threshold."""
        errors = [decision for decision in self.decisions if not decision.is_correct]
        return sorted(errors, key=lambda decision: -abs(decision.score - self.threshold))


@dataclass(frozen=True)
class Report:
    """The evaluation of one or more models on one set of labelled samples.

    Attributes:
        models: The result of each model.
        data: The sources of the samples.
        title: The page heading.
        advice: What to do next, one item a line.
        warnings: Reasons why a metric may mislead.
        failures: The violated limits.
        skipped: The files that were not evaluated, with the reason.
        environment: The hardware and library versions.
        date: The local time of the evaluation.
        verdict: The conclusion of a training report.
        commands: The command lines to run next, each with its purpose.
        suspect_labels: The training labels that may be wrong, most likely first.
        training_overlap: The given samples that trained one of the models, or are near duplicates of one that did.
    """

    models: list[ModelResult]
    data: list[str]
    title: str = "Kenlet benchmark"
    advice: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    date: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(" ", "minutes"))
    verdict: Verdict | None = None
    commands: dict[str, str] = field(default_factory=dict)
    suspect_labels: list[SuspectLabel] = field(default_factory=list)
    training_overlap: list[str] = field(default_factory=list)

    def find_first_identical(self, model: ModelResult) -> ModelResult:
        """Return the first of `models` with the same classes and predictions as `model`, which may be `model`."""

        def list_predictions(result: ModelResult) -> list[tuple]:
            return [(decision.path, decision.box, decision.label) for decision in result.decisions]

        predictions = list_predictions(model)
        return next(
            other for other in self.models if other.classes == model.classes and list_predictions(other) == predictions
        )
