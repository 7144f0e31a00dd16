"""`distill info` and `distill rollback`."""

import json
import shutil
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from helpers.released import RELEASED
from helpers.shapes import CLASSES, write_classes
from kenlet.cli.app import app
from kenlet.core.model_directory import read_manifest
from kenlet.export import calibrate, export, teach
from kenlet.runtime import Classifier

RELEASED_MODELS = sorted(path.parent.relative_to(RELEASED).as_posix() for path in RELEASED.rglob("manifest.json"))


def run_command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def read_info(model_directory):
    return json.loads(run_command("info", model_directory, "--json"))


@pytest.mark.parametrize("name", RELEASED_MODELS)
def test_info_describes_released_formats(name):
    info, stored = read_info(RELEASED / name), json.loads((RELEASED / name / "manifest.json").read_bytes())
    assert (info["model_id"], info["classes"]) == (stored["checksum"][:12], stored["classes"])
    assert info["format_version"] == stored["format_version"] < 3
    assert info["parent_id"] is info["created"] is info["kenlet_version"] is info["metrics"] is None
    assert (info["training_data"] is not None) == ("trained" in name)
    text = run_command("info", RELEASED / name)
    assert info["model_id"] in text and f"not recorded in format {stored['format_version']}" in text


def test_info_follows_the_lineage_and_rollback_undoes_an_in_place_update(test_directory, tmp_path):
    source, model = RELEASED / "format2/trained", tmp_path / "model"
    export(source, tmp_path / "exported", precision="fp32", data=test_directory)
    exported = read_info(tmp_path / "exported")
    assert (exported["parent_id"], exported["kenlet_version"]) == (read_manifest(source).model_id, version("kenlet"))
    assert exported["metrics"]["sample_count"] == 50 and not exported["metrics_outdated"]

    calibrate(tmp_path / "exported", test_directory, model)
    calibrated = read_info(model)
    assert (calibrated["parent_id"], calibrated["previous_id"]) == (exported["model_id"], None)

    new_class = write_classes(tmp_path / "new", 12, seed=40, classes=[CLASSES[1]])
    teach(model, new_class, model, overwrite=True, allow_regression=True)
    taught, text = read_info(model), run_command("info", model)
    assert taught["parent_id"] == taught["previous_id"] == calibrated["model_id"]
    assert [entry["command"] for entry in taught["history"]] == ["export", "calibrate", "teach"]
    assert taught["history"][-1]["data"]["class_counts"] == {CLASSES[1]: 12}
    assert f"not measured: {CLASSES[1]}" in text and "measured before the last `teach`" in text

    assert calibrated["model_id"] in run_command("rollback", model)
    assert read_info(model) == calibrated | {"previous_id": taught["model_id"]}
    assert Classifier.load(model).predict(test_directory / CLASSES[1] / "0.jpg").closest != CLASSES[1]


def test_model_id_does_not_depend_on_the_path(tmp_path):
    assert read_info(shutil.copytree(RELEASED / "onnx", tmp_path / "copy")) == read_info(RELEASED / "onnx")
    assert len({read_manifest(RELEASED / name).model_id for name in RELEASED_MODELS}) == len(RELEASED_MODELS)
