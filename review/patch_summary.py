"""Reduces a one-class model's grid of patch features to one short vector for each image."""

from dataclasses import dataclass

import numpy as np

from kenlet.core.heads import PatchHead


@dataclass(frozen=True)
class PatchSummaryHead:
    """Offers a review what a `GaussianHead` does, on the summaries of the embeddings of `head`.

    A summary is the image's score, followed by the mean whitened features of the patches that determine it. Images
    are therefore similar if their defects are, wherever those lie.
    """

    head: PatchHead

    def summarize(self, embeddings: np.ndarray) -> np.ndarray:
        """Return one summary for each of `embeddings`, N x rows x columns x width."""
        whitened = self.head.whiten(embeddings)
        distances = np.linalg.norm(whitened, axis=2)
        farthest = np.take_along_axis(whitened, distances.argsort()[:, -self.head.top_count :, None], 1)
        return np.column_stack([self.head.pool_distances(distances), farthest.mean(1)])

    def __call__(self, summaries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the probabilities and the scores of the images of `summaries`."""
        return np.ones((len(summaries), 1), np.float32), summaries[:, 0]

    def whitening(self, summaries: np.ndarray) -> np.ndarray:
        """Return the whitened features in `summaries`."""
        return summaries[:, 1:]
