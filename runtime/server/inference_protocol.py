"""The routes of the Open Inference Protocol (KServe v2)."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Request, Response

from kenlet.runtime.server import tensors
from kenlet.runtime.server.service import InferenceService, Uploads
from kenlet.runtime.server.uploads import validate_parameter_names
from kenlet.runtime.server.web.bodies import BodyReader

PUBLIC_PATHS = ("/v2", "/v2/health/live", "/v2/health/ready")


def create_inference_router(service: InferenceService, body_reader: BodyReader) -> APIRouter:
    """Return the /v2 routes, which expose each model of `service` by name and read requests with `body_reader`."""
    router = APIRouter(prefix="/v2", tags=["Open Inference Protocol"])
    server_metadata = {"name": "kenlet", "version": version("kenlet"), "extensions": ["binary_tensor_data"]}

    @router.get("")
    async def get_server_metadata() -> dict[str, Any]:
        return server_metadata

    @router.get("/health/live")
    @router.get("/health/ready")
    async def get_health() -> dict[str, bool]:
        """The server starts listening only after a warm-up inference."""
        return {"live": True, "ready": True}

    @router.get("/models/{name}")
    @router.get("/models/{name}/versions/1")
    async def get_model_metadata(name: str) -> dict[str, Any]:
        return tensors.build_model_metadata(name, service.get_model(name).classifier.manifest)

    @router.get("/models/{name}/ready")
    @router.get("/models/{name}/versions/1/ready")
    async def get_model_readiness(name: str) -> dict[str, Any]:
        return {"name": service.get_model(name).name, "ready": True}

    @router.post("/models/{name}/infer")
    @router.post("/models/{name}/versions/1/infer")
    async def infer(request: Request, name: str) -> Response:
        """The input is `pixels` (UINT8, the graph's input) or `image` (BYTES, image files)."""
        service.get_model(name)  # responds with 404 before the body is read
        validate_parameter_names(request.query_params.multi_items(), ())
        header_length = request.headers.get(tensors.HEADER_LENGTH)
        async with body_reader.read(request) as body:
            model = service.get_model(name)
            size, boxes = model.classifier.manifest.preprocessing.size, list(service.get_regions(model).values())
            infer_request, images = tensors.decode_request(body, header_length, size)
            outputs = await service.infer(model, Uploads(images, boxes) if isinstance(images, list) else images)
        return tensors.encode_response(name, infer_request, outputs)

    return router
