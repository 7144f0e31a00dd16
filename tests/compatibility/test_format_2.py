"""Model directories of format 2, as commit 3529225 wrote them, with their predictions. Never rewrite them."""

import json
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from helpers.shapes import CLASSES, write_classes
from helpers.training import QUICK_OPTIONS
from kenlet.core.heads import GaussianHead
from kenlet.core.model_directory import read_manifest
from kenlet.core.model_directory.manifest import FORMAT_VERSION
from kenlet.distill import train
from kenlet.export import calibrate, export, teach
from kenlet.review import review_rows
from kenlet.runtime import Classifier

IMAGE_DIRECTORY = Path(__file__).parent / "released/photos"
MODEL_DIRECTORY = IMAGE_DIRECTORY.with_name("format2")
PREDICTIONS = json.loads((MODEL_DIRECTORY / "answers.json").read_text("utf-8"))
TOLERANCES = {"onnx": 0.5, "taught": 0.5, "tensorrt": 0.1}  # int8 and fp16 differ between CPUs


def assert_scores_match(model_directory, name):
    classifier = Classifier.load(model_directory, "cpu")
    for image_name, expected in PREDICTIONS[name].items():
        prediction = classifier.predict(IMAGE_DIRECTORY / image_name)
        assert prediction.score == pytest.approx(expected["score"], abs=TOLERANCES.get(name, 0.01), rel=0.02)
        assert expected["label"] in (None, prediction.closest)


@pytest.mark.parametrize("name", PREDICTIONS)
def test_predictions_are_unchanged(name):
    assert_scores_match(MODEL_DIRECTORY / name, name)
    classifier = Classifier.load(MODEL_DIRECTORY / name, "cpu")
    labels = [classifier.predict(IMAGE_DIRECTORY / image_name).label for image_name in PREDICTIONS[name]]
    assert labels == [expected["label"] for expected in PREDICTIONS[name].values()]


@pytest.mark.parametrize("name", PREDICTIONS)
def test_calibrate_keeps_the_scores(name, test_directory, tmp_path):
    report = calibrate(MODEL_DIRECTORY / name, test_directory, tmp_path / "model", keep=0.7, device="cpu")
    assert report.manifest.threshold.value > report.previous.value
    assert_scores_match(tmp_path / "model", name)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("trained", "openvino"),
        ("trained", "litert"),
        ("trained-shift", "onnx"),
        ("trained-erm", "tensorrt"),
        ("taught", "onnx"),
    ],
)
def test_export_keeps_the_scores(name, target, tmp_path):
    export(MODEL_DIRECTORY / name, tmp_path / "model", target=target, device="cpu")
    assert_scores_match(tmp_path / "model", name)


@pytest.mark.parametrize("name", ["trained", "onnx", "openvino", "tensorrt"])
def test_teach_adds_a_class(name, tmp_path):
    new_class = write_classes(tmp_path / "new", 12, seed=40, classes=[CLASSES[1]])
    teach(MODEL_DIRECTORY / name, new_class, tmp_path / "model", device="cpu")
    classifier = Classifier.load(tmp_path / "model", "cpu")
    assert [classifier.predict(IMAGE_DIRECTORY / f"{label}/0.jpg").label for label in CLASSES] == CLASSES


def test_teach_continues_from_the_stored_history(tmp_path):
    more_images = write_classes(tmp_path / "more", 5, seed=41, classes=[CLASSES[1]])
    (change,) = teach(MODEL_DIRECTORY / "taught", more_images, tmp_path / "model").changes
    before, after = (GaussianHead.load(path / "head.npz") for path in (MODEL_DIRECTORY / "taught", tmp_path / "model"))
    assert (change.change, change.sample_count) == ("more images", 5)
    assert after.statistics.counts[2] > before.statistics.counts[2]
    assert np.array_equal(after.statistics.means[3:], before.statistics.means[3:]) and after.row_count > 3


@pytest.mark.parametrize("name", ["trained", "trained-shift", "taught"])
def test_the_stored_head_reproduces_the_graph(name):
    head, classifier = GaussianHead.load(MODEL_DIRECTORY / name / "head.npz"), Classifier.load(MODEL_DIRECTORY / name)
    image = IMAGE_DIRECTORY / "red disc/0.jpg"
    _, scores = head(classifier.embed(image)[None])
    assert scores == pytest.approx([classifier.predict(image).score], abs=0.15)  # the graph stores the head in fp16


def test_review_reads_the_trained_directory():
    rows = review_rows(MODEL_DIRECTORY / "trained", IMAGE_DIRECTORY)
    assert {row.suggested for row in rows if row.label == "red disc"} == {"red disc"}


def list_json_keys(value, prefix=""):
    """Yield the path of every key. Hashes and file names are data, and `recipe` is only displayed."""
    for item in value if isinstance(value, list) else ():
        yield from list_json_keys(item, prefix)
    for key, item in value.items() if isinstance(value, dict) else ():
        if len(key) < 64:
            yield prefix + key
            yield from () if key in ("files", "recipe") else list_json_keys(item, f"{prefix}{key}.")


def read_stored_keys(model_directory):
    keys = set()
    for path in model_directory.iterdir():
        keys.add(path.name)
        if path.suffix == ".json":
            keys.update(list_json_keys(json.loads(path.read_bytes()), f"{path.name}:"))
        elif path.suffix == ".npz":
            with np.load(path) as arrays:
                keys.update(f"{path.name}:{key}" for key in arrays)
        elif path.suffix == ".safetensors":  # the keys below `body` are timm's
            keys.update(f"{path.name}:{'.'.join(key.split('.')[:2])}" for key in load_file(path))
    return keys


def test_new_directories_have_the_keys_of_the_released_ones(teacher, tmp_path):
    """Renaming a Python field must not rename a stored key. Later formats add keys."""
    known = write_classes(tmp_path / "known", 30, seed=42, classes=CLASSES[::2])
    new_class, unknown = (write_classes(tmp_path / str(seed), 6, seed, [CLASSES[1]]) for seed in (43, 44))
    train(known, tmp_path / "trained", teacher=teacher, **QUICK_OPTIONS | {"passes": 32})
    export(tmp_path / "trained", tmp_path / "onnx", precision="fp32")
    teach(tmp_path / "onnx", new_class, tmp_path / "taught", unknown=unknown)
    for name in ("trained", "onnx", "taught"):
        assert read_manifest(tmp_path / name).format_version == FORMAT_VERSION
        released_keys = read_stored_keys(MODEL_DIRECTORY / name)
        # taught.npz replaces taught.json, which lacks the embeddings that correcting a label requires.
        assert read_stored_keys(tmp_path / name) >= {key for key in released_keys if not key.startswith("taught.json")}
