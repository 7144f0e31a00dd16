"""Zip archives are read like the directory that they contain, within limits."""

import shutil
import stat
import zipfile

import pytest

from helpers.labels import FRAMES, assert_reads_rectangles, list_labels, write_frames, write_text
from kenlet.core.data import archives
from kenlet.core.data.archives import extract_archive
from kenlet.core.errors import KenletError


@pytest.fixture(autouse=True)
def extraction_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/datasets"


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def list_extracted_files(extraction_directory):
    return [path for path in extraction_directory.rglob("*") if path.suffix != ".lock"]


@pytest.mark.parametrize("base_directory", [".", "set"])
def test_a_zipped_data_set_gives_its_boxes(tmp_path, base_directory):
    root = tmp_path / "content" / base_directory
    write_text(write_frames(root / "train/images").parent.parent / "data.yaml", "names: [grün, red]")
    for index, label, _ in FRAMES:
        write_text(root / f"train/labels/{index}.txt", f"{label} 0.75 0.4 0.3 0.4")
    assert_reads_rectangles(shutil.make_archive(str(tmp_path / "set"), "zip", tmp_path / "content"))


@pytest.mark.parametrize("prefix", ["", "pets/", "pets\\"])
def test_class_directories_are_found_as_each_system_zips_them(tmp_path, prefix):
    members = {f"{prefix}cat/0.png": "a", f"{prefix}grXXn/1.png": "b", "__MACOSX/._pets": "", ".DS_Store": ""}
    path = write_zip(tmp_path / "pets.ZIP", members)
    path.write_bytes(path.read_bytes().replace(b"grXXn", "grün".encode()))  # UTF-8 without the flag, as on macOS
    assert list_labels(path) == [("0", "cat", "train"), ("1", "grün", "train")]


def test_a_single_class_directory_is_not_a_wrapper(tmp_path):
    assert list_labels(write_zip(tmp_path / "new.zip", {"jacket/0.png": "a"})) == [("0", "jacket", "train")]


def test_an_archive_is_extracted_again_only_if_its_content_changes(tmp_path, monkeypatch):
    first = extract_archive(write_zip(tmp_path / "a.zip", {"a.txt": "1"}))
    second = extract_archive(write_zip(tmp_path / "a.zip", {"a.txt": "2"}))
    assert [(directory / "a.txt").read_text() for directory in (first, second)] == ["1", "2"]
    monkeypatch.setattr(archives, "_write_members", lambda *_: pytest.fail("extracted twice"))
    assert extract_archive(tmp_path / "a.zip") == second


@pytest.mark.parametrize("name", ["../outside.txt", "a/../../outside.txt", "..\\outside.txt", "{}/outside.txt", "C:a"])
def test_an_entry_outside_the_root_is_refused(tmp_path, name):
    path = write_zip(tmp_path / "a.zip", {"a.txt": "", name.format(tmp_path): ""})
    with pytest.raises(KenletError, match="outside its root"):
        extract_archive(path)
    assert list(tmp_path.rglob("*.txt")) == []


def test_a_symbolic_link_cannot_redirect_an_entry(tmp_path, extraction_directory):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(KenletError, match="two entries named 'link'"):
        extract_archive(write_zip(tmp_path / "a.zip", {link: str(tmp_path), "link/outside.txt": ""}))
    assert not (tmp_path / "outside.txt").exists() and list_extracted_files(extraction_directory) == []


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_ENTRY_COUNT", 1, "2 entries, and the limit is 1"),
        ("MAX_EXTRACTED_BYTES", 999_999, "1,000,000 bytes, and the limit is 999,999"),
        ("_RATIO_EXEMPT_BYTES", 0, "the limit is 200 times its size"),
    ],
)
def test_an_archive_over_a_limit_is_refused_before_extraction(tmp_path, monkeypatch, limit, value, cause):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(KenletError, match=cause):
        extract_archive(write_zip(tmp_path / "a.zip", {"a": bytes(1_000_000), "b": ""}))
    assert not (tmp_path / "cache").exists()


def test_an_archive_larger_than_the_free_space_is_refused(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(KenletError, match=r"needs 10 bytes.* KENLET_CACHE"):
        extract_archive(write_zip(tmp_path / "a.zip", {"a": bytes(10)}))


def test_a_damaged_archive_leaves_no_files(tmp_path, extraction_directory):
    content = write_zip(path := tmp_path / "a.zip", {"a": "first", "b": bytes(100_000)}).read_bytes()
    understated_size = content.replace((100_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    for damaged in (content[:-30], understated_size):
        path.write_bytes(damaged)
        with pytest.raises(KenletError, match="damaged"):
            extract_archive(path)
        assert list_extracted_files(extraction_directory) == []
