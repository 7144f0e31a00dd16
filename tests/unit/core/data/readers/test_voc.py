"""Pascal VOC data sets."""

import pytest

from helpers.labels import BOX, FRAMES, assert_reads_rectangles, list_all_entries, list_labels, write_frames, write_text
from kenlet.core.errors import KenletError

BNDBOX = "<bndbox><xmin>121</xmin><ymin>21</ymin><xmax>180</xmax><ymax>60</ymax></bndbox>"
PART = "<part><name>head</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox></part>"


def write_annotations(directory, geometry=BNDBOX, file_name="{}.png", label_name="{}.xml", size=(200, 100)):
    for index, _, name in FRAMES:
        write_text(
            directory / label_name.format(index),
            f"<annotation><filename>{file_name.format(index)}</filename>"
            f"<size><width>{size[0]}</width><height>{size[1]}</height></size>"
            f"<object>{PART}<name>{name}</name>{geometry}</object></annotation>",
        )


def test_the_devkit_layout_gives_boxes_and_splits_and_no_masks(tmp_path):
    root = tmp_path / "VOCdevkit/VOC2012"
    write_annotations(root / "Annotations", file_name="stale name.jpg")
    for name in ("JPEGImages", "SegmentationClass", "SegmentationObject", "Visualize", "examples"):
        write_frames(root / name)
    for name, text in {
        "train": "0\n1\n",
        "val": "2\n",
        "trainval": "0\n1\n2\n",
        "test": "3\n",
        "red_val": "0 -1",
    }.items():
        write_text(root / f"ImageSets/Main/{name}.txt", text)
    for source in (tmp_path, root, root / "Annotations"):
        assert [split for *_, split in list_labels(source)] == ["train", "train", "validation", "test"]
        assert {(entry.path.parent.name, entry.box) for entry in list_all_entries(source)} == {("JPEGImages", BOX)}
    assert_reads_rectangles(root, sample_count=3)


def test_label_files_beside_their_images_take_the_split_of_their_directory(tmp_path):
    for split in ("train", "valid"):
        write_annotations(write_frames(tmp_path / split), size=(0, 0))
    assert {(entry.path.parent.name, entry.split, entry.box) for entry in list_all_entries(tmp_path)} == {
        ("train", "train", BOX),
        ("valid", "validation", BOX),
    }


def test_the_filename_element_rotation_and_declared_size_are_used(tmp_path):
    geometry = (
        "<bndbox><xmin>261</xmin><ymin>21</ymin><xmax>340</xmax><ymax>140</ymax></bndbox>"
        "<attributes><attribute><name>rotation</name><value>90.0</value></attribute></attributes>"
    )
    write_frames(tmp_path / "images")
    write_annotations(tmp_path / "annotations", geometry, label_name="label {}.xml", size=(400, 200))
    assert [entry.box for entry in list_all_entries(tmp_path)] == [BOX] * 4


@pytest.mark.parametrize(
    ("geometry", "cause"), [("", r"0.xml, object 1: xmin is ''"), ("<bndbox>", r"0.xml is not valid XML")]
)
def test_a_malformed_file_is_named(tmp_path, geometry, cause):
    write_annotations(write_frames(tmp_path), geometry)
    with pytest.raises(KenletError, match=cause):
        list_all_entries(tmp_path)


def test_an_image_whose_label_file_is_empty_is_logged(tmp_path, caplog):
    write_annotations(write_frames(tmp_path))
    write_text(tmp_path / "2.xml", "")
    assert [stem for stem, *_ in list_labels(tmp_path)] == ["0", "1", "3"]
    assert f"(no annotation): {tmp_path / '2.png'}" in caplog.text
