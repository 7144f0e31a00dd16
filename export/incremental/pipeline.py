"""`teach`: from a model directory and labelled samples to a model with the same backbone and threshold."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace

from kenlet.core.data.datasets import read_unlabeled_samples
from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.entries import log_skipped
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import (
    FINGERPRINTS_FILE,
    HEAD_FILE,
    WEIGHTS_FILE,
    append_history,
    stage_model_directory,
)
from kenlet.core.model_directory.manifest import PATCH_DISTANCE, DriftReference, Manifest
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list
from kenlet.export.incremental import assessment
from kenlet.export.incremental.examples import LabeledSample, embed_examples, read_labeled_inputs
from kenlet.export.incremental.one_class import teach_one_class
from kenlet.export.incremental.recall_rules import carry_recall_rules
from kenlet.export.incremental.state import Example, TeachingState
from kenlet.export.incremental.training_files import read_training_fingerprints, write_training_files
from kenlet.export.model_writer import ModelWriter, can_rewrite_head, import_target_module, resolve_device
from kenlet.export.options import TeachJob
from kenlet.export.regression import HeadUpdate, NamedHead, check_regression
from kenlet.export.results import ClassChange, TeachReport
from kenlet.export.source_model import SourceModel
from kenlet.runtime.backends import open_embedder


def teach_model(job: TeachJob) -> TeachReport:
    """Run `job`. `kenlet.export.teach` documents its fields."""
    source = SourceModel.read(job.model)
    manifest, threshold, is_trained = source.manifest, source.manifest.threshold, WEIGHTS_FILE in source.manifest.files
    _validate_teachable(job, manifest)
    if manifest.score == PATCH_DISTANCE:
        return teach_one_class(job, source)
    parent, forgotten = TeachingState.read(source.directory, manifest), _resolve_forgotten(job, manifest.classes)
    fingerprints = read_training_fingerprints(source, parent, forgotten)
    device = resolve_device(manifest.target, job.device)
    get_embedder = cache(lambda: open_embedder(job.model, manifest, device, job.threads))

    def embed_inputs(inputs: Sequence[LabeledSample]) -> list[Example]:
        return embed_examples(
            inputs, parent.examples, lambda pixels: get_embedder()(pixels), manifest.preprocessing, fingerprints
        )

    with stage_model_directory(job.out, job.overwrite, with_weights=is_trained) as staging:
        retained, released = parent, []
        if job.forget_unknown is not None:
            samples = read_unlabeled_samples(job.forget_unknown, manifest.preprocessing, options=job)
            released = embed_inputs([(sample, None) for sample in samples])
            retained = _forget_unknown(job, parent, released, threshold.value)
        for name in forgotten:
            retained = retained.without_class(name)
        remaining_classes = [name for name in manifest.classes if name not in forgotten]
        given = embed_inputs(read_labeled_inputs(job, remaining_classes, manifest.preprocessing))
        get_embedder.cache_clear()  # the engine may have memory-mapped the files that an in-place update replaces
        state = retained.with_examples(given)
        if not state.classes:
            raise UsageError(
                "the model would have no class left: remove fewer, or teach a new class in the same command"
            )

        changed = [
            example for example in given if _get_stored_label(retained, example) != _get_stored_label(state, example)
        ]
        changed_keys = {example.sample.key for example in changed}
        repeated_paths = [example.sample.path for example in given if example.sample.key not in changed_keys]
        log_skipped(repeated_paths, "image", "the model already has them, with these labels")
        added = [example for example in changed if example.sample.key in state.examples]
        retained = retained.without_examples(changed_keys)

        validation = assessment.cross_validate(state, added, threshold.value)
        changes = list(assessment.list_changes(parent, retained, added, validation, threshold.value))
        changes += _list_other_changes(parent, retained, state, given, {change.name for change in changes})
        update = HeadUpdate(NamedHead(retained.classes, retained.head), NamedHead(state.classes, state.head))
        regression = check_regression(source, threshold, job, update=update)

        state.save(staging)
        taught_samples = [example.sample for example in state.examples.values()]
        (fingerprints | Fingerprints.from_samples(taught_samples)).save(staging / FINGERPRINTS_FILE)
        if is_trained:
            unknown_keys = {sample.key for sample in source.split.train if sample.label < 0}
            removed_keys = parent.examples.keys() - state.examples.keys() - changed_keys
            removed_keys |= unknown_keys & {example.sample.key for example in released}
            write_training_files(source, state, given, forgotten, removed_keys, staging)
        elif trained_names := [name for name in forgotten if name in parent.trained_classes]:
            logger.warning(
                "An export does not record which training images showed %s, so their hashes remain. "
                "To remove them, teach the trained directory and export it again.",
                format_truncated_list(trained_names),
            )
        # A new class can only raise a sample's score, so it preserves the coverage guarantee. Other changes may not.
        if forgotten or any(change.change not in ("new", "unchanged") for change in changes):
            threshold = replace(threshold, rule="estimate")
        import_target_module(manifest.target).rewrite_head(source.directory, state.head, threshold.value, staging)
        labeled_samples = [replace(example.sample, label=state.get_label(example.class_name)) for example in given]
        info = append_history(replace(manifest, classes=state.classes), "teach", labeled_samples)
        writer = ModelWriter(staging, info, manifest.target, manifest.precision, device, job.threads, source.directory)
        if (threshold := carry_recall_rules(threshold, state.classes)).class_rules:
            writer.set_threshold(threshold)
        manifest = writer.write_manifest(threshold, _update_drift_reference(manifest, state.classes), manifest.gate)
    collisions = assessment.find_collisions(state, [c.name for c in changes if c.name is not None and c.sample_count])
    conflicts = assessment.find_conflicts(added, validation)
    advice = list(assessment.generate_advice(state, changes, collisions, conflicts))
    return TeachReport(manifest, changes, collisions, advice, conflicts, regression)


def _validate_teachable(job: TeachJob, manifest: Manifest) -> None:
    if not manifest.recipe:
        raise KenletError(f"{job.model} is from an earlier Kenlet and has no statistics to teach: train it again")
    if HEAD_FILE not in manifest.files:
        raise KenletError(
            f"{job.model} has the softmax head of the reference method {manifest.method}, which cannot be taught: "
            "train again without --method"
        )
    if not can_rewrite_head(manifest.target):
        raise KenletError(
            f"the head of a {manifest.target} model cannot be rewritten: teach the trained directory, then export it"
        )


def _resolve_forgotten(job: TeachJob, classes: list[str]) -> list[str]:
    """Return the names in `job.forget` as the model spells them."""
    requested = {normalize_class_name(name): name for name in job.forget or ()}
    known_keys = set(map(normalize_class_name, classes))
    if missing := [repr(name) for key, name in requested.items() if key not in known_keys]:
        raise UsageError(
            f"the model has no class {format_truncated_list(missing)} to forget: "
            f"choose from {format_truncated_list(classes, 20)}"
        )
    return [name for name in classes if normalize_class_name(name) in requested]


def _forget_unknown(
    job: TeachJob, parent: TeachingState, examples: Sequence[Example], threshold: float
) -> TeachingState:
    state = parent.without_unknown_like(examples, threshold)
    if not _has_fewer_unknown_examples(state, parent):
        raise UsageError(
            f"--forget-unknown {job.forget_unknown}: no unknown example of the model is among these images or "
            "resembles them. Check the path, or omit the flag"
        )
    return state


def _has_fewer_unknown_examples(state: TeachingState, parent: TeachingState) -> bool:
    def count_unknown(counted: TeachingState) -> int:
        trained_cluster_count = counted.trained_head.row_count - counted.trained_head.class_count
        return trained_cluster_count + len(counted.examples_by_class.get(None, ()))

    return count_unknown(state) < count_unknown(parent)


def _get_stored_label(state: TeachingState, example: Example) -> tuple[str | None] | None:
    """Return the class name under which `state` has the sample, in a tuple, or None if it does not have it."""
    return (stored.class_name,) if (stored := state.examples.get(example.sample.key)) else None


def _list_other_changes(
    parent: TeachingState,
    retained: TeachingState,
    state: TeachingState,
    given: Sequence[Example],
    extended_names: Collection[str | None],
) -> Iterator[ClassChange]:
    """Yield the changes of the classes that gained no example."""
    given_names = {example.class_name for example in given}
    for name in (name for name in (*parent.classes, None) if name not in extended_names):
        if name is not None and name not in state.classes:
            yield ClassChange(name, "forgotten")
        elif len(retained.examples_by_class.get(name, ())) < len(parent.examples_by_class.get(name, ())) or (
            name is None and _has_fewer_unknown_examples(retained, parent)
        ):
            yield ClassChange(name, "fewer images")
        elif name in given_names:
            yield ClassChange(name, "unchanged")


def _update_drift_reference(manifest: Manifest, classes: list[str]) -> DriftReference:
    """Expect a new class as often as the average existing one, and unknown predictions as often as before."""
    reference = manifest.reference
    old_counts = dict(zip(manifest.classes, reference.class_counts, strict=True))
    counts = [old_counts.get(name, max(1, round(np.mean(reference.class_counts)))) for name in classes]
    counts = counts if any(counts) else [1] * len(classes)
    unknown_count = round(reference.unknown * sum(counts) / sum(reference.class_counts))
    return replace(reference, class_counts=counts, unknown=unknown_count)
