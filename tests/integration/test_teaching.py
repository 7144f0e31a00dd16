"""`teach` on whole model directories."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np
import onnx
import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from helpers.color_model import (
    COLORS,
    PREPROCESSING,
    TRAINED_COLORS,
    draw_color,
    measure_label_fraction,
    predict_images,
    write_color_model,
    write_colors,
)
from helpers.released import RELEASED
from kenlet.cli import teaching
from kenlet.core.data.datasets import read_unlabeled_samples
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import (
    ENGINE_FILE,
    FINGERPRINTS_FILE,
    HEAD_FILE,
    SPLIT_FILE,
    TAUGHT_EXAMPLES_FILE,
    WEIGHTS_FILE,
    read_manifest,
    read_split,
    write_manifest,
)
from kenlet.core.onnx_graph import read_graph
from kenlet.export import calibrate, export, teach
from kenlet.export.targets import onnx_target
from kenlet.runtime import Classifier
from kenlet.runtime.collecting import Collector

NEW_CLASS = "gelb ä"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("teaching ü")
    write_colors(root / "train", TRAINED_COLORS, 50, 0)
    write_colors(root / "new", [NEW_CLASS], 10, 1)
    write_colors(root / "test", COLORS, 20, 2)
    return root


@pytest.fixture(scope="module")
def model(root):
    return write_color_model(root / "model", root / "train")


def predict_scores(model_directory, images):
    return [prediction.score for prediction in predict_images(model_directory, images)]


def write_labels(path, image_directory, label):
    rows = "".join(f"{image},{label}\n" for image in sorted(image_directory.iterdir()))
    path.write_text(f"path,label\n{rows}", "utf-8")
    return path


def summarize_changes(report):
    return [(change.name, change.change, change.sample_count) for change in report.changes]


def count_fingerprinted(model_directory, image_directory):
    """Return how many of the images have their file's hash, and their perceptual hash, in the model directory."""
    stored = Fingerprints.load(model_directory / FINGERPRINTS_FILE)
    queried = Fingerprints.from_samples(read_unlabeled_samples(image_directory, PREPROCESSING))
    absent = queried - stored
    return len(queried.files) - len(absent.files), len(queried.hashes) - len(absent.hashes)


@pytest.mark.parametrize(
    ("target", "precision"),
    [(target, precision) for target in ("onnx", "openvino", "tensorrt") for precision in ("fp32", "fp16", "int8")]
    + [("openvino", "bf16")],
)
def test_every_export_learns_a_class_and_retains_its_backbone(model, root, tmp_path, target, precision):
    old, new, image = tmp_path / "old", tmp_path / "new", root / "test/red/0.png"
    stored_precision = precision.replace("bf16", "fp32")  # the same files, which only a CPU with bf16 would export
    before = export(model, old, target=target, precision=stored_precision, device="cpu", threads=1).manifest
    write_manifest(old, msgspec.structs.replace(before, precision=precision))
    after = teach(old, root / "new", new, device="cpu", threads=1).manifest
    assert (after.target, after.precision, after.classes) == (target, precision, [*TRAINED_COLORS, NEW_CLASS])
    assert after.threshold == before.threshold and WEIGHTS_FILE not in after.files
    assert measure_label_fraction(old, root / "test" / NEW_CLASS, None) > 0.8
    assert measure_label_fraction(new, root / "test" / NEW_CLASS, NEW_CLASS) >= 0.8
    assert measure_label_fraction(new, root / "test/pink", None) > 0.8
    assert np.allclose(predict_scores(old, root / "test/red"), predict_scores(new, root / "test/red"), atol=0.05)
    assert np.array_equal(*(Classifier.load(directory, "cpu", 1).embed(image) for directory in (old, new)))
    with np.load(new / TAUGHT_EXAMPLES_FILE) as arrays:
        contents = [*(path.read_bytes() for path in new.iterdir()), *(array.tobytes() for array in arrays.values())]
    assert str(root).encode()[:8] not in b"".join(contents)
    if target != "openvino":
        graphs = [read_graph(directory / "model.onnx", ["embedding"]).graph for directory in (old, new)]
        assert graphs[0].node == graphs[1].node and graphs[0].initializer == graphs[1].initializer
        onnx.checker.check_model(new / "model.onnx", full_check=True)


