"""Every command that takes labels reads a zipped download under the reader's options."""

import json
import logging
import shutil

import numpy as np
import pytest
from PIL import Image

from helpers.released import RELEASED
from helpers.shapes import CLASSES, draw_shape
from kenlet.cli.app import app
from kenlet.core.errors import KenletError

MODEL = RELEASED / "format2/trained"
BOX = (100, 20, 196, 92)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """60 labelled boxes in resized frames, and one whose label is NA."""
    (directory := tmp_path_factory.mktemp("download") / "train").mkdir()
    rng, lines = np.random.default_rng(5), ["filename,width,height,class,xmin,ymin,xmax,ymax"]
    for index, name in enumerate([CLASSES[0], CLASSES[2]] * 30 + ["NA"]):
        frame = Image.new("RGB", (200, 100))
        frame.paste(draw_shape(name, rng), BOX)
        frame.save(directory / f"{index}.jpg")
        lines.append(f"{index}.jpg,400,200,{name},{','.join(str(2 * side) for side in BOX)}")
    (directory / "_annotations.csv").write_text("\n".join(lines), "utf-8")
    return shutil.make_archive(str(directory.parent), "zip", directory.parent)


def run_command(*arguments):
    assert not app([*map(str, arguments), "--na-label", "missing"], standalone_mode=False)


@pytest.mark.parametrize(
    "arguments",
    [
        ["calibrate", MODEL],
        ["teach", MODEL],
        ["export", MODEL, "--precision", "fp32", "--data"],
        ["benchmark", MODEL, "--data"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_commands_read_the_boxes(archive, tmp_path, caplog, arguments):
    caplog.set_level(logging.INFO, "kenlet")
    run_command(*arguments, archive, "--out", tmp_path / "output")
    assert "60 boxes in 2 classes: blue square (30), red disc (30)" in caplog.text


def test_review_lists_the_scaled_boxes(archive, capsys):
    run_command("review", MODEL, archive, "--json")
    rows = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert rows and all(tuple(row["box"]) == BOX for row in rows)


def test_train_reads_the_archive_under_the_options(archive, tmp_path):
    arguments = ["train", archive, "--out", str(tmp_path / "model")]
    with pytest.raises(KenletError, match="row 62: is the label 'NA' a class or a missing value"):
        app(arguments, standalone_mode=False)
    with pytest.raises(KenletError, match="found only 200"):
        app([*arguments, "--label-column", "height", "--method", "erm"], standalone_mode=False)
