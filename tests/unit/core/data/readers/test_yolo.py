"""YOLO data sets, as Ultralytics, Roboflow, CVAT and Label Studio lay them out."""

import pytest

from helpers.labels import FRAMES, assert_reads_rectangles, list_all_entries, list_labels, write_frames, write_text
from kenlet.core.errors import KenletError

BOX_LINE = "0.75 0.4 0.3 0.4"
NAMES = "names: [grün, red]\n"


def write_yolo(root, image_directory, label_directory, line=BOX_LINE):
    """Write frames 0 and 1 to the training split, and 2 and 3 to the validation split."""
    for index, label, _ in FRAMES:
        split = "train" if index < 2 else "valid"
        write_frames(root / image_directory.format(split), [index])
        write_text(root / label_directory.format(split) / f"{index}.txt", f"{label} {line}\n")
    return root


@pytest.mark.parametrize(
    ("image_directory", "label_directory", "files"),
    [
        (
            "images/{}",
            "labels/{}",
            {"set.yaml": "path: /content/set\ntrain: images/train\nval: [images/valid]\nnames:\n  0: grün\n  1: red\n"},
        ),
        (
            "{}/images",
            "{}/labels",
            {"data.yaml": f"train: ../train/images\nval: ../valid/images\ntest: ../test/images\n{NAMES}"},
        ),
        (
            "images",
            "labels",
            {
                "data.yaml": f"Train: a.txt\nValidation: b.txt\npath: .\n{NAMES}",
                "a.txt": "data/images/0.png\n./images/1.png",
                "b.txt": "images\\2.png\r\nimages\\3.png\r\n",
            },
        ),
        ("obj_{}_data", "obj_{}_data", {"obj.names": "grün\nred\n", "obj.data": "classes = 2\n"}),
        ("{}", "{}", {"train/_darknet.labels": "grün\nred", "valid/_darknet.labels": "grün\nred"}),
        ("{}/images", "{}/labels", {"classes.txt": "grün\nred\n\n"}),
    ],
    ids=["Ultralytics", "Roboflow", "image lists", "CVAT", "Darknet", "class list"],
)
def test_each_layout_gives_the_boxes_and_splits(tmp_path, image_directory, label_directory, files):
    write_yolo(tmp_path, image_directory, label_directory)
    for name, text in files.items():
        write_text(tmp_path / name, text)
    for source in (tmp_path, *tmp_path.glob("*.yaml")):
        assert sorted(sample.path[-5] for sample in assert_reads_rectangles(source).held_out) == ["2", "3"]


def test_a_yaml_file_may_be_outside_the_data_set(tmp_path):
    write_yolo(tmp_path / "sets/colors", "images/{}", "labels/{}")
    text = f"path: ../sets/colors\ntrain: images/train\nval: images/valid\n{NAMES}"
    assert len(assert_reads_rectangles(write_text(tmp_path / "configs/colors.yaml", text)).held_out) == 2


@pytest.mark.parametrize(
    ("line", "config"),
    [
        ("0.6 0.2 0.9 0.2 0.9 0.6 0.6 0.6", ""),
        (f"{BOX_LINE} 0.93", ""),
        (f"{BOX_LINE} 0.1 0.1 2 0.99 0.99 2", "kpt_shape: [2, 3]\n"),
    ],
    ids=["polygon", "confidence", "keypoints"],
)
def test_each_kind_of_line_gives_the_box(tmp_path, line, config):
    write_text(write_yolo(tmp_path, "images/{}", "labels/{}", line) / "data.yaml", config + NAMES)
    assert_reads_rectangles(tmp_path)


def test_class_names_stay_text_and_boxes_stay_fractions(tmp_path, caplog):
    write_text(write_yolo(tmp_path, "images", "labels", "0.9 0.5 0.2001 1") / "data.yaml", "names: [no, 007]")
    write_frames(tmp_path / "images", [8])
    write_text(tmp_path / "labels/9.txt", f"0 {BOX_LINE}")
    assert [name for _, name, _ in list_labels(tmp_path)] == ["no", "007"] * 2
    assert list_all_entries(tmp_path)[0].box == (0.79995, 0, 1, 1)
    assert "8.png" in caplog.text and "9.txt" in caplog.text


@pytest.mark.parametrize(
    ("line", "config", "cause"),
    [
        (BOX_LINE, None, "no class names"),
        (BOX_LINE, "names: [a]", r"1.txt, line 1: the class index 1 has no name"),
        (BOX_LINE, "names: [a, b", "not valid YAML"),
        ("150 40 60 40", NAMES, "150 is not a fraction"),
        ("0,75 0,4 0,3 0,4", NAMES, "line 1: .*'0,75'.* decimal separator"),
        ("0.5 0.5", NAMES, "line 1: a label needs"),
    ],
)
def test_a_malformed_data_set_is_named(tmp_path, line, config, cause):
    write_yolo(tmp_path, "images", "labels", line)
    if config:
        write_text(tmp_path / "data.yaml", config)
    with pytest.raises(KenletError, match=cause):
        list_all_entries(tmp_path)