def test_ten_commands_equal_one_and_a_repetition_changes_nothing(model, root, tmp_path):
    teach(model, root / "new", at_once := tmp_path / "at once")
    shutil.copytree(model, stepwise := tmp_path / "stepwise")
    for image in (root / "new" / NEW_CLASS).iterdir():
        (directory := tmp_path / image.stem / NEW_CLASS).mkdir(parents=True)
        shutil.copy(image, directory)
        teach(stepwise, directory.parent, stepwise, overwrite=True, threads=1)
    expected = predict_scores(at_once, root / "test")
    assert np.allclose(predict_scores(stepwise, root / "test"), expected, rtol=1e-3, atol=0.02)

    export(at_once, tmp_path / "exported", precision="fp32")
    report = teach(tmp_path / "exported", root / "new", tmp_path / "twice")
    assert summarize_changes(report) == [(NEW_CLASS, "unchanged", 0)]
    assert np.allclose(predict_scores(tmp_path / "twice", root / "test"), expected, atol=1e-3)


@pytest.mark.parametrize("wrong_label", ["orange", "pink", "red"])
def test_corrected_labels_give_the_same_model_as_correct_labels(model, root, tmp_path, wrong_label):
    teach(model, write_colors(tmp_path / "data", ["pink"], 10, 5), parent := tmp_path / "parent")
    wrong_labels = write_labels(tmp_path / "wrong.csv", root / "new" / NEW_CLASS, wrong_label)
    teach(parent, wrong_labels, tmp_path / "wrong", allow_regression=True)
    report = teach(tmp_path / "wrong", root / "new", corrected := tmp_path / "corrected")
    expected = teach(parent, root / "new", direct := tmp_path / "direct").manifest
    removal = "forgotten" if wrong_label == "orange" else "fewer images"
    assert summarize_changes(report) == [(NEW_CLASS, "new", 10), (wrong_label, removal, 0)]
    assert report.manifest.classes == expected.classes
    assert predict_scores(corrected, root / "test") == predict_scores(direct, root / "test")
    assert set(read_split(corrected, report.manifest).train) == set(read_split(direct, expected).train)


def test_training_images_count_once_and_more_images_make_the_coverage_an_estimate(model, root, tmp_path):
    shutil.copytree(root / "train/red", tmp_path / "data/RED")
    report = teach(model, tmp_path / "data", tmp_path / "more")
    assert summarize_changes(report) == [("red", "more images", 25)]
    assert report.manifest.classes == TRAINED_COLORS and report.manifest.threshold.rule == "estimate"
    assert {sample.label for sample in read_split(tmp_path / "more", report.manifest).held_out} == {0, 1}


def test_forgetting_a_class_removes_its_paths_and_fingerprints(model, root, tmp_path):
    assert count_fingerprinted(model, root / "train/blue") == (25, 25)
    manifest = teach(model, out=(reduced := tmp_path / "reduced"), forget=["Blue"]).manifest
    assert manifest.classes == ["green", "red"] and manifest.threshold.rule == "estimate"
    assert b"blue" not in (reduced / SPLIT_FILE).read_bytes()
    assert count_fingerprinted(reduced, root / "train/blue") == (0, 0)
    assert count_fingerprinted(reduced, root / "train/red") == (25, 25)
    labels = {(Path(sample.path).parent.name, sample.label) for sample in read_split(reduced, manifest).held_out}
    assert labels == {("green", 0), ("red", 1)}

    assert export(reduced, tmp_path / "int8", precision="int8").manifest.gate.accuracy == 1
    assert measure_label_fraction(tmp_path / "int8", root / "test/blue", None) == 1
    with pytest.raises(KenletError, match="weights would be lost"):
        teach(tmp_path / "int8", root / "new", reduced, overwrite=True)
    shutil.copytree(root / "train/blue", tmp_path / "data/blue")
    assert summarize_changes(teach(reduced, tmp_path / "data", tmp_path / "again")) == [("blue", "new", 50)]
    assert measure_label_fraction(tmp_path / "again", root / "test/blue", "blue") >= 0.8


def test_an_export_forgets_taught_images_and_warns_about_training_images(model, root, tmp_path, caplog):
    export(model, tmp_path / "exported", precision="fp32")
    teach(tmp_path / "exported", root / "new", taught := tmp_path / "taught")
    assert count_fingerprinted(taught, root / "new") == (10, 10)
    with caplog.at_level(logging.WARNING, "kenlet"):
        teach(taught, out=(reduced := tmp_path / "reduced"), forget=[NEW_CLASS, "blue"])
    assert count_fingerprinted(reduced, root / "new") == (0, 0) and "showed blue, so their hashes remain" in caplog.text
    with np.load(reduced / TAUGHT_EXAMPLES_FILE) as arrays:
        assert (len(arrays["embeddings"]), len(arrays["statistics.means"])) == (0, 2)


