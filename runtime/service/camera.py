"""One camera: reads its frames, classifies the regions that have changed, and emits events."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from kenlet.core.errors import KenletError, UnreadableImage, UsageError
from kenlet.core.images import Box
from kenlet.core.images.boxes import to_pixel_box
from kenlet.core.progress import logger
from kenlet.runtime.classifier import Classifier
from kenlet.runtime.collecting import Collector
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.reloading import ReloadableModel
from kenlet.runtime.service.change_detection import SAMPLE_SIZE, compute_signature, has_changed
from kenlet.runtime.service.config import DEFAULT_REGION, CameraConfig
from kenlet.runtime.service.events import Event
from kenlet.runtime.video.addresses import is_camera_device, is_url
from kenlet.runtime.video.containers import VideoSource, is_live, open_video
from kenlet.runtime.video.debouncing import Debouncer
from kenlet.runtime.video.decoding import Frame, decode_frames
from kenlet.runtime.video.prefetching import prefetch_batches
from kenlet.runtime.video.reconnecting import decode_live_frames


@dataclass(frozen=True)
class _Inference:
    """A region's latest `prediction`, with the model, frame time and frame signature that it was made from."""

    prediction: Prediction
    model_id: str
    time: float
    signature: np.ndarray


class Camera:
    """The state of one `[cameras.NAME]` table. Call `run` on a thread of its own; other threads may read the state.

    Args:
        name: The camera's name.
        config: Its table.
        model: Its model, which other cameras may share.

    Attributes:
        event_handlers: Each is called with every event, and must not block.
        availability_handlers: Each is called with the new value of `is_online`, and must not block.
        last_events: The latest event of each region that has had one.
        is_online: Whether frames are arriving.
        has_failed: Whether an error has stopped the camera.
        error: The cause of the current outage, or of the failure that stopped the camera.
        frame_count: The number of frames examined.
        inference_count: The number of regions classified.
        last_frame_timestamp: The Unix time of the latest frame.
    """

    def __init__(self, name: str, config: CameraConfig, model: ReloadableModel) -> None:
        self.name, self.config, self.model = name, config, model
        self.event_handlers: list[Callable[[Event], None]] = []
        self.availability_handlers: list[Callable[[bool], None]] = []
        self.last_events: dict[str, Event] = {}
        self.is_online = self.has_failed = False
        self.error: str | None = None
        self.frame_count = self.inference_count = 0
        self.last_frame_timestamp = 0.0
        self._source = VideoSource(config.source, config.ca_file, config.resolution)
        self._can_reconnect = is_url(config.source) or is_camera_device(config.source)
        if not (self._can_reconnect or Path(config.source).exists()):
            raise UsageError(f"cameras.{name}.source is not an existing file, a camera device or a URL")
        self._collector = Collector(config.save_unknown, config.save_unknown_mb) if config.save_unknown else None
        self._debouncer = Debouncer(config.hold)
        self._inferences: dict[str, _Inference] = {}
        self._last_frame: Frame | None = None
        self._converter_lock = threading.Lock()  # `render_region` shares the frame's filter graphs
        self._stop_event = threading.Event()

    def run(self) -> None:
        """Process frames until the file ends, `stop` is called or an error occurs. A live source is reconnected."""
        error_message = None
        try:
            for frame in self._read_frames():
                with self._converter_lock:
                    if self._stop_event.is_set():
                        break
                    self._process_frame(frame)
        except Exception as error:  # the other cameras continue
            error_message = str(error) if isinstance(error, KenletError) else repr(error)
            logger.error("cameras.%s has stopped: %s", self.name, error_message)
            self.has_failed = True
        self._stop_event.set()
        self._set_availability(False, error_message)

    def stop(self) -> None:
        """Make `run` return. It processes no frame after this call."""
        with self._converter_lock:
            self._stop_event.set()

    def render_region(self, region: str) -> Image.Image | None:
        """Return `region` of the latest frame at full resolution, or None before the first frame."""
        with self._converter_lock:
            if (frame := self._last_frame) is None:
                return None
            image = Image.fromarray(frame.converter.convert_frame(frame.image))
        return image.crop(to_pixel_box(self._get_boxes(self.model.classifier)[region], *image.size))

    def _read_frames(self) -> Iterator[Frame]:
        """Yield every frame of a file, or the latest frame of a live source."""
        try:
            container = open_video(self._source)
        except UnreadableImage:
            if not self._can_reconnect:
                raise
            container = None
        if container and not is_live(self._source, container):
            yield from self._track_availability(
                decode_frames(self._source, container, live=False, frame_threading=False)
            )
            return
        frames = decode_live_frames(self._source, container, self._stop_event, partial(self._set_availability, False))
        frames = self._track_availability(frames)
        for (frame,) in prefetch_batches(frames, 1, drop_oldest=True, stop_event=self._stop_event):
            yield frame

    def _track_availability(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """Runs on the decoding thread, which also reports outages, so that the two stay in order."""
        for frame in frames:
            self._set_availability(not self._stop_event.is_set())
            yield frame

    def _set_availability(self, is_online: bool, error: str | None = None) -> None:
        has_flipped, self.is_online, self.error = is_online != self.is_online, is_online, error
        for handle_availability in self.availability_handlers if has_flipped else ():
            handle_availability(is_online)

    def _get_boxes(self, classifier: Classifier) -> dict[str, Box | None]:
        return dict(self.config.regions) or {DEFAULT_REGION: classifier.manifest.preprocessing.crop}

    def _process_frame(self, frame: Frame) -> None:
        classifier = self.model.classifier
        boxes, frame_time = self._get_boxes(classifier), time.monotonic() if frame.time is None else frame.time
        samples = frame.converter.sample_regions(frame.image, list(boxes.values()), SAMPLE_SIZE)
        signatures = dict(zip(boxes, map(compute_signature, samples), strict=True))
        model_id = classifier.manifest.model_id
        stale_regions = [name for name in boxes if self._is_stale(name, model_id, frame_time, signatures[name])]
        if stale_regions:
            predictions = self._classify_regions(classifier, frame, [boxes[name] for name in stale_regions])
            for name, prediction in zip(stale_regions, predictions, strict=True):
                self._inferences[name] = _Inference(prediction, model_id, frame_time, signatures[name])
        self._last_frame, self.last_frame_timestamp = frame, time.time()
        self.frame_count += 1
        for name, inference in self._inferences.items():
            if self._debouncer.update(name, inference.prediction.label):
                self._emit_event(name, inference, frame.number)

    def _is_stale(self, region: str, model_id: str, frame_time: float, signature: np.ndarray) -> bool:
        """Return whether `region` must be classified. Each frame that confirms a new label is, so none is assumed."""
        inference, event = self._inferences.get(region), self.last_events.get(region)
        return (
            inference is None
            or event is None
            or inference.prediction.label != event.label
            or inference.model_id != model_id
            or not 0 <= frame_time - inference.time < self.config.recheck_seconds
            or has_changed(signature, inference.signature)
        )

    def _classify_regions(self, classifier: Classifier, frame: Frame, boxes: list[Box | None]) -> list[Prediction]:
        crops = frame.converter.convert_regions(frame.image, classifier.manifest.preprocessing, boxes)
        predictions = classifier.to_predictions(classifier.run_batch(np.stack(crops)))
        self.inference_count += len(boxes)
        if self._collector:
            regions = zip(boxes, predictions, crops, strict=True)
            self._collector.add_lazily(partial(frame.converter.convert_frame, frame.image), regions)
        return predictions

    def _emit_event(self, region: str, inference: _Inference, frame_number: int) -> None:
        prediction, previous_event = inference.prediction, self.last_events.get(region)
        event = self.last_events[region] = Event(
            timestamp=datetime.now(UTC),
            camera=self.name,
            region=region,
            label=prediction.label,
            previous_label=previous_event.label if previous_event else None,
            probability=prediction.probability,
            score=prediction.score,
            model_id=inference.model_id,
            frame=frame_number,
        )
        for handle_event in self.event_handlers:
            handle_event(event)
