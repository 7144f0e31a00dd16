"""Deciding what a directory contains."""

import json

import pytest

from helpers.labels import BOX, FRAMES, assert_reads_rectangles, list_all_entries, list_labels, write_frames, write_text
from kenlet.core.data.datasets import (
    read_calibration_samples,
    read_labeled_samples,
    read_training_set,
    read_unlabeled_samples,
)
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers.table import COLLECTED_COLUMNS
from kenlet.core.data.spreadsheets import write_table
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.images import Preprocessing

SMALL = Preprocessing(8)
DIRECTORY_LABELS = [("0", "cat", "train"), ("1", "dog", "train")]


@pytest.fixture
def class_root(tmp_path):
    write_frames(tmp_path / "cat", [0])
    write_frames(tmp_path / "dog", [1])
    return tmp_path


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("labels.csv", "path,label\ncat/0.png,Cat\n"),
        ("metadata.csv", "file_name,author\ncat/0.png,me\n"),
        ("classes.csv", "id,label\n7,cat\n8,dog\n"),
        ("data.yaml", "names: [cat, dog]\n"),
        ("notes.json", '{"author": "me"}'),
    ],
)
def test_class_directories_are_read_beside_a_file_that_adds_no_label(class_root, name, text):
    write_text(class_root / name, text)
    assert list_labels(class_root) == DIRECTORY_LABELS


def test_disagreeing_labels_need_label_format(class_root):
    write_text(class_root / "labels.csv", "path,label\ncat/0.png,lynx\n")
    with pytest.raises(KenletError, match="--label-format table or --label-format directories"):
        list_labels(class_root)
    assert list_labels(class_root, label_format="directories") == DIRECTORY_LABELS
    assert list_labels(class_root, label_format="table") == [("0", "lynx", "train")]
    with pytest.raises(KenletError, match="no label file in that format"):
        list_labels(class_root, label_format="voc")
    with pytest.raises(UsageError, match="choose from directories, "):
        list_labels(class_root, label_format="csv")


def test_class_directories_are_found_in_a_data_directory(tmp_path):
    write_frames(tmp_path / "data/train/cat", [0])
    write_frames(tmp_path / "data/test/dog", [1])
    write_text(tmp_path / "README.md", "# Pets")
    assert list_labels(tmp_path) == [("0", "cat", "train"), ("1", "dog", "test")]


def test_two_tables_for_one_split_are_ambiguous(tmp_path):
    for name in ("first", "second"):
        write_text(write_frames(tmp_path) / f"{name}.csv", f"path,label\n0.png,{name}\n")
    with pytest.raises(KenletError, match=r"first.csv and \S+second.csv could label the train split"):
        list_labels(tmp_path)


def test_images_and_masks_without_label_files_never_become_classes(tmp_path):
    write_frames(tmp_path / "JPEGImages", [0])
    write_frames(tmp_path / "SegmentationClass", [1])
    with pytest.raises(KenletError, match="no label file in a supported format"):
        read_training_set(tmp_path, SMALL)
    assert read_training_set(tmp_path, SMALL, nested=True).classes == ["JPEGImages", "SegmentationClass"]


def test_splits_never_count_as_unknown_classes(tmp_path):
    for split, index in (("train", 0), ("valid", 1), ("test", 3)):
        write_frames(tmp_path / split, [index])
    with pytest.raises(KenletError, match="neither class directories nor label files"):
        read_labeled_samples(tmp_path, ["cat", "dog"], SMALL)
    for split, row in (("train", "0.png, 1, 0"), ("valid", "1.png, 0, 1"), ("test", "3.png, 0, 1")):
        write_text(tmp_path / split / "_classes.csv", f"filename, cat, dog\n{row}\n")
    (sample,) = read_labeled_samples(tmp_path, ["cat", "dog"], SMALL, splits=["test", "train"])
    assert (sample.path[-5:], sample.label) == ("3.png", 1)
    samples, is_labeled = read_calibration_samples(tmp_path, ["cat", "dog"], SMALL)
    assert is_labeled and sorted(sample.label for sample in samples) == [0, 1, 1]


