"""Decoding, inference and collecting for the routes, on worker threads."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from starlette.exceptions import HTTPException

from kenlet.core.errors import UnreadableImage, UsageError
from kenlet.core.images import Box, Pixels
from kenlet.core.images.pixels import read_upright_size
from kenlet.core.parallel import get_cpu_count
from kenlet.runtime.backends.engine import BATCH_SIZE, Outputs
from kenlet.runtime.classifier import Classifier
from kenlet.runtime.collecting import Collector
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.regions import Regions, parse_crops, resolve_regions
from kenlet.runtime.reloading import ReloadableModel
from kenlet.runtime.server.batching import Batcher
from kenlet.runtime.server.decoding import Decoder
from kenlet.runtime.server.metrics import Metrics
from kenlet.runtime.server.options import MAX_IMAGES_PER_REQUEST, ServeOptions

_MAX_WORKERS = 4  # each needs the engine's memory for one batch


@dataclass(frozen=True)
class Uploads:
    """The image `files` of one request, and the `boxes` to classify in each."""

    files: Sequence[bytes]
    boxes: Sequence[Box | None]

    def __len__(self) -> int:
        return len(self.files) * len(self.boxes)


class ModelSnapshot(NamedTuple):
    """The `name`, `classifier` and `reload_error` of a model at one time. A request uses one from start to end."""

    name: str
    classifier: Classifier
    reload_error: str | None


@dataclass(frozen=True)
class _Job:
    model: ModelSnapshot
    images: Uploads | Pixels

    def __len__(self) -> int:
        return len(self.images)


class InferenceService:
    """Runs `models` on the images of concurrent requests, with the defaults and limits of `options`."""

    def __init__(self, models: Sequence[ReloadableModel], options: ServeOptions) -> None:
        worker_count, preprocessing = min(get_cpu_count(), _MAX_WORKERS), models[0].classifier.manifest.preprocessing
        self._models = {model.name: model for model in models}
        self._default_crop = parse_crops(options.crop or ())
        self._collector = Collector(options.save_unknown, options.save_unknown_mb) if options.save_unknown else None
        self.metrics = Metrics(models, self._collector)
        self.decoder = Decoder(preprocessing, int(options.max_megapixels * 1e6), worker_count)
        self._batcher = Batcher[_Job, Outputs](self._process_batch, worker_count)
        self._heatmap_executor = ThreadPoolExecutor(1)  # so that heatmaps cannot occupy the workers of other requests

    def get_model(self, name: str | None = None) -> ModelSnapshot:
        """Return the current version of the model `name`, or of the first model.

        Raises:
            HTTPException: Status 404, if there is no such model.
        """
        if name is not None and name not in self._models:
            names = ", ".join(map(repr, self._models))
            raise HTTPException(404, f"this server has only the model{'s' * (len(self._models) > 1)} {names}")
        model = next(iter(self._models.values())) if name is None else self._models[name]
        return ModelSnapshot(model.name, model.classifier, model.reload_error)

    def get_regions(self, model: ModelSnapshot, crops: Sequence[str] = ()) -> Regions:
        """Return the regions of a request's `crops`, else the server's default, else the stored crop of `model`."""
        crop = parse_crops(crops) if crops else self._default_crop
        return resolve_regions(crop, model.classifier.manifest.preprocessing.crop)

    async def infer(self, model: ModelSnapshot, images: Uploads | Pixels) -> Outputs:
        """Return one output row of `model` per region of each file in `images`, or per preprocessed image.

        Raises:
            UsageError: `images` has more than `MAX_IMAGES_PER_REQUEST` images or regions.
            UnreadableImage: A file cannot be decoded.
        """
        if len(images) > MAX_IMAGES_PER_REQUEST:
            raise UsageError(f"a request must have at most {MAX_IMAGES_PER_REQUEST} images or crops, not {len(images)}")
        start_time = time.perf_counter()
        try:
            return await self._batcher.submit(_Job(model, images))
        finally:
            self.metrics.latency.observe(time.perf_counter() - start_time)

    async def add_heatmaps(
        self, model: ModelSnapshot, file: bytes, boxes: Sequence[Box | None], predictions: Sequence[Prediction]
    ) -> list[Prediction]:
        """Return the `predictions` of `model` for the `boxes` of the image `file`, with their heatmaps."""

        def compute_heatmaps() -> list[Prediction]:
            pixels = self.decoder.with_preprocessing(model.classifier.manifest.preprocessing).decode_regions(
                file, boxes
            )
            return list(map(partial(model.classifier.add_heatmap, read_upright_size(file)), boxes, pixels, predictions))

        return await asyncio.get_running_loop().run_in_executor(self._heatmap_executor, compute_heatmaps)

    def _process_batch(self, jobs: list[_Job]) -> list[Outputs | UnreadableImage]:
        groups = groupby(jobs, lambda job: job.model)
        return [
            result for model, group in groups for result in self._process_requests(model, [job.images for job in group])
        ]

    def _process_requests(
        self, model: ModelSnapshot, requests: list[Uploads | Pixels]
    ) -> list[Outputs | UnreadableImage]:
        decoder = self.decoder.with_preprocessing(model.classifier.manifest.preprocessing)
        decoded = [_decode_request(decoder, request) for request in requests]
        readable = [pixels for pixels in decoded if isinstance(pixels, np.ndarray)]
        outputs = iter(self._run_model(model, np.concatenate(readable)).split(map(len, readable)) if readable else ())
        results = [item if isinstance(item, UnreadableImage) else next(outputs) for item in decoded]
        for request, pixels, result in zip(requests, decoded, results, strict=True):
            if isinstance(request, Uploads) and isinstance(pixels, np.ndarray) and isinstance(result, Outputs):
                self._collect_rejected(model.classifier, request, pixels, result)
        return results

    def _run_model(self, model: ModelSnapshot, pixels: Pixels) -> Outputs:
        """Run at most `BATCH_SIZE` images at a time, because an engine retains the memory of its largest batch."""
        batches = (pixels[start : start + BATCH_SIZE] for start in range(0, len(pixels), BATCH_SIZE))
        outputs = Outputs.concatenate(map(model.classifier.run_batch, batches))
        self.metrics.count_predictions(model.name, model.classifier.classes, outputs)
        return outputs

    def _collect_rejected(self, classifier: Classifier, uploads: Uploads, pixels: Pixels, outputs: Outputs) -> None:
        if self._collector is None:
            return
        results = zip(classifier.to_predictions(outputs), pixels, strict=True)
        for file in uploads.files:
            self._collector.add_lazily(partial(bytes, file), [(box, *next(results)) for box in uploads.boxes])


def _decode_request(decoder: Decoder, request: Uploads | Pixels) -> Pixels | UnreadableImage:
    if not isinstance(request, Uploads):
        return request
    try:
        return np.concatenate([decoder.decode_regions(file, request.boxes) for file in request.files])
    except UnreadableImage as error:
        return UnreadableImage(str(error))  # without the traceback, which references the whole batch
