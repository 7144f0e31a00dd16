"""`calibrate`, on the tiny released network."""

import logging
import shutil

import numpy as np
import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from helpers.shapes import CLASSES, write_classes
from helpers.tiny_model import predict_scores, write_tiny_model
from kenlet.cli import exporting
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import read_manifest
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold
from kenlet.evaluation.calibration.mixture import estimate_threshold
from kenlet.export import calibrate, export
from kenlet.runtime import Classifier


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "m", train_directory, test_directory)


def test_training_images_and_their_duplicates_never_set_a_threshold(
    tiny_model, train_directory, test_directory, tmp_path, caplog
):
    data_directory = shutil.copytree(test_directory, tmp_path / "data")
    for index, path in enumerate(train_directory.glob("*/*.jpg")):
        Image.open(path).save(data_directory / path.parent.name / f"resaved {index}.png")
    export(tiny_model, tmp_path / "a", precision="fp32")
    with caplog.at_level(logging.WARNING, "kenlet"):
        assert 70 <= calibrate(tmp_path / "a", data_directory, tmp_path / "b").manifest.threshold.photos <= 75
    assert "images (they or their copies trained the model" in caplog.text
    with pytest.raises(KenletError, match="no image of the model's classes that it did not train on"):
        export(tmp_path / "b", tmp_path / "c", data=train_directory)


def test_samples_in_the_head_fit_are_scored_out_of_fold(tiny_model, train_directory, test_directory, tmp_path):
    optimistic_model = write_tiny_model(tmp_path / "optimistic", train_directory, test_directory, optimism=0.5)
    commands = (
        lambda model, out: export(model, out, precision="fp32"),
        lambda model, out: export(model, out, precision="fp32", data=test_directory),
        lambda model, out: calibrate(model, test_directory, out),
    )
    for index, command in enumerate(commands):
        baseline, corrected = (
            command(model, tmp_path / f"{model.name}{index}").manifest for model in (tiny_model, optimistic_model)
        )
        assert corrected.threshold.value == pytest.approx(baseline.threshold.value - 0.5, abs=1e-3)
        assert np.allclose(corrected.reference.score_edges, np.array(baseline.reference.score_edges) - 0.5, atol=1e-3)
        assert "optimism.json" not in corrected.files


def test_threshold_summary_reports_the_missing_group_count(tiny_model):
    scores, groups = np.arange(150.0), np.arange(150) // 10
    for threshold in (
        compute_conformal_threshold(scores, 0.95, "images", groups),
        estimate_threshold(scores + 100, 0.95, read_manifest(tiny_model), groups)[0],
    ):
        assert (threshold.scenes, threshold.promised) == (15, 15 / 16)
        assert "(15 near-duplicate groups)" in str(threshold) and "19 independent images, 4 more" in str(threshold)


def test_calibrate_counts_near_duplicates_as_one_group(tiny_model, test_directory, tmp_path):
    for path in test_directory.glob("*/[0-3].jpg"):
        (directory := tmp_path / "data" / path.parent.name).mkdir(parents=True, exist_ok=True)
        for quality in (70, 80, 90):
            Image.open(path).save(directory / f"{path.stem} {quality}.jpg", quality=quality)
    threshold = calibrate(tiny_model, tmp_path / "data", tmp_path / "m").manifest.threshold
    assert (threshold.photos, threshold.scenes) == (36, 12) and "too few" in str(threshold)


def test_calibrate_reads_class_directories(tiny_model, test_directory, tmp_path):
    data_directory = shutil.copytree(test_directory, tmp_path / "data")
    write_classes(data_directory, 25, seed=9, classes=["something else"])
    report = calibrate(tiny_model, data_directory, tmp_path / "m", keep=0.8)
    assert (report.manifest.threshold.rule, report.manifest.threshold.photos) == ("conformal", 75)
    assert report.unknown_fraction == pytest.approx(0.25, abs=0.02)
    predictions = Classifier.load(tmp_path / "m").predict_many(test_directory)
    assert 12 <= sum(prediction.label is None for prediction in predictions) <= 16


def test_calibrate_estimates_on_unlabeled_images(tiny_model, test_directory, tmp_path):
    for index, path in enumerate(test_directory.glob("*/*.jpg")):
        (tmp_path / "data/monday").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, tmp_path / f"data/monday/{index}.jpg")
    report = calibrate(tiny_model, tmp_path / "data", tmp_path / "m")
    assert "estimated" in str(report.manifest.threshold) and report.unknown_fraction < 0.2
    predictions = Classifier.load(tmp_path / "m").predict_many(test_directory)
    assert np.mean([prediction.label in CLASSES for prediction in predictions]) > 0.8


@pytest.mark.parametrize(("count", "cause"), [(10, "collect at least 50"), (60, "look nothing like")])
def test_calibrate_rejects_unusable_data(tiny_model, tmp_path, count, cause):
    (tmp_path / "data").mkdir()
    for index in range(count):
        Image.new("L", (20, 20), 190 + index).save(tmp_path / "data" / f"{index}.png")
    with pytest.raises(KenletError, match=cause):
        calibrate(tiny_model, tmp_path / "data", tmp_path / "m")
    assert not (tmp_path / "m").exists()


def test_commands_read_a_table_and_store_a_crop(tiny_model, test_directory, tmp_path):
    rows = ["path,label"]
    for index, path in enumerate(test_directory.glob("*/*.jpg")):
        (frame := Image.new("RGB", (400, 300))).paste(Image.open(path), (200, 100))
        frame.save(tmp_path / f"{index}.png")
        rows.append(f"{index}.png,{path.parent.name}")
    (table := tmp_path / "labels.csv").write_text("\n".join(rows), "utf-8")
    app = typer.Typer()
    for command in (exporting.export, exporting.calibrate):
        app.command()(command)

    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output

    assert "75 labelled calibration" in run(
        "calibrate", tiny_model, table, "--crop=200,100,296,172", "--out", tmp_path / "a"
    )
    assert "passed: 0 of 75" in run(
        "export", tmp_path / "a", "--data", table, "--precision=fp32", "--out", tmp_path / "b"
    )
    assert Classifier.load(tmp_path / "b").predict(frame).score == pytest.approx(
        predict_scores(tiny_model, [path])[0], abs=0.01
    )
