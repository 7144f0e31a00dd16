"""The label table, which is a review's only persistent state: it is written after every action and read to resume."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.entries import Entry
from kenlet.core.data.readers.table import REVIEWED_COLUMNS, is_reviewed_table, read_table
from kenlet.core.data.spreadsheets import VerbatimCell, normalize_column_name, write_table
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.images import Box
from kenlet.core.storage import lock_path


class Decision(msgspec.Struct, frozen=True):
    """The label of one sample, whether the model must reject it, and whether a person has confirmed both."""

    label: str | None
    unknown: bool = False
    reviewed: bool = True

    @property
    def class_key(self) -> str:
        """The normalized class name."""
        return normalize_class_name(self.label or "")


class _Row(NamedTuple):
    path: str  # as the table spells it
    location: tuple[Path, Box | None]  # the resolved path and the box, which identify the sample
    split: str
    group: str | None
    given: str | None
    decision: Decision
    extra_cells: dict[tuple[str, int], str]  # by column name and occurrence, since names may repeat


def get_default_table_path(data: Path) -> Path:
    """Return `data` if it is a table that `review` wrote, and otherwise DATA-reviewed.csv next to it."""
    if is_reviewed_table(data):
        return data
    data = data.resolve() if data.name in ("", "..") else data
    return data.parent / f"{data.name if data.is_dir() else data.stem}-reviewed.csv"


@contextmanager
def open_label_table(path: Path) -> Iterator["LabelTable"]:
    """Lock the table at `path` against other reviews, and read it if it exists. Nothing is written yet.

    Raises:
        KenletError: `path` is another kind of file, cannot be written, or is open in another review.
    """
    if path.suffix.lower() not in (".csv", ".tsv"):
        raise UsageError(f"--out {path} is a label table: its name must end in .csv or .tsv")
    if os.path.lexists(path) and not is_reviewed_table(path):
        raise KenletError(f"{path} exists and lacks the columns that review writes: choose another --out")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise KenletError(f"{path.parent} is not a writable directory: choose another --out")
    with lock_path(path.resolve()):
        yield LabelTable(path)


class LabelTable:
    """The rows of the table at `path`. No row or column is ever removed, even if its image is missing."""

    def __init__(self, path: Path) -> None:
        self.path, self._directory = path, path.parent.resolve()
        self._signature = self._read_signature()
        self._rows = [self._parse_row(entry, cells) for entry, cells in read_table(path)] if self._signature else []

    @property
    def decisions(self) -> list[Decision]:
        """The decision of each row."""
        return [row.decision for row in self._rows]

    @property
    def given_class_keys(self) -> set[str]:
        """The normalized names of the classes that the rows had before the review."""
        return {normalize_class_name(row.given) for row in self._rows if row.given}

    def merge_entries(self, entries: Sequence[Entry], ignore_labels: bool = False) -> None:
        """Append a row for each new entry, and update the unreviewed rows. Write the table only if that changes it.

        Args:
            entries: The entries of the data set under review, readable or not.
            ignore_labels: Whether an unlabelled entry clears the label of its unreviewed row.
        """
        rows, row_indices = self._rows.copy(), self._index_rows()
        for entry, key in zip(entries, _number_occurrences(map(_get_location, entries)), strict=True):
            new_row = self._build_row(entry)
            if (index := row_indices.get(key)) is None:
                rows.append(new_row)
                continue
            row = rows[index]._replace(extra_cells=new_row.extra_cells | rows[index].extra_cells)
            is_decided = row.decision.reviewed or row.decision.unknown != entry.is_unknown
            has_other_class = row.decision.class_key != entry.class_key and (ignore_labels or not entry.is_unlabeled)
            if has_other_class and not is_decided:
                row = row._replace(given=new_row.given, decision=new_row.decision)
            rows[index] = row
        if rows != self._rows:
            self._write_rows(rows)

    def find_row_indices(self, entries: Sequence[Entry]) -> list[int]:
        """Return the row index of each of `entries`, which must have been merged."""
        row_indices = self._index_rows()
        return [row_indices[key] for key in _number_occurrences(map(_get_location, entries))]

    def update_decisions(self, decisions: Mapping[int, Decision]) -> None:
        """Save `decisions`, by row index. If the write fails, raise `KenletError` and change nothing."""
        rows = self._rows.copy()
        for index, decision in decisions.items():
            rows[index] = rows[index]._replace(decision=decision)
        self._write_rows(rows)

    def _index_rows(self) -> dict[tuple[tuple[Path, Box | None], int], int]:
        return {key: index for index, key in enumerate(_number_occurrences(row.location for row in self._rows))}

    def _write_rows(self, rows: list[_Row]) -> None:
        if self._read_signature() not in (self._signature, None):
            raise KenletError(f"another program has changed {self.path}: restart the review to read its changes")
        extra_columns = list(dict.fromkeys(column for row in rows for column in row.extra_cells))
        header = [*REVIEWED_COLUMNS, *(name for name, _ in extra_columns)]
        try:
            write_table(self.path, header, (_format_cells(row, extra_columns) for row in rows))
        except OSError as error:
            raise KenletError(
                f"cannot write {self.path} ({error.strerror}): close it in other programs, or free some space"
            ) from error
        self._rows, self._signature = rows, self._read_signature()

    def _read_signature(self) -> tuple[int, int] | None:
        return (self.path.stat().st_mtime_ns, self.path.stat().st_size) if self.path.exists() else None

    def _parse_row(self, entry: Entry, cells: Mapping[str, str]) -> _Row:
        """A row whose class was edited in a spreadsheet counts as reviewed."""
        is_reviewed = bool(cells["reviewed"]) or entry.class_key != normalize_class_name(cells["given"])
        decision = Decision(entry.class_name, entry.is_unknown, is_reviewed)
        return self._build_row(entry)._replace(path=cells["path"], given=cells["given"] or None, decision=decision)

    def _build_row(self, entry: Entry) -> _Row:
        path, _ = location = _get_location(entry)
        if path.drive == self._directory.drive:
            path = Path(os.path.relpath(path, self._directory))
        split = "train" if entry.split == "unlabeled" else entry.split  # no command reads labels from that split
        decision = Decision(entry.class_name, entry.is_unknown, reviewed=False)
        columns = _number_occurrences(_rename_reserved_column(name) for name, _ in entry.extra_cells)
        extra_cells = dict(zip(columns, (cell for _, cell in entry.extra_cells), strict=True))
        return _Row(path.as_posix(), location, split, entry.group, entry.class_name, decision, extra_cells)


def _get_location(entry: Entry) -> tuple[Path, Box | None]:
    # Symbolic links to directories are resolved, because ".." in a relative path starts from a link's target.
    return entry.path.parent.resolve() / entry.path.name, entry.box


def _number_occurrences[T](values: Iterable[T]) -> Iterator[tuple[T, int]]:
    """Make `values` unique by pairing each with the number of equal values before it."""
    counts: Counter[T] = Counter()
    for value in values:
        yield value, counts[value]
        counts[value] += 1


def _rename_reserved_column(name: str) -> str:
    return f"source {name}" if normalize_column_name(name) in REVIEWED_COLUMNS else name


def _format_cells(row: _Row, extra_columns: Sequence[tuple[str, int]]) -> list[object]:
    decision, box = row.decision, row.location[1] or [None] * 4
    unknown, reviewed = ("yes" if flag else None for flag in (decision.unknown, decision.reviewed))
    extra_cells = (VerbatimCell(row.extra_cells.get(column, "")) for column in extra_columns)
    return [row.path, decision.label, unknown, row.split, row.group, *box, row.given, reviewed, *extra_cells]
