"""The schema of manifest.json. Field names are the stored keys, so renaming one changes the format."""

import math
from datetime import datetime
from typing import Any, Literal

import msgspec

from kenlet.core.images import Preprocessing
from kenlet.core.text import format_count, format_label

FORMAT_VERSION = 4
_MODEL_ID_LENGTH = 12  # hexadecimal digits

# The values of `ModelInfo.score`.
MAX_SOFTMAX = "max-softmax"
NEGATIVE_LABEL_ODDS = "rival-odds"
DISTANCE_AND_LABELS = "distance-and-negative-labels"
PATCH_DISTANCE = "patch-distance"


class RecallRule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A change of the decision that guarantees the recall of one class, or of "unknown".

    The first rule of a class whose two minimums an image reaches gives its label. If there is none, the threshold
    decides. The rule of "unknown" is a lower bound on the threshold and on every other `min_score`.

    Attributes:
        label: The class name, or None for "unknown".
        recall: The requested fraction of that label's images to predict as that label.
        min_probability_ratio: The lowest ratio of the class's probability to the highest probability.
        min_score: The lowest score.
        sample_count: The number of calibration samples of that label.
        promised: A lower bound on the expected recall, for images distributed like those samples.
        interval: The 90% interval of that bound.
        is_estimate: There is no guarantee, because the head has changed since, or the labels were a model's.
        other_sample_count: The number of calibration samples of other labels.
        false_alarms: How many of them are predicted as `label`.
        baseline_false_alarms: How many of them would be without any rule.
    """

    label: str | None
    recall: float
    min_probability_ratio: float
    min_score: float
    sample_count: int
    promised: float
    interval: tuple[float, float]
    is_estimate: bool = False
    other_sample_count: int = 0
    false_alarms: int = 0
    baseline_false_alarms: int = 0

    def __str__(self) -> str:
        name, (low, high) = format_label(self.label), self.interval
        qualifier = "an estimated" if self.is_estimate else "at least"
        text = (
            f"Recall of {name} is {qualifier} {self.promised:.1%} (90% interval: {low:.1%} to {high:.1%}) "
            f"on images like the {self.sample_count} that set its rule. "
        )
        if self.other_sample_count:
            rate, baseline = (
                count / self.other_sample_count for count in (self.false_alarms, self.baseline_false_alarms)
            )
            text += (
                f"False alarms: {rate:.1%} of {format_count(self.other_sample_count, 'other image')} are predicted as "
                f"{name}, against {baseline:.1%} without recall rules."
            )
        else:
            text += "False alarms were not measured, as there was no other image."
        return text + (" Calibrate on labelled images for a guarantee." if self.is_estimate else "")


class Threshold(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The score below which a prediction is "unknown", and how it was calibrated.

    Attributes:
        value: The threshold.
        rule: "conformal" if `promised` is a guarantee from labelled samples, otherwise "estimate".
        source: A plural noun phrase for the calibration samples.
        photos: The number of calibration samples.
        keep: The requested fraction of known images to accept.
        promised: The expected fraction of accepted images, for known images distributed like the calibration samples.
        interval: The 90% interval of that fraction.
        shifted: The threshold was lowered to also accept `keep` of the style-augmented calibration samples.
        scenes: The number of near-duplicate groups among the calibration samples. None in format 1.
        recall_rules: The exceptions that `--recall` made, in order of priority. They take precedence over `keep`.
    """

    value: float
    rule: Literal["conformal", "estimate"]
    source: str
    photos: int
    keep: float
    promised: float
    interval: tuple[float, float]
    shifted: bool = False
    scenes: int | None = None
    recall_rules: list[RecallRule] = []

    @property
    def recall_targets(self) -> dict[str | None, float]:
        """The requested recall of each label that has a rule."""
        return {rule.label: rule.recall for rule in self.recall_rules}

    @property
    def class_rules(self) -> list[RecallRule]:
        """The rules that the graph computes. That of "unknown" is already part of `value`."""
        return [rule for rule in self.recall_rules if rule.label is not None]

    def __str__(self) -> str:
        low, high = self.interval
        coverage = f"an estimated {self.promised:.1%}" if self.rule == "estimate" else f"{self.promised:.1%}"
        group_count = self.scenes or self.photos
        groups = f" ({group_count} near-duplicate groups)" if group_count < self.photos else ""
        text = (
            f"Threshold {self.value:.3f} keeps {coverage} (90% interval: {low:.1%} to {high:.1%}) "
            f"of known images like the {self.photos} {self.source}{groups} that set it."
        )
        if any(rule.label is None and rule.min_score == self.value for rule in self.recall_rules):
            return f"{text} The recall of unknown images raised it above the value for --keep {self.keep}."
        if self.shifted:
            text += " That is a lower bound: the threshold also keeps that fraction of their style-augmented copies."
        if group_count < (required_count := math.ceil(self.keep / (1 - self.keep) - 1e-9)):
            text += (
                f" They are too few to guarantee {self.keep:.1%}: "
                f"that requires {required_count} independent images, {required_count - group_count} more."
            )
        return text


