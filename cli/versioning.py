"""The commands `info` and `rollback`."""

import json
from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

from kenlet.cli.flags import ModelArgument
from kenlet.cli.terminal import print_command, print_message
from kenlet.core.model_directory import ModelDescription, describe_model, rollback_model
from kenlet.core.model_directory.manifest import DataSummary, HistoryEntry
from kenlet.core.text import format_count, format_truncated_list

_MAX_LISTED_CLASSES = 20
_MAX_LISTED_RECALLS = 5
_TITLE_WIDTH = 20


def info(
    model: ModelArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, with every class.")] = False,
) -> None:
    """Show what a model is, where it came from, and its held-out metrics."""
    description = describe_model(model)
    if as_json:
        print(json.dumps(msgspec.to_builtins(description)))
        return
    for title, lines in _format_sections(description).items():
        for index, line in enumerate(lines):
            print_message(f"{title if index == 0 else '':{_TITLE_WIDTH}}{line}")


def rollback(model: ModelArgument) -> None:
    """Restore the version of a model that the last --overwrite replaced."""
    manifest = rollback_model(model)
    origin = f" ({_format_history_entry(manifest.history[-1])})" if manifest.history else ""
    print_message(f"{model} is now model {manifest.model_id}{origin}.")
    print_message("The version that it replaced is kept. To return to it:")
    print_command("rollback", model)


def _format_sections(model: ModelDescription) -> dict[str, list[str]]:
    """Return the lines under each title. Titles without lines are not printed."""
    (height, width), crop = model.preprocessing.shape, model.preprocessing.crop
    created = f"not recorded in format {model.format_version}"
    if model.created:
        created = f"{model.created:%Y-%m-%d %H:%M:%S} UTC by Kenlet {model.kenlet_version}"
    return {
        "Model": [model.model_id],
        "Parent": [model.parent_id or ("none" if model.history else "not recorded")],
        "Created": [created],
        "Classes": [f"{len(model.classes)}: {format_truncated_list(model.classes, _MAX_LISTED_CLASSES)}"],
        "Student": [
            f"{model.student}, {model.parameters:,} parameters; teacher {model.teacher}; method {model.method}"
        ],
        "Target": [f"{model.target}, {model.precision}, {model.megabytes:.1f} MB"],
        "Input": [f"{width} x {height} pixels" + (f", crop {','.join(f'{edge:g}' for edge in crop)}" if crop else "")],
        "Training data": [
            _format_data(model.training_data) if model.training_data else "not recorded",
            *filter(None, [model.data_directory]),
        ],
        "Held-out metrics": list(_format_metrics(model)),
        "Threshold": [str(model.threshold)],
        "Recall rules": list(map(str, model.threshold.recall_rules)),
        "Pretrained weights": [
            f"{weights.role} {weights.name}: {weights.source} ({weights.license or 'license unknown'})"
            for weights in model.pretrained_weights
        ],
        "History": list(map(_format_history_entry, model.history)),
        "Previous version": [f"{model.previous_id}; `distill rollback` restores it"] if model.previous_id else [],
    }


def _format_data(data: DataSummary) -> str:
    counts = {
        f"in {format_count(len(data.class_counts), 'class')}": sum(data.class_counts.values()),
        "unknown": data.unknown_count,
        "unlabeled": data.unlabeled_count,
    }
    parts = [f"{format_count(count, 'sample')} {kind}" for kind, count in counts.items() if count]
    return ", ".join([*parts, f"digest {data.sha256[:12]}"])


def _format_metrics(model: ModelDescription) -> Iterator[str]:
    if len(model.classes) == 1:
        yield "none for one class: `distill benchmark` measures the detection of defects"
        return
    if not (metrics := model.metrics):
        yield "not recorded: `distill benchmark` measures them on labelled images"
        return
    low, high = metrics.accuracy_interval
    yield (
        f"accuracy {metrics.accuracy:.1%} (90% interval: {low:.1%} to {high:.1%}), "
        f"balanced accuracy {metrics.balanced_accuracy:.1%}, on {metrics.sample_count} {metrics.source}"
    )
    lowest_recalls = sorted(metrics.class_recalls.items(), key=lambda item: item[1])[:_MAX_LISTED_RECALLS]
    if lowest_recalls:
        yield "lowest recall: " + ", ".join(f"{name} {recall:.0%}" for name, recall in lowest_recalls)
    if unmeasured_classes := [name for name in model.classes if name not in metrics.class_recalls]:
        yield f"not measured: {format_truncated_list(unmeasured_classes)}"
    if model.metrics_outdated:
        yield "measured before the last `teach`: `distill benchmark` measures the current model"


def _format_history_entry(entry: HistoryEntry) -> str:
    parent = f" from {entry.parent_id}" if entry.parent_id else ""
    data = f": {_format_data(entry.data)}" if entry.data else ""
    return f"{entry.created:%Y-%m-%d %H:%M} {entry.command}{parent}{data}"
