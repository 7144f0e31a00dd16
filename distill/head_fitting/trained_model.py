"""The result of a head fitter, and what the fitters share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import torch
from torch import Tensor

from kenlet.core.data.samples import Sample
from kenlet.core.heads import Head
from kenlet.distill.data.augmentation import generate_blank_frames
from kenlet.distill.models.embedder import Embedder
from kenlet.distill.models.heads import NegativeLabelHead
from kenlet.distill.training.context import TrainingContext
from kenlet.evaluation.label_issues import LabelIssue


@dataclass(frozen=True)
class TrainedModel:
    """A model that has no threshold yet.

    Attributes:
        context: The run that trained it.
        embedder: The backbones, with their weights on the export's quantisation grids.
        head: The deployed head.
        calibration_samples: The samples that may set the threshold.
        probabilities: Their class probabilities; out of fold for those that fitted the head.
        scores: Their scores, likewise.
        optimism: The in-sample score minus the out-of-fold score of those that fitted the head, by `Sample.key`.
        teacher_probe: The teacher's linear probe, if the method fitted one.
        label_issues: The evidence on each labelled sample, if the head found it. Otherwise the teachers do.
        has_graph_scores: Whether `scores` are those of the graph up to rounding, so that it need not run again.
    """

    context: TrainingContext
    embedder: Embedder
    head: Head
    calibration_samples: list[Sample]
    probabilities: np.ndarray
    scores: np.ndarray
    optimism: dict[str, float] = field(default_factory=dict)
    teacher_probe: NegativeLabelHead | None = None
    label_issues: dict[Sample, LabelIssue] | None = None
    has_graph_scores: bool = False

    @classmethod
    def from_head(cls, context: TrainingContext, embedder: Embedder, head: Head) -> Self:
        """Score the calibration split of `context` with `embedder` and a `head` that it did not fit."""
        samples = context.splits.calibration
        return cls(context, embedder, head, samples, *head(to_numpy(context.embed(embedder.embed, samples))))

    def predict_labels(self, samples: Sequence[Sample]) -> np.ndarray:
        """Return the most probable class of each of `samples`."""
        probabilities, _ = self.head(to_numpy(self.context.embed(self.embedder.embed, samples)))
        return probabilities.argmax(1)


@torch.no_grad()
def embed_blank_frames(context: TrainingContext, embedder: Embedder, frame_count: int) -> Tensor:
    """Return the output of `embedder` for `frame_count` featureless images, drawn with the seed of `context`."""
    shape = context.recipe.preprocessing.shape
    torch.manual_seed(context.recipe.seed)  # a run that resumes after its last step must draw the same frames
    template = torch.empty(0, 3, *shape, device=context.hardware.device)
    frames = generate_blank_frames(template, frame_count, context.recipe.blank_frames)
    batches = frames.split(context.hardware.select_embedding_batch_size(shape))
    with context.hardware.autocast():
        return torch.cat([embedder.embed(batch).float() for batch in batches])


def to_numpy(tensor: Tensor) -> np.ndarray:
    """Return the values of `tensor`, which may be on any device."""
    return tensor.detach().cpu().numpy()
