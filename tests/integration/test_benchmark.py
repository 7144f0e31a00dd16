import html
import json
import re
import shlex
import shutil

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from helpers.reports import IMAGE_PATH, MODEL_DIRECTORY, build_speed
from helpers.shapes import CLASSES, write_classes
from kenlet.benchmarks import benchmark
from kenlet.benchmarks.compare import pipeline
from kenlet.cli.app import app
from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.model_directory import FINGERPRINTS_FILE, read_manifest, write_manifest


@pytest.fixture
def fixed_speed(monkeypatch):
    monkeypatch.setattr(pipeline, "measure_speeds", lambda models, _: [build_speed(1.0)] * len(models))


def copy_model_with_fingerprints(directory, data_directory, sample_count):
    """Copy the released model, as if the first `sample_count` samples of `data_directory` had trained it."""
    manifest = read_manifest(shutil.copytree(MODEL_DIRECTORY, directory))
    samples = read_labeled_samples(data_directory, CLASSES, manifest.preprocessing)[:sample_count]
    Fingerprints.from_samples(samples).save(directory / FINGERPRINTS_FILE)
    write_manifest(directory, manifest)
    return directory, samples


def run_threshold_command(report_path, keep):
    """Run the page's command for `keep`, and return the threshold in that row and the model that the command wrote."""
    page = report_path.read_text("utf-8")
    row_threshold = re.search(f"<td>--keep {keep}</td><td>(.*?)</td>", page)[1]
    arguments = shlex.split(html.unescape(re.search(f"<code>distill ([^<]* --keep {keep} [^<]*)", page)[1]))
    app(arguments, standalone_mode=False)
    return float(row_threshold), arguments[-1]


def test_report_matches_classes_by_name_and_escapes_names(tmp_path):
    markup_name = "<script>$x^$|"
    write_classes(tmp_path / "data/day", 4, seed=3, classes=CLASSES[1:])
    write_classes(tmp_path / "data/night", 3, seed=4, classes=[CLASSES[2], markup_name])
    (tmp_path / "data/day/red disc/corrupt.jpg").write_text("not an image")
    report = benchmark(MODEL_DIRECTORY, tmp_path / "data", tmp_path / "r", min_accuracy=50, max_latency=1e-3, threads=1)
    (model,), (failure,) = report.models, report.failures
    assert "ms at p95" in failure and model.figures["accuracy"] > 80
    assert 0 < model.speed.milliseconds["network"]["p50"] < model.speed.milliseconds["total"]["p50"]
    assert {name: metrics["photos"] for name, metrics in model.per_domain.items()} == {"day": 8, "night": 6}
    assert model.per_class[markup_name].keys() == {"photos", "unknown_rejected"}
    assert model.per_class["red disc"]["photos"] == 7
    assert list(model.corrupted) == ["none", "blur", "noise", "darkness", "JPEG"]
    page, markdown = ((tmp_path / f"r/report.{suffix}").read_text("utf-8") for suffix in ("html", "md"))
    assert "<script>" not in page and "&lt;script&gt;" in page and r"\<script\>" in markdown
    assert {source[:11] for source in re.findall(r'src="([^"]*)', page)} == {"data:image/"}
    for expected in ("corrupt.jpg", str(tmp_path), report.date, f"{model.threshold:.3f}", "Balanced accuracy"):
        assert expected in page and expected in markdown

    stored = json.loads((tmp_path / "r/report.json").read_bytes())
    released_keys = """name student target precision engine classes parameters multiply_adds megabytes threshold speed
        figures per_class per_domain corrupted drift decisions"""
    assert {"environment", "failures"} < stored.keys() and set(released_keys.split()) < stored["models"][0].keys()
    assert {"path", "folder", "known", "label", "closest", "score"} < stored["models"][0]["decisions"][0].keys()
    assert {"accuracy", "shipped_h", "oracle_h", "auroc"} < stored["models"][0]["figures"].keys()


@pytest.mark.parametrize("parent", ["Shapes", "Shapes/Flat"])
def test_classes_are_found_at_any_depth(tmp_path, fixed_speed, parent):
    write_classes(tmp_path / "data" / parent, 2)
    write_classes(tmp_path / "data", 2, classes=["Kiwi"])
    (model,) = benchmark(MODEL_DIRECTORY, tmp_path / "data", tmp_path / "r").models
    assert set(model.per_class) == {*CLASSES, "Kiwi"} and model.figures["accuracy"] > 80


