"""Writes a trained model to a model directory: its graph, its threshold and the records of its training."""

import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
import torch

from kenlet.core.data.directories import StrPath
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.samples import get_labels, iterate_pixel_batches
from kenlet.core.errors import KenletError
from kenlet.core.heads import HEADS, StoredHead
from kenlet.core.model_directory import (
    FINGERPRINTS_FILE,
    HEAD_FILE,
    OPTIMISM_FILE,
    SPLIT_FILE,
    StoredSplit,
    create_history_entry,
    stage_model_directory,
    write_out_of_fold_probabilities,
)
from kenlet.core.model_directory.manifest import HeldOutMetrics, HistoryEntry, Manifest, ModelInfo
from kenlet.distill.calibration import select_keep
from kenlet.distill.devices.launch import is_secondary_process
from kenlet.distill.head_fitting.trained_model import TrainedModel
from kenlet.distill.models.provenance import describe_backbone_weights, describe_teacher_weights
from kenlet.distill.models.weights import save_embedder
from kenlet.evaluation.calibration.conformal import ThresholdRule
from kenlet.evaluation.held_out import evaluate_held_out
from kenlet.export.graph.head import attach_head
from kenlet.export.graph.tracing import trace_network
from kenlet.export.model_writer import ModelWriter
from kenlet.export.quantization.variants import iterate_variants
from kenlet.export.targets import onnx_target
from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.drift import build_drift_reference

HELD_OUT, MODEL_LABELED = "held-out images", "model-labelled target images"
_GRAPH_CHECK_SAMPLE_COUNT = 3


def stage_output_directory(output_directory: StrPath, overwrite: bool) -> AbstractContextManager[Path]:
    """Stage `output_directory` as `stage_model_directory` does with `overwrite`, but only on the main process."""
    if is_secondary_process():
        return nullcontext(Path(output_directory))
    return stage_model_directory(output_directory, overwrite)


