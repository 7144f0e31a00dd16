"""Measures a model's robustness to blur, noise, darkness and JPEG compression."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from PIL import Image

from kenlet.core.data.samples import Sample, get_labels, iterate_pixel_batches, sort_by_hash
from kenlet.core.images import read_pixels, shifts
from kenlet.core.images.cache import ImageCache
from kenlet.core.progress import track_progress
from kenlet.evaluation.report.results import Metrics
from kenlet.evaluation.report.scoring import compute_metrics_with_count
from kenlet.runtime import Classifier
from kenlet.runtime.backends.engine import BATCH_SIZE, Outputs

_CORRUPTIONS = {
    "none": Image.Image.copy,
    "blur": shifts.blur,
    "noise": shifts.add_noise,
    "darkness": shifts.darken,
    "JPEG": shifts.compress,
}
_MAX_SAMPLE_COUNT = 200
_CORRUPTION_SIZE = 256  # fixed, so that a corruption has the same severity for every input size


def measure_corruptions(classifier: Classifier, samples: Sequence[Sample], cache: ImageCache) -> dict[str, Metrics]:
    """Return the metrics of `classifier` by corruption, on at most 200 known `samples`, decoded through `cache`."""
    known_samples = [sample for sample in sort_by_hash(samples) if sample.label >= 0][:_MAX_SAMPLE_COUNT]
    if not known_samples:
        return {}
    preprocessing = classifier.manifest.preprocessing
    decoding = replace(preprocessing, size=_CORRUPTION_SIZE)
    batches = list(iterate_pixel_batches(known_samples, decoding, BATCH_SIZE, cache))
    resizing = replace(preprocessing, crop=None)  # the batches are already cropped
    metrics = {}
    for name, corrupt in track_progress(_CORRUPTIONS.items(), "Scoring corrupted images", len(_CORRUPTIONS)):
        corrupted_batches = (
            np.stack([read_pixels(corrupt(Image.fromarray(pixels)), resizing) for pixels in batch]) for batch in batches
        )
        outputs = Outputs.concatenate(map(classifier.engine.run, corrupted_batches))
        metrics[name] = compute_metrics_with_count(get_labels(known_samples), outputs)
    return metrics
