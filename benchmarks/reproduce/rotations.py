"""Rotates the classes that training leaves out, so that near-OOD metrics do not depend on one choice of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import msgspec

from kenlet.benchmarks.reproduce.options import MAX_ROTATIONS
from kenlet.core.data.datasets import Dataset
from kenlet.core.data.samples import Sample


def list_rotations(classes: Sequence[str], count: int) -> list[list[str]]:
    """Return the classes that each of at most `count` rotations leaves out: every fifth of `classes`, disjointly.

    Two classes have no rotation, because one remaining class is no classification job.
    """
    return [list(classes[start::MAX_ROTATIONS]) for start in range(min(count, len(classes))) if len(classes) > 2]


def remove_classes(dataset: Dataset, names: Collection[str]) -> Dataset:
    """Return `dataset` without the samples of the classes in `names`, with the other classes renumbered."""
    remaining = [label for label, name in enumerate(dataset.classes) if name not in names]
    labels = {old_label: label for label, old_label in enumerate(remaining)}

    def renumber_samples(samples: list[Sample]) -> list[Sample]:
        return [
            msgspec.structs.replace(sample, label=labels[sample.label]) for sample in samples if sample.label in labels
        ]

    return replace(
        dataset,
        classes=[dataset.classes[label] for label in remaining],
        train=renumber_samples(dataset.train),
        held_out=renumber_samples(dataset.held_out),
    )
