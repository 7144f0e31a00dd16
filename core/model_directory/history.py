"""Provenance: the manifest has one entry for each command that contributed to a model."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

from msgspec.structs import replace

from kenlet.core.data.samples import Sample
from kenlet.core.model_directory.manifest import DataSummary, HeldOutMetrics, HistoryEntry, Manifest


def create_history_entry(
    command: str,
    classes: Sequence[str],
    samples: Sequence[Sample] = (),
    *,
    unlabeled_samples: Sequence[Sample] = (),
    metrics: HeldOutMetrics | None = None,
) -> HistoryEntry:
    """Return an entry with the current time and Kenlet version, and no parent.

    Args:
        command: The name of the running command.
        classes: The class names that the labels of `samples` index.
        samples: The labelled samples that the command used. A negative label marks an example of "unknown".
        unlabeled_samples: The samples that it used without labels.
        metrics: The metrics of the resulting model, if the command measured them.
    """
    data = summarize_samples(classes, samples, unlabeled_samples) if samples or unlabeled_samples else None
    return HistoryEntry(command, datetime.now(UTC).replace(microsecond=0), version("kenlet"), None, data, metrics)


def append_history(
    manifest: Manifest,
    command: str,
    samples: Sequence[Sample] = (),
    *,
    unlabeled_samples: Sequence[Sample] = (),
    metrics: HeldOutMetrics | None = None,
) -> Manifest:
    """Return `manifest` with an entry for a model derived from it. Earlier entries lose the classes that it lacks.

    Args:
        manifest: The parent's manifest, with `classes` already set to those of the new model.
        command: The name of the running command.
        samples: The labelled samples that the command used.
        unlabeled_samples: The samples that it used without labels.
        metrics: The metrics of the new model, if the command measured them.
    """
    entry = create_history_entry(
        command, manifest.classes, samples, unlabeled_samples=unlabeled_samples, metrics=metrics
    )
    earlier_entries = [_restrict_to_classes(earlier, set(manifest.classes)) for earlier in manifest.history]
    return replace(manifest, history=[*earlier_entries, replace(entry, parent_id=manifest.model_id)])


def summarize_samples(
    classes: Sequence[str], samples: Sequence[Sample], unlabeled_samples: Sequence[Sample] = ()
) -> DataSummary:
    """Count and hash `samples`, whose labels index `classes`, and `unlabeled_samples`. Paths and order are ignored."""
    labeled = {(sample.key, classes[sample.label] if sample.label >= 0 else None) for sample in samples}
    unlabeled = {sample.key for sample in unlabeled_samples}
    counts = Counter(name for _, name in labeled)
    digest = hashlib.sha256("\n".join(sorted(map(ascii, [*labeled, *unlabeled]))).encode()).hexdigest()
    return DataSummary({name: counts[name] for name in classes if name in counts}, counts[None], len(unlabeled), digest)


def _restrict_to_classes(entry: HistoryEntry, classes: set[str]) -> HistoryEntry:
    if data := entry.data:
        counts = {name: count for name, count in data.class_counts.items() if name in classes}
        entry = replace(entry, data=replace(data, class_counts=counts))
    if metrics := entry.metrics:
        recalls = {name: recall for name, recall in metrics.class_recalls.items() if name in classes}
        entry = replace(entry, metrics=replace(metrics, class_recalls=recalls))
    return entry