def test_each_box_of_a_table_is_scored_on_its_own_pixels(tmp_path, fixed_speed):
    directory = write_classes(tmp_path / "parts", 1)
    pixels = np.hstack([Image.open(directory / name / "0.jpg") for name in ("red disc", "blue square")])
    Image.fromarray(pixels).save(tmp_path / "both.png")
    rows = ["path,label,left,top,right,bottom", "both.png,red disc,0,0,96,72", "both.png,blue square,96,0,192,72"]
    (tmp_path / "boxes.csv").write_text("\n".join(rows))
    (model,) = benchmark(MODEL_DIRECTORY, tmp_path / "boxes.csv", tmp_path / "r").models
    assert [decision.closest for decision in model.decisions] == ["red disc", "blue square"]
    assert model.corrupted["none"]["accuracy"] == 100


def test_stored_crop_is_applied_once(tmp_path, fixed_speed):
    manifest = read_manifest(model_directory := shutil.copytree(MODEL_DIRECTORY, tmp_path / "model"))
    right_half = replace(manifest.preprocessing, crop=(96, 0, 192, 72))
    write_manifest(model_directory, replace(manifest, preprocessing=right_half))
    for path in write_classes(tmp_path / "data", 2).rglob("*.jpg"):
        Image.fromarray(np.hstack([Image.open(IMAGE_PATH).resize((96, 72)), Image.open(path)])).save(path)
    (model,) = benchmark(model_directory, tmp_path / "data", tmp_path / "r").models
    assert model.figures["accuracy"] == model.corrupted["none"]["accuracy"] > 80


def test_training_image_is_named_and_left_out_for_every_model(tmp_path, fixed_speed):
    data_directory = write_classes(tmp_path / "data", 3)
    model_directory, (sample,) = copy_model_with_fingerprints(tmp_path / "model", data_directory, 1)
    report = benchmark([model_directory, MODEL_DIRECTORY], data_directory, tmp_path / "r")
    (warning,) = report.warnings
    assert "1 image that trained model," in warning and sample.path in warning
    assert report.training_overlap == [sample.path] and report.advice[0].startswith("Ship ")
    for model in report.models:
        assert len(model.decisions) == 8 and sample.path not in [decision.path for decision in model.decisions]
    assert (tmp_path / "r/report.md").read_text("utf-8").count("By class") == 1


def test_benchmark_on_only_training_images_recommends_nothing(tmp_path, fixed_speed):
    data_directory = write_classes(tmp_path / "data", 2)
    model_directory, _ = copy_model_with_fingerprints(tmp_path / "model", data_directory, 6)
    report = benchmark([model_directory, MODEL_DIRECTORY], data_directory, tmp_path / "r")
    assert "inflates the metrics" in report.warnings[0] and "trained none of them" in report.advice[0]
    assert report.models[0].figures["photos"] == report.models[0].figures["trained_on"] == 6


def test_missing_accuracy_is_not_reported_as_zero(tmp_path, fixed_speed):
    data_directory = write_classes(tmp_path / "data", 2, classes=["Kiwi"])
    report = benchmark(MODEL_DIRECTORY, data_directory, tmp_path / "r", min_accuracy=50)
    assert report.failures == ["onnx has no accuracy to check, as no image belongs to one of its classes"]


def test_benchmark_threshold_command_gives_its_row(tmp_path, fixed_speed):
    """The data has what a command that named it would get wrong: two sources, and a split that is not evaluated."""
    write_classes(tmp_path / "day/train", 3, seed=1)
    write_classes(tmp_path / "day/test", 6, seed=2)
    write_classes(tmp_path / "night", 6, seed=3, classes=[*CLASSES, "Kiwi"])
    model_directory, _ = copy_model_with_fingerprints(tmp_path / "my model's copy", tmp_path / "night", 8)
    report = benchmark(model_directory, [tmp_path / "day", tmp_path / "night"], tmp_path / "r")
    row_threshold, output_directory = run_threshold_command(tmp_path / "r/report.html", 0.8)
    assert read_manifest(output_directory).threshold.value == pytest.approx(row_threshold, abs=6e-4)
    assert row_threshold > report.models[0].threshold_options[0].threshold + 0.002


def test_training_report_threshold_command_gives_its_row(trained_model):
    row_threshold, output_directory = run_threshold_command(trained_model / "report.html", 0.8)
    assert read_manifest(output_directory).threshold.value == pytest.approx(row_threshold, abs=2e-3)
