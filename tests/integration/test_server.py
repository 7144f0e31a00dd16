import base64
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tritonclient.http as triton
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from helpers.commands import run_distill
from helpers.server import MODEL, encode_png, run_server
from kenlet.core.data.directories import list_images
from kenlet.core.errors import UsageError
from kenlet.core.images import read_pixels
from kenlet.runtime import Classifier
from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.server import serve


@pytest.fixture(scope="module")
def client():
    with run_server(MODEL, "--max-megabytes", "1", "--max-megapixels", "1") as (client, _):
        yield client


@pytest.fixture(scope="module")
def classifier():
    return Classifier.load(MODEL)


def test_posted_image_gets_the_json_of_predict(client, classifier, test_directory):
    path = test_directory / "grüne Linie/0.jpg"
    prediction = classifier.predict(path)
    expected = {name: getattr(prediction, name) for name in ("label", "closest", "probability", "score")}
    assert client.post("/predict", content=path.read_bytes()).json() == {"path": None, **expected}
    assert client.post("/predict", files={"file": ("ä.jpg", path.read_bytes())}).json() == {"path": "ä.jpg", **expected}
    assert "/predict" in client.get("/openapi.json").json()["paths"]


def test_concurrent_clients_each_get_their_own_prediction(client, classifier, test_directory):
    paths = list_images(test_directory)
    with ThreadPoolExecutor(32) as pool:
        scores = pool.map(lambda path: client.post("/predict", content=path.read_bytes()).json()["score"], paths)
    assert list(scores) == pytest.approx([classifier.predict(path).score for path in paths], abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ({"content": b""}, 400, "empty"),
        ({"content": __file__.encode()}, 400, "not an image"),
        ({"content": encode_png((1200, 1000))}, 400, "limit is 1,000,000 pixels"),
        ({"content": bytes(1_000_001)}, 413, "1 MB"),
        ({"content": [bytes(600_000)] * 2}, 413, "1 MB"),
        ({"content": b"x", "headers": {"Content-Encoding": "gzip"}}, 415, "compressed"),
        ({"content": b"x", "headers": {"Content-Type": "multipart/form-data; boundary=b"}}, 400, ""),
        ({"files": {"file": (None, "photo.jpg")}}, 400, "no file"),
        ({"content": encode_png((8, 8)), "headers": {"Host": "elsewhere.invalid"}}, 403, "localhost"),
        ({"content": encode_png((8, 8)), "headers": {"Sec-Fetch-Site": "cross-site"}}, 403, "other sites"),
        ({"content": encode_png((8, 8)), "params": {"top": "0"}}, 400, "top"),
        ({"content": encode_png((8, 8)), "params": {"top": "three"}}, 400, "top"),
        ({"content": encode_png((8, 8)), "params": {"crop": "1,2,3"}}, 400, "1,2,3"),
        ({"content": encode_png((8, 8)), "params": {"crop": "0,0,nan,1"}}, 400, "nan"),
        ({"content": encode_png((8, 8)), "params": {"crop": "20,20,30,30"}}, 400, "8 x 8"),
        ({"content": encode_png((8, 8)), "params": {"crop": [f"{n}=0,0,1,1" for n in range(65)]}}, 400, "64"),
        ({"content": encode_png((8, 8)), "params": {"crop": ["a=0,0,1,1"] * 2}}, 400, "same name"),
        ({"content": encode_png((8, 8)), "params": {"crops": "0,0,1,1"}}, 400, "parameter 'crops'"),
        ({"files": {"file": encode_png((8, 8))}, "data": {"threshold": "0"}}, 400, "parameter 'threshold'"),
        ({"files": {"file": encode_png((8, 8))}, "data": {"crop": "1,2,3"}}, 400, "1,2,3"),
        ({"files": {"file": encode_png((8, 8))}, "data": {"top": "1"}, "params": {"top": "2"}}, 400, "once"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_request_reports_the_cause(client, arguments, status, cause):
    response = client.post("/predict", **arguments)
    assert response.status_code == status and cause in response.json()["error"]


def test_malformed_host_header_is_a_client_error(client):
    assert client.post("/predict", content=b"x", headers={"Host": "["}).status_code in (400, 403)


def test_only_static_files_are_served(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert [client.get(path).status_code for path in ("/style.css", "/page.js", "/app.py")] == [200, 200, 404]


def test_tritonclient_matches_the_engine(client, classifier, test_directory):
    paths = list_images(test_directory)[::20]
    pixels = np.stack([read_pixels(path, classifier.manifest.preprocessing) for path in paths])
    expected = classifier.engine.run(pixels)
    files = np.array([path.read_bytes() for path in paths], dtype=object)
    with triton.InferenceServerClient(client.base_url.netloc.decode()) as server:
        assert server.is_server_live() and server.is_server_ready() and server.is_model_ready("trained", "1")
        assert server.get_model_metadata("trained")["inputs"][0]["shape"] == [-1, 48, 48, 3]
        for name, datatype, array, binary in [
            ("pixels", "UINT8", pixels, True),
            ("pixels", "UINT8", pixels, False),
            ("image", "BYTES", files, True),
        ]:
            tensor = triton.InferInput(name, array.shape, datatype).set_data_from_numpy(array, binary_data=binary)
            result = server.infer("trained", [tensor])
            assert all(
                np.allclose(result.as_numpy(output), getattr(expected, output), atol=1e-4) for output in Outputs._fields
            )
        result = server.infer(
            "trained", [tensor], outputs=[triton.InferRequestedOutput("label", binary_data=False)], request_id="7"
        )
        assert result.get_response()["id"] == "7" and result.as_numpy("score") is None
        assert np.array_equal(result.as_numpy("label"), expected.label)
        with pytest.raises(triton.InferenceServerException, match="only the model 'trained'"):
            server.infer("other", [tensor])
        with pytest.raises(triton.InferenceServerException, match="unknown field `classification`"):
            server.infer("trained", [tensor], outputs=[triton.InferRequestedOutput("probabilities", class_count=2)])
        with pytest.raises(triton.InferenceServerException, match="parameter 'crop'"):
            server.infer("trained", [tensor], query_params={"crop": "0,0,1,1"})


def test_image_files_in_json_are_base64(client):
    tensor = {
        "name": "image",
        "datatype": "BYTES",
        "shape": [1],
        "data": [base64.b64encode(encode_png((9, 9))).decode()],
    }
    assert client.post("/v2/models/trained/infer", json={"inputs": [tensor]}).json()["outputs"][2]["data"] == [-1]


@given(
    st.sampled_from([("pixels", "UINT8"), ("image", "BYTES"), ("pixels", "FP32")]),
    st.sampled_from([[], [0], [1], [-1], [10**30], [1, 48, 48, 3], [1, 3, 48, 48]]),
    st.none()
    | st.lists(st.integers() | st.text(max_size=4) | st.none() | st.lists(st.integers(), max_size=2), max_size=3),
)
def test_malformed_tensors_get_400(client, name_and_datatype, shape, data):
    name, datatype = name_and_datatype
    tensor = {"name": name, "datatype": datatype, "shape": shape, "data": data}
    response = client.post("/v2/models/trained/infer", json={"inputs": [tensor]})
    assert response.status_code == 400 and response.json()["error"]


def test_nested_and_flat_pixels_give_the_same_outputs(client):
    pixels = np.random.default_rng(0).integers(0, 256, (2, 48, 48, 3))
    tensor = {"name": "pixels", "datatype": "UINT8", "shape": pixels.shape}
    flat, nested = (
        client.post("/v2/models/trained/infer", json={"inputs": [tensor | {"data": data.tolist()}]})
        for data in (pixels.ravel(), pixels)
    )
    assert flat.status_code == 200 and flat.json() == nested.json()


def test_metrics_report_drift():
    def read_metrics():
        families = text_string_to_metric_families(client.get("/metrics").text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    with run_server(MODEL) as (client, _):
        assert read_metrics()["kenlet_drift_alarm"] == 0
        for _ in range(60):
            client.post("/predict", content=encode_png((9, 9)))
        metrics = read_metrics()
    assert (metrics["kenlet_drift_alarm"], metrics["kenlet_unknown_rate"]) == (1, 1)
    assert metrics["kenlet_request_seconds_count"] == metrics["kenlet_answers_total"] == 60


def test_non_loopback_host_requires_a_token(monkeypatch):
    monkeypatch.delenv("KENLET_TOKEN", raising=False)
    result = run_distill("serve", MODEL.with_name("no such model"), "--host", "0.0.0.0")
    assert result.returncode == 2 and "KENLET_TOKEN" in result.stderr
    monkeypatch.setenv("KENLET_TOKEN", "correct")
    with run_server(MODEL) as (client, _):
        assert {client.get(path).status_code for path in ("/v2/health/ready", "/v2", "/openapi.json", "/")} == {200}
        protected_paths = ("/model", "/metrics", "/v2/models/trained", "/page/model", "/page/predict")
        assert {client.get(path).status_code for path in protected_paths} == {401}
        statuses = [
            client.post(
                "/predict", content=encode_png((9, 9)), headers={"Authorization": f"Bearer {token}"}
            ).status_code
            for token in ("wrong", "correct")
        ]
        assert statuses == [401, 200]


@pytest.mark.parametrize("token", ["secret\n", " secret", "sec\tret"])
def test_token_that_is_not_a_valid_header_is_rejected(token):
    with pytest.raises(UsageError, match="token"):
        serve(MODEL.with_name("no such model"), token=token)
