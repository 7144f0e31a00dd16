import asyncio
import base64

import httpx
import pytest
from msgspec.structs import replace
from prometheus_client import Gauge

from helpers.released import RELEASED
from helpers.server import IMAGE_DIRECTORY
from kenlet.runtime import Classifier
from kenlet.runtime.reloading import ReloadableModel
from kenlet.runtime.server import ServeOptions
from kenlet.runtime.server.app import create_app

IMAGE = (IMAGE_DIRECTORY / "red disc/0.jpg").read_bytes()


@pytest.fixture
def models():
    """Two models that differ in their weights and in their stored crop."""
    first, second = ReloadableModel(RELEASED / "trained"), ReloadableModel(RELEASED / "format2/taught")
    manifest = second.classifier.manifest
    manifest = replace(manifest, preprocessing=replace(manifest.preprocessing, crop=(0, 0, 0.5, 1)))
    second.classifier = Classifier(manifest, second.classifier.engine)
    return [first, second]


def send_requests(app, *requests):
    """Send each (method, URL, keyword arguments) of `requests` concurrently, and return the responses."""

    async def gather_responses():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client:
            return await asyncio.gather(*(client.request(method, url, **options) for method, url, options in requests))

    return asyncio.run(gather_responses())


def test_concurrent_requests_each_get_the_model_that_they_name(models):
    queries = ["", "?model=taught", "?model=taught", "?model=trained"] * 4
    requests = [("POST", f"/predict{query}", {"content": IMAGE}) for query in queries]
    first, second = (model.classifier.predict(IMAGE).score for model in models)
    assert abs(first - second) > 0.1
    scores = [response.json()["score"] for response in send_requests(create_app(models, ServeOptions()), *requests)]
    assert scores == pytest.approx([first, second, second, first] * 4, abs=1e-3)


def test_every_route_selects_a_model_by_name(models):
    tensor = {"name": "image", "datatype": "BYTES", "shape": [1], "data": [base64.b64encode(IMAGE).decode()]}
    info, inference, missing = send_requests(
        create_app(models, ServeOptions()),
        ("GET", "/model?model=taught", {}),
        ("POST", "/v2/models/taught/infer", {"json": {"inputs": [tensor]}}),
        ("POST", "/predict?model=other", {"content": IMAGE}),
    )
    classifier = models[1].classifier
    assert (info.json()["model_id"], info.json()["classes"]) == (classifier.manifest.model_id, classifier.classes)
    assert inference.json()["outputs"][1]["data"] == pytest.approx([classifier.predict(IMAGE).score], abs=1e-3)
    assert missing.status_code == 404 and "'trained', 'taught'" in missing.json()["error"]


def test_request_keeps_its_classifier_across_a_reload(models, monkeypatch):
    (model, replacement), classifier = models, models[0].classifier
    expected, run_batch = classifier.predict(IMAGE), classifier.run_batch

    def reload_during_inference(pixels):
        model.classifier = replacement.classifier
        return run_batch(pixels)

    monkeypatch.setattr(classifier, "run_batch", reload_during_inference)
    (response,) = send_requests(create_app([model], ServeOptions()), ("POST", "/page/predict", {"content": IMAGE}))
    assert response.json()["rows"] == [expected.row()]
    assert response.json()["model"]["model_id"] == classifier.manifest.model_id


def test_extra_public_paths_and_collectors_are_served(models):
    gauge = Gauge("extra", "An extra metric.", registry=None)
    app = create_app(models, ServeOptions(token="secret"), public_paths=["/metrics"], collectors=[gauge])
    metrics, info = send_requests(app, ("GET", "/metrics", {}), ("GET", "/model", {}))
    assert "\nextra 0.0" in metrics.text and info.status_code == 401