class DriftReference(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The distribution of predictions at calibration, against which drift is measured.

    Attributes:
        score_edges: The inner bin edges of the score histogram.
        score_counts: The number of samples in each bin.
        class_counts: The number of accepted samples of each class.
        unknown: The number of rejected samples.
    """

    score_edges: list[float]
    score_counts: list[int]
    class_counts: list[int]
    unknown: int


class ParityResult(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The comparison of an export's predictions with those of its source model.

    Attributes:
        photos: The number of labelled samples compared.
        accuracy: The export's closed-set accuracy, out of fold for the head. None if no sample can measure that.
        source_accuracy: The source model's.
        flipped: The number of samples whose label differs.
        unknown: The number of out-of-distribution (OOD) samples compared.
        rejected: How many of them the export rejects.
        source_rejected: How many of them the source model rejects.
        stand_ins: The OOD samples include synthetic ones, because there were too few real ones.
    """

    photos: int
    accuracy: float | None
    source_accuracy: float | None
    flipped: int
    unknown: int = 0
    rejected: int = 0
    source_rejected: int = 0
    stand_ins: bool = False

    @property
    def ood_description(self) -> str:
        """A plural noun phrase for the OOD samples."""
        return "synthetic unknown images" if self.stand_ins else "unknown images"

    def __str__(self) -> str:
        parts = [f"{self.flipped} of {self.photos} flipped"]
        if self.accuracy is not None and self.source_accuracy is not None:
            parts.append(f"accuracy {self.accuracy:.1%} (source: {self.source_accuracy:.1%})")
        parts.append(
            f"rejects {self.rejected} of {self.unknown} {self.ood_description} (source: {self.source_rejected})"
        )
        return ", ".join(parts)


class DataSummary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The samples that a command used, without their paths.

    Attributes:
        class_counts: The number of samples of each class that has any.
        unknown_count: The number of examples of "unknown".
        unlabeled_count: The number of samples without a label.
        sha256: A digest of the samples' contents, boxes and labels.
    """

    class_counts: dict[str, int]
    unknown_count: int
    unlabeled_count: int
    sha256: str


class HeldOutMetrics(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Closed-set metrics on samples that did not train the backbone, and were out of fold for the head.

    Attributes:
        source: A plural noun phrase for the samples.
        sample_count: The number of samples of known classes.
        accuracy: The fraction whose most probable class is correct, whatever the threshold.
        accuracy_interval: Its 90% interval.
        balanced_accuracy: The mean of `class_recalls`.
        class_recalls: The recall of each class that has samples.
    """

    source: str
    sample_count: int
    accuracy: float
    accuracy_interval: tuple[float, float]
    balanced_accuracy: float
    class_recalls: dict[str, float]


class HistoryEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One command that wrote a model directory.

    Attributes:
        command: "train", "adapt", "export", "calibrate" or "teach".
        created: When it ran, in UTC.
        kenlet_version: The version that ran it.
        parent_id: The `model_id` of the model that it read, if any.
        data: The samples that it used, if any.
        metrics: The metrics of the model that it wrote, if it measured them.
    """

    command: str
    created: datetime
    kenlet_version: str
    parent_id: str | None
    data: DataSummary | None
    metrics: HeldOutMetrics | None


class PretrainedWeights(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The origin of pretrained weights that a model contains or learned from.

    Attributes:
        role: "student", "frozen backbone" or "teacher". A teacher's weights are not in the model.
        name: The name of the network.
        source: A Hugging Face repository or a URL; "local" for a directory, whose path is not stored.
        license: The license that the source declares, if known.
    """

    role: str
    name: str
    source: str
    license: str | None = None


class ModelInfo(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The fields that do not depend on the target, the precision or the threshold.

    Attributes:
        classes: The class names, in the order of the graph's outputs.
        preprocessing: How an image becomes the graph's input.
        score: The name of the OOD score.
        student: The name of the student.
        teacher: The name of the first teacher.
        method: The training method.
        parameters: The backbone's parameter count.
        multiply_adds: The backbone's multiply-accumulate operations per image.
        recipe: Every setting of the training run. Empty in format 1.
        pretrained_weights: The networks that training started from. Empty if trained before format 3.
        history: The commands that produced the model, oldest first. Those before format 3 are not recorded.
    """

    classes: list[str]
    preprocessing: Preprocessing
    score: str
    student: str
    teacher: str
    method: str
    parameters: int
    multiply_adds: int
    recipe: dict[str, Any]
    pretrained_weights: list[PretrainedWeights] = []
    history: list[HistoryEntry] = []

    def to_graph_metadata(self) -> dict[str, str]:
        """Return the fields that a program needs in addition to the graph, each as JSON."""
        return {name: msgspec.json.encode(getattr(self, name)).decode() for name in ("classes", "preprocessing")}


class Manifest(ModelInfo, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The content of manifest.json.

    Attributes:
        target: A key of `kenlet.core.targets.TARGETS`.
        precision: The backbone's precision.
        engine: The library, device and precision that ran the graph when the directory was written.
        threshold: The rejection threshold.
        reference: The baseline for drift detection.
        gate: The result of the last parity check, if one ran.
        files: The SHA-256 of each other file in the directory, by name.
        format_version: The version of the directory's format.
        checksum: The SHA-256 of all other fields.
    """

    target: str
    precision: str
    engine: str
    threshold: Threshold
    reference: DriftReference
    gate: ParityResult | None = None
    files: dict[str, str] = {}
    format_version: int = FORMAT_VERSION
    checksum: str = ""

    @property
    def model_id(self) -> str:
        """The identifier of this version of the model: a prefix of `checksum`, which covers every file."""
        return self.checksum[:_MODEL_ID_LENGTH]
