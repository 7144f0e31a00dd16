"""The request and response codec of the Open Inference Protocol (KServe v2), with its binary tensor extension."""

import math
from typing import Annotated, Any

import msgspec
import numpy as np
from starlette.exceptions import HTTPException
from starlette.responses import Response

from kenlet.core.images import InputSize, Pixels, to_shape
from kenlet.core.model_directory.manifest import Manifest
from kenlet.runtime.backends.engine import INPUT_NAME, Outputs
from kenlet.runtime.server.options import MAX_IMAGES_PER_REQUEST

HEADER_LENGTH = "Inference-Header-Content-Length"
_MAX_METADATA_BYTES = 64_000  # the JSON of a request, excluding the tensor data
_OUTPUT_DATATYPES = {"probabilities": "FP32", "score": "FP32", "label": "INT64"}
_Byte = Annotated[int, msgspec.Meta(ge=0, le=255)]


class _RawInput(msgspec.Struct):
    data: msgspec.Raw = msgspec.Raw(b"null")  # parsed only after its length is validated


class _RawRequest(msgspec.Struct):
    """Locates the tensor data. Decoding a request as this type allocates no objects for its other contents."""

    inputs: tuple[_RawInput]


class _StrictStruct(msgspec.Struct, forbid_unknown_fields=True):
    """Rejects the fields of unsupported protocol extensions, such as `classification`, so that none is ignored."""


class _InputParameters(_StrictStruct):
    binary_data_size: int | None = None


class _OutputParameters(_StrictStruct):
    binary_data: bool | None = None


class _RequestParameters(_StrictStruct):
    binary_data_output: bool = False


class _Input(_StrictStruct):
    name: str
    shape: list[int]
    datatype: str
    data: msgspec.Raw = msgspec.Raw(b"null")
    parameters: _InputParameters = msgspec.field(default_factory=_InputParameters)


class _Output(_StrictStruct):
    name: str
    parameters: _OutputParameters = msgspec.field(default_factory=_OutputParameters)


class InferRequest(_StrictStruct):
    """The JSON of an inference request."""

    inputs: tuple[_Input]
    outputs: list[_Output] = msgspec.field(default_factory=list)
    parameters: _RequestParameters = msgspec.field(default_factory=_RequestParameters)
    id: str | None = None
    model_name: str | None = None  # KServe's client repeats it from the URL


def build_model_metadata(name: str, manifest: Manifest) -> dict[str, Any]:
    """Return the metadata response for the model `name`, with the tensor shapes of `manifest`."""
    shapes = {"probabilities": [-1, len(manifest.classes)], "score": [-1], "label": [-1]}
    return {
        "name": name,
        "versions": ["1"],
        "platform": manifest.target,
        "inputs": [{"name": INPUT_NAME, "datatype": "UINT8", "shape": [-1, *manifest.preprocessing.shape, 3]}],
        "outputs": [
            {"name": output, "datatype": datatype, "shape": shapes[output]}
            for output, datatype in _OUTPUT_DATATYPES.items()
        ],
    }


def decode_request(
    body: bytes, header_length: str | None, size: InputSize
) -> tuple[InferRequest, Pixels | list[bytes]]:
    """Decode an inference request.

    Args:
        body: The JSON, optionally followed by binary tensor data.
        header_length: The value of the `HEADER_LENGTH` header, which is the length of the JSON.
        size: The model's input size.

    Returns:
        The request, and its input: a batch for the tensor `pixels`, or a list of files for the tensor `image`.

    Raises:
        HTTPException: Status 400, if the request is invalid.
    """
    height, width = to_shape(size)
    try:
        json_length = len(body) if header_length is None else int(header_length)
        if not 0 <= json_length <= len(body):
            raise ValueError(f"{HEADER_LENGTH} must be from 0 to the body's length, {len(body)}, not {json_length}")
        request, data = _parse_json(body[:json_length])
        (tensor,), binary_data = request.inputs, body[json_length:]
        if not tensor.shape or not 1 <= tensor.shape[0] <= MAX_IMAGES_PER_REQUEST:
            raise ValueError(f"the input's shape must have a batch size from 1 to {MAX_IMAGES_PER_REQUEST}")
        if tensor.parameters.binary_data_size != (len(binary_data) if data is None else None):
            raise ValueError("the input must have data, or a binary_data_size equal to the byte count after the JSON")
        if (tensor.name, tensor.datatype, tensor.shape[1:]) == (INPUT_NAME, "UINT8", [height, width, 3]):
            return request, _decode_pixels(tensor.shape, data, binary_data)
        if (tensor.name, tensor.datatype) == ("image", "BYTES") and tensor.shape[1:] in ([], [1]):
            return request, _decode_files(tensor.shape[0], data, binary_data)
        raise ValueError(f"the input must be {INPUT_NAME}, UINT8 [N, {height}, {width}, 3], or image, BYTES [N]")
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise HTTPException(400, str(error)) from error


