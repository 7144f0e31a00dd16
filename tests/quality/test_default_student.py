"""The default teachers and students, with their real weights, on real handwritten digits.

The floors lie a little below the figures that were measured, so that a loss of quality fails here.
"""

import numpy as np
import pytest
from PIL import Image, ImageOps
from sklearn.datasets import load_digits, load_sample_images

from helpers.commands import requires_oldest_python, run_with_oldest_versions
from kenlet.distill import adapt, train
from kenlet.distill.data.prompts import PLAIN_TEMPLATE
from kenlet.distill.methods import initialization
from kenlet.evaluation import metrics
from kenlet.export import export
from kenlet.runtime import Classifier

pytestmark = [pytest.mark.slow, pytest.mark.network]

DIGITS = load_digits()
KNOWN_DIGITS, UNKNOWN_DIGIT = (0, 1, 2), 4


def render_digits(digit, rows, is_target_domain=False):
    arrays = DIGITS.images[DIGITS.target == digit][rows]
    images = [Image.fromarray((255 - array * 15.9).astype(np.uint8)) for array in arrays]
    return [ImageOps.colorize(image, "navy", "khaki") for image in images] if is_target_domain else images


def write_digits(directory, rows, is_target_domain=False):
    for digit in KNOWN_DIGITS:
        (directory / str(digit)).mkdir(parents=True)
        for index, image in enumerate(render_digits(digit, rows, is_target_domain)):
            image.save(directory / str(digit) / f"{index}.png")
    return directory


def measure_accuracy_and_auroc(model_directory, is_target_domain=False):
    digits, rows = (*KNOWN_DIGITS, UNKNOWN_DIGIT), slice(100, 170, 2)
    images = [image for digit in digits for image in render_digits(digit, rows, is_target_domain)]
    predictions, labels = (
        list(Classifier.load(model_directory).predict_many(images)),
        np.repeat([*KNOWN_DIGITS, -1], 35),
    )
    predicted_labels = np.array([int(prediction.closest) for prediction in predictions])
    scores = np.array([prediction.score for prediction in predictions])
    return metrics.compute_accuracy(labels, predicted_labels), metrics.compute_auroc(labels, scores)


@pytest.fixture(scope="module")
def digit_directory(tmp_path_factory):
    return write_digits(tmp_path_factory.mktemp("digits") / "images", slice(0, 80, 4))


@pytest.fixture(scope="module")
def default_model(digit_directory):
    manifest = train(digit_directory, directory := digit_directory.with_name("model"), passes=320).manifest
    assert manifest.multiply_adds < 3.6e9 and sum(file.stat().st_size for file in directory.iterdir()) < 150e6
    return directory


@pytest.fixture(scope="module", params=["onnx", "openvino"])
def int8_model(request, default_model):
    directory = default_model.with_name(request.param)
    *_, trial = export(default_model, directory, target=request.param, precision="int8").trials
    assert trial.megabytes < 47
    return directory


def test_train_reaches_its_accuracy_and_auroc(int8_model):
    accuracy, auroc = measure_accuracy_and_auroc(int8_model)
    assert accuracy >= 0.95 and auroc >= 0.83


def test_far_ood_images_are_rejected(int8_model):
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 3), dtype=np.uint8)
    images = (*load_sample_images().images, noise, 0 * noise, 0 * noise + 255)
    assert [prediction.label for prediction in Classifier.load(int8_model).predict_many(images)] == [None] * 5


def test_the_fp32_export_is_packed_losslessly_and_can_be_exported_again(default_model):
    (trial,) = export(default_model, packed := default_model.with_name("packed"), precision="fp32").trials
    export(packed, reexported := default_model.with_name("reexported"), target="openvino")
    (image,) = render_digits(1, slice(120, 121))
    scores = [Classifier.load(directory).predict(image).score for directory in (default_model, packed, reexported)]
    assert trial.megabytes < 47 and scores == pytest.approx([scores[0]] * 3, abs=1e-3)


@requires_oldest_python
def test_the_oldest_versions_export_and_run_it(default_model, int8_model, digit_directory):
    old_export = default_model.with_name(f"old-{int8_model.name}")
    run_with_oldest_versions(
        "export", default_model, "--target", int8_model.name, "--precision=int8", "--out", old_export
    )
    for directory in (default_model, int8_model, old_export):
        assert "0.png: 1 (" in run_with_oldest_versions("predict", directory, digit_directory / "1/0.png")


def test_adapt_reaches_its_accuracy_and_auroc(digit_directory, monkeypatch):
    monkeypatch.setattr(initialization, "STYLE_TEMPLATES", PLAIN_TEMPLATE)  # for the negative labels; it saves a minute
    unlabeled = write_digits(digit_directory.with_name("target"), slice(1, 81, 4), is_target_domain=True)
    adapt(digit_directory, directory := digit_directory.with_name("adapted"), unlabeled, passes=320)
    accuracy, auroc = measure_accuracy_and_auroc(directory, is_target_domain=True)
    assert accuracy >= 0.93 and auroc >= 0.9 and (directory / "model.onnx").stat().st_size < 47e6
