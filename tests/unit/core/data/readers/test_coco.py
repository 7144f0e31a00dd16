"""COCO files."""

import json
from collections import Counter

import pytest

from helpers.labels import BOX, FRAMES, assert_reads_rectangles, list_all_entries, list_labels, write_frames, write_text
from kenlet.core.data import samples as samples_module
from kenlet.core.data.samples import iterate_pixel_batches
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing


def write_coco(path, fields=None, extra_annotations=(), file_name="{}.png"):
    annotations = [
        {"image_id": index, "category_id": label + 1, "bbox": [120, 20, 60, 40]} for index, label, _ in FRAMES
    ]
    document = {
        "images": [
            {"id": index, "file_name": file_name.format(index), "width": 200, "height": 100} for index in range(5)
        ],
        "categories": [{"id": 0, "name": "colors"}, {"id": 1, "name": "grün"}, {"id": 2, "name": "red"}],
        "annotations": [annotation | (fields or {}) for annotation in annotations]
        + [{"image_id": 0, "category_id": 1} | annotation for annotation in extra_annotations],
    }
    return write_text(path, json.dumps(document))


def test_each_box_is_a_sample_and_unusable_annotations_are_logged(tmp_path, caplog):
    write_frames(tmp_path / "images/default")
    unusable = [
        {"bbox": [5, 5, 0, 0]},
        {"bbox": [500, 5, 9, 9]},
        {"bbox": [0, 0, 99, 59], "iscrowd": 1},
        {"segmentation": {"size": [100, 200], "counts": "abc"}},
    ]
    assert_reads_rectangles(write_coco(tmp_path / "annotations/instances_default.json", extra_annotations=unusable))
    for expected_text in ("colors", "4.png", "crowd", "is empty", "outside", "without a bbox"):
        assert expected_text in caplog.text


def test_an_image_is_decoded_once_for_all_its_boxes(tmp_path, monkeypatch):
    path = write_coco(write_frames(tmp_path) / "a.json", extra_annotations=[{"bbox": [130, 30, 20, 20]}])
    dataset = assert_reads_rectangles(path, sample_count=5)
    decode_counts, read_regions = Counter(), samples_module.read_regions
    monkeypatch.setattr(
        samples_module, "read_regions", lambda path, *rest: decode_counts.update([path]) or read_regions(path, *rest)
    )
    next(iterate_pixel_batches(dataset.train, Preprocessing(8)))
    assert list(decode_counts.values()) == [1] * 4


@pytest.mark.parametrize(
    "fields",
    [
        {"bbox": [], "segmentation": [[120, 20, 150, 25, 130, 40], [180, 60, 170, 50, 175, 45]]},
        {"bbox": [0, 0, 0, 0], "segmentation": [120, 20, 180, 20, 180, 60]},
        {"bbox": [130, 10, 40, 60], "attributes": {"occluded": False, "rotation": 90.0}},
    ],
    ids=["polygons", "flat polygon", "rotated box"],
)
def test_polygons_and_rotated_boxes_give_their_bounds(tmp_path, fields):
    assert [entry.box for entry in list_all_entries(write_coco(write_frames(tmp_path) / "a.json", fields))] == [BOX] * 4


def test_an_annotation_without_geometry_labels_the_whole_image(tmp_path):
    assert {entry.box for entry in list_all_entries(write_coco(write_frames(tmp_path) / "a.json", {"bbox": None}))} == {
        None
    }


@pytest.mark.parametrize("file_name", ["../../label-studio/media/upload/3/{}.png", "C:\\Users\\me\\frames\\{}.PNG"])
def test_paths_of_another_machine_are_found_by_name(tmp_path, file_name):
    write_frames(tmp_path / "frames")
    assert_reads_rectangles(write_coco(tmp_path / "result.json", file_name=file_name))


@pytest.mark.parametrize(
    ("image_directory", "label_file"),
    [("{}", "{}/_annotations.coco.json"), ("{}2017", "annotations/instances_{}2017.json")],
    ids=["Roboflow", "COCO"],
)
def test_a_root_has_one_file_per_split(tmp_path, image_directory, label_file):
    for split in ("train", "val", "test"):
        write_frames(tmp_path / image_directory.format(split))
        write_coco(tmp_path / label_file.format(split))
    write_text(tmp_path / "annotations/captions_train2017.json", '{"images": [], "annotations": []}')
    entries = list_all_entries(tmp_path)
    assert Counter((entry.split, entry.path.parent.name) for entry in entries) == {
        (split, image_directory.format(name)): 4
        for split, name in (("train", "train"), ("validation", "val"), ("test", "test"))
    }
    assert {split for *_, split in list_labels(tmp_path / label_file.format("val"))} == {"train"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"category_id": 9}, "annotation 5: .* category 9"),
        ({"bbox": [1]}, "its bbox"),
        ({"bbox": "x"}, "not COCO"),
        ({"segmentation": [[1, 2, 3]]}, "annotation 5: a polygon has 3 coordinates"),
    ],
)
def test_a_malformed_annotation_is_named(tmp_path, fields, cause):
    with pytest.raises(KenletError, match=cause):
        list_all_entries(write_coco(write_frames(tmp_path) / "a.json", extra_annotations=[fields]))
