"""The CSV export of the VGG Image Annotator."""

import csv
import json
import math

import pytest

from helpers.labels import BOX, FRAMES, assert_reads_rectangles, list_all_entries, list_labels, write_frames
from kenlet.core.errors import KenletError

RECTANGLE = {"name": "rect", "x": 120, "y": 20, "width": 60, "height": 40}


def write_via(directory, shape, create_attributes):
    with (path := write_frames(directory) / "via_export.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["#filename", "file_size", "file_attributes", "region_shape_attributes", "region_attributes"])
        for index, _, name in FRAMES:
            attributes = json.dumps(create_attributes(name))
            writer.writerow(
                [f"{index}.png", 1, "{}" if shape else attributes, json.dumps(shape), attributes if shape else "{}"]
            )
    return path


@pytest.mark.parametrize(
    "shape",
    [
        RECTANGLE,
        {"name": "polygon", "all_points_x": [120, 180, 150], "all_points_y": [60, 30, 20]},
        {"name": "ellipse", "cx": 150, "cy": 40, "rx": 20, "ry": 30, "theta": math.pi / 2},
    ],
)
def test_each_shape_gives_its_bounds(tmp_path, shape):
    entries = list_all_entries(write_via(tmp_path, shape, lambda name: {"color": {name: True, "blue": False}}))
    assert [(entry.class_name, entry.box) for entry in entries] == [(name, pytest.approx(BOX)) for *_, name in FRAMES]


def test_a_file_attribute_labels_the_whole_image(tmp_path):
    path = write_via(tmp_path, {}, lambda name: {"class": name, "note": "a"})
    assert list_labels(path) == [(str(index), name, "train") for index, _, name in FRAMES]


def test_several_attributes_need_label_column(tmp_path):
    path = write_via(tmp_path, RECTANGLE, lambda name: {"color": name, "quality": "good"})
    with pytest.raises(KenletError, match=r"row 2: each of color, quality .* --label-column"):
        list_all_entries(path)
    assert_reads_rectangles(path, label_column="color")
