"""CSV and TSV files as spreadsheets read and save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from kenlet.core.data.directories import StrPath
from kenlet.core.data.text_files import read_text
from kenlet.core.errors import KenletError
from kenlet.core.storage import stage_file

# Normalized column names.
PATH_COLUMN_NAMES = (
    *("path", "filepath", "filepaths", "imagepath", "imgpath", "filename", "filenames", "fname", "file"),
    *("imagename", "imagefile", "image", "img", "photo"),
)
ID_COLUMN_NAMES = ("id", "imageid", "imgid", "idcode")
# How R, pandas, SQL and spreadsheets write a missing value.
NA_MARKERS = frozenset({"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})

# Text that a spreadsheet would evaluate as a formula, trim, or convert to a number, a date or a Boolean.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NA_MARKER = f"(?-i:{'|'.join(map(re.escape, sorted(NA_MARKERS)))})"
_NEEDS_APOSTROPHE = re.compile(
    rf"'*([=+\-@\s].*|.*\s|true|false|{_NA_MARKER}|[\[{{].*[\]}}]|(?=.*\d)([\d\s.,:/%$()+\-e]|[ap]m|{_MONTH})+)",
    re.IGNORECASE | re.DOTALL,
)
_MAX_HEADER_LINE = 20  # a title may precede the header
_DELIMITERS = ",;\t|"


class VerbatimCell(str):
    """A cell that `write_table` does not escape, because it is copied from the user's own table."""


class Spreadsheet(NamedTuple):
    """A parsed table: its `header`, and the `rows` below it as raw cells, each with its row number from 1."""

    header: list[str]
    rows: list[tuple[int, list[str]]]

    def iterate_data_rows(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the numbered rows, padded to the header's length, without blank rows and repeated headers."""
        for number, row in self.rows:
            if any(map(str.strip, row)) and row != self.header:
                yield number, row + [""] * (len(self.header) - len(row))


def normalize_column_name(name: str) -> str:
    """Return `name` in lower case, without spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def find_header(text: str) -> tuple[list[str], int, str] | None:
    """Find the first line of `text` in which some delimiter yields a column of paths or image identifiers.

    Returns:
        The header's cells, its line index and the delimiter, or None.
    """
    lines = io.StringIO(text, newline="")
    for (index, line), delimiter in product(zip(range(_MAX_HEADER_LINE), lines, strict=False), _DELIMITERS):
        header = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))
        names = {normalize_column_name(cell) for cell in header} - {""}
        if not names.isdisjoint(PATH_COLUMN_NAMES) or (len(names) > 1 and not names.isdisjoint(ID_COLUMN_NAMES)):
            return header, index, delimiter
    return None


def read_spreadsheet(path: Path) -> Spreadsheet:
    """Parse the table at `path`.

    Raises:
        KenletError: It has no header with a path column, or a quote is unbalanced.
    """
    text = read_text(path)
    if (header_line := find_header(text)) is None:
        raise KenletError(f"{path} has no column of paths: give it a first row with the names path and label")
    header, index, delimiter = header_line
    lines = io.StringIO(text, newline="").readlines()[index + 1 :]
    rows: list[tuple[int, list[str]]] = []
    field_size_limit = csv.field_size_limit(max(len(text), csv.field_size_limit()))  # a cell may hold a JSON document
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append((index + 2 + len(rows), row))
    except csv.Error as error:
        raise KenletError(f"{path}, row {index + 2 + len(rows)}: {error}: look for a stray quote") from error
    finally:
        csv.field_size_limit(field_size_limit)
    return Spreadsheet(header, rows)


def write_table(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write `header` and `rows` to `path` atomically: as TSV if its suffix is .tsv, else as CSV.

    None becomes an empty cell. A string that a spreadsheet would convert gets an apostrophe, which `unescape_cell`
    removes.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if Path(path).suffix.lower() == ".tsv" else ",")
    writer.writerow(header)
    writer.writerows([_escape_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    with stage_file(Path(path)) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # without the BOM, Excel assumes a Windows code page


def _escape_cell(text: str) -> str:
    return f"'{text}" if _NEEDS_APOSTROPHE.fullmatch(text) and not isinstance(text, VerbatimCell) else text


def unescape_cell(cell: str) -> str:
    """Return the text of `cell`, without the apostrophe that `write_table` added or else without outer whitespace."""
    return cell[1:] if cell.startswith("'") and _NEEDS_APOSTROPHE.fullmatch(cell[1:]) else cell.strip()
