import json
import tracemalloc

import pytest
from starlette.exceptions import HTTPException

from kenlet.runtime.server import tensors

PIXELS_TENSOR = {"name": "pixels", "datatype": "UINT8", "shape": [1, 48, 48, 3], "data": [0] * 6912}


@pytest.mark.parametrize(
    ("tensor", "request_fields", "cause"),
    [
        ({"data": ["x" * 10_000] + [0] * 6911}, {}, "integers"),
        ({"data": [256] * 6912}, {}, "integers"),
        ({"data": [0.5] * 6912}, {}, "integers"),
        ({"data": [[]] * 300_000}, {}, "integers"),
        ({"data": [0] * 300_000}, {}, "integers"),
        ({"shape": [1] * 300_000}, {}, "64 kB"),
        ({}, {"id": "x" * 300_000}, "64 kB"),
        ({}, {"outputs": [{"name": "score"}] * 80_000}, "64 kB"),
        ({}, {"outputs": [{"name": "score"}] * 2}, "twice"),
        ({}, {"inputs": [{}] * 300_000}, "length 1"),
    ],
)
def test_oversized_tensor_request_is_rejected_in_bounded_memory(tensor, request_fields, cause):
    body = json.dumps({"inputs": [PIXELS_TENSOR | tensor], **request_fields}).encode()
    tracemalloc.start()
    try:
        with pytest.raises(HTTPException, match=f"400: .*{cause}"):
            tensors.decode_request(body, None, 48)
        assert tracemalloc.get_traced_memory()[1] < 2 * len(body) + 200_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("request_fields", "name"),
    [
        ({"crop": "0,0,1,1"}, "crop"),
        ({"parameters": {"top": 2}}, "top"),
        ({"parameters": {"binary_data": True}}, "binary_data"),
        ({"inputs": [PIXELS_TENSOR | {"parameters": {"shared_memory_region": "input"}}]}, "shared_memory_region"),
        ({"outputs": [{"name": "probabilities", "parameters": {"classification": 2}}]}, "classification"),
    ],
)
def test_unsupported_field_is_rejected_by_name(request_fields, name):
    body = json.dumps({"inputs": [PIXELS_TENSOR], **request_fields}).encode()
    with pytest.raises(HTTPException, match=f"400: .*`{name}`"):
        tensors.decode_request(body, None, 48)
