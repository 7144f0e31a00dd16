"""CVAT's own XML export."""

import pytest

from helpers.labels import BOX, FRAMES, list_all_entries, list_labels, write_frames, write_text
from kenlet.core.errors import KenletError


def write_cvat(directory, shapes, subsets=("default",) * 4):
    images = "".join(
        f'<image id="{index}" name="{index}.png" subset="{subsets[index]}" width="200" height="100">'
        f"{shapes.format(name)}</image>"
        for index, _, name in FRAMES
    )
    text = f'<?xml version="1.0" encoding="utf-8"?><annotations><version>1.1</version>{images}</annotations>'
    return write_text(directory / "annotations.xml", text)


@pytest.mark.parametrize(
    "shapes",
    [
        '<box label="{}" xtl="120.00" ytl="20" xbr="180" ybr="60"/><tag label="blurry"/>'
        '<points label="eye" points="1,1"/>',
        '<box label="{}" xtl="130" ytl="10" xbr="170" ybr="70" rotation="270.00"/>',
        '<polygon label="{}" points="120.0,30;150,20;180,60"/>',
        '<ellipse label="{}" cx="150" cy="40" rx="20" ry="30" rotation="90"/>',
        '<mask label="{}" rle="0, 2400" left="120" top="20" width="60" height="40"/>',
    ],
)
def test_each_shape_gives_its_bounds(tmp_path, shapes):
    write_frames(tmp_path / "images")
    write_cvat(tmp_path, shapes)
    entries = list_all_entries(tmp_path)
    assert [(entry.class_name, entry.box) for entry in entries] == [(name, pytest.approx(BOX)) for *_, name in FRAMES]


def test_tags_label_whole_images_and_subsets_are_splits(tmp_path):
    for subset in ("Train", "Validation"):
        write_frames(tmp_path / "images" / subset)
    path = write_cvat(tmp_path, '<tag label="{}"/>', ["Train"] * 3 + ["Validation"])
    assert list_labels(path)[2:] == [("2", "grün", "train"), ("3", "red", "validation")]
    assert [(entry.path.parent.name, entry.box) for entry in list_all_entries(path)][2:] == [
        ("Train", None),
        ("Validation", None),
    ]


def test_the_video_format_names_the_export_to_use(tmp_path):
    with pytest.raises(KenletError, match="export the task as CVAT for images"):
        list_all_entries(write_text(tmp_path / "annotations.xml", '<annotations><track label="a"/></annotations>'))
