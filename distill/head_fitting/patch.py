"""The one-class head: fitted to the patches of all training images, each of which is scored out of fold."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch

from kenlet.core.data.samples import Sample, iterate_pixel_batches
from kenlet.core.data.splits import assign_folds
from kenlet.core.heads.patch import PatchHead
from kenlet.core.heads.patch_fitting import (
    EmbeddingSpool,
    fit_position_weights,
    merge_other_folds,
    merge_statistics,
    spool_embeddings,
)
from kenlet.core.progress import track_progress
from kenlet.distill.compression.qat import quantize_for_export
from kenlet.distill.config.recipe import HeadConfig, PatchFeaturesConfig
from kenlet.distill.head_fitting.trained_model import TrainedModel, to_numpy
from kenlet.distill.models.patch_embedder import PatchEmbedder
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork
from kenlet.evaluation.label_issues import find_outlier_issues


class PatchHeadConfig(HeadConfig, frozen=True, kw_only=True, tag="patch"):
    """A mean for each position of the patch grid and a shared covariance, fitted in closed form."""

    fold_count: int = 5
    shrinkage: float = 0.01
    top_count: int = 3
    position_quantile: float = 0.95


def fit_patch_model(context: TrainingContext, network: TrainedNetwork, config: PatchHeadConfig) -> TrainedModel:
    """Truncate the backbone of `network`, and fit the head of `config` to the one class of `context`."""
    splits, recipe, method = context.splits, context.recipe, context.recipe.method
    assert isinstance(method, PatchFeaturesConfig)
    embedder = PatchEmbedder(network.backbone, method.layers, recipe.preprocessing.shape, method.tile_counts).eval()
    quantize_for_export(embedder)
    fitted, cross_fitted = splits.cross_fitted + splits.train, set(splits.cross_fitted)
    samples = fitted + [sample for sample in splits.calibration if sample not in cross_fitted]
    folds = assign_folds(fitted, config.fold_count, recipe.seed)
    with spool_embeddings(_iterate_embeddings(context, embedder, samples)) as spool:
        head, distances = _cross_fit(spool, folds, config)
        references, optimism = {}, {}
        for index, sample in enumerate(samples):
            out_of_fold = distances[index] if index < len(fitted) else None
            references[sample] = head.create_reference(spool[index], sample.label >= 0, out_of_fold)
            if sample in cross_fitted:
                optimism[sample.key] = head(spool[index][None])[1].item() - references[sample].score

    known_samples = [sample for sample in samples if sample.label >= 0]
    label_issues = find_outlier_issues(np.array([references[sample].score for sample in known_samples]))
    return TrainedModel(
        context,
        embedder,
        head.with_references([references[sample] for sample in splits.calibration]),
        splits.calibration,
        np.ones((len(splits.calibration), 1), np.float32),
        np.array([references[sample].score for sample in splits.calibration], np.float32),
        optimism,
        label_issues=dict(zip(known_samples, label_issues, strict=True)),
        has_graph_scores=True,
    )


def _cross_fit(spool: EmbeddingSpool, folds: np.ndarray, config: PatchHeadConfig) -> tuple[PatchHead, np.ndarray]:
    """Return the head of the leading images of `spool`, and their patch distances under heads without their `folds`."""
    create_head = partial(PatchHead, shrinkage=config.shrinkage, top_count=config.top_count)
    fold_statistics = spool.compute_fold_statistics(folds)
    distances = np.empty((len(folds), spool[0][..., 0].size), np.float32)
    for fold in fold_statistics:
        head = create_head(merge_other_folds(fold_statistics, fold))
        for index in np.flatnonzero(folds == fold).tolist():
            distances[index] = head.compute_distances(spool[index][None])[0]
    weighted = distances.copy()
    for fold in fold_statistics:
        weighted[folds == fold] *= fit_position_weights(distances[folds != fold], config.position_quantile)
    weights = fit_position_weights(distances, config.position_quantile)
    return create_head(merge_statistics(fold_statistics.values()), position_weights=weights), weighted


@torch.no_grad()
def _iterate_embeddings(
    context: TrainingContext, embedder: PatchEmbedder, samples: Sequence[Sample]
) -> Iterator[np.ndarray]:
    """One image has hundreds of patches, so it is a full batch."""
    batches = iterate_pixel_batches(samples, context.recipe.preprocessing, batch_size=1)
    for pixels in track_progress(batches, "Embedding images", len(samples)):
        yield to_numpy(embedder.embed(context.hardware.upload_images(pixels))[0].half())
