"""The regression check, through `teach`, `calibrate` and `export`."""

import shutil

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from helpers.color_model import (
    TRAINED_COLORS,
    measure_label_fraction,
    predict_images,
    write_color_model,
    write_colors,
)
from helpers.released import RELEASED
from helpers.shapes import CLASSES, write_classes
from kenlet.cli import exporting, teaching
from kenlet.core.errors import KenletError
from kenlet.export import RegressionError, calibrate, export, teach


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("regression")
    write_colors(root / "test", TRAINED_COLORS, 100, 2)
    return root


@pytest.fixture(scope="module")
def model(root):
    """An export, whose training images no longer exist."""
    trained = write_color_model(root / "trained", write_colors(root / "train", TRAINED_COLORS, 50, 0))
    export(trained, root / "model", precision="fp32")
    shutil.rmtree(root / "train")
    return root / "model"


@pytest.fixture(scope="module")
def high_scoring_images(model, root):
    """Class directories with the 20 red images that score highest, which set a threshold that is too strict."""
    paths = sorted((root / "test/red").iterdir())
    (directory := root / "high/red").mkdir(parents=True)
    for index in np.argsort([prediction.score for prediction in predict_images(model, paths)])[-20:]:
        shutil.copy(paths[index], directory)
    return directory.parent


def invoke_command(*arguments):
    app = typer.Typer()
    for command in (teaching.teach, exporting.calibrate, exporting.export):
        app.command()(command)
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_harmless_update_reports_every_class_and_the_unknown_examples(model, tmp_path):
    teach(model, out=tmp_path / "rejecting", unknown=write_colors(tmp_path / "unknown", ["pink"], 10, 1))
    report = teach(tmp_path / "rejecting", write_colors(tmp_path / "new", ["gelb ä"], 10, 1), tmp_path / "taught")
    assert [change.name for change in report.regression.changes] == [*TRAINED_COLORS, None]
    assert all(change.after > 0.9 and change.loss < 0.01 for change in report.regression.changes)


@pytest.mark.parametrize("as_unknown", [False, True])
def test_teach_needs_consent_to_take_a_class_images(model, root, tmp_path, as_unknown):
    data = write_colors(tmp_path / "data", ["red"], 10, 1)
    (data / "red").rename(data / "crimson")
    calibrate(model, root / "test", model := tmp_path / "parent", keep=0.8)  # unknown examples only lower the scores
    options = {"unknown": data} if as_unknown else {"data": data}
    with pytest.raises(RegressionError, match=r"10 points of recall: red \d+% to \d+%\. .* --allow-regression"):
        teach(model, out=tmp_path / "taught", **options)
    assert not (tmp_path / "taught").exists()

    report = teach(model, out=tmp_path / "taught", allow_regression=True, **options).regression
    assert [change.name for change in report.regressions] == ["red"]
    recalls = {
        name: [measure_label_fraction(path, root / "test" / name, name) for path in (model, tmp_path / "taught")]
        for name in TRAINED_COLORS
    }
    assert [name for name, (before, after) in recalls.items() if before - after > 0.1] == ["red"]


def test_refused_update_in_place_leaves_the_model_and_prints_the_comparison(model, tmp_path):
    directory = shutil.copytree(model, tmp_path / "model")
    data = write_colors(tmp_path / "data", ["red"], 10, 1)
    (data / "red").rename(data / "crimson")
    result = invoke_command("teach", directory, data, "--out", directory, "--overwrite")
    rows = {line.split()[0]: line.split()[1:] for line in result.output.splitlines() if line.strip()}
    assert isinstance(result.exception, RegressionError) and rows["Recall"][:2] == ["Before", "After"]
    assert rows["red"][2:] == ["estimate", "regression"] and rows["blue"][2:] == ["estimate"]
    assert all((directory / path.name).read_bytes() == path.read_bytes() for path in model.iterdir())


def export_with_data(model, data, out, **options):
    return export(model, out, data=data, precision="fp32", **options)


@pytest.mark.parametrize("command", [calibrate, export_with_data])
def test_strict_threshold_needs_consent_and_its_loss_is_estimated(model, root, high_scoring_images, tmp_path, command):
    with pytest.raises(RegressionError, match="Check that the images cover every class"):
        command(model, high_scoring_images, tmp_path / "strict")
    assert not (tmp_path / "strict").exists()
    report = command(model, high_scoring_images, tmp_path / "strict", allow_regression=True).regression
    assert [(change.name, change.sample_count) for change in report.changes] == [("blue", 0), ("green", 0), ("red", 20)]
    measured_loss = np.mean(
        [
            measure_label_fraction(model, root / "test" / name, name)
            - measure_label_fraction(tmp_path / "strict", root / "test" / name, name)
            for name in TRAINED_COLORS
        ]
    )
    assert [change.loss for change in report.regressions] == pytest.approx([measured_loss] * 2, abs=0.1)


def test_loss_that_keep_requests_needs_no_consent(model, root, tmp_path):
    result = invoke_command("calibrate", model, root / "test", "--keep", "0.6", "--out", tmp_path / "strict")
    assert result.exit_code == 0 and result.output.count("100 images") == 3
    assert measure_label_fraction(tmp_path / "strict", root / "test", None) == pytest.approx(0.4, abs=0.02)


def test_clusters_of_blank_frames_are_not_unknown_examples(tmp_path):
    data = write_classes(tmp_path / "new", 12, seed=40, classes=[CLASSES[1]])
    report = teach(RELEASED / "format2/onnx", data, tmp_path / "taught").regression
    assert [change.name for change in report.changes] == sorted(CLASSES[::2])


def test_model_without_statistics_or_images_says_that_it_is_unchecked(tmp_path):
    result = invoke_command("export", RELEASED / "onnx", "--out", tmp_path / "exported")
    assert result.exit_code == 0 and "No regression check" in result.output


@pytest.mark.parametrize("unknown_count", [30, 42, 48, 53])
def test_mostly_unknown_images_never_disable_rejection(model, root, tmp_path, unknown_count):
    images = write_colors(tmp_path / "data", ["red"], 60 - unknown_count, 3)
    write_colors(images, ["pink"], unknown_count, 4)
    (images / "red").rename(images / "unlabeled")
    try:
        calibrate(model, images, tmp_path / "calibrated")
    except KenletError as error:
        assert unknown_count > 40 and "Either most of them show unknown objects" in str(error)
        assert not (tmp_path / "calibrated").exists()
    else:
        assert measure_label_fraction(tmp_path / "calibrated", images / "pink", None) > 0.9
