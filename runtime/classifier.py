"""The classifier: inference on a model directory."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import batched
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from kenlet.core.data.directories import StrPath, list_images
from kenlet.core.errors import KenletError, UnreadableImage, UsageError
from kenlet.core.heads.base import HEATMAP_NAME
from kenlet.core.images import Box, BoxLike, ImageSource, Pixels, read_pixels, read_regions, validate_box
from kenlet.core.images.boxes import to_pixel_box
from kenlet.core.images.pixels import read_upright_size
from kenlet.core.model_directory import read_manifest
from kenlet.core.model_directory.manifest import PATCH_DISTANCE, Manifest
from kenlet.core.options import validate_positive
from kenlet.core.parallel import map_in_threads, retain_after_fork
from kenlet.runtime.backends import open_engine, open_subgraph
from kenlet.runtime.backends.engine import BATCH_SIZE, EMBEDDING_NAME, Engine, Outputs
from kenlet.runtime.drift import DriftMonitor
from kenlet.runtime.heatmaps import Heatmap
from kenlet.runtime.heatmaps.masking import estimate_class_evidence
from kenlet.runtime.heatmaps.overlay import render_overlay
from kenlet.runtime.heatmaps.patch_scores import scale_patch_scores
from kenlet.runtime.prediction import Prediction

Subgraph = Callable[[Pixels], np.ndarray]
_Decoded = tuple[Pixels, tuple[int, int] | None]  # the model's input, and the image's size if a heatmap requires it


class Classifier:
    """Predicts a class or "unknown" for an image. It is thread-safe. Create one with `Classifier.load`.

    Args:
        manifest: The model's manifest.
        engine: The engine that runs the model's graph.
        load_subgraph: Opens the graph up to a named tensor. It is called on first use, as it loads the weights again.

    Attributes:
        drift: Compares this classifier's predictions with those at calibration.
    """

    def __init__(
        self, manifest: Manifest, engine: Engine, load_subgraph: Callable[[str], Subgraph] | None = None
    ) -> None:
        self.manifest = manifest
        self.engine = engine
        self.drift = DriftMonitor(manifest.reference)
        self._load_subgraph, self._subgraph_lock = load_subgraph, threading.Lock()
        self._subgraphs: dict[str, Subgraph] = {}

    @classmethod
    def load(cls, model_directory: StrPath, device: str | None = None, threads: int | None = None) -> "Classifier":
        """Load a trained or exported model.

        Args:
            model_directory: A directory written by `train`, `export`, `calibrate` or `teach`.
            device: "cpu", "cuda", "cuda:N" or an OpenVINO device. None selects the target's default.
            threads: The engine's CPU thread count. None uses every core.

        Raises:
            KenletError: The directory is damaged, or its engine or `device` is unavailable.
        """
        validate_positive(threads=threads)
        manifest, directory = read_manifest(model_directory), Path(model_directory)
        engine = retain_after_fork(open_engine(directory, manifest.target, manifest.precision, device, threads))
        return cls(manifest, engine, partial(_load_subgraph, directory.resolve(), manifest, device, threads))

    @property
    def classes(self) -> list[str]:
        """The class names, in the order of the graph's `probabilities` output."""
        return self.manifest.classes

    def predict(
        self, image: ImageSource, *, bgr: bool = False, crop: BoxLike | None = None, heatmap: bool = False
    ) -> Prediction:
        """Return the prediction for one image.

        Args:
            image: A path, the bytes of a file, a PIL image or an array.
            bgr: Whether an array's channel order is BGR, as in OpenCV, and not RGB.
            crop: (left, top, right, bottom), in pixels, or in fractions of the image if all are at most 1.
                It replaces the model's stored crop.
            heatmap: Whether to compute `Prediction.heatmap`, which runs the network several more times.

        Raises:
            UnreadableImage: `image` cannot be decoded, or `crop` is outside it.
        """
        return self.predict_crops(image, [crop], bgr=bgr, heatmap=heatmap)[0]

    def predict_crops(
        self, image: ImageSource, boxes: Iterable[BoxLike | None], *, bgr: bool = False, heatmap: bool = False
    ) -> list[Prediction]:
        """Return one prediction per box. The image is decoded once.

        Args:
            image: As in `predict`.
            boxes: Regions in the format of `predict`'s `crop`, such as a detector's. None selects the stored crop.
            bgr: As in `predict`.
            heatmap: As in `predict`.

        Raises:
            UnreadableImage: `image` cannot be decoded, or a box is outside it.
        """
        crops = [self.manifest.preprocessing.crop if box is None else validate_box(box) for box in boxes]
        pixels = read_regions(image, self.manifest.preprocessing, crops, bgr=bgr)
        batches = (pixels[start : start + BATCH_SIZE] for start in range(0, len(pixels), BATCH_SIZE))
        predictions = [prediction for batch in batches for prediction in self.to_predictions(self.run_batch(batch))]
        if not (heatmap and predictions):
            return predictions
        return list(map(partial(self.add_heatmap, read_upright_size(image)), crops, pixels, predictions))

    def predict_many(
        self,
        images: Iterable[ImageSource] | StrPath,
        *,
        bgr: bool = False,
        crop: BoxLike | None = None,
        heatmap: bool = False,
    ) -> Iterator[Prediction | UnreadableImage]:
        """Predict in batches, decoding files on all cores.

        Args:
            images: An iterable of images, which may be infinite, or the path of a directory.
            bgr: As in `predict`.
            crop: As in `predict`, for every image.
            heatmap: As in `predict`.

        Yields:
            For each image, in order, its prediction or its decoding error.
        """
        preprocessing = self.manifest.preprocessing
        if crop is not None:
            preprocessing = replace(preprocessing, crop=validate_box(crop))

        def read_image(image: ImageSource) -> _Decoded | UnreadableImage:
            try:
                return read_pixels(image, preprocessing, bgr=bgr), read_upright_size(image) if heatmap else None
            except UnreadableImage as error:
                return error

        def create_read_task(image: ImageSource) -> Callable[[], _Decoded | UnreadableImage]:
            if isinstance(image, str | os.PathLike | bytes):
                return partial(read_image, image)
            decoded = read_image(image)  # now, because the iterator may reuse the array or close the PIL image
            return lambda: decoded

        tasks = map(create_read_task, list_images(images) if isinstance(images, str | os.PathLike) else images)
        for batch in batched(map_in_threads(lambda task: task(), tasks, max_pending=2 * BATCH_SIZE), BATCH_SIZE):
            readable = [item[0] for item in batch if isinstance(item, tuple)]
            predictions = iter(self.to_predictions(self.run_batch(np.stack(readable))) if readable else ())
            for item in batch:
                if isinstance(item, UnreadableImage):
                    yield item
                    continue
                (pixels, image_size), prediction = item, next(predictions)
                yield self.add_heatmap(image_size, preprocessing.crop, pixels, prediction) if image_size else prediction

    def render_overlay(
        self, image: ImageSource, predictions: Sequence[Prediction], *, bgr: bool = False
    ) -> Image.Image:
        """Return `image`, upright and in RGB, with the heatmaps of its `predictions`. `bgr` is as in `predict`.

        Raises:
            UsageError: `predictions` is empty, or one was made without `heatmap=True`.
        """
        heatmaps = [prediction.heatmap for prediction in predictions if prediction.heatmap]
        if not heatmaps or len(heatmaps) < len(predictions):
            raise UsageError("render_overlay requires predictions that have a heatmap: predict with heatmap=True")
        return render_overlay(image, heatmaps, self.manifest.preprocessing, bgr=bgr)

    def embed(self, image: ImageSource, *, bgr: bool = False, crop: BoxLike | None = None) -> np.ndarray:
        """Return the backbone's embedding of `image`. `bgr` and `crop` are as in `predict`.

        Raises:
            KenletError: The model has format 1, or its directory has changed since `load`.
        """
        return self._get_subgraph(EMBEDDING_NAME)(read_regions(image, self.manifest.preprocessing, [crop], bgr=bgr))[0]

    def add_heatmap(
        self, image_size: tuple[int, int], box: Box | None, pixels: Pixels, prediction: Prediction
    ) -> Prediction:
        """Return `prediction` with its heatmap. `pixels` is the model's input for `box` of an image of `image_size`."""
        evidence = self.compute_evidence(pixels, prediction.label or prediction.closest)
        return prediction.with_heatmap(Heatmap.from_evidence(evidence, to_pixel_box(box, *image_size), image_size))

    def compute_evidence(self, pixels: Pixels, class_name: str) -> np.ndarray:
        """Return a grid over `pixels`, one preprocessed image, with a maximum of at most 1. `drift` is not affected.

        It holds the evidence for `class_name`. For a one-class model, it holds the evidence of an anomaly.
        """
        if self.manifest.score == PATCH_DISTANCE:
            return scale_patch_scores(self._get_subgraph(HEATMAP_NAME)(pixels[None])[0], self.manifest.threshold.value)
        return estimate_class_evidence(self.engine, pixels, self.classes.index(class_name))

    def run_batch(self, pixels: Pixels) -> Outputs:
        """Return the graph's outputs for `pixels`, preprocessed uint8 NHWC, and record them in `drift`."""
        outputs = self.engine.run(pixels)
        self.drift.observe(outputs)
        return outputs

    def to_predictions(self, outputs: Outputs) -> list[Prediction]:
        """Convert each row of the graph's `outputs` to a `Prediction`."""
        rows = zip(outputs.probabilities.tolist(), outputs.score.tolist(), outputs.label.tolist(), strict=True)
        return [Prediction.from_outputs(self.classes, *row) for row in rows]

    def _get_subgraph(self, tensor_name: str) -> Subgraph:
        if self._load_subgraph is None:
            raise KenletError(
                f"the {tensor_name} requires a model directory: create the classifier with Classifier.load"
            )
        with self._subgraph_lock:
            if tensor_name not in self._subgraphs:
                self._subgraphs[tensor_name] = self._load_subgraph(tensor_name)
        return self._subgraphs[tensor_name]


def _load_subgraph(
    model_directory: Path, manifest: Manifest, device: str | None, threads: int | None, tensor_name: str
) -> Subgraph:
    if read_manifest(model_directory) != manifest:
        raise KenletError(f"{model_directory} has been replaced since it was loaded: load it again")
    return retain_after_fork(open_subgraph(model_directory, manifest, tensor_name, device, threads))
