"""The routes of `serve`."""

import asyncio
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.registry import Collector as PrometheusCollector
from starlette.routing import Route

from kenlet.core.errors import UsageError
from kenlet.runtime.data_url import encode_data_url
from kenlet.runtime.heatmaps.overlay import draw_heatmaps
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.regions import Regions
from kenlet.runtime.reloading import ReloadableModel
from kenlet.runtime.server.inference_protocol import PUBLIC_PATHS, create_inference_router
from kenlet.runtime.server.options import MAX_HEATMAPS_PER_REQUEST, MAX_IMAGES_PER_REQUEST, ServeOptions
from kenlet.runtime.server.service import InferenceService, ModelSnapshot, Uploads
from kenlet.runtime.server.uploads import parse_heatmap_parameter, parse_predict_request
from kenlet.runtime.server.web.application import JsonResponse, create_web_app
from kenlet.runtime.server.web.bodies import BodyReader

_OVERLAY_SIZE = 640  # the longer side, in pixels
_BINARY_SCHEMA = {"type": "string", "format": "binary"}
_TOP_SCHEMA = {"type": "integer", "minimum": 1, "description": "Adds this many of the most probable classes."}
_CROP_SCHEMA = {
    "type": "array",
    "items": {"type": "string"},
    "maxItems": MAX_IMAGES_PER_REQUEST,
    "description": "[NAME=]LEFT,TOP,RIGHT,BOTTOM, in pixels, or in fractions if all four are at most 1.",
}
_MODEL_SCHEMA = {"type": "string", "description": "The name of the model. Default: the first."}
_HEATMAP_SCHEMA = {"type": "boolean", "description": "Adds `peak`, in pixels, and `overlay`, a JPEG data URL."}
_PARAMETER_SCHEMAS = {"top": _TOP_SCHEMA, "crop": _CROP_SCHEMA, "model": _MODEL_SCHEMA, "heatmap": _HEATMAP_SCHEMA}
_PREDICT_OPENAPI = {
    "parameters": [{"name": name, "in": "query", "schema": schema} for name, schema in _PARAMETER_SCHEMAS.items()],
    "requestBody": {
        "required": True,
        "content": {
            "application/octet-stream": {"schema": _BINARY_SCHEMA},
            "multipart/form-data": {
                "schema": {"type": "object", "properties": {"file": _BINARY_SCHEMA, **_PARAMETER_SCHEMAS}}
            },
        },
    },
}


@dataclass(frozen=True)
class Candidate:
    """A known class, `label`, and its `probability`."""

    label: str
    probability: float


@dataclass(frozen=True)
class PredictionRow:
    """`label` is null for unknown. `path` is the form's file name. The last four fields must be requested."""

    path: str | None
    label: str | None
    closest: str
    probability: float
    score: float
    region: str = ""
    top: tuple[Candidate, ...] = ()
    peak: tuple[int, ...] = ()
    overlay: str = ""


