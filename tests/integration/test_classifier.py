import copy
import itertools
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from helpers.released import RELEASED
from helpers.shapes import CLASSES, draw_shape
from kenlet.core.data.directories import list_images
from kenlet.core.images import FAST_RESIZE
from kenlet.core.model_directory import read_manifest, write_manifest
from kenlet.export import export
from kenlet.export.targets.onnx_target import write_metadata
from kenlet.runtime import Classifier, KenletError, Prediction, UnreadableImage, UsageError
from kenlet.runtime.backends.engine import BATCH_SIZE

IMAGE_PATHS = [RELEASED / "photos" / name / "0.jpg" for name in ("red disc", "blue square")]


@pytest.fixture(scope="module")
def released_classifier():
    return Classifier.load(RELEASED / "onnx")


def test_predict_crops_with_bgr_matches_predictions_on_the_regions(released_classifier):
    regions = [np.asarray(Image.open(path)) for path in IMAGE_PATHS]
    frame, (height, width, _) = np.hstack(regions)[..., ::-1], regions[0].shape
    boxes = np.array([[0, 0, width, height], [width, 0, 2 * width, height]] * BATCH_SIZE)
    expected = [released_classifier.predict(region) for region in regions]
    assert [prediction.closest for prediction in expected] == ["red disc", "blue square"]
    scores = [prediction.score for prediction in released_classifier.predict_crops(frame, boxes, bgr=True)]
    assert scores == pytest.approx([prediction.score for prediction in expected] * BATCH_SIZE, abs=1e-3)
    assert released_classifier.predict(frame, bgr=True, crop=boxes[1]) == expected[1]
    assert list(released_classifier.predict_many([frame], bgr=True, crop=(0.5, 0, 1, 1))) == expected[1:]
    assert released_classifier.predict_crops(frame, []) == []


def test_stored_crop_is_applied_once_by_every_method(released_classifier):
    preprocessing = replace(released_classifier.manifest.preprocessing, crop=(0.5, 0, 1, 1))
    classifier = Classifier(
        replace(released_classifier.manifest, preprocessing=preprocessing), released_classifier.engine
    )
    frame = np.hstack([np.asarray(Image.open(path)) for path in IMAGE_PATHS])
    assert [classifier.predict(frame), *classifier.predict_many([frame])] == [
        released_classifier.predict(frame, crop=preprocessing.crop)
    ] * 2
    assert classifier.predict(frame, crop=(0, 0, 0.5, 1)).closest == "red disc"


def test_top_ranks_the_classes_and_is_not_a_field(released_classifier):
    prediction = released_classifier.predict(IMAGE_PATHS[0])
    labels, probabilities = zip(*prediction.top(99), strict=True)
    assert sorted(labels) == sorted(released_classifier.classes) and sum(probabilities) == pytest.approx(1, abs=1e-5)
    assert list(probabilities) == sorted(probabilities, reverse=True)
    from_fields = Prediction(prediction.label, prediction.closest, prediction.probability, prediction.score)
    assert (from_fields, repr(from_fields), asdict(from_fields), vars(from_fields)) == (
        prediction,
        repr(prediction),
        vars(prediction),
        prediction.row(),
    )
    assert from_fields.top(2) == prediction.top(1) == [(prediction.closest, prediction.probability)]
    assert json.loads(json.dumps(prediction.row(2)))["top"][1] == {"label": labels[1], "probability": probabilities[1]}
    with pytest.raises(UsageError, match="top"):
        prediction.top(0)


def test_top_is_preserved_by_copies(released_classifier):
    @dataclass(frozen=True)
    class Numbered(Prediction):
        number: int

    prediction = released_classifier.predict(IMAGE_PATHS[0])
    for duplicate in (
        pickle.loads(pickle.dumps(prediction)),
        copy.deepcopy(prediction),
        prediction.to_subclass(Numbered, number=1),
    ):
        assert duplicate.top(3) == prediction.top(3) and vars(duplicate).items() >= vars(prediction).items()