def test_every_class_can_be_replaced(model, root, tmp_path):
    assert teach(model, root / "new", tmp_path / "other", forget=TRAINED_COLORS).manifest.classes == [NEW_CLASS]
    export(tmp_path / "other", tmp_path / "exported", precision="fp32")
    assert measure_label_fraction(tmp_path / "exported", root / "test" / NEW_CLASS, NEW_CLASS) >= 0.8


def test_unknown_examples_become_a_class_when_they_are_relabeled(model, root, tmp_path):
    rows = "".join(f"{image},,1\n" for image in (root / "new" / NEW_CLASS).iterdir())
    (table := tmp_path / "labels.csv").write_text(f"path,label,unknown\n{rows}", "utf-8")
    (change,) = teach(model, table, rejecting := tmp_path / "rejecting").changes
    assert (change.name, change.sample_count, change.recall_after) == (None, 10, 1)
    assert summarize_changes(teach(rejecting, out=tmp_path / "same", unknown=root / "new")) == [(None, "unchanged", 0)]
    teach(rejecting, root / "new", tmp_path / "relabeled")
    teach(model, root / "new", tmp_path / "direct")
    assert predict_scores(tmp_path / "relabeled", root / "test") == predict_scores(tmp_path / "direct", root / "test")


def write_near_ood(directory, count, seed):
    """Write images that differ from "red" so little that the model accepts most of them."""
    directory.mkdir(parents=True)
    rng = np.random.default_rng(seed)
    for index in range(count):
        draw_color((225, 60, 60), rng).save(directory / f"{index}.png")
    return directory


def test_unknown_examples_persist_when_one_image_is_mislabeled(model, tmp_path):
    test_images = write_near_ood(tmp_path / "test", 40, 1)
    unknown_images = write_near_ood(tmp_path / "unknown", 40, 2)
    teach(model, out=(rejecting := tmp_path / "rejecting"), unknown=unknown_images, allow_regression=True)
    assert measure_label_fraction(model, test_images, None) < 0.2

    mislabeled = write_near_ood(tmp_path / "mislabeled/red", 1, 3)
    report = teach(rejecting, mislabeled.parent, tmp_path / "taught")
    assert measure_label_fraction(tmp_path / "taught", test_images, None) > 0.7
    assert [(Path(conflict.path), conflict.class_name) for conflict in report.conflicts] == [
        (mislabeled / "0.png", "red")
    ]
    assert "Conflict with the unknown examples" in report.advice[0] and "--forget-unknown" in report.advice[0]


def test_forget_unknown_removes_the_examples_that_resemble_a_new_class(model, root, tmp_path):
    unknown_images = write_colors(tmp_path / "unknown", [NEW_CLASS, "pink"], 10, 6)
    teach(model, out=(rejecting := tmp_path / "rejecting"), unknown=unknown_images)
    with pytest.raises(KenletError, match=r"unknown examples .* --forget-unknown"):
        teach(rejecting, root / "new", tmp_path / "taught")
    report = teach(rejecting, root / "new", taught := tmp_path / "taught", forget_unknown=root / "new")
    assert summarize_changes(report) == [(NEW_CLASS, "new", 10), (None, "fewer images", 0)]
    assert measure_label_fraction(taught, root / "test" / NEW_CLASS, NEW_CLASS) >= 0.8
    assert count_fingerprinted(taught, unknown_images / NEW_CLASS) == (0, 0)
    assert count_fingerprinted(taught, unknown_images / "pink") == (10, 10)
    assert {Path(s.path).parent.name for s in read_split(taught, report.manifest).train if s.label < 0} == {"pink"}


def write_frame(path, names):
    """Write a row of 16-pixel squares in the colors `names`."""
    rng, frame = np.random.default_rng(7), Image.new("RGB", (16 * len(names), 16))
    for index, name in enumerate(names):
        frame.paste(draw_color(COLORS[name], rng), (16 * index, 0))
    frame.save(path)
    return path


def write_boxes(path, frame, labels_by_index):
    rows = "".join(f"{frame},{label},{16 * i},0,{16 * i + 16},16\n" for i, label in labels_by_index.items())
    path.write_text(f"path,label,left,top,right,bottom\n{rows}", "utf-8")
    return path