def create_app(
    models: Sequence[ReloadableModel],
    options: ServeOptions,
    static_package: str = __package__,
    public_paths: Collection[str] = (),
    collectors: Collection[PrometheusCollector] = (),
) -> FastAPI:
    """Create the application of `serve`.

    Args:
        models: The models, with unique names. The first is the default.
        options: The defaults, limits and token.
        static_package: The package of the page at /.
        public_paths: Further paths that require no token.
        collectors: Further sources of metrics for /metrics.
    """
    service, body_reader = InferenceService(models, options), BodyReader(options.queue, options.max_megabytes)
    public_paths = (*PUBLIC_PATHS, "/openapi.json", *public_paths)
    app = create_web_app(options, static_package, public_paths, service.metrics.count_error)
    for collector in collectors:
        service.metrics.registry.register(collector)

    def describe_model_for_page(model: ModelSnapshot) -> dict[str, Any]:
        return _describe_model(model) | {"max_megabytes": options.max_megabytes}

    async def predict_regions(model: ModelSnapshot, image: bytes, regions: Regions, heatmap: bool) -> list[Prediction]:
        boxes = list(regions.values())
        if heatmap and len(boxes) > MAX_HEATMAPS_PER_REQUEST:
            raise UsageError(
                f"a request for heatmaps must have at most {MAX_HEATMAPS_PER_REQUEST} crops, not {len(boxes)}"
            )
        predictions = model.classifier.to_predictions(await service.infer(model, Uploads([image], boxes)))
        return await service.add_heatmaps(model, image, boxes, predictions) if heatmap else predictions

    def render_overlays(image: bytes, groups: Sequence[Sequence[Prediction]]) -> list[str]:
        """Return one data URL of `image` for each of `groups`, with the heatmaps of its predictions."""
        preview = service.decoder.decode_preview(image, _OVERLAY_SIZE)
        heatmap_groups = ([prediction.heatmap for prediction in group if prediction.heatmap] for group in groups)
        return [encode_data_url(draw_heatmaps(preview, heatmaps)) for heatmaps in heatmap_groups]

    @app.post("/predict", response_model=PredictionRow | list[PredictionRow], openapi_extra=_PREDICT_OPENAPI)
    async def predict(request: Request) -> Response:
        """Classify one image, sent as the body or as a form's file. Several crops, or a named one, return a list."""
        async with body_reader.read(request) as body:
            image, file_name, crops, top, model_name, heatmap = await parse_predict_request(request, body)
            model = service.get_model(model_name)
            regions = service.get_regions(model, crops)
            predictions = await predict_regions(model, image, regions, heatmap)
            rows = [{"path": file_name, **row} for row in _build_rows(regions, predictions, top or options.top)]
            if heatmap:
                overlays = await asyncio.to_thread(render_overlays, image, [[prediction] for prediction in predictions])
                rows = [row | {"overlay": overlay} for row, overlay in zip(rows, overlays, strict=True)]
        return JsonResponse(rows[0] if None in regions else rows)

    # The FastAPI route provides the OpenAPI schema. This plain route matches first, and avoids FastAPI's overhead.
    app.router.routes.insert(0, Route("/predict", predict, methods=["POST"]))

    @app.get("/model")
    async def get_model(model: str | None = None) -> dict[str, Any]:
        """Return the identifier, classes, threshold and guarantee of the model named `model`, or of the first."""
        return _describe_model(service.get_model(model))

    @app.get("/metrics", response_class=Response)
    async def get_metrics() -> Response:
        """Return latency, prediction counts, the unknown rate and the drift alarm in Prometheus format."""
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/page/model", include_in_schema=False)
    async def get_model_for_page() -> Response:
        return JsonResponse(describe_model_for_page(service.get_model()))

    @app.post("/page/predict", include_in_schema=False)
    async def predict_for_page(request: Request) -> Response:
        """Include the model in each response, because it may have been reloaded since the page loaded."""
        async with body_reader.read(request) as image:
            model, start_time = service.get_model(), time.perf_counter()
            regions, heatmap = service.get_regions(model), parse_heatmap_parameter(request.query_params.multi_items())
            predictions = await predict_regions(model, image, regions, heatmap)
            milliseconds = 1000 * (time.perf_counter() - start_time)
            if heatmap:
                (preview,) = await asyncio.to_thread(render_overlays, image, [predictions])
            else:
                preview = await asyncio.to_thread(service.decoder.render_preview, image)
        rows = _build_rows(regions, predictions, options.top)
        return JsonResponse(
            {"model": describe_model_for_page(model), "rows": rows, "preview": preview, "milliseconds": milliseconds}
        )

    app.include_router(create_inference_router(service, body_reader))
    return app


def _build_rows(regions: Regions, predictions: Sequence[Prediction], top: int | None) -> list[dict[str, Any]]:
    region_fields = [{"region": name} if name else {} for name in regions]
    return [fields | prediction.row(top) for fields, prediction in zip(region_fields, predictions, strict=True)]


def _describe_model(model: ModelSnapshot) -> dict[str, Any]:
    manifest = model.classifier.manifest
    return {
        "name": model.name,
        "model_id": manifest.model_id,
        "classes": manifest.classes,
        "threshold": manifest.threshold.value,
        "promise": " ".join(map(str, [manifest.threshold, *manifest.threshold.recall_rules])),
        "reload_error": model.reload_error,
    }