@pytest.mark.parametrize(("resize", "tolerance"), [("pillow", 1e-4), (FAST_RESIZE, 0.3)])
def test_documented_onnxruntime_example_matches_the_classifier(
    released_classifier, tmp_path, monkeypatch, resize, tolerance
):
    markdown = (RELEASED.parents[2] / "docs/model-folder.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    model_directory = shutil.copytree(RELEASED / "onnx", Path("model-onnx"))
    write_manifest(
        model_directory,
        replace(
            released_classifier.manifest,
            preprocessing=replace(released_classifier.manifest.preprocessing, resize=resize),
        ),
    )
    write_metadata(model_directory, manifest := read_manifest(model_directory))
    write_manifest(model_directory, manifest)
    Image.open(IMAGE_PATHS[0]).resize((640, 480)).save("photo.jpg")
    exec(re.search(r"```python\n(.*?)```", markdown, re.DOTALL)[1], example := {})
    prediction = Classifier.load(model_directory).predict("photo.jpg")
    assert example["class_name"] == prediction.label and example["score"][0] == pytest.approx(
        prediction.score, abs=tolerance
    )


def test_nearest_embedding_has_the_same_class(exported_model, test_directory):
    classifier, paths = (
        Classifier.load(exported_model),
        [test_directory / f"{name}/{n}.jpg" for name in CLASSES for n in (0, 1)],
    )
    embeddings = np.stack([classifier.embed(path) for path in paths])
    distances = np.linalg.norm(embeddings[::2, None] - embeddings[1::2], axis=2)
    assert distances.argmin(1).tolist() == list(range(len(CLASSES)))
    bgr_image = np.asarray(Image.open(paths[0]))[..., ::-1]
    assert classifier.embed(bgr_image, bgr=True) == pytest.approx(classifier.embed(bgr_image[..., ::-1]))
    assert classifier.drift.overall().images == 0


def test_embed_rejects_a_replaced_model_directory(tmp_path):
    classifier = Classifier.load(shutil.copytree(RELEASED / "trained", tmp_path / "m"))
    shutil.copytree(RELEASED / "onnx", tmp_path / "m", dirs_exist_ok=True)
    with pytest.raises(KenletError, match="load it again"):
        classifier.embed(IMAGE_PATHS[0])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.parametrize("target", ["onnx", "openvino"])
def test_forked_child_predicts_and_exits(target):
    program = """
import os, signal, sys
from kenlet.runtime import Classifier
classifier = Classifier.load(sys.argv[1], threads=2)
prediction = classifier.predict(sys.argv[2])
if os.fork() == 0:
    signal.alarm(30)
    sys.exit(classifier.predict(sys.argv[2]) != prediction)
sys.exit(os.wait()[1] != 0)
"""
    subprocess.run([sys.executable, "-c", program, RELEASED / target, IMAGE_PATHS[0]], check=True)


def test_all_input_types_give_the_same_prediction(exported_model, test_directory):
    classifier, path = Classifier.load(exported_model), test_directory / "grüne Linie/3.jpg"
    with Image.open(path) as image:
        predictions = {
            classifier.predict(source) for source in (path, str(path), path.read_bytes(), image, np.asarray(image))
        }
    (prediction,) = predictions
    assert prediction.closest == "grüne Linie" and classifier.classes == CLASSES


def test_blank_frames_are_unknown(exported_model):
    assert Classifier.load(exported_model).predict(np.zeros((480, 640, 3), np.uint8)).label is None


@pytest.mark.parametrize("count", [0, 1, 3, BATCH_SIZE + 1])
def test_predict_many_matches_predict(exported_model, test_directory, count):
    classifier, paths = Classifier.load(exported_model), list_images(test_directory)[::4][:count]
    expected = [classifier.predict(path).score for path in paths]
    assert [prediction.score for prediction in classifier.predict_many(paths)] == pytest.approx(expected, abs=1e-3)


def test_predict_many_yields_an_error_for_each_unreadable_input(exported_model, test_directory):
    inputs = [test_directory / "red disc/0.jpg", b"junk", np.zeros(3), test_directory / "blue square/0.jpg"]
    first, *errors, last = Classifier.load(exported_model).predict_many(inputs)
    assert (first.closest, last.closest) == ("red disc", "blue square")
    assert [type(item) for item in errors] == [UnreadableImage] * 2


def test_predict_many_accepts_an_infinite_iterator_that_reuses_its_buffer(exported_model):
    rng, buffer, generated_labels = np.random.default_rng(3), np.zeros((72, 96, 3), np.uint8), []

    def generate_frames():
        for name in itertools.cycle(CLASSES):
            buffer[:] = draw_shape(name, rng)
            generated_labels.append(name)
            yield buffer

    predictions = itertools.islice(Classifier.load(exported_model).predict_many(generate_frames()), 30)
    assert [prediction.closest for prediction in predictions] == generated_labels[:30]
    assert len(generated_labels) <= 30 + 3 * BATCH_SIZE


def test_classifier_is_thread_safe(exported_model, test_directory):
    classifier, paths = Classifier.load(exported_model), list_images(test_directory)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(classifier.predict, paths)) == list(map(classifier.predict, paths))
    assert classifier.drift.overall().images == 2 * len(paths)


def test_unavailable_device_raises(exported_model):
    with pytest.raises(KenletError, match=r"(?i)cuda"):
        Classifier.load(exported_model, device="cuda")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda manifest: manifest["classes"].reverse(), "was edited"),
        (lambda manifest: manifest["threshold"].update(value=0.0), "was edited"),
        (lambda manifest: manifest.update(format_version=99, new_field=1), "upgrade Kenlet"),
        (lambda manifest: manifest.pop("classes"), "damaged"),
    ],
)
def test_edited_manifest_is_rejected(trained_model, tmp_path, damage, cause):
    manifest = json.loads((trained_model / "manifest.json").read_text("utf-8"))
    damage(manifest)
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(KenletError, match=cause):
        Classifier.load(tmp_path)


def test_damaged_weights_are_rejected(exported_model, tmp_path):
    largest_file = max(shutil.copytree(exported_model, tmp_path / "m").iterdir(), key=lambda file: file.stat().st_size)
    with largest_file.open("r+b") as file:
        file.seek(1_000_000)
        file.write(b"flip")
    with pytest.raises(KenletError, match=largest_file.name):
        Classifier.load(tmp_path / "m")


def test_export_replaces_only_a_model_directory_and_only_with_overwrite(trained_model, tmp_path):
    export(trained_model, output_directory := tmp_path / "m", precision="fp32")
    with pytest.raises(KenletError, match="--overwrite"):
        export(trained_model, output_directory, precision="fp32")
    assert export(
        trained_model, output_directory, precision="fp32", target="openvino", overwrite=True
    ).manifest == read_manifest(output_directory)
    assert not (output_directory / "model.onnx").exists()
    (output_directory / "notes.txt").write_text("mine")
    with pytest.raises(KenletError, match="did not write"):
        export(trained_model, output_directory, precision="fp32", overwrite=True)
    assert (output_directory / "notes.txt").read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {"m", ".m.previous"}