def save_model(model: TrainedModel, directory: Path) -> tuple[Manifest, Outputs]:
    """Trace `model` to ONNX, set its threshold, and write it into the empty `directory`. Its embedder moves to the CPU.

    Returns:
        The manifest, and the calibration samples' out-of-fold outputs, with the scores that set the threshold.

    Raises:
        KenletError: If the graph's outputs differ from torch's.
    """
    recipe, calibration = model.context.recipe, model.context.recipe.calibration
    embedder = model.embedder.to("cpu", memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    graph = trace_network(embedder.requires_grad_(False), recipe.preprocessing.size)
    attach_head(graph, model.head)
    onnx_target.write_model(next(iterate_variants(graph, "fp32", "onnx")).graph, directory)
    writer = ModelWriter(directory, _build_model_info(model), "onnx", "fp32", threads=torch.get_num_threads())
    _validate_graph(writer, model)

    rule = ThresholdRule(
        model.calibration_samples,
        recipe.preprocessing,
        select_keep(get_labels(model.calibration_samples), model.scores, calibration),
        _describe_calibration_samples(model),
        calibration.shift,
        calibration.is_model_labeled,
        model.optimism,
        model.context.teachers.image_cache,
    )
    outputs = Outputs(model.probabilities, model.scores, model.probabilities.argmax(1))
    if model.has_graph_scores:
        threshold = rule.fit_threshold(model.scores, model.calibration_samples)
    else:
        threshold, graph_outputs = rule.compute_threshold(writer.engine, "Setting the threshold")
        outputs = outputs._replace(score=graph_outputs.score)
    outputs = outputs.apply_threshold(threshold.value)
    writer.set_threshold(threshold)

    _write_sample_records(model, directory)
    save_embedder(embedder, directory)
    if HEADS[recipe.head.name].stored_type:
        cast(StoredHead, model.head).save(directory / HEAD_FILE)
    return writer.write_manifest(threshold, build_drift_reference(outputs, threshold.value)), outputs


def evaluate_calibration_samples(model: TrainedModel) -> HeldOutMetrics:
    """Return the out-of-fold metrics of `model` on its calibration samples."""
    classes, predicted_labels = model.context.splits.classes, model.probabilities.argmax(1)
    return evaluate_held_out(classes, model.calibration_samples, predicted_labels, _describe_calibration_samples(model))


def _write_sample_records(model: TrainedModel, directory: Path) -> None:
    """Record which samples shaped `model`, so that later commands do not calibrate or evaluate on them."""
    splits, calibration_samples = model.context.splits, set(model.calibration_samples)
    train = [sample for sample in splits.train + splits.ood + splits.validation if sample not in calibration_samples]
    cross_fitted = [sample for sample in model.calibration_samples if sample.key in model.optimism]
    (directory / SPLIT_FILE).write_bytes(msgspec.json.encode(StoredSplit(train, model.calibration_samples)))
    (directory / OPTIMISM_FILE).write_bytes(msgspec.json.encode(model.optimism))
    if cross_fitted:
        rows = dict(zip((sample.key for sample in model.calibration_samples), model.probabilities, strict=True))
        write_out_of_fold_probabilities(directory, {sample.key: rows[sample.key] for sample in cross_fitted})
    Fingerprints.from_samples(train + cross_fitted + splits.unlabeled).save(directory / FINGERPRINTS_FILE)


def _build_model_info(model: TrainedModel) -> ModelInfo:
    recipe = model.context.recipe
    stored_recipe = _remove_paths(msgspec.json.decode(msgspec.json.encode(recipe)))
    return ModelInfo(
        classes=model.context.splits.classes,
        preprocessing=recipe.preprocessing,
        score=model.head.score_name,
        student=_remove_paths(recipe.student.name),
        teacher=_remove_paths(recipe.teachers.primary),
        method=recipe.method.name,
        parameters=sum(parameter.numel() for parameter in model.embedder.parameters()),
        multiply_adds=model.embedder.count_multiply_adds(recipe.preprocessing.shape),
        recipe=stored_recipe,
        history=[_create_history_entry(model)],
        pretrained_weights=[
            describe_backbone_weights("student", recipe.student.trainable),
            *(describe_backbone_weights("frozen backbone", spec) for spec in recipe.student.frozen),
            *(describe_teacher_weights(model.context.teachers[name]) for name in recipe.teachers.names),
        ],
    )


def _create_history_entry(model: TrainedModel) -> HistoryEntry:
    splits = model.context.splits
    return create_history_entry(
        "adapt" if model.context.recipe.adaptation else "train",
        splits.classes,
        splits.train + splits.ood + splits.held_out,
        unlabeled_samples=splits.unlabeled,
        metrics=evaluate_calibration_samples(model),
    )


def _describe_calibration_samples(model: TrainedModel) -> str:
    return MODEL_LABELED if model.context.recipe.calibration.is_model_labeled else HELD_OUT


def _remove_paths(value: Any) -> Any:
    """Replace each path of a directory in the JSON `value` by its name. Exports inherit the manifest."""
    if isinstance(value, dict):
        return {key: _remove_paths(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_remove_paths(item) for item in value]
    # Unlike `Path.is_dir`, this is false for text that is empty or too long to be a path.
    if isinstance(value, str) and os.path.isdir(path := value.removeprefix("local-dir:")):  # noqa: PTH112
        return Path(path).resolve().name
    return value


@torch.no_grad()
def _validate_graph(writer: ModelWriter, model: TrainedModel) -> None:
    samples = model.calibration_samples[:_GRAPH_CHECK_SAMPLE_COUNT]
    pixels = next(iterate_pixel_batches(samples, writer.info.preprocessing))
    expected_outputs = model.head(model.embedder(torch.from_numpy(pixels)).numpy())
    for actual, expected in zip(writer.engine.run(pixels)[:2], expected_outputs, strict=True):
        if not np.allclose(actual, expected, rtol=0.02, atol=0.1):  # the graph stores the head in fp16
            raise KenletError(
                f"--student {writer.info.student}: the outputs in ONNX Runtime differ from torch's by up to "
                f"{np.abs(actual - expected).max():.2g}; choose another student"
            )
