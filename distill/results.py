"""What `train` and `adapt` return."""

from dataclasses import dataclass

from kenlet.core.model_directory.manifest import HeldOutMetrics, Manifest

# The keys of a report's `metrics`.
ZERO_SHOT, FITTED, STUDENT = "teacher, zero-shot", "teacher, fitted", "student"


@dataclass(frozen=True)
class Candidate:
    """A student that `--student auto` evaluated.

    Attributes:
        student: Its name.
        megabytes: The size of its exported file.
        milliseconds: Its latency; None unless it was measured, for `--max-latency`.
        is_within_budget: Whether it meets `--max-size` and `--max-latency`.
        accuracy: Cross-validated on the training samples' pretrained features, if the candidates were compared so.
        auroc: Likewise, of its score on a class that is left out. None if the samples are too few.
    """

    student: str
    megabytes: float
    milliseconds: float | None
    is_within_budget: bool
    accuracy: float | None = None
    auroc: float | None = None


@dataclass(frozen=True, kw_only=True)
class RunReport:
    """What the reports of `train` and `adapt` share.

    Attributes:
        manifest: Of the written model directory.
        metrics: Of the teacher and the student, on held-out labelled samples. The sample counts may differ.
        passes: The number of images that training saw.
        advice: The verdict, followed by what to try next.
        commands: The command lines to run next, with their purposes.
    """

    manifest: Manifest
    metrics: dict[str, HeldOutMetrics]
    passes: int
    advice: list[str]
    commands: dict[str, str]

    @property
    def accuracies(self) -> dict[str, float]:
        """The accuracy of each entry of `metrics`."""
        return {role: metrics.accuracy for role, metrics in self.metrics.items()}

    @property
    def interval(self) -> tuple[float, float]:
        """The 90% confidence interval of the student's accuracy."""
        return self.metrics[STUDENT].accuracy_interval


@dataclass(frozen=True, kw_only=True)
class TrainReport(RunReport):
    """The result of `train`.

    Attributes:
        training_sample_count: The labelled, unlabelled and OOD samples that trained the backbone.
        candidates: The students that `--student auto` evaluated, the selected one last.
    """

    training_sample_count: int
    candidates: list[Candidate]


@dataclass(frozen=True, kw_only=True)
class AdaptReport(RunReport):
    """The result of `adapt`.

    Attributes:
        target_sample_count: The unlabelled samples of the target domain.
        unknown_fraction: The fraction of those that the teacher pseudo-labelled as unknown.
        negative_transfer: The evidence of negative transfer, if any. The default method then writes a student of the
            zero-shot teacher.
        is_model_labeled: Whether all labels are pseudo-labels, so that accuracy means agreement with the teacher.
    """

    target_sample_count: int
    unknown_fraction: float
    negative_transfer: str | None
    is_model_labeled: bool
