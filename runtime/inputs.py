"""Predictions for a mixed list of images, directories, videos and cameras. An unreadable input gives an error row."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from kenlet.core.data.directories import scan_directory
from kenlet.core.data.entries import log_skipped
from kenlet.core.errors import KenletError, UnreadableImage, UsageError, require_extra
from kenlet.core.images import Box
from kenlet.core.options import option, validate_conditions, validate_positive
from kenlet.core.parallel import map_in_threads
from kenlet.core.progress import logger, track_progress
from kenlet.core.text import format_truncated_list
from kenlet.runtime.classifier import Classifier
from kenlet.runtime.collecting import MAX_MEGABYTES, Collector
from kenlet.runtime.heatmaps.files import assign_overlay_paths, write_overlay
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.regions import Crop, resolve_regions
from kenlet.runtime.video.addresses import (
    has_video_suffix,
    is_camera_device,
    is_url,
    parse_resolution,
    redact_credentials,
)
from kenlet.runtime.video.debouncing import DEFAULT_HOLD, Debouncer
from kenlet.runtime.video.detection import is_video
from kenlet.runtime.video.predicting import predict_video


@dataclass(frozen=True, kw_only=True)
class PredictOptions:
    """The options of `distill predict`."""

    smooth: int = option(1, "For video: average the outputs of this many frames.")
    changes: bool = option(False, "Print a row only when a region's label has changed and is stable.")
    hold: int = option(DEFAULT_HOLD, "For --changes: how many consecutive frames or images must have the new label.")
    heatmap: Path | None = option(None, "Write each image with its heatmap to this directory, and print the peak.")
    save_unknown: Path | None = option(None, "Save rejected images and frames in this directory, with a label table.")
    save_unknown_mb: float = option(MAX_MEGABYTES, "The size limit of the --save-unknown directory, in megabytes.")
    ca_file: Path | None = option(
        None, "For https and rtsps: the camera's certificate, or its issuer's, in PEM format."
    )
    resolution: str | None = option(None, "For a /dev/videoN camera: the frame size to request, as WIDTHxHEIGHT.")

    def __post_init__(self) -> None:
        if self.resolution is not None:
            parse_resolution(self.resolution)
        validate_positive(smooth=self.smooth, hold=self.hold, save_unknown_mb=self.save_unknown_mb)
        is_hold_ignored = self.hold != DEFAULT_HOLD and not self.changes
        validate_conditions({f"--hold {self.hold} has no effect without --changes: add --changes": is_hold_ignored})


class Source(NamedTuple):
    """One input: its `path`, its `kind`, and the `error` text if it is an unreadable directory."""

    path: str
    kind: Literal["image", "video", "unreadable"]
    error: str = ""


class Row(NamedTuple):
    """One output row: the `path` with credentials redacted, the `result`, its `region` name and its `overlay` file."""

    path: str
    result: Prediction | UnreadableImage
    region: str | None = None
    overlay: Path | None = None


def list_sources(inputs: Sequence[str]) -> list[Source]:
    """Return the sources for `inputs`, which are paths or URLs. Directories are expanded, and skipped files logged.

    Raises:
        KenletError: A directory contains no image or video, or the `video` extra is required and missing.
    """
    sources = []
    for path in inputs:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises if access is denied)
            sources += _list_directory_sources(path)
        else:
            sources.append(Source(path, "video" if is_video(path) else "image"))
    if any(source.kind == "video" for source in sources):
        require_extra("video")
    if any(is_url(source.path) or is_camera_device(source.path) for source in sources[:-1] if source.kind == "video"):
        logger.warning("Inputs are processed in sequence, and a live camera never ends: run one command per camera.")
    return sources


def _list_directory_sources(directory: str) -> list[Source]:
    """List the images, or the videos if there is no image. Phones store a short clip beside each image."""
    scan = scan_directory(directory)
    videos = list(filter(has_video_suffix, scan.other_files))
    other_files = [path for path in scan.other_files if not has_video_suffix(path)]
    if not (scan.images or videos or scan.unreadable_directories):
        contents = f", only {format_truncated_list(other_files)}" if other_files else ""
        raise KenletError(f"{directory} contains no images or videos{contents}")
    log_skipped(other_files, "file", "no image or video extension")
    log_skipped(videos if scan.images else [], "video", "in a directory of images, pass a video by its path")
    readable = [Source(str(path), "image" if scan.images else "video") for path in scan.images or videos]
    unreadable = [Source(str(path), "unreadable", error) for path, error in scan.unreadable_directories.items()]
    return sorted(readable + unreadable, key=lambda source: Path(source.path))


def predict_sources(
    classifier: Classifier, sources: list[Source], crop: Crop, options: PredictOptions
) -> Iterator[Row]:
    """Yield a row for each region of each image or frame, in order.

    Args:
        classifier: The model.
        sources: The result of `list_sources`.
        crop: The regions to classify. None selects the model's stored crop.
        options: Smoothing, debouncing and collecting. Consecutive images are debounced like the frames of a video.

    Raises:
        UsageError: `options.resolution` is set, and a source is not a camera device; or `options.heatmap` is set, and
            a source is a video or an overlay would replace another file.
    """
    if options.resolution and not all(is_camera_device(source.path) for source in sources):
        raise UsageError(f"--resolution {options.resolution} applies only to a /dev/videoN camera: remove it")
    overlay_paths = _prepare_overlay_paths(sources, options.heatmap) if options.heatmap else {}
    collector = Collector(options.save_unknown, options.save_unknown_mb) if options.save_unknown else None
    try:
        yield from _predict_rows(classifier, sources, crop, options, collector, overlay_paths)
    finally:  # also on Ctrl-C, which is how a live source ends
        if collector:
            logger.info("Unknown images in %s: %s", collector.directory, collector.counts)


def _prepare_overlay_paths(sources: list[Source], output_directory: Path) -> dict[str, Path]:
    if videos := [redact_credentials(source.path) for source in sources if source.kind == "video"]:
        raise UsageError(
            f"--heatmap applies to images, not to the video {videos[0]}: "
            "save its rejected frames with --save-unknown, and pass those"
        )
    paths = assign_overlay_paths([source.path for source in sources if source.kind == "image"], output_directory)
    output_directory.mkdir(parents=True, exist_ok=True)
    return paths


def _predict_rows(
    classifier: Classifier,
    sources: list[Source],
    crop: Crop,
    options: PredictOptions,
    collector: Collector | None,
    overlay_paths: dict[str, Path],
) -> Iterator[Row]:
    debouncer = Debouncer(options.hold)
    for kind, group in groupby(sources, lambda source: source.kind):
        if kind == "unreadable":
            for source in group:
                yield Row(source.path, UnreadableImage(f"cannot read the directory: {source.error}"))
        elif kind == "video":
            for source in group:
                yield from _predict_video_rows(classifier, source.path, crop, options, collector)
        else:
            paths = [source.path for source in group]
            for row in _predict_image_rows(classifier, paths, crop, collector, overlay_paths):
                result, region = row.result, row.region
                if isinstance(result, UnreadableImage) or not options.changes or debouncer.update(region, result.label):
                    yield row


def _predict_image_rows(
    classifier: Classifier, paths: list[str], crop: Crop, collector: Collector | None, overlay_paths: dict[str, Path]
) -> Iterator[Row]:
    regions = resolve_regions(crop, classifier.manifest.preprocessing.crop)
    boxes = list(regions.values())
    if crop or overlay_paths:
        results = _predict_boxes(classifier, paths, boxes, overlay_paths)
    else:
        results = _predict_stored_crop(classifier, paths)
    for path, result in zip(paths, track_progress(results, "Predicting", len(paths)), strict=True):
        if isinstance(result, UnreadableImage):
            yield Row(redact_credentials(path), result)
            continue
        if collector:
            collector.add(path, list(zip(boxes, result, strict=True)))
        for name, prediction in zip(regions, result, strict=True):
            yield Row(path, prediction, name, overlay_paths.get(path))


def _predict_stored_crop(classifier: Classifier, paths: list[str]) -> Iterable[list[Prediction] | UnreadableImage]:
    return (result if isinstance(result, UnreadableImage) else [result] for result in classifier.predict_many(paths))


def _predict_boxes(
    classifier: Classifier, paths: list[str], boxes: list[Box | None], overlay_paths: dict[str, Path]
) -> Iterable[list[Prediction] | UnreadableImage]:
    write_lock = threading.Lock()  # a path that is listed twice has one overlay file

    def predict_file(path: str) -> list[Prediction] | UnreadableImage:
        try:
            predictions = classifier.predict_crops(path, boxes, heatmap=path in overlay_paths)
            if path in overlay_paths:
                overlay = classifier.render_overlay(path, predictions)
                with write_lock:
                    write_overlay(overlay, overlay_paths[path])
        except UnreadableImage as error:
            return error
        return predictions

    return map_in_threads(predict_file, paths)


def _predict_video_rows(
    classifier: Classifier, source: str, crop: Crop, options: PredictOptions, collector: Collector | None
) -> Iterator[Row]:
    path = redact_credentials(source)
    try:
        for prediction in predict_video(
            classifier,
            source,
            options.smooth,
            crop=crop,
            changes=options.changes,
            hold=options.hold,
            collector=collector,
            ca_file=options.ca_file,
            resolution=parse_resolution(options.resolution) if options.resolution else None,
        ):
            yield Row(path, prediction, prediction.region)
    except UnreadableImage as error:
        yield Row(path, error)
