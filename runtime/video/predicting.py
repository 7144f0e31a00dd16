"""Predictions for each region of each frame."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import require_extra
from kenlet.core.images import Box, Pixels, Preprocessing
from kenlet.core.options import validate_positive
from kenlet.runtime.backends.engine import BATCH_SIZE, Outputs
from kenlet.runtime.classifier import Classifier
from kenlet.runtime.collecting import Collector
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.regions import Crop, resolve_regions
from kenlet.runtime.video.debouncing import DEFAULT_HOLD, Debouncer
from kenlet.runtime.video.prefetching import prefetch_batches

if TYPE_CHECKING:
    from kenlet.runtime.video.containers import VideoSource
    from kenlet.runtime.video.decoding import Frame


@dataclass(frozen=True)
class FramePrediction(Prediction):
    """The prediction for one region of a video frame.

    Attributes:
        frame: The frame number, from 0. Dropped and damaged frames are numbered too.
        time: Seconds from the start of a file, or since a live source was opened. None if there are no timestamps.
        region: The name of the crop, if it has one.
    """

    frame: int
    time: float | None
    region: str | None = None


def predict_video(
    classifier: Classifier,
    source: StrPath,
    smooth: int = 1,
    *,
    crop: Crop = None,
    changes: bool = False,
    hold: int = DEFAULT_HOLD,
    collector: Collector | None = None,
    ca_file: StrPath | None = None,
    resolution: tuple[int, int] | None = None,
) -> Iterator[FramePrediction]:
    """Predict on every frame of a file, or indefinitely on the latest frame of a live source.

    Args:
        classifier: The model.
        source: A video file, a camera device such as /dev/video0, or a URL.
        smooth: The number of most recent frames whose probabilities and scores are averaged.
        crop: A box, or a mapping from region names to boxes. It replaces the model's stored crop.
        changes: Whether to yield a prediction only when its region's label has changed and is stable.
        hold: With `changes`, the number of consecutive frames after which a label is stable.
        collector: Saves the frames that have a rejected region.
        ca_file: A PEM file with the certificate of a TLS source or its issuer. None selects the system's roots.
        resolution: The (width, height) to request from a camera device.

    Yields:
        One prediction per region and frame.

    Raises:
        UnreadableImage: `source` cannot be opened or is truncated, or `crop` is outside the frame.
    """
    validate_positive(smooth=smooth)
    require_extra("video")
    from kenlet.runtime.video.containers import VideoSource

    manifest, debouncer = classifier.manifest, Debouncer(hold)
    regions = resolve_regions(crop, manifest.preprocessing.crop)
    boxes = list(regions.values())
    window: deque[Outputs] = deque(maxlen=smooth)
    for batch in _read_batches(VideoSource(source, ca_file, resolution), manifest.preprocessing, boxes):
        batch_outputs = classifier.run_batch(np.stack([pixels for _, crops in batch for pixels in crops]))
        for (frame, crops), outputs in zip(batch, batch_outputs.split([len(boxes)] * len(batch)), strict=True):
            window.append(outputs)
            if smooth > 1:
                outputs = _average_outputs(window).apply_decision(manifest.threshold, manifest.classes)
            predictions = classifier.to_predictions(outputs)
            if collector:
                classified = zip(boxes, predictions, crops, strict=True)
                collector.add_lazily(partial(frame.converter.convert_frame, frame.image), classified)
            for name, prediction in zip(regions, predictions, strict=True):
                if not changes or debouncer.update(name, prediction.label):
                    yield prediction.to_subclass(FramePrediction, frame=frame.number, time=frame.time, region=name)


def _average_outputs(window: deque[Outputs]) -> Outputs:
    return Outputs(*(np.mean(arrays, 0) for arrays in zip(*window, strict=True)))


def _read_batches(
    source: "VideoSource", preprocessing: Preprocessing, boxes: list[Box | None]
) -> Iterator[list[tuple["Frame", list[Pixels]]]]:
    """Yield batches of frames, each with the model's input for each of the `boxes`."""
    from kenlet.runtime.video.containers import is_live, open_video
    from kenlet.runtime.video.decoding import Frame, decode_frames
    from kenlet.runtime.video.reconnecting import decode_live_frames

    def convert_regions(frame: Frame) -> tuple[Frame, list[Pixels]]:
        return frame, frame.converter.convert_regions(frame.image, preprocessing, boxes)

    container, stop_event = open_video(source), threading.Event()
    if is_live(source, container):  # convert after prefetching, so that dropped frames are never converted
        frames = decode_live_frames(source, container, stop_event)
        for latest in prefetch_batches(frames, 1, drop_oldest=True, stop_event=stop_event):
            yield list(map(convert_regions, latest))
    else:
        converted = map(convert_regions, decode_frames(source, container, live=False))
        batch_size = max(BATCH_SIZE // len(boxes), 1)
        yield from prefetch_batches(converted, batch_size, drop_oldest=False, stop_event=stop_event)
