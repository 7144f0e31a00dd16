"""The HTTP routes of the review page. A request identifies a sample by its index, and never names a file."""

import asyncio
import hashlib
import threading
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from fastapi import FastAPI
from PIL import Image
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kenlet.core.data.samples import Sample
from kenlet.core.errors import UnreadableImage, UsageError
from kenlet.core.images import MAX_PIXELS
from kenlet.core.parallel import get_cpu_count
from kenlet.review.analysis import Analysis
from kenlet.review.label_table import Decision, LabelTable
from kenlet.review.options import ReviewOptions
from kenlet.review.predictions import explain_rejection, find_nearest_neighbors
from kenlet.review.session import ConflictError, Direction, ReviewSession
from kenlet.runtime import Classifier, Heatmap
from kenlet.runtime.data_url import encode_data_url
from kenlet.runtime.heatmaps.overlay import draw_heatmaps
from kenlet.runtime.server.decoding import Decoder
from kenlet.runtime.server.web.application import JsonResponse, create_web_app
from kenlet.runtime.server.web.bodies import BodyReader

_TOP_CLASS_COUNT = 3
_NEIGHBOR_COUNT = 6
_MAX_CACHED_HEATMAPS = 256
_MAX_PENDING_BODIES = 8
_MAX_BODY_MEGABYTES = 8
_PREVIEW_SIZES = {"small": 320, "large": 1280}

PreviewSize = Literal["small", "large"]


class _Change(msgspec.Struct, forbid_unknown_fields=True):
    index: int
    label: Annotated[str, msgspec.Meta(max_length=255, pattern=r"\A[^\x00-\x1f]*\Z")] | None
    unknown: bool


def create_app(analysis: Analysis, table: LabelTable, options: ReviewOptions) -> FastAPI:
    """Create the app that displays `analysis` and saves labels to `table`, under the access rules of `options`."""
    app = create_web_app(options, "kenlet.review.static")
    body_reader = BodyReader(_MAX_PENDING_BODIES, _MAX_BODY_MEGABYTES)
    session, session_lock = ReviewSession(analysis, table), threading.Lock()
    render_preview = _create_preview_renderer(analysis, _create_heatmap_loader(analysis, options))
    # A page may outlive its server, and the next server may assign the same indices to other samples.
    identity = ascii([table.path.absolute(), *((sample.path, sample.key) for sample in analysis.samples)])
    current_review_id = hashlib.sha256(identity.encode()).hexdigest()[:16]
    overview = _build_overview(analysis) | {"reviewId": current_review_id, "tableName": table.path.name}

    def validate_request(review_id: str, indices: Iterable[int] = ()) -> None:
        if review_id != current_review_id:
            raise HTTPException(410, "The server is now reviewing other images. Reload the page.")
        for index in indices:
            if not 0 <= index < len(analysis.samples):
                raise HTTPException(404, f"index {index} is out of range: there are {len(analysis.samples)} samples")

    def run_action(tab_id: str, action: Callable[[], list[int]]) -> Response:
        with session_lock:
            try:
                changed_indices = action()
            except ConflictError as error:
                raise HTTPException(409, str(error)) from error
            return JsonResponse({"changedIndices": changed_indices, "state": session.get_state(tab_id)})

    @app.get("/overview")
    def get_overview() -> Response:
        return JsonResponse(overview)

    @app.get("/{review_id}/state")
    def get_state(review_id: str, tab_id: str = "") -> Response:
        validate_request(review_id)
        with session_lock:
            return JsonResponse(session.get_state(tab_id))

    @app.get("/{review_id}/samples/{index}/explanation")
    def get_explanation(review_id: str, index: int) -> Response:
        validate_request(review_id, [index])
        return JsonResponse(_explain_sample(analysis, index))

    @app.get("/{review_id}/samples/{index}/preview")
    def get_preview(
        review_id: str, index: int, size: PreviewSize = "small", whole: bool = False, heatmap: bool = False
    ) -> Response:
        validate_request(review_id, [index])
        return JsonResponse(render_preview(index, size, whole, heatmap))

    @app.post("/{review_id}/decisions")
    async def post_decisions(
        request: Request, review_id: str, revision: str, tab_id: str = "", allow_respelling: bool = False
    ) -> Response:
        async with body_reader.read(request) as body:
            decisions = _parse_decisions(body)
        validate_request(review_id, decisions)

        def apply_decisions() -> list[int]:
            session.apply_decisions(tab_id, revision, decisions, allow_respelling)
            return list(decisions)

        return await asyncio.to_thread(run_action, tab_id, apply_decisions)

    @app.post("/{review_id}/history/{direction}")
    def post_history_step(review_id: str, direction: Direction, revision: str, tab_id: str = "") -> Response:
        validate_request(review_id)
        return run_action(tab_id, lambda: session.step_history(tab_id, revision, direction))

    return app


