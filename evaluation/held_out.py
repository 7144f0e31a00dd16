"""The held-out metrics that a manifest records."""

from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.model_directory.manifest import HeldOutMetrics
from kenlet.evaluation.calibration.conformal import get_group_ids
from kenlet.evaluation.metrics import (
    compute_accuracy,
    compute_balanced_accuracy,
    compute_class_recalls,
    compute_wilson_interval,
)


def evaluate_held_out(
    classes: Sequence[str], samples: Sequence[Sample], predicted_labels: np.ndarray, source: str
) -> HeldOutMetrics:
    """Return closed-set metrics. Near duplicates are not independent, so the interval counts their groups.

    Args:
        classes: The class names that the labels index.
        samples: Samples that did not train the backbone, at least one of them of a known class.
        predicted_labels: The most probable class of each sample, out of fold if it was in the head's fit.
        source: A plural noun phrase for `samples`, such as "held-out images".
    """
    labels, known_samples = get_labels(samples), [sample for sample in samples if sample.label >= 0]
    accuracy, recalls = compute_accuracy(labels, predicted_labels), compute_class_recalls(labels, predicted_labels)
    return HeldOutMetrics(
        source=source,
        sample_count=len(known_samples),
        accuracy=accuracy,
        accuracy_interval=compute_wilson_interval(accuracy, len(set(get_group_ids(known_samples)))),
        balanced_accuracy=compute_balanced_accuracy(labels, predicted_labels),
        class_recalls={classes[label]: recall for label, recall in recalls.items()},
    )
