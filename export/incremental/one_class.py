"""`teach` for a one-class model: more good images join the head's statistics."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace as replace_fields
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from kenlet.core.data.duplicates import Fingerprints, group_near_duplicates
from kenlet.core.data.entries import log_skipped
from kenlet.core.data.samples import Sample, iterate_pixel_batches
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.heads import PatchHead
from kenlet.core.heads.patch_fitting import EmbeddingSpool, merge_other_folds, merge_statistics, spool_embeddings
from kenlet.core.model_directory import (
    FINGERPRINTS_FILE,
    HEAD_FILE,
    OPTIMISM_FILE,
    SPLIT_FILE,
    WEIGHTS_FILE,
    StoredSplit,
    append_history,
    stage_model_directory,
    verify_file,
)
from kenlet.core.progress import track_progress
from kenlet.core.text import format_count, format_truncated_list
from kenlet.evaluation.label_issues import LABEL_ISSUES_FILE
from kenlet.export.incremental.examples import read_labeled_inputs
from kenlet.export.incremental.recall_rules import carry_recall_rules
from kenlet.export.model_writer import ModelWriter, import_target_module, resolve_device
from kenlet.export.options import TeachJob
from kenlet.export.regression import PatchHeadUpdate, check_regression
from kenlet.export.results import ClassChange, TeachReport
from kenlet.export.source_model import SourceModel
from kenlet.runtime.backends import open_embedder

_FOLD_COUNT = 5


def teach_one_class(job: TeachJob, source: SourceModel) -> TeachReport:
    """Run `job` on `source`, a one-class model. Unknown examples change no score, but join the regression check."""
    manifest, threshold, is_trained = source.manifest, source.manifest.threshold, WEIGHTS_FILE in source.manifest.files
    parent = PatchHead.load(verify_file(source.directory, manifest, HEAD_FILE))
    fingerprints, device = source.read_fingerprints(), resolve_device(manifest.target, job.device)
    with stage_model_directory(job.out, job.overwrite, with_weights=is_trained) as staging:
        known, unknown = _read_samples(job, source, fingerprints)
        with spool_embeddings(_iterate_embeddings(job, source, device, known + unknown)) as spool:
            scored = [
                parent.create_reference(spool[index], index < len(known)) for index in range(len(known + unknown))
            ]
            parent = parent.with_references([*scored[len(known) :], *parent.references])
            head, scores_after = _add_images(parent, spool, known)
        regression = check_regression(source, threshold, job, update=PatchHeadUpdate(parent, head))

        head.save(staging / HEAD_FILE)
        (fingerprints | Fingerprints.from_samples(known)).save(staging / FINGERPRINTS_FILE)
        if is_trained:
            _write_training_files(source, known, staging)
        if known:
            threshold = carry_recall_rules(replace(threshold, rule="estimate"), manifest.classes)
        import_target_module(manifest.target).rewrite_head(source.directory, head, threshold.value, staging)
        info = append_history(manifest, "teach", known + unknown)
        writer = ModelWriter(staging, info, manifest.target, manifest.precision, device, job.threads, source.directory)
        if threshold.class_rules:
            writer.set_threshold(threshold)
        manifest = writer.write_manifest(threshold, manifest.reference, manifest.gate)

    is_rejected = np.array([image.score < threshold.value for image in scored])
    change, advice = ClassChange(manifest.classes[0], "unchanged"), []
    if known:
        change = ClassChange(change.name, "more images", len(known), 1 - float(is_rejected[: len(known)].mean()))
    if scores_after is not None:
        change = replace_fields(change, recall_after=float((scores_after >= threshold.value).mean()))
        if paths := [known[index].path for index in np.flatnonzero(scores_after < threshold.value)]:
            advice.append(f"Still unlike the other images: {format_truncated_list(paths)}. Check them for defects.")
    if unknown:
        advice.append(
            f"A one-class model does not learn from defects. It rejected {is_rejected[len(known) :].sum()} of the "
            f"{format_count(len(unknown), 'unknown example')}, which now guard against regressions. "
            "To reject more, use distill calibrate --recall unknown=0.99."
        )
    return TeachReport(manifest, [change], [], advice, [], regression)


def _read_samples(job: TeachJob, source: SourceModel, fingerprints: Fingerprints) -> tuple[list[Sample], list[Sample]]:
    """Return the new samples of the class, and the unknown examples."""
    (class_name,) = classes = source.manifest.classes
    if job.forget or job.forget_unknown is not None:
        raise UsageError(
            f"{job.model} is a one-class model, which cannot forget: use distill rollback, or train it again"
        )
    inputs = read_labeled_inputs(job, classes, source.manifest.preprocessing, default_class=class_name)
    if other_names := {name for _, name in inputs if name not in (None, class_name)}:
        raise KenletError(
            f"{job.model} is a one-class model, so it cannot learn {format_truncated_list(sorted(other_names))}: "
            f"give only images of {class_name}, or train on all the classes"
        )
    known, unknown = (
        [replace(sample, label=0) for sample, name in inputs if name],
        [s for s, name in inputs if not name],
    )
    if unknown and (is_fitted := fingerprints.contains(unknown)).any():
        paths = [unknown[index].path for index in np.flatnonzero(is_fitted)]
        raise KenletError(
            f"the model learned these unknown examples as {class_name}, and a one-class model cannot forget: "
            f"{format_truncated_list(paths)}. Train it again without them"
        )
    is_repeated = fingerprints.contains(known).tolist() if known else []
    pairs = list(zip(known, is_repeated, strict=True))
    log_skipped([sample.path for sample, repeated in pairs if repeated], "image", "the model already has them")
    return [sample for sample, repeated in pairs if not repeated], unknown


def _iterate_embeddings(
    job: TeachJob, source: SourceModel, device: str, samples: Sequence[Sample]
) -> Iterator[np.ndarray]:
    embed = open_embedder(job.model, source.manifest, device, job.threads)
    batches = iterate_pixel_batches(samples, source.manifest.preprocessing, batch_size=1)
    for sample, pixels in zip(samples, track_progress(batches, "Embedding the images", len(samples)), strict=True):
        if not np.isfinite(embedding := embed(pixels)[0].astype(np.float16)).all():
            raise KenletError(f"the embedding of {sample.path} is not finite: teach the fp32 model, then export it")
        yield embedding


def _add_images(
    parent: PatchHead, spool: EmbeddingSpool, samples: Sequence[Sample]
) -> tuple[PatchHead, np.ndarray | None]:
    """Return `parent` with `samples`, which lead `spool`, and their out-of-fold scores if they form several groups."""
    if not samples:
        return parent, None
    folds = group_near_duplicates(samples) % _FOLD_COUNT
    fold_statistics, scores = spool.compute_fold_statistics(folds), np.empty(len(samples))
    head = parent.with_images(merge_statistics(fold_statistics.values()))
    if len(fold_statistics) == 1:
        return head, None
    for fold in fold_statistics:
        fold_head = parent.with_images(merge_other_folds(fold_statistics, fold))
        for index in np.flatnonzero(folds == fold).tolist():
            scores[index] = fold_head(spool[index][None])[1].item()
    return head, scores


def _write_training_files(source: SourceModel, taught: list[Sample], directory: Path) -> None:
    """A validation image that is taught can no longer set a threshold."""
    taught_keys = {sample.key for sample in taught}
    held_out = [sample for sample in source.split.held_out if sample.key not in taught_keys]
    (directory / SPLIT_FILE).write_bytes(msgspec.json.encode(StoredSplit(source.split.train + taught, held_out)))
    for name in (WEIGHTS_FILE, OPTIMISM_FILE, LABEL_ISSUES_FILE):
        shutil.copyfile(verify_file(source.directory, source.manifest, name), directory / name)