def test_each_box_of_an_image_is_a_sample(model, tmp_path):
    frame = write_frame(tmp_path / "frame.png", ["red", "red", "red", "pink"])
    teach(model, write_boxes(tmp_path / "first.csv", frame, {0: "red"}), first := tmp_path / "first")
    labels = write_boxes(tmp_path / "second.csv", frame, {0: "red", 1: "red", 2: "red"})
    report = teach(first, labels, tmp_path / "second", unknown=write_boxes(tmp_path / "unknown.csv", frame, {3: ""}))
    assert summarize_changes(report) == [("red", "more images", 2), (None, "more images", 1)]


def test_unknown_examples_are_the_regions_of_a_collected_directory(model, tmp_path):
    frame, box = write_frame(tmp_path / "frame.png", ["red", "pink", "blue"]), (16, 0, 32, 16)
    Collector(tmp_path / "collected").add(frame, [(box, Classifier.load(model, "cpu", 1).predict(frame, crop=box))])
    manifest = teach(model, out=tmp_path / "taught", unknown=tmp_path / "collected").manifest
    assert [sample.box for sample in read_split(tmp_path / "taught", manifest).train if sample.label < 0] == [box]


def test_drift_and_calibration_include_the_new_class(model, root, tmp_path):
    teach(model, root / "new", taught := tmp_path / "taught")
    classifier, images = Classifier.load(taught), write_colors(tmp_path / "data", [*TRAINED_COLORS, NEW_CLASS], 20, 3)
    list(classifier.predict_many(images))
    assert "class mix" not in classifier.drift.overall().moved
    shutil.copytree(root / "new" / NEW_CLASS, images / NEW_CLASS / "taught")
    manifest = calibrate(taught, images, tmp_path / "calibrated").manifest
    assert manifest.threshold.photos == 80
    assert [entry.command for entry in manifest.history] == ["teach", "calibrate"]


def test_stale_engine_is_removed(model, root, tmp_path):
    manifest = export(model, old := tmp_path / "old", target="tensorrt", precision="fp32", device="cpu").manifest
    (old / ENGINE_FILE).write_bytes(b"built for the old head")
    write_manifest(old, manifest)
    teach(old, root / "new", old, overwrite=True, device="cpu")
    assert not (old / ENGINE_FILE).exists()


def test_command_reports_collisions_and_too_few_images(model, root, tmp_path):
    shutil.copytree(root / "test/red", tmp_path / "data/crimson")
    write_colors(tmp_path / "data", ["pink"], 1, 4)
    (app := typer.Typer()).command()(teaching.teach)
    arguments = [model, tmp_path / "data", "--out", tmp_path / "out", "--forget", "blue", "--forget", "green"]
    output = CliRunner().invoke(app, [*map(str, arguments), "--allow-regression"], catch_exceptions=False).output
    assert "crimson collides with red" in output and "too similar: pink." in output
    assert output.count("forgotten") == 2 and "an estimated" in output


def test_errors_name_the_remedy_and_write_nothing(model, root, tmp_path, monkeypatch):
    def assert_refused(message, *arguments, error=KenletError, **options):
        with pytest.raises(error, match=message):
            teach(*arguments, out=tmp_path / "out", **options)
        assert not (tmp_path / "out").exists()

    assert_refused("nothing to teach", model, error=UsageError)
    assert_refused("no class 'hat' to forget", model, forget="hat", error=UsageError)
    assert_refused("no class left: remove fewer", model, forget=TRAINED_COLORS, error=UsageError)
    assert_refused("no unknown example of the model", model, forget_unknown=root / "new", error=UsageError)
    assert_refused("pass the parent directory", model, root / "new" / NEW_CLASS)
    assert_refused("earlier Kenlet.*train it again", RELEASED / "onnx", root / "new")
    shutil.copytree(model, softmax_model := tmp_path / "softmax", ignore=shutil.ignore_patterns(HEAD_FILE))
    write_manifest(softmax_model, msgspec.structs.replace(read_manifest(model), method="scipd"))
    assert_refused("reference method scipd", softmax_model, root / "new")
    monkeypatch.delattr(onnx_target, "rewrite_head")
    assert_refused("teach the trained directory, then export it", model, root / "new")


def test_teaching_needs_no_torch(model, root, tmp_path):
    program = "import sys; sys.modules['torch'] = None; from kenlet.export import teach; teach(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", program, model, root / "new", tmp_path / "out"], check=True)
    assert read_manifest(tmp_path / "out").classes == [*TRAINED_COLORS, NEW_CLASS]
