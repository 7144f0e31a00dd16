import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from helpers.project import PROJECT_DIRECTORY
from helpers.released import RELEASED
from helpers.videos import DISC, LINE, SQUARE, read_frame
from kenlet.runtime import Classifier

pytestmark = [pytest.mark.network, pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js on PATH")]

MODEL = RELEASED / "onnx"


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    directory = tmp_path_factory.mktemp("node") / "example"
    shutil.copytree(PROJECT_DIRECTORY / "docs/node", directory, ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run(["npm", "ci", "--no-audit"], cwd=directory, check=True, capture_output=True)
    return directory / "predict.js"


def run_script(script, model, paths):
    return list(map(json.loads, subprocess.check_output(["node", script, model, *paths]).splitlines()))


def test_the_predictions_equal_kenlets(script):
    paths = sorted((RELEASED / "photos").rglob("*.*"))
    expected = [prediction.label for prediction in Classifier.load(MODEL).predict_many(paths)]
    assert [row["label"] for row in run_script(script, MODEL, paths)] == expected
    assert set(expected) == {DISC, LINE, SQUARE, None}


@pytest.mark.parametrize(("crop", "expected"), [([0, 0, 0.5, 1], DISC), ([96, 0, 200, 96], SQUARE)])
def test_the_stored_crop_applies_to_the_upright_image(script, tmp_path, crop, expected):
    model = shutil.copytree(MODEL, tmp_path / "model")
    manifest = json.loads((model / "manifest.json").read_bytes())
    manifest["preprocessing"]["crop"] = crop
    (model / "manifest.json").write_text(json.dumps(manifest))
    (exif := Image.Exif())[0x0112] = 6  # displayed after a clockwise quarter turn
    Image.fromarray(np.rot90(np.hstack([read_frame(DISC), read_frame(SQUARE)]))).save(tmp_path / "a.jpg", exif=exif)
    assert run_script(script, model, [tmp_path / "a.jpg"])[0]["label"] == expected
