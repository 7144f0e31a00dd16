"""The linear head: the trained classifier and its negative labels."""

import numpy as np

from kenlet.core.data.samples import get_labels
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import fit_gaussian_head
from kenlet.distill.compression.qat import quantize_for_export
from kenlet.distill.config.recipe import HardNegativeConfig, HeadConfig
from kenlet.distill.data.prompts import read_negative_labels
from kenlet.distill.head_fitting.trained_model import TrainedModel, embed_blank_frames, to_numpy
from kenlet.distill.losses.hard_negatives import add_hard_negatives
from kenlet.distill.models.embedder import EnsembleEmbedder
from kenlet.distill.models.heads import NegativeLabelHead
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork


class LinearHeadConfig(HeadConfig, frozen=True, kw_only=True, tag="linear"):
    """The trained classifier and its negative labels."""

    max_sample_count: int = 1000  # for the class statistics that `teach` requires
    max_ood_count: int = 256
    blank_frame_count: int = 48
    hard_negatives: HardNegativeConfig = HardNegativeConfig()


def fit_linear_model(context: TrainingContext, network: TrainedNetwork, config: LinearHeadConfig) -> TrainedModel:
    """Deploy the trained linear head, and store the class statistics that `teach` requires.

    Args:
        context: The run.
        network: Its head gains negative rows for any blank frames and OOD samples that it still accepts.
        config: How many samples of each kind to use.
    """
    torch_head, splits = network.head, context.splits
    assert isinstance(torch_head, NegativeLabelHead)
    quantize_for_export(embedder := EnsembleEmbedder(network.backbone).eval())
    samples, text_aligned = context.subsample(splits.train, config.max_sample_count), embedder.layout.text_aligned
    embeddings = context.embed(embedder.embed, samples)
    ood_sets = [embed_blank_frames(context, embedder, config.blank_frame_count)]
    if splits.ood:
        ood_sets.append(context.embed(embedder.embed, context.subsample(splits.ood, config.max_ood_count)))
    for ood_embeddings in ood_sets:
        add_hard_negatives(
            torch_head, embeddings[:, text_aligned], ood_embeddings[:, text_aligned], config.hard_negatives
        )

    names, negatives = read_negative_labels(), torch_head.negatives
    names += [""] * (negatives.out_features - len(names))  # hard negatives have no name
    negative_labels = NegativeLabels(np.array(names), to_numpy(negatives.weight), to_numpy(negatives.bias))
    head = fit_gaussian_head(to_numpy(embeddings), get_labels(samples), len(splits.classes), negative_labels)
    head = head.with_linear_classifier(to_numpy(torch_head.classifier.weight), to_numpy(torch_head.classifier.bias))
    return TrainedModel.from_head(context, embedder, head)
