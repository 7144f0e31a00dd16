"""The label table: resuming, and never losing a row, a column or a label."""

import csv
import os
from unittest import mock

import pytest

from helpers.review import read_entries
from kenlet.core.data.entries import Entry
from kenlet.core.data.readers.table import REVIEWED_COLUMNS
from kenlet.core.errors import KenletError
from kenlet.review.label_table import Decision, LabelTable, get_default_table_path, open_label_table


@pytest.fixture
def paths(tmp_path):
    """Image paths. The table never opens them."""
    for path in (paths := [tmp_path / f"{index}.jpg" for index in range(4)]):
        path.touch()
    return paths


def create_table(path, entries, **options):
    (table := LabelTable(path)).merge_entries(entries, **options)
    return table


def read_rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_table_resumes_with_decisions_and_spreadsheet_edits(paths, tmp_path):
    first, second, third = (Entry(path, "red", "validation", "g") for path in paths[:3])
    region = Entry(first.path, box=(0.1, 0.2, 1 / 3, 0.9))
    table = create_table(tmp_path / "out.csv", [first, second, third, region])
    table.update_decisions({0: Decision("=1+1"), 3: Decision(None, unknown=True)})
    table.path.write_bytes(edited := table.path.read_bytes().replace(b"1.jpg,red", b"1.jpg,edited"))
    with pytest.raises(KenletError, match="another program has changed"):
        table.update_decisions({1: Decision("lost")})
    assert table.path.read_bytes() == edited

    table = create_table(table.path, entries := [region, second, third._replace(class_name="blue")])
    decisions = [table.decisions[index] for index in table.find_row_indices(entries)]
    assert decisions == [Decision(None, unknown=True), Decision("edited"), Decision("blue", reviewed=False)]
    saved_entries = read_entries(table.path)
    assert saved_entries[0] == first._replace(class_name="=1+1")
    assert saved_entries[3] == region._replace(is_unknown=True)


def test_own_table_keeps_missing_images_and_extra_columns(paths, tmp_path):
    rows = [
        [*REVIEWED_COLUMNS, "weight", "note", "note"],
        ["unmounted/9.jpg", "pants", "", "train", *[""] * 5, "pants", "", "0.50", "=L2*2", "torn"],
        [str(paths[0]), "pants", "", "test", *[""] * 5, "pants", "", "-1", "", "a, b"],
    ]
    with (path := tmp_path / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    original = path.read_bytes()
    assert get_default_table_path(path) == path
    table = create_table(path, read_entries(path))
    assert path.read_bytes() == original

    table.update_decisions({1: Decision("shirt")})
    rows[2][1], rows[2][10] = "shirt", "yes"
    assert read_rows(path) == rows


def test_missing_images_and_extra_columns_are_copied_from_another_table(paths, tmp_path):
    (source := tmp_path / "mine.csv").write_text("file,label,price,reviewed\n0.jpg,cat,1.50,by Al\ngone.jpg,dog,007,\n")
    table = create_table(get_default_table_path(source), read_entries(source))
    header, *rows = read_rows(table.path)
    assert table.path.name == "mine-reviewed.csv" and header[-2:] == ["price", "source reviewed"]
    assert [row[:2] + row[-2:] for row in rows] == [["0.jpg", "cat", "1.50", "by Al"], ["gone.jpg", "dog", "007", ""]]
    assert not any(decision.reviewed for decision in create_table(table.path, read_entries(source)).decisions)
    assert read_rows(table.path) == [header, *rows]


def test_unlabeled_entry_clears_a_saved_label_only_with_ignore_labels(paths, tmp_path):
    create_table(path := tmp_path / "out.csv", [Entry(paths[0], "cat")])
    assert create_table(path, [Entry(paths[0])]).decisions[0].label == "cat"
    assert create_table(path, [Entry(paths[0])], ignore_labels=True).decisions[0].label is None


def test_repeated_entries_have_separate_rows(paths, tmp_path):
    entries = [Entry(paths[0], "cat"), Entry(paths[0], "dog")]
    create_table(tmp_path / "out.csv", entries)
    table = create_table(tmp_path / "out.csv", entries)
    assert table.find_row_indices(entries) == [0, 1] and [item.label for item in table.decisions] == ["cat", "dog"]


def test_failed_write_changes_nothing(paths, tmp_path):
    table = create_table(tmp_path / "out.tsv", [Entry(paths[0], "a")])
    with mock.patch("os.fsync", side_effect=OSError(28, "No space left")), pytest.raises(KenletError, match="space"):
        table.update_decisions({0: Decision("b")})
    assert table.decisions[0].label == read_entries(table.path)[0].class_name == "a"


def test_paths_are_valid_when_the_table_is_behind_a_symbolic_link(paths, tmp_path):
    (tmp_path / "deep/er").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "deep/er")
    create_table(tmp_path / "link/out.csv", [Entry(paths[0])])
    assert read_entries(tmp_path / "link/out.csv")[0].path.samefile(paths[0])


@pytest.mark.parametrize("name", ["mine.csv", "image.jpg", "missing/out.csv"])
def test_other_files_are_never_replaced(tmp_path, name):
    (tmp_path / "mine.csv").write_text("path,label\na.jpg,cat\n")
    with pytest.raises(KenletError, match="--out"), open_label_table(tmp_path / name):
        pass
    assert os.listdir(tmp_path) == ["mine.csv"]  # noqa: PTH208
