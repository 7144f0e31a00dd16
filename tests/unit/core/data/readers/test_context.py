"""Image references are resolved only where that is unambiguous."""

import pytest

from helpers.labels import list_all_entries, write_frames, write_text
from kenlet.core.errors import KenletError


def list_relative_paths(root, source):
    return [entry.path.relative_to(root).as_posix() for entry in list_all_entries(source)]


@pytest.mark.parametrize("header", ["id,label", "image_id,breed", "Id,target"])
def test_identifiers_without_extension_are_found(tmp_path, header):
    write_frames(tmp_path / "train", name="a.{}.png")
    write_frames(tmp_path / "test", name="b.{}.png")
    write_text(tmp_path / "sample_submission.csv", f"{header}\nb.0,cat\n")
    path = write_text(tmp_path / "labels.csv", f"{header}\na.0,cat\na.1,dog\n")
    for source in (path, tmp_path):
        assert list_relative_paths(tmp_path, source) == ["train/a.0.png", "train/a.1.png"]


def test_the_name_of_the_table_decides_between_splits(tmp_path):
    for name in ("train_images", "test_images"):
        write_frames(tmp_path / name)
    path = write_text(tmp_path / "labels.csv", "id,label\n0,cat\n")
    with pytest.raises(KenletError, match=r"0 could be \S+test_images.0.png or \S+train_images.0.png"):
        list_all_entries(path)
    path = path.rename(tmp_path / "test.csv")
    assert list_relative_paths(tmp_path, path) == ["test_images/0.png"]
    path.rename(tmp_path / "trainLabels.csv")
    write_text(tmp_path / "test.csv", "id,width\n1,200\n")
    assert list_relative_paths(tmp_path, tmp_path) == ["train_images/0.png"]


@pytest.mark.parametrize("prefix", ["", "/mnt/old/"])
def test_a_missing_image_is_not_replaced_by_a_namesake(tmp_path, prefix):
    write_frames(tmp_path / "dog")
    path = write_text(tmp_path / "labels.csv", f"path,label\n{prefix}cat/0.png,cat\n{prefix}dog/0.png,dog\n")
    assert [entry.path.exists() for entry in list_all_entries(path)] == [False, True]


def test_two_references_to_one_image_are_ambiguous(tmp_path):
    path = write_text(write_frames(tmp_path) / "labels.csv", "path,label\nupload/1/0.png,cat\nupload/2/0.png,dog\n")
    with pytest.raises(KenletError, match=r"both upload.1.0.png and upload.2.0.png could be"):
        list_all_entries(path)


def test_missing_images_name_the_directory_to_put_them_in(tmp_path):
    with pytest.raises(KenletError, match=r"none of the images .* such as 7.png: put them in or below"):
        list_all_entries(write_text(write_frames(tmp_path) / "labels.csv", "path,label\n7.png,cat\n"))
