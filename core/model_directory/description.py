"""The summary of a model directory that `distill info` prints."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing
from kenlet.core.model_directory.files import measure_model_megabytes, read_manifest, read_split
from kenlet.core.model_directory.history import summarize_samples
from kenlet.core.model_directory.manifest import DataSummary, HeldOutMetrics, HistoryEntry, PretrainedWeights, Threshold
from kenlet.core.storage import get_previous_directory


class ModelDescription(msgspec.Struct, frozen=True, kw_only=True):
    """What a model is and where it came from. Fields that its format does not record are None or empty.

    Fields that are not listed here are those of `Manifest`.

    Attributes:
        model_id: The identifier of this version of the model.
        parent_id: The identifier of the model that it was derived from.
        previous_id: The identifier of the version that `distill rollback` would restore.
        created: When the directory was written, in UTC.
        kenlet_version: The version that wrote it.
        megabytes: The size of the graph's files.
        training_data: The samples given to `train` or `adapt`.
        data_directory: The common directory of the training images. Only a trained directory stores paths.
        metrics: The most recent held-out metrics.
        metrics_outdated: The model was taught after `metrics` were measured.
    """

    model_id: str
    parent_id: str | None
    previous_id: str | None
    created: datetime | None
    kenlet_version: str | None
    format_version: int
    classes: list[str]
    student: str
    teacher: str
    method: str
    parameters: int
    target: str
    precision: str
    megabytes: float
    preprocessing: Preprocessing
    threshold: Threshold
    training_data: DataSummary | None
    data_directory: str | None
    metrics: HeldOutMetrics | None
    metrics_outdated: bool
    pretrained_weights: list[PretrainedWeights]
    history: list[HistoryEntry]


def describe_model(model_directory: StrPath) -> ModelDescription:
    """Return the description of `model_directory`, in any format, without loading its graph.

    Raises:
        KenletError: It is not a model directory, or it is damaged.
    """
    manifest = read_manifest(model_directory)
    history, split = manifest.history, read_split(model_directory, manifest)
    samples = split.train + split.held_out
    training_data = history[0].data if history and history[0].parent_id is None else None
    if training_data is None and samples:
        training_data = summarize_samples(manifest.classes, samples)
    data_directory = previous_id = None
    with suppress(ValueError):  # there are no paths, or they are on several drives
        data_directory = os.path.commonpath([Path(sample.path).parent for sample in samples])
    with suppress(KenletError):  # there is no intact previous version
        previous_id = read_manifest(get_previous_directory(Path(model_directory))).model_id
    metrics, metrics_outdated = _find_latest_metrics(history)
    return ModelDescription(
        model_id=manifest.model_id,
        parent_id=history[-1].parent_id if history else None,
        previous_id=previous_id,
        created=history[-1].created if history else None,
        kenlet_version=history[-1].kenlet_version if history else None,
        megabytes=measure_model_megabytes(Path(model_directory), manifest.target),
        training_data=training_data,
        data_directory=data_directory,
        metrics=metrics,
        metrics_outdated=metrics_outdated,
        **{
            name: getattr(manifest, name)
            for name in manifest.__struct_fields__
            if name in ModelDescription.__struct_fields__
        },
    )


def _find_latest_metrics(history: list[HistoryEntry]) -> tuple[HeldOutMetrics | None, bool]:
    """Return the last metrics in `history`, and whether a later entry changed the head."""
    was_taught = False
    for entry in reversed(history):
        if entry.metrics:
            return entry.metrics, was_taught
        was_taught |= entry.command == "teach"
    return None, False
