"""Linear rows for new classes in a linear head, which training on several domains produces."""

from typing import NamedTuple, Self

import numpy as np

from kenlet.core.heads import ClassStatistics, GaussianHead
from kenlet.core.heads.linear_algebra import logsumexp

_SVM_SLACK = 0.05
_SVM_EPOCHS = 15
_MARGIN_FACTOR = 1.25


class LogitLevels(NamedTuple):
    """The medians that an imprinted row imitates, over the trained classes at their own means.

    Attributes:
        top_logit: The highest `negative_label_logit`.
        margin: Its difference from the second highest.
    """

    top_logit: float
    margin: float

    @classmethod
    def from_head(cls, head: GaussianHead) -> Self:
        """Measure the levels of the classes of `head`."""
        classes = slice(head.class_count)
        logits = head.compute_signals(head.statistics.means[classes]).negative_label_logit[:, classes]
        top_two = np.sort(logits, 1)[:, -2:]
        return cls(float(np.median(top_two[:, -1])), float(np.median(top_two[:, -1] - top_two[:, 0])))


def imprint_row(head: GaussianHead, levels: LogitLevels, row: ClassStatistics) -> ClassStatistics:
    """Change the linear weights of `row` minimally, so that it wins at its own mean and loses at the other means.

    Args:
        head: Holds the rows that `row` competes with.
        levels: The logit and the margin to reach.
        row: The statistics of one new class or cluster.
    """
    labels, others = head.negative_labels, head.statistics
    means = np.concatenate([row.means, others.means])
    points, normalizers = labels.select_text_aligned(means), logsumexp(labels.compute_logits(means))[:, 0]
    row_logits = points @ row.linear_weights[0] + row.linear_biases[0]
    rival_logits = (points @ others.linear_weights.T + others.linear_biases).max(1, initial=-np.inf)
    # The mean of few samples is further from the rest of its class, so it gets a smaller margin over the other rows.
    margin = _MARGIN_FACTOR * levels.margin * row.counts[0] / (row.counts[0] + 1)
    logit_increase = max(levels.top_logit + normalizers[0], rival_logits[0] + margin / 2) - row_logits[0]

    # Whitening twice multiplies by the inverse covariance, as in linear discriminant analysis.
    directions = labels.select_text_aligned(head.whitening(head.whitening(means) + head.whitening.center))
    limits = rival_logits[1:] - margin - row_logits[1:] - logit_increase
    weight_update = _solve_minimal_update(points[1:] - points[0], directions[1:] - directions[0], limits)
    bias_update = np.float32(logit_increase - weight_update @ points[0])
    return row._replace(
        linear_weights=row.linear_weights + weight_update, linear_biases=row.linear_biases + bias_update
    )


def _solve_minimal_update(points: np.ndarray, directions: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """Return a small combination of `directions` that approximately satisfies `points @ update <= limits`.

    This is a soft-margin support vector machine, solved by dual coordinate descent (Hsieh et al., ICML 2008).
    """
    kernel, coefficients = points @ directions.T, np.zeros(len(points), np.float32)
    diagonal = kernel.diagonal().clip(0)
    # The constant terms bound the update where the new mean coincides with an existing one.
    slack = _SVM_SLACK * diagonal + _SVM_SLACK**2 * diagonal.max(initial=0) + 1e-9
    for _ in range(_SVM_EPOCHS):
        for index, limit in enumerate(limits):
            violation = kernel[index] @ coefficients + slack[index] * coefficients[index] - limit
            coefficients[index] = min(0, coefficients[index] - violation / (diagonal[index] + slack[index]))
    return coefficients @ directions
