"""Crops, the most probable classes and collecting, over HTTP."""

import base64
import csv
import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from helpers.server import IMAGE_DIRECTORY, MODEL, run_server
from kenlet.core.errors import UsageError
from kenlet.runtime import Classifier
from kenlet.runtime.server import serve

LEFT, RIGHT = (0, 0, 0.5, 1), (96, 0, 192, 72)
STORED_CROP = f"""
from msgspec.structs import replace
from kenlet.runtime import Classifier
load = Classifier.load
def load_with_crop(*arguments):
    loaded = load(*arguments)
    preprocessing = replace(loaded.manifest.preprocessing, crop={LEFT})
    return Classifier(replace(loaded.manifest, preprocessing=preprocessing), loaded.engine)
Classifier.load = load_with_crop
"""


def encode_image_pair(left, right):
    halves = [Image.open(IMAGE_DIRECTORY / name).convert("RGB").resize((96, 72)) for name in (left, right)]
    Image.fromarray(np.hstack(halves)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


FRAME = encode_image_pair("red disc/0.jpg", "blue square/0.jpg")


@pytest.fixture(scope="module")
def client():
    with run_server(MODEL, setup_code=STORED_CROP) as (client, _):
        yield client


def post_predict(client, image=FRAME, **query):
    return client.post("/predict", content=image, params=query).json()


def post_infer(client, *images):
    data = [base64.b64encode(image).decode() for image in images]
    tensor = {"name": "image", "datatype": "BYTES", "shape": [len(data)], "data": data}
    return client.post("/v2/models/trained/infer", json={"inputs": [tensor]}).json()


def test_request_crop_replaces_the_stored_crop(client):
    classifier = Classifier.load(MODEL)
    assert post_predict(client) == {"path": None, **classifier.predict(FRAME, crop=LEFT).row()}
    assert post_predict(client, crop="96,0,192,72", top=2) == {
        "path": None,
        **classifier.predict(FRAME, crop=RIGHT).row(2),
    }
    assert [post_predict(client)["label"], post_predict(client, crop="0.5,0,1,1")["label"]] == [
        "red disc",
        "blue square",
    ]
    assert post_infer(client, FRAME)["outputs"][1]["data"] == [post_predict(client)["score"]]


def test_named_crops_return_a_list(client):
    rows = post_predict(client, crop=["rechte Tür=96,0,192,72", "0,0,0.5,1"], top=9)
    assert [(row["region"], row["label"]) for row in rows] == [("rechte Tür", "blue square"), ("0,0,0.5,1", "red disc")]
    assert [len(row["top"]) for row in rows] == [3, 3]
    assert [row["region"] for row in post_predict(client, crop="only=0,0,1,1")] == ["only"]


@pytest.mark.parametrize("parameters", [{"crop": "0.5,0,1,1"}, {"crop": ["a=0.5,0,1,1", "b=0,0,1,1"], "top": "2"}])
def test_form_fields_have_the_effect_of_query_parameters(client, parameters):
    from_form = client.post("/predict", files={"file": FRAME}, data=parameters).json()
    assert from_form == client.post("/predict", files={"file": FRAME}, params=parameters).json()
    assert from_form != client.post("/predict", files={"file": FRAME}).json()


def test_concurrent_requests_keep_their_own_crops(client):
    classifier, rng = Classifier.load(MODEL), np.random.default_rng(0)
    requests = [[(left, 0, left + 60, 72) for left in rng.choice(130, count, False)] for count in (2, 64, 3, 17, 2, 5)]

    def request_scores(boxes):
        return [row["score"] for row in post_predict(client, crop=[",".join(map(str, box)) for box in boxes])]

    with ThreadPoolExecutor(len(requests)) as pool:
        for boxes, actual in zip(requests, pool.map(request_scores, requests), strict=True):
            assert actual == pytest.approx(
                [prediction.score for prediction in classifier.predict_crops(FRAME, boxes)], abs=1e-3
            )


def test_server_defaults_apply_and_rejected_images_are_saved_unchanged(tmp_path):
    half_empty, unknown_directory = encode_image_pair("red disc/0.jpg", "blank.png"), tmp_path / "unknown"
    options = ["--crop", "a=0,0,0.5,1", "--crop", "b=96,0,192,72", "--top", "1", "--save-unknown", unknown_directory]
    with run_server(MODEL, *options) as (client, _):
        assert [(row["region"], len(row["top"])) for row in post_predict(client)] == [("a", 1), ("b", 1)]
        assert len(post_predict(client, crop="0,0,0.5,1", top=2)["top"]) == 2
        assert post_infer(client, FRAME, FRAME)["outputs"][2]["data"] == [2, 0, 2, 0]
        assert "at most 64" in post_infer(client, *[FRAME] * 33)["error"]
        assert not list(unknown_directory.glob("*.png"))
        for _ in range(2):
            rows = client.post("/predict", files={"file": ("../outside.png", half_empty)}).json()
            assert [row["label"] for row in rows] == ["red disc", None]
        metrics = client.get("/metrics").text
        assert all(f'kenlet_collected{{outcome="{outcome}"}} 1.0' in metrics for outcome in ("saved", "duplicate"))
    (saved_path,) = tmp_path.rglob("*.png")
    assert (
        saved_path.read_bytes() == half_empty
        and saved_path.parent == unknown_directory
        and "outside" not in saved_path.name
    )
    (row,) = csv.DictReader((unknown_directory / "regions.csv").read_text("utf-8-sig").splitlines())
    assert (row["path"], *(float(row[side]) for side in ("left", "top", "right", "bottom"))) == (
        saved_path.name,
        *RIGHT,
    )


@pytest.mark.parametrize(
    "options", [{"crop": ["1,2"]}, {"crop": "0,0,1,1"}, {"crop": (0, 0, 1, 1)}, {"top": 0}, {"max_megabytes": np.inf}]
)
def test_invalid_options_are_rejected_before_the_model_loads(options):
    with pytest.raises(UsageError, match=next(iter(options))):
        serve("no such model", **options)
