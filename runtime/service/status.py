"""The routes that `run` adds to the HTTP API: health, status and each region's latest frame."""

import io
from typing import Any

from fastapi import FastAPI, Response
from starlette.exceptions import HTTPException

from kenlet.runtime.reloading import ReloadableModel
from kenlet.runtime.server.app import create_app
from kenlet.runtime.server.options import ServeOptions
from kenlet.runtime.server.web.application import JsonResponse
from kenlet.runtime.service.camera import Camera
from kenlet.runtime.service.events import EventQueue
from kenlet.runtime.service.metrics import ServiceMetrics

_PREVIEW_SIZE = (640, 640)


def create_status_app(
    cameras: list[Camera], models: list[ReloadableModel], queues: list[EventQueue], options: ServeOptions
) -> FastAPI:
    """Return the application of `serve` for `models` and `options`, with the status of `cameras` and `queues`."""
    app = create_app(models, options, f"{__package__}.static", ["/health"], [ServiceMetrics(cameras, queues)])
    cameras_by_name = {camera.name: camera for camera in cameras}

    def get_camera(name: str) -> Camera:
        if name not in cameras_by_name:
            raise HTTPException(404, f"there is no camera {name!r}")
        return cameras_by_name[name]

    @app.get("/health")
    async def get_health() -> Response:
        """Respond with status 200 if every camera is online, and 503 otherwise. It requires no token."""
        online_count = sum(camera.is_online for camera in cameras)
        counts = {"cameras": len(cameras), "online": online_count}
        return JsonResponse(counts, 200 if online_count == len(cameras) else 503)

    @app.get("/health/{camera}")
    async def get_camera_health(camera: str) -> Response:
        """Return the camera's status, with status 200 if it is online and 503 otherwise."""
        return JsonResponse(_describe_camera(get_camera(camera)), 200 if get_camera(camera).is_online else 503)

    @app.get("/status")
    async def get_status() -> Response:
        """Return the state of each camera, region and receiver."""
        receivers = [
            {"name": queue.name, "delivered": queue.delivered_count}
            | {"pending": queue.pending_count, "dropped": queue.dropped_count}
            for queue in queues
        ]
        return JsonResponse({"cameras": list(map(_describe_camera, cameras)), "receivers": receivers})

    @app.get("/frame", response_class=Response)
    def get_frame(camera: str, region: str) -> Response:
        """Return the region of the camera's latest frame, as a JPEG."""
        if region not in get_camera(camera).config.region_names:
            raise HTTPException(404, f"the camera {camera!r} has no region {region!r}")
        if (image := get_camera(camera).render_region(region)) is None:
            raise HTTPException(404, f"the camera {camera!r} has sent no frame yet")
        image.thumbnail(_PREVIEW_SIZE)
        image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
        return Response(jpeg.getvalue(), media_type="image/jpeg", headers={"Cache-Control": "no-store"})

    return app


def _describe_camera(camera: Camera) -> dict[str, Any]:
    return {
        "name": camera.name,
        "online": camera.is_online,
        "error": camera.error,
        "frames": camera.frame_count,
        "inferences": camera.inference_count,
        "model": camera.model.name,
        "model_id": camera.model.classifier.manifest.model_id,
        "reload_error": camera.model.reload_error,
        "regions": [{"name": name, "event": camera.last_events.get(name)} for name in camera.config.region_names],
    }
