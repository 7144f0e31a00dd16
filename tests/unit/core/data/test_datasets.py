"""Class directories, as every command reads them."""

import logging
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from helpers.shapes import CLASSES, write_classes
from kenlet.core.data import samples as samples_module
from kenlet.core.data.datasets import (
    read_calibration_samples,
    read_labeled_samples,
    read_training_set,
    read_unlabeled_samples,
)
from kenlet.core.data.directories import list_images, scan_directory
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.samples import UNKNOWN, iterate_pixel_batches
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing, read_pixels
from kenlet.core.images import cache as cache_module
from kenlet.core.images.cache import ImageCache

SMALL = Preprocessing(32)
INNERMOST = LabelOptions(innermost=True)


@pytest.fixture(autouse=True)
def capture_info_logs(caplog):
    caplog.set_level(logging.INFO, "kenlet")


def read_dataset(*directories, **options):
    return read_training_set(directories, SMALL, **options)


def test_system_files_are_ignored_and_subdirectories_are_searched(tmp_path, caplog):
    write_classes(tmp_path, 3)
    disc = tmp_path / "red disc"
    (disc / "deep").mkdir()
    (disc / "0.jpg").rename(disc / "deep" / "0.JPG")
    (disc / "loop").symlink_to(tmp_path / "red disc")
    for ignored_name in ("__MACOSX", ".ipynb_checkpoints"):
        shutil.copytree(tmp_path / "blue square", tmp_path / ignored_name)
    for ignored_name in ("._1.jpg", "Thumbs.db"):
        (disc / ignored_name).write_text("ignored_name")
    dataset = read_dataset(tmp_path)
    assert dataset.classes == CLASSES and len(dataset.train) == len(list_images(tmp_path)) == 9
    assert Counter(sample.group for sample in dataset.train) == {None: 8, "red disc/deep": 1}
    assert "9 images in 3 classes: blue square (3), grüne Linie (3), red disc (3)" in caplog.text
    assert "subdirectories, whose images belong to them: red disc" in caplog.text and "Skipping" not in caplog.text


def test_every_skipped_file_is_logged(tmp_path, caplog, monkeypatch):
    write_classes(tmp_path, 4)
    for directory in ("empty", "clips", "lost+found"):
        (tmp_path / directory).mkdir()
    for file in ("clips/a.mp4", "red disc/page.jpg", "loose.png"):
        (tmp_path / file).write_text("<html>")
    shutil.copy(tmp_path / "red disc/0.jpg", tmp_path / "blue square/duplicate.jpg")
    shutil.copy(tmp_path / "red disc/1.jpg", tmp_path / "red disc/again.jpg")

    def iterdir(directory, original=Path.iterdir):  # file modes do not restrict root
        if directory.name == "lost+found":
            raise PermissionError(13, "Permission denied")
        return original(directory)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert len(read_dataset(tmp_path).train) == 11
    for expected_text in (
        "2 classes (no images): clips, empty",
        "a.mp4",
        "page.jpg: not an image",
        "loose.png",
        "again.jpg",
    ):
        assert expected_text in caplog.text
    assert "lost+found" in caplog.text and "two classes" in caplog.text and "duplicate.jpg" in caplog.text
    scan = scan_directory(tmp_path)
    assert scan.unreadable_directories == {tmp_path / "lost+found": "Permission denied"}
    assert scan.other_files == [tmp_path / "clips/a.mp4"]


def test_a_class_of_unreadable_images_stops_the_run(tmp_path):
    (write_classes(tmp_path, 2) / "broken").mkdir()
    (tmp_path / "broken/0.jpg").touch()
    with pytest.raises(KenletError, match="no usable training image for broken"):
        read_dataset(tmp_path)


def test_domains_match_classes_by_name(tmp_path):
    first = write_classes(tmp_path / "a", 2, classes=["grüne Linie", "red disc"])
    second = write_classes(tmp_path / "b", 2, seed=1, classes=["blue square", "GRU\u0308NE LINIE"])
    dataset = read_dataset(first, second)
    assert dataset.classes == CLASSES
    assert {(sample.domain, sample.label) for sample in dataset.train} == {(0, 1), (0, 2), (1, 0), (1, 1)}


@pytest.mark.parametrize("splits", [["Train", "valid", "test"], ["training_set", "val2017", "Test Images"]])
def test_user_splits_are_kept_and_duplicates_never_cross_them(tmp_path, splits):
    train, validation, test = (write_classes(tmp_path / split, 2, seed) for seed, split in enumerate(splits))
    shutil.copy(train / "red disc/0.jpg", validation / "red disc/copy.jpg")
    dataset = read_dataset(tmp_path)

    def count_by_root(samples):
        return Counter(Path(sample.path).parent.parent for sample in samples)

    assert (count_by_root(dataset.train), count_by_root(dataset.held_out)) == ({train: 6}, {validation: 6})
    assert count_by_root(read_labeled_samples(tmp_path, CLASSES, SMALL, splits=["test", "train"])) == {test: 6}


def test_a_train_split_is_found_beside_unlabeled_images(tmp_path, caplog):
    write_classes(tmp_path / "train", 2)
    write_classes(tmp_path, 2, seed=1, classes=["unlabeled"])
    assert read_dataset(tmp_path).classes == CLASSES and "--unlabeled" in caplog.text