def _parse_decisions(body: bytes | bytearray) -> dict[int, Decision]:
    try:
        changes = msgspec.json.decode(body, type=list[_Change])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UsageError(
            f"each change needs an index and a one-line label of up to 255 characters ({error})"
        ) from error
    return {change.index: Decision((change.label or "").strip() or None, change.unknown) for change in changes}


def _read_sample_file(sample: Sample) -> bytes:
    try:
        return Path(sample.path).read_bytes()
    except OSError as error:
        raise UnreadableImage(f"the image can no longer be read ({error.strerror})") from error


def _create_heatmap_loader(analysis: Analysis, options: ReviewOptions) -> Callable[[int], Heatmap]:
    """Return a function from a sample's index to its heatmap. It loads the model on its first call."""
    lock = threading.Lock()

    @cache
    def load_classifier() -> Classifier:
        classifier = Classifier.load(analysis.model.directory, options.device, options.threads)
        if classifier.manifest != analysis.model.manifest:
            raise HTTPException(409, "The model has been replaced. Restart the review to see its heatmaps.")
        return classifier

    @lru_cache(_MAX_CACHED_HEATMAPS)
    def compute_heatmap(index: int) -> Heatmap:
        sample = analysis.samples[index]
        heatmap = load_classifier().predict(_read_sample_file(sample), crop=sample.box, heatmap=True).heatmap
        assert heatmap is not None
        return heatmap

    def load_heatmap(index: int) -> Heatmap:
        with lock:
            return compute_heatmap(index)

    return load_heatmap


def _create_preview_renderer(
    analysis: Analysis, load_heatmap: Callable[[int], Heatmap]
) -> Callable[[int, PreviewSize, bool, bool], str]:
    """Return a function that renders a sample as a JPEG data URL: its whole image, or its region as a square."""
    preprocessing = analysis.model.manifest.preprocessing
    decoders = {
        name: Decoder(msgspec.structs.replace(preprocessing, size=size), MAX_PIXELS, get_cpu_count())
        for name, size in _PREVIEW_SIZES.items()
    }

    def render_preview(index: int, size: PreviewSize, is_whole: bool, has_heatmap: bool) -> str:
        sample, decoder = analysis.samples[index], decoders[size]
        content, heatmaps = _read_sample_file(sample), [load_heatmap(index)] if has_heatmap else []
        if is_whole or not (sample.box or preprocessing.crop):
            return encode_data_url(draw_heatmaps(decoder.decode_preview(content, _PREVIEW_SIZES[size]), heatmaps))
        region = Image.fromarray(decoder.decode_regions(content, [sample.box])[0])
        return encode_data_url(draw_heatmaps(region, [heatmap.crop_to_box() for heatmap in heatmaps]))

    return render_preview


def _build_overview(analysis: Analysis) -> dict[str, Any]:
    """Return the part of the page's data that no action changes."""
    return {
        "samples": [
            {"given": entry.class_name, "hasIssue": analysis.has_label_issue(index)}
            for index, entry in enumerate(analysis.entries)
        ],
        "clusters": analysis.clusters,
        "labeledIndices": [index for index in analysis.review_order if not analysis.entries[index].is_unlabeled],
        "duplicateGroups": analysis.near_duplicate_groups,
    }


def _explain_sample(analysis: Analysis, index: int) -> dict[str, Any]:
    manifest, entry = analysis.model.manifest, analysis.entries[index]
    probabilities, score = analysis.predictions.probabilities[index], float(analysis.predictions.scores[index])
    is_accepted = score >= manifest.threshold.value
    return {
        "path": str(entry.path),
        "box": entry.box or manifest.preprocessing.crop,
        "topClasses": [
            {"name": manifest.classes[class_index], "probability": float(probabilities[class_index])}
            for class_index in np.argsort(-probabilities)[:_TOP_CLASS_COUNT]
        ],
        "score": score,
        "threshold": manifest.threshold.value,
        "reason": "Accepted." if is_accepted else explain_rejection(analysis.model.head, analysis.embeddings[index]),
        "neighbors": find_nearest_neighbors(analysis.features, [index], _NEIGHBOR_COUNT)[0].tolist(),
    }
