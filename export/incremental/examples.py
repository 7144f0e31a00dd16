"""Reads and embeds the samples that `teach` is given."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

import numpy as np

from kenlet.core.data.datasets import read_training_set, read_unlabeled_samples
from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.entries import log_skipped
from kenlet.core.data.samples import Sample, iterate_pixel_batches, sort_by_hash
from kenlet.core.errors import KenletError
from kenlet.core.images import Pixels, Preprocessing
from kenlet.core.progress import track_progress
from kenlet.export.incremental.state import EMBEDDING_DTYPE, Example
from kenlet.export.options import TeachJob
from kenlet.runtime.backends.engine import BATCH_SIZE

type LabeledSample = tuple[Sample, str | None]  # the class name is None for an unknown example


def read_labeled_inputs(
    job: TeachJob, classes: Sequence[str], preprocessing: Preprocessing, default_class: str | None = None
) -> list[LabeledSample]:
    """Read `job.data` and `job.unknown`. A sample that is in both keeps its class.

    Args:
        job: The command's arguments.
        classes: The model's class names, whose spelling replaces that of the input.
        preprocessing: The model's preprocessing.
        default_class: The class of all images, if `job.data` is a directory of images alone.

    Returns:
        Each distinct sample once, ordered by class, with the unknown examples last.
    """
    labeled: dict[str, LabeledSample] = {}
    unknown_samples: list[Sample] = []
    if job.data is not None:
        dataset = read_training_set(
            job.data,
            preprocessing,
            options=job,
            nested=job.nested,
            command="distill teach MODEL {}",
            min_classes=0,
            default_class=default_class,
        )
        if not dataset.train and not dataset.unknown:
            raise KenletError(
                f"{job.data} has no class directories or labels with images: "
                "put each class's images in a directory of its name, and pass the parent directory"
            )
        log_skipped([sample.path for sample in dataset.held_out], "image", "in the validation split")
        log_skipped([sample.path for sample in dataset.unlabeled], "image", "no label")
        spellings = {normalize_class_name(name): name for name in classes}
        names = [spellings.get(normalize_class_name(name), name) for name in dataset.classes]
        for sample in sorted(dataset.train, key=lambda sample: sample.label):
            labeled[sample.key] = sample, names[sample.label]
        unknown_samples = dataset.unknown
    if job.unknown is not None:
        unknown_samples = unknown_samples + read_unlabeled_samples(job.unknown, preprocessing, options=job)
    conflicting_paths = [sample.path for sample in unknown_samples if sample.key in labeled]
    log_skipped(conflicting_paths, "unknown example", "the same command also gives them a class")
    unknown = {sample.key: (sample, None) for sample in unknown_samples if sample.key not in labeled}
    return [*labeled.values(), *unknown.values()]


def embed_examples(
    inputs: Sequence[LabeledSample],
    stored: Mapping[str, Example],
    embed: Callable[[Pixels], np.ndarray],
    preprocessing: Preprocessing,
    training_fingerprints: Fingerprints,
) -> list[Example]:
    """Return an `Example` for each of `inputs`.

    Args:
        inputs: The samples and their class names.
        stored: The examples that the model already has, whose embeddings are reused.
        embed: The model's backbone.
        preprocessing: The model's preprocessing.
        training_fingerprints: Identifies the samples that trained the model.

    Raises:
        KenletError: An embedding is not finite.
    """
    samples = [sample for sample, _ in inputs]
    new_samples = sort_by_hash(sample for sample in samples if sample.key not in stored)
    batches = iterate_pixel_batches(new_samples, preprocessing, BATCH_SIZE)
    rows = chain.from_iterable(
        map(embed, track_progress(batches, "Embedding the images", -(-len(new_samples) // BATCH_SIZE)))
    )
    embeddings = {key: example.embedding for key, example in stored.items()}
    for sample, row in zip(new_samples, rows, strict=True):
        if not (np.abs(row) <= np.finfo(EMBEDDING_DTYPE).max).all():
            raise KenletError(f"the embedding of {sample.path} is not finite: teach the fp32 model, then export it")
        embeddings[sample.key] = row.astype(EMBEDDING_DTYPE)
    is_trained = training_fingerprints.contains(samples).tolist() if samples else []
    return [
        Example(sample, class_name, embeddings[sample.key], in_training_set)
        for (sample, class_name), in_training_set in zip(inputs, is_trained, strict=True)
    ]