def _parse_json(text: bytes) -> tuple[InferRequest, bytes | None]:
    """Return the request, and the unparsed JSON of its input's data."""
    data = bytes(msgspec.json.decode(text, type=_RawRequest).inputs[0].data)
    if len(text) - len(data) > _MAX_METADATA_BYTES:
        raise ValueError(f"excluding its data, a request must have at most {_MAX_METADATA_BYTES // 1000} kB of JSON")
    request = msgspec.json.decode(text, type=InferRequest)
    names = [output.name for output in request.outputs]
    if unknown_names := set(names) - _OUTPUT_DATATYPES.keys():
        raise ValueError(f"there is no output {min(unknown_names)!r}: choose from {', '.join(_OUTPUT_DATATYPES)}")
    if len(set(names)) < len(names):
        raise ValueError("an output is requested twice: list each output once")
    return request, None if data == b"null" else data


def _parse_elements(data: bytes, count: int, element_type: Any, error_message: str) -> list[Any]:
    """Parse `count` elements from flat or nested JSON lists. Numbers and base64 contain no commas or brackets."""
    if not data.startswith(b"[") or data.count(b",") != count - 1:
        raise ValueError(error_message)
    try:
        return msgspec.json.decode(b"[%b]" % data.translate(None, b"[]"), type=list[element_type])
    except msgspec.DecodeError as error:
        raise ValueError(f"{error_message} ({error})") from error


def _decode_pixels(shape: list[int], data: bytes | None, binary_data: bytes) -> Pixels:
    count = math.prod(shape)
    error_message = f"the data must be {count} integers from 0 to 255"
    values = binary_data if data is None else bytes(_parse_elements(data, count, _Byte, error_message))
    if len(values) != count:
        raise ValueError(error_message)
    return np.frombuffer(values, np.uint8).reshape(shape)


def _decode_files(count: int, data: bytes | None, binary_data: bytes) -> list[bytes]:
    """Decode `count` files: base64 strings in JSON `data`, or each after its 4-byte length in `binary_data`."""
    error_message = f"the data must be {count} image files"
    files = [] if data is None else _parse_elements(data, count, bytes, error_message)
    start = 0
    while start < len(binary_data) and len(files) < count:
        end = start + 4 + int.from_bytes(binary_data[start : start + 4], "little")
        files.append(binary_data[start + 4 : end])
        start = end
    if len(files) != count or start != len(binary_data):
        raise ValueError(error_message)
    return files


def encode_response(name: str, request: InferRequest, outputs: Outputs) -> Response:
    """Encode the `outputs` of the model `name` that `request` lists, each as JSON or binary data."""
    tensors, binary_data = [], b""
    for output in request.outputs or map(_Output, _OUTPUT_DATATYPES):
        array, is_binary = getattr(outputs, output.name), output.parameters.binary_data
        tensor = {"name": output.name, "datatype": _OUTPUT_DATATYPES[output.name], "shape": array.shape}
        if request.parameters.binary_data_output if is_binary is None else is_binary:
            tensors.append(tensor | {"parameters": {"binary_data_size": array.nbytes}})
            binary_data += array.tobytes()
        else:
            tensors.append(tensor | {"data": array.ravel().tolist()})
    id_field = {} if request.id is None else {"id": request.id}
    header = msgspec.json.encode({"model_name": name, "model_version": "1", **id_field, "outputs": tensors})
    if binary_data:
        return Response(
            header + binary_data, headers={HEADER_LENGTH: str(len(header))}, media_type="application/octet-stream"
        )
    return Response(header, media_type="application/json")