@pytest.mark.parametrize(
    "directories",
    [["train/a", "train/b", "extra"], ["a", "b", "val/a", "val/b"], ["a", "b", "unlabelled"], ["train", "test"]],
)
def test_a_split_becomes_a_class_only_with_nested(tmp_path, directories):
    write_classes(tmp_path, 1, classes=directories)
    with pytest.raises(KenletError, match="split or a class"):
        read_dataset(tmp_path)
    assert read_dataset(tmp_path, nested=True).classes == sorted({directory.split("/")[0] for directory in directories})


def test_a_class_may_be_called_train(tmp_path):
    assert read_dataset(write_classes(tmp_path, 2, classes=["car", "train"])).classes == ["car", "train"]


def test_a_directory_of_domains_suggests_the_command_for_domains(tmp_path, caplog):
    write_classes(tmp_path / "day", 2)
    write_classes(tmp_path / "night", 2, seed=1)
    with pytest.raises(KenletError, match=r"distill train \S+day \S+night"):
        read_dataset(tmp_path)
    assert read_dataset(tmp_path, nested=True).classes == ["day", "night"]
    assert (
        read_dataset(tmp_path, options=INNERMOST).classes == CLASSES and "day/red disc + night/red disc" in caplog.text
    )


def test_classes_are_found_at_any_depth(tmp_path):
    write_classes(tmp_path, 1, classes=["Fruit/Apple/Granny-Smith", "Fruit/Apple/Gala", "Fruit/Kiwi", "Milk/Oat"])
    assert read_dataset(tmp_path).classes == ["Fruit", "Milk"]
    assert read_dataset(tmp_path, options=INNERMOST).classes == ["Gala", "Granny-Smith", "Kiwi", "Oat"]
    labels = {
        sample.filed_as: sample.label for sample in read_labeled_samples(tmp_path, ["kiwi", "granny-smith"], SMALL)
    }
    assert labels == {"Kiwi": 0, "Granny-Smith": 1, "Gala": UNKNOWN, "Milk": UNKNOWN}


def test_calibration_data_is_labeled_if_a_directory_has_a_class_name(tmp_path):
    write_classes(tmp_path / "Monday", 2)
    for classes, expected in ((CLASSES, True), (["cat", "dog"], False)):
        samples, labeled = read_calibration_samples(tmp_path, classes, SMALL)
        assert labeled == expected and [sample.label != UNKNOWN for sample in samples] == [expected] * 6


@pytest.mark.parametrize(
    ("count", "classes", "cause"), [(0, CLASSES, "no class directories"), (2, ["a"], "two classes")]
)
def test_too_few_classes_raise(tmp_path, count, classes, cause):
    with pytest.raises(KenletError, match=cause):
        read_dataset(write_classes(tmp_path, count, classes=classes))


def test_held_out_images_are_excluded_from_the_unlabeled_samples(tmp_path):
    samples = read_dataset(write_classes(tmp_path, 2)).train
    assert [sample.key for sample in read_unlabeled_samples(tmp_path, SMALL, exclude=samples[:4])] == [
        sample.key for sample in samples[4:]
    ]


def test_16_bit_gray_of_unknown_depth_requires_bit_depth(tmp_path):
    for index in range(8):
        (directory := tmp_path / "ab"[index % 2]).mkdir(exist_ok=True)
        Image.fromarray(np.full((8, 8), 4000 - 100 * index, np.uint16)).save(directory / f"{index}.png")
    with pytest.raises(KenletError, match="--bit-depth"):
        read_dataset(tmp_path)
    assert read_training_set(tmp_path, replace(SMALL, bit_depth=12)).classes == ["a", "b"]


def test_links_are_followed_except_in_cycles(tmp_path):
    originals = write_classes(tmp_path / "originals", 4)
    (tmp_path / "images").mkdir()
    for directory in originals.iterdir():
        (tmp_path / "images" / directory.name).symlink_to(directory)
        (directory / "again").symlink_to(directory)
        (directory / "gone.jpg").symlink_to(directory / "nothing")
    assert len(read_dataset(tmp_path / "images").train) == 12


@pytest.mark.parametrize("memory", [10**9, 300_000])
def test_large_files_are_decoded_once_and_a_full_cache_changes_no_pixel(tmp_path, monkeypatch, memory):
    monkeypatch.setattr(samples_module, "LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(cache_module, "_MEMORY_BYTES", memory)
    cropped, large_cache, small_cache = (
        replace(SMALL, crop=(10, 10, 80, 60)),
        ImageCache(),
        ImageCache(max_bytes=500_000),
    )
    samples = read_training_set(write_classes(tmp_path / "images", 2), cropped, cache=large_cache).train[::-1]

    def read_batch(cache, size=32, exact=False):
        return next(iterate_pixel_batches(samples, replace(cropped, size=size), cache=cache, exact=exact)).astype(int)

    exact = read_batch(large_cache, exact=True)
    assert np.array_equal(exact, [read_pixels(sample.path, cropped) for sample in samples])
    assert np.abs(read_batch(None) - exact).mean() < 5
    expected = {size: read_batch(small_cache, size) for size in (32, 224, 256)}
    shutil.move(tmp_path / "images", tmp_path / "gone")
    for sample in samples:  # the files can no longer be decoded
        Path(sample.path).parent.mkdir(parents=True, exist_ok=True)
        Path(sample.path).touch()
    assert all(np.array_equal(read_batch(large_cache, size), expected[size]) for size in expected)
    with pytest.raises(KenletError, match="empty"):
        read_batch(small_cache)
