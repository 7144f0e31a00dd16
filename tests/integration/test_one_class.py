"""One-class models through every command, with the small student's real weights."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from helpers.inspection import draw_plate, write_plates
from helpers.server import run_server
from kenlet.benchmarks import benchmark
from kenlet.cli.app import app
from kenlet.core.errors import KenletError
from kenlet.distill import train
from kenlet.export import calibrate, export, teach
from kenlet.export.results import RegressionError
from kenlet.review import review_rows
from kenlet.runtime import Classifier

pytestmark = [pytest.mark.slow, pytest.mark.network]

DEFECT = (120, 30)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    directory = tmp_path_factory.mktemp("plates")
    write_plates(directory / "good", 24, 0)
    draw_plate(np.random.default_rng(1), defect=(70, 70), defect_color=255).save(directory / "good/misfiled.png")
    write_plates(directory / "defects", 5, 2, defect=DEFECT)
    write_plates(directory / "test/good", 20, 3)
    write_plates(directory / "test/defect", 4, 4, defect=DEFECT, defect_size=16)
    return directory


@pytest.fixture(scope="module")
def report(data):
    return train(data / "good", data / "trained", student="small", size=192, unknown=data / "defects", keep=0.9)


@pytest.fixture(scope="module")
def model(report, data):
    return data / "trained"


def predict_labels(model, directory):
    return [prediction.label for prediction in Classifier.load(model).predict_many(directory)]


def test_directory_of_images_is_one_class_and_anything_else_is_unknown(report, model, data):
    assert (report.manifest.classes, report.manifest.preprocessing.shape) == (["good"], (96, 192))
    assert (report.passes, report.manifest.teacher, report.manifest.threshold.photos) == (0, "none", 25)
    assert predict_labels(model, data / "test/good").count("good") >= 16
    assert predict_labels(model, data / "test/defect") == [None] * 4
    assert Classifier.load(model).predict(Image.new("L", (192, 96), 160)).label is None  # the part is missing
    assert "rejects 100.0% of the 5 unknown images" in report.advice[0]


def test_defect_among_the_good_images_is_reported_and_reviewed_first(report, model, data):
    assert "misfiled.png" in report.advice[1] and "misfiled.png" in (model / "report.html").read_text("utf-8")
    first, *others = review_rows(model, data / "good")
    assert first.path.endswith("misfiled.png") and (first.label, first.suggested) == ("good", None)
    assert [row.suggested for row in others].count("good") >= 22


@pytest.mark.parametrize(
    ("target", "precision"), [("openvino", "fp32"), ("openvino", "int8"), ("litert", "fp32"), ("tensorrt", "fp32")]
)
def test_export_rejects_and_locates_a_defect(model, data, tmp_path, target, precision):
    export(model, tmp_path / "export", target=target, precision=precision, device="cpu")
    classifier = Classifier.load(tmp_path / "export", device="cpu")
    prediction = classifier.predict(data / "test/defect/4-0.png", heatmap=True)
    assert prediction.label is None and np.abs(np.subtract(prediction.heatmap.peak, DEFECT)).max() <= 16
    assert classifier.manifest.threshold.value == pytest.approx(Classifier.load(model).manifest.threshold.value, 0.1)
    paths = sorted((data / "test/good").iterdir())[:4]
    batch_scores = [prediction.score for prediction in classifier.predict_many(paths)]
    assert batch_scores == pytest.approx([classifier.predict(path).score for path in paths], rel=0.01)


def test_calibrate_reads_the_class_directory_as_labelled(model, data, tmp_path):
    threshold = calibrate(model, data / "test/good", tmp_path / "calibrated").manifest.threshold
    assert (threshold.rule, threshold.photos) == ("conformal", 20)
    assert predict_labels(tmp_path / "calibrated", data / "test/good").count("good") == 19


@pytest.mark.parametrize("target", [None, "openvino"])
def test_teach_accepts_a_new_variant_once_and_still_rejects_defects(model, data, tmp_path, target):
    if target:
        export(model, model := tmp_path / "export", target=target, precision="fp32")
    variant = {"defect": (60, 48), "defect_size": 20, "defect_color": 230}  # a label
    write_plates(tmp_path / "labelled", 12, 5, **variant)
    (change,) = teach(model, tmp_path / "labelled", tmp_path / "taught").changes
    assert (change.sample_count, change.recall_before) == (12, 0) and change.recall_after >= 0.7
    assert predict_labels(tmp_path / "taught", write_plates(tmp_path / "new", 5, 6, **variant)).count("good") >= 3
    assert predict_labels(tmp_path / "taught", data / "test/defect") == [None] * 4
    assert teach(tmp_path / "taught", tmp_path / "labelled", tmp_path / "again").changes[0].change == "unchanged"


def test_teaching_defects_as_good_is_a_regression(model, tmp_path):
    with pytest.raises(RegressionError, match="unknown examples 100% to"):
        teach(model, write_plates(tmp_path / "wrong", 12, 7, defect=DEFECT), tmp_path / "taught")
    assert not (tmp_path / "taught").exists()


def test_teach_refuses_a_second_class_and_forgetting(model, data, tmp_path):
    with pytest.raises(KenletError, match="cannot learn defect"):
        teach(model, data / "test", tmp_path / "taught")
    with pytest.raises(KenletError, match="cannot forget"):
        teach(model, None, tmp_path / "taught", forget=["good"])


def test_info_benchmark_and_server(model, data, tmp_path, capsys):
    app(["info", str(model)], standalone_mode=False)
    assert "192 x 96 pixels" in (text := capsys.readouterr().out) and "accuracy" not in text
    assert benchmark([model], data / "test", tmp_path / "report").models[0].figures["auroc"] == 100
    with run_server(model) as (client, _):
        assert client.get("/v2/models/trained").json()["inputs"][0]["shape"] == [-1, 96, 192, 3]
        response = client.post("/predict", content=(data / "test/defect/4-0.png").read_bytes())
    assert json.loads(response.text)["label"] is None


def test_too_few_images_and_two_flat_directories_are_refused(data, tmp_path):
    shutil.copytree(data / "defects", tmp_path / "classes/defects")
    with pytest.raises(KenletError, match=r"only the class defects, with 5 distinct .* at least 20"):
        train(tmp_path / "classes", tmp_path / "model")
    with pytest.raises(KenletError, match="no class directories"):
        train([data / "good", data / "defects"], tmp_path / "model")
