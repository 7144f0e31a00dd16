"""Models with random weights, which have the size and latency of trained ones. No weights are downloaded."""

from dataclasses import replace

import numpy as np
import onnx
import torch

from kenlet.core.heads import GaussianHead, Head, NegativeLabels, SignalWeights
from kenlet.core.heads.fitting import add_unknown_clusters, fit_gaussian_head
from kenlet.distill.compression.pruning import ActivationRecorder, prune_and_quantize
from kenlet.distill.compression.qat import quantize_for_export
from kenlet.distill.config.recipe import GptqConfig
from kenlet.distill.data.prompts import list_negative_labels
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.embedder import EnsembleEmbedder
from kenlet.distill.models.registry import StudentSpec
from kenlet.export.graph.head import attach_head
from kenlet.export.graph.tracing import trace_network
from kenlet.export.quantization.variants import iterate_variants

_TEXT_WIDTH = 512  # of the default teacher
_MAX_SAMPLE_COUNT = 200  # more samples do not make a head larger


def build_random_head(
    student: StudentSpec,
    class_count: int,
    sample_count: int = _MAX_SAMPLE_COUNT,
    ood_count: int = 0,
    is_linear: bool = False,
    use_negative_labels: bool = True,
) -> GaussianHead:
    """Return a head with the shapes that training would give it.

    Args:
        student: Determines the embedding's width and the number of negative labels.
        class_count: The number of classes.
        sample_count: The number of labelled samples, which bounds the rank of the covariance.
        ood_count: The number of OOD samples, which determines the number of their clusters.
        is_linear: Whether it is the linear head, or else the Gaussian one.
        use_negative_labels: Whether a Gaussian head's score includes them. If not, its graph omits them.
    """
    with torch.device("meta"):
        width = _build_embedder(student).layout.width
    rng, names = np.random.default_rng(0), list_negative_labels(include_imagenet=student.has_clip and not is_linear)
    text = rng.random((len(names), _TEXT_WIDTH), np.float32)
    negative_labels = NegativeLabels(np.array(names), text, np.zeros(len(names), np.float32))
    labels = np.arange(max(class_count, min(sample_count, _MAX_SAMPLE_COUNT))) % class_count
    head = fit_gaussian_head(rng.random((len(labels), width), np.float32), labels, class_count, negative_labels)
    head = add_unknown_clusters(head, rng.random((min(ood_count, _MAX_SAMPLE_COUNT), width), np.float32))
    if is_linear:
        return head.with_linear_classifier(head.statistics.linear_weights, head.statistics.linear_biases)
    return replace(
        head, weights=SignalWeights(cosine=1, negative_mahalanobis=1, negative_label_logit=float(use_negative_labels))
    )


@torch.no_grad()
def build_untrained_graph(student: StudentSpec, precision: str, head: Head) -> onnx.ModelProto:
    """Return the ONNX export of `student` and `head` at `precision`."""
    embedder = _build_embedder(student)
    for spec, backbone in zip(
        (student.trainable, *student.frozen), (embedder.backbone, *embedder.frozen_segments.values()), strict=True
    ):
        if spec.prune_fraction:
            with ActivationRecorder(backbone.body) as activations:
                backbone(torch.rand(2, 3, backbone.size, backbone.size))
            prune_and_quantize(backbone.body, activations, spec.prune_fraction, GptqConfig())
    for parameter in embedder.parameters():
        if parameter.ndim == 1:
            parameter.add_(1e-3 * torch.randn_like(parameter))  # the exporter would store equal tensors once
    quantize_for_export(embedder)
    graph = trace_network(embedder, embedder.backbone.size)
    attach_head(graph, head)
    return next(iterate_variants(graph, precision, "onnx")).graph


def _build_embedder(student: StudentSpec) -> EnsembleEmbedder:
    backbone, *frozen_backbones = (Backbone(spec, pretrained=False) for spec in (student.trainable, *student.frozen))
    if not backbone.is_clip:
        backbone.projection = torch.nn.Linear(backbone.width, _TEXT_WIDTH)
    backbone.add_covariance_pooling()
    return EnsembleEmbedder(backbone, frozen_backbones)
