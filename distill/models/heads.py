"""The torch heads on which the losses are computed while a backbone trains."""

import torch.nn.functional as F
from torch import Tensor, nn


class LinearHead(nn.Module):
    """The papers' classifier from `width` features to `class_count` logits. SCI-PD sets `rectify`, and SKD does not."""

    def __init__(self, width: int, class_count: int, rectify: bool = True) -> None:
        super().__init__()
        self.classifier = nn.Linear(width, class_count)
        self.rectify = rectify

    def forward(self, embeddings: Tensor) -> Tensor:
        """Return the logits of `embeddings`, after a ReLU if `rectify` is set."""
        return self.classifier(embeddings.relu() if self.rectify else embeddings)


class NegativeLabelHead(nn.Module):
    """A classifier with score = max(class logits) - logsumexp(negative-label logits).

    A domain shift lowers both terms, so their difference withstands it. After Jiang et al., "Negative label guided OOD
    detection with pretrained vision-language models", ICLR 2024.

    Args:
        width: The width of the teacher's embedding.
        class_count: The number of classes.
        negative_count: The number of negative labels.
    """

    def __init__(self, width: int, class_count: int, negative_count: int) -> None:
        super().__init__()
        self.classifier = nn.Linear(width, class_count)
        self.negatives = nn.Linear(width, negative_count)

    def compute_logits(self, embeddings: Tensor) -> tuple[Tensor, Tensor]:
        """Return the class logits and the negative-label logits of `embeddings`."""
        normalized = F.normalize(embeddings, dim=1)
        return self.classifier(normalized), self.negatives(normalized)

    def forward(self, embeddings: Tensor) -> tuple[Tensor, Tensor]:
        """Return the class logits and the scores of `embeddings`."""
        logits, negative_logits = self.compute_logits(embeddings)
        return logits, logits.amax(1) - negative_logits.logsumexp(1)
