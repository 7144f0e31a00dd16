"""Parsing and error reporting that the format modules share."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from kenlet.core.data.options import LabelOptions
from kenlet.core.data.spreadsheets import normalize_column_name
from kenlet.core.data.text_files import read_text
from kenlet.core.errors import KenletError
from kenlet.core.text import format_truncated_list

# Normalized names of a label column, in descending priority.
LABEL_COLUMN_NAMES = (
    ("label",),
    ("labels", "class", "classname", "labelname", "category", "choice"),
    ("categories", "target", "breed", "species", "diagnosis", "dx", "finelabel"),
    ("classid", "categoryid"),
)


@contextmanager
def report_location(path: Path, location: str) -> Iterator[None]:
    """Convert the errors of parsing a malformed record into a `KenletError` that names `path` and `location`."""
    try:
        yield
    except KenletError:
        raise
    except KeyError as error:
        raise KenletError(f"{path}, {location}: {error} is missing: export the labels again") from error
    except json.JSONDecodeError as error:
        raise KenletError(f"{path}, {location}: invalid JSON ({error.msg}): export the labels again") from error
    except ValueError as error:
        raise KenletError(f"{path}, {location}: {error}") from error
    except (TypeError, AttributeError, IndexError, ZeroDivisionError) as error:
        raise KenletError(f"{path}, {location}: unexpected structure ({error}): export the labels again") from error


def read_json(path: Path) -> Any:
    """Parse the JSON file at `path`."""
    try:
        return json.loads(read_text(path))
    except ValueError as error:
        raise KenletError(f"{path} is not valid JSON ({error}): export the labels again") from error


def read_xml(path: Path) -> ElementTree.Element:
    """Parse the XML file at `path`. Expat limits entity expansion, and ElementTree loads no external entity."""
    try:
        return ElementTree.fromstring(read_text(path).lstrip())
    except ElementTree.ParseError as error:
        raise KenletError(f"{path} is not valid XML ({error}): export the labels again") from error


def parse_number(text: str | None, name: str) -> float:
    """Parse `text`, the value of the field `name`, as a finite number, or raise `ValueError`."""
    try:
        if math.isfinite(number := float(text or "")):
            return number
    except ValueError:
        pass
    raise ValueError(f"{name} is {text or ''!r}: write a number, with a point as the decimal separator")


def find_label_key(record: Mapping[str, object], options: LabelOptions) -> str | None:
    """Return the key of `record` that `options.label_column` names, or else the one with a label column's name.

    Raises:
        ValueError: Several keys have such a name.
    """
    tiers = [(normalize_column_name(options.label_column),)] if options.label_column else LABEL_COLUMN_NAMES
    for names in tiers:
        if len(keys := [key for key in record if normalize_column_name(key) in names]) > 1:
            raise ValueError(f"each of {format_truncated_list(keys)} could be the label: choose with --label-column")
        if keys:
            return keys[0]
    return None
