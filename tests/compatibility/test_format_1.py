"""Model directories of format 1, as commit 803bb08 wrote them, with their predictions. Never rewrite them."""

import json

import pytest

from helpers.released import RELEASED
from helpers.server import run_server
from kenlet.export import calibrate, export
from kenlet.runtime import Classifier

PREDICTIONS = json.loads((RELEASED / "answers.json").read_text("utf-8"))
TOLERANCES = {"trained": 0.01, "onnx": 0.5, "openvino": 0.01, "tensorrt": 0.1}  # int8 and fp16 differ between CPUs


def assert_predictions_match(model_directory, name):
    classifier = Classifier.load(model_directory, "cpu")
    for image_name, expected in PREDICTIONS[name].items():
        prediction = classifier.predict(RELEASED / "photos" / image_name)
        assert prediction.closest == expected["closest"]
        assert prediction.score == pytest.approx(expected["score"], abs=TOLERANCES[name])


@pytest.mark.parametrize("name", PREDICTIONS)
def test_predictions_are_unchanged(name):
    assert_predictions_match(RELEASED / name, name)
    classifier = Classifier.load(RELEASED / name, "cpu")
    labels = {
        image_name: classifier.predict(RELEASED / "photos" / image_name).label for image_name in PREDICTIONS[name]
    }
    assert labels == {image_name: prediction["label"] for image_name, prediction in PREDICTIONS[name].items()}


@pytest.mark.parametrize("name", PREDICTIONS)
def test_server_predictions_are_unchanged(name):
    with run_server(RELEASED / name, "--device=cpu") as (client, _):
        prediction = client.post("/predict", content=(RELEASED / "photos/red disc/0.jpg").read_bytes()).json()
    assert prediction["label"] == PREDICTIONS[name]["red disc/0.jpg"]["label"]


@pytest.mark.parametrize(
    ("name", "target"),
    [("trained", "onnx"), ("trained", "openvino"), ("trained", "tensorrt"), ("onnx", "openvino"), ("tensorrt", "onnx")],
)
def test_export_keeps_the_predictions(name, target, tmp_path):
    export(RELEASED / name, tmp_path / "m", target=target, device="cpu")
    assert_predictions_match(tmp_path / "m", name)


@pytest.mark.parametrize("precision", ["fp16", "int8"])
def test_trained_model_exports_at_a_lower_precision(precision, test_directory, tmp_path):
    export(RELEASED / "trained", tmp_path / "m", precision=precision, data=test_directory)
    assert (tmp_path / "m/model.onnx").stat().st_size < (RELEASED / "trained/model.onnx").stat().st_size


@pytest.mark.parametrize("name", PREDICTIONS)
def test_calibrate_keeps_the_scores(name, test_directory, tmp_path):
    calibrate(RELEASED / name, test_directory, tmp_path / "m", keep=0.8, device="cpu")
    assert_predictions_match(tmp_path / "m", name)
    assert (
        sum(
            prediction.label is None
            for prediction in Classifier.load(tmp_path / "m", "cpu").predict_many(test_directory)
        )
        == 14
    )
