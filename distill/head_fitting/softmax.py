"""The reference methods' softmax head."""

from kenlet.core.heads import SoftmaxHead
from kenlet.distill.compression.qat import quantize_for_export
from kenlet.distill.config.recipe import HeadConfig
from kenlet.distill.head_fitting.trained_model import TrainedModel, to_numpy
from kenlet.distill.models.embedder import Embedder
from kenlet.distill.models.heads import LinearHead
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork


class SoftmaxHeadConfig(HeadConfig, frozen=True, kw_only=True, tag="softmax"):
    """The reference methods' trained classifier, scored by its maximum probability."""


def fit_softmax_model(context: TrainingContext, network: TrainedNetwork, config: SoftmaxHeadConfig) -> TrainedModel:
    """Deploy the classifier of `network` unchanged, and score the calibration split of `context`.

    `config` has no fields.
    """
    assert isinstance(network.head, LinearHead)
    quantize_for_export(embedder := Embedder(network.backbone).eval())
    classifier = network.head.classifier
    head = SoftmaxHead(to_numpy(classifier.weight), to_numpy(classifier.bias), network.head.rectify)
    return TrainedModel.from_head(context, embedder, head)
