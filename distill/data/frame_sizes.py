"""Measures the frames of a one-class data set, whose size determines the model's input."""

from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import Sample, sort_by_hash
from kenlet.core.images import Box
from kenlet.core.images.boxes import to_pixel_box
from kenlet.core.images.pixels import read_upright_size
from kenlet.core.parallel import map_in_threads
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list

_MAX_MEASURED_COUNT = 1000
_MAX_SIDE_RATIO = 1.25  # between a frame and the median frame, above which the sizes count as mixed


def measure_frame_shape(samples: Sequence[Sample], crop: Box | None) -> tuple[int, int]:
    """Return the median (height, width) of `samples`, or of their `crop`. Log a warning if their sizes are mixed."""

    def measure_shape(sample: Sample) -> tuple[int, int]:
        left, top, right, bottom = to_pixel_box(sample.box or crop, *read_upright_size(sample.path))
        return bottom - top, right - left

    samples = sort_by_hash(samples)[:_MAX_MEASURED_COUNT]
    shapes = np.array(list(map_in_threads(measure_shape, samples)))
    # The height and the width come from one frame, so that a mix of portrait and landscape does not give a square.
    deviations = np.abs(np.log(shapes[:, None] / shapes)).max(2)
    median_index = deviations.sum(1).argmin()
    height, width = shapes[median_index].tolist()
    if len(outliers := np.flatnonzero(deviations[median_index] > np.log(_MAX_SIDE_RATIO))):
        logger.warning(
            "Mixed frame sizes: %d of %d images differ by more than %d%% from the median, %d x %d: %s. They are "
            "stretched to its shape, which changes the scale of a defect. Prefer one model for each camera or product.",
            *(len(outliers), len(samples), round(100 * _MAX_SIDE_RATIO - 100), width, height),
            format_truncated_list([f"{samples[i].path} ({shapes[i, 1]} x {shapes[i, 0]})" for i in outliers], 3),
        )
    return height, width
