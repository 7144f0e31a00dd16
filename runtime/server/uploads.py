"""Parses the image and the parameters of a request to /predict."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from starlette.datastructures import UploadFile
from starlette.requests import Request

from kenlet.core.errors import UsageError

Parameters = Sequence[tuple[str, str]]


class PredictRequest(NamedTuple):
    """The `image` file, its `file_name` from a form, and the parameters `crops`, `top`, `model_name` and `heatmap`."""

    image: bytes
    file_name: str | None
    crops: list[str]
    top: int | None
    model_name: str | None
    heatmap: bool


async def parse_predict_request(request: Request, body: bytes) -> PredictRequest:
    """Parse `request`, whose `body` is an image or a multipart form. A parameter is in the query or in the form.

    Raises:
        UsageError: The form is invalid, or a parameter is unsupported or has an invalid value.
    """
    image, file_name, parameters = body, None, request.query_params.multi_items()
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        image, file_name, form_parameters = await _parse_form(request, body)
        parameters += form_parameters
    validate_parameter_names(parameters, ("crop", "top", "model", "heatmap"))
    crops = [value for name, value in parameters if name == "crop"]
    top, model_name = _get_single_value(parameters, "top"), _get_single_value(parameters, "model")
    heatmap = parse_heatmap_parameter(parameters)
    return PredictRequest(image, file_name, crops, None if top is None else _parse_top(top), model_name, heatmap)


def parse_heatmap_parameter(parameters: Parameters) -> bool:
    """Return whether the (name, value) `parameters` request heatmaps. Raise `UsageError` if the value is invalid."""
    text = _get_single_value(parameters, "heatmap")
    if text is not None and text.lower() not in ("true", "1", "false", "0"):
        raise UsageError(f"heatmap must be true or false, not {text[:100]!r}")
    return text is not None and text.lower() in ("true", "1")


def validate_parameter_names(parameters: Parameters, supported_names: Collection[str]) -> None:
    """Raise `UsageError` if one of the (name, value) `parameters` is not in `supported_names`."""
    for name, _ in parameters:
        if name not in supported_names:
            remedy = f"use one of {', '.join(supported_names)}" if supported_names else "remove it"
            raise UsageError(f"this route does not support the parameter {name[:100]!r}: {remedy}")


async def _parse_form(request: Request, body: bytes) -> tuple[bytes, str | None, Parameters]:
    """Return the content and name of the form's file, and its text fields."""

    async def receive_body() -> dict[str, object]:
        return {"type": "http.request", "body": body}

    try:
        async with Request(request.scope, receive_body).form(max_files=1) as form:
            fields = [(name, value) for name, value in form.multi_items() if isinstance(value, str)]
            for _, upload in form.multi_items():
                if isinstance(upload, UploadFile):
                    return await upload.read(), upload.filename, fields
    except ValueError as error:
        raise UsageError(f"the form is malformed ({error})") from error
    raise UsageError("the form contains no file: with curl, use -F file=@PATH")


def _get_single_value(parameters: Parameters, name: str) -> str | None:
    values = [value for parameter_name, value in parameters if parameter_name == name]
    if len(values) > 1:
        raise UsageError(f"{name} must be specified once, not {len(values)} times")
    return values[0] if values else None


def _parse_top(text: str) -> int:
    with suppress(ValueError):
        if (top := int(text)) > 0:
            return top
    raise UsageError(f"top must be a positive integer, not {text!r}")