def test_a_collected_directory_gives_its_regions_and_added_images(tmp_path):
    rows = [[f"{index}.png", None, *BOX, -3.5, "ab"] for index in range(2)]
    write_table(write_frames(tmp_path, range(3)) / "regions.csv", COLLECTED_COLUMNS, rows)
    write_text(tmp_path / "labels.csv", "path,label\n0.png,cat\n")
    assert [entry.box for entry in list_all_entries(tmp_path)] == [BOX, BOX, None]
    assert [sample.box for sample in read_unlabeled_samples(tmp_path, SMALL)] == [BOX, BOX, None]
    assert [entry.box for entry in list_all_entries(tmp_path / "regions.csv")] == [BOX, BOX]


def test_a_collected_directory_may_be_a_class_directory(tmp_path, caplog):
    rows = [["0.png", None, *BOX, -3.5, "ab"], ["1.png", "dog", *BOX, -3.5, "cd"]]
    write_table(write_frames(tmp_path / "cat", range(3)) / "regions.csv", COLLECTED_COLUMNS, rows)
    entries = list_all_entries(tmp_path)
    assert [(entry.class_name, entry.box) for entry in entries] == [("cat", BOX), ("dog", BOX), ("cat", None)]
    assert "Skipping" not in caplog.text


@pytest.mark.parametrize("text", ["file,author\n0.png,me\n", "id,label\n7,cat\n"])
def test_a_directory_of_images_stays_unlabeled_beside_a_table_without_true_labels(tmp_path, text):
    write_text(write_frames(tmp_path / "cat", range(2)) / "table.csv", text)
    assert list_labels(tmp_path / "cat") == [("0", None, "train"), ("1", None, "train")]
    assert list_labels(tmp_path) == [("0", "cat", "train"), ("1", "cat", "train")]


def test_unlabeled_reading_takes_every_image_and_ignores_label_cells(class_root):
    path = write_text(class_root / "labels.csv", "path,label\ncat/0.png,NA\n")
    assert len(read_unlabeled_samples(class_root, SMALL)) == 2
    assert len(read_unlabeled_samples(path, SMALL, options=LabelOptions(label_format="voc"))) == 1


LABEL_FILES = {
    "coco": lambda: {
        "a.json": json.dumps(
            {
                "images": [{"id": index, "file_name": f"{index}.png"} for index, *_ in FRAMES],
                "annotations": [{"image_id": i, "category_id": i % 2, "bbox": [120, 20, 60, 40]} for i in range(4)],
                "categories": [{"id": label, "name": name} for _, label, name in FRAMES[:2]],
            },
            ensure_ascii=False,
            indent=1,
        )
    },
    "yolo": lambda: (
        {"data.yaml": "nc: 2\nnames:\n- grün\n- red\n"} | {f"{i}.txt": f"{i % 2} .75 .4 .3 .4\n" for i in range(4)}
    ),
    "darknet": lambda: {"classes.txt": "grün\nred\n"} | {f"{i}.txt": f"{i % 2} .75 .4 .3 .4\n" for i in range(4)},
    "voc": lambda: {
        f"{index}.xml": f'<?xml version="1.0" encoding="utf-8"?>\n<annotation><object><name>{name}</name>\n<bndbox>'
        "<xmin>121</xmin><ymin>21</ymin><xmax>180</xmax><ymax>60</ymax></bndbox></object></annotation>\n"
        for index, _, name in FRAMES
    },
    "label-studio": lambda: {
        "a.csv": "image;label\n"
        + "".join(
            f'{index}.png;"[{{""x"":60,""y"":20,""width"":30,""height"":40,""rectanglelabels"":[""{name}""]}}]"\n'
            for index, _, name in FRAMES
        )
    },
    "hugging-face": lambda: {
        "metadata.jsonl": "".join(
            f'{{"file_name": "{index}.png", "objects": {{"bbox": [[120, 20, 60, 40]], "category": ["{name}"]}}}}\n'
            for index, _, name in FRAMES
        )
    },
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("label_format", LABEL_FILES)
def test_text_formats_are_read_as_windows_saves_them(tmp_path, label_format, encoding):
    for name, text in LABEL_FILES[label_format]().items():
        (tmp_path / name).write_text(text + "\n", encoding, newline="\r\n")
    assert_reads_rectangles(write_frames(tmp_path))
