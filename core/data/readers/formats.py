"""The table of label file formats. A new format is one module with `matches_file` and `read_files`, and one row."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from kenlet.core.data.entries import Listing
from kenlet.core.data.readers import coco, cvat, hugging_face, label_studio, table, via, voc, yolo
from kenlet.core.data.readers.context import ReadContext


class LabelFormat(NamedTuple):
    """A label file format.

    Attributes:
        suffixes: The extensions of its files, in lower case.
        matches_file: Returns whether a file with such an extension is in this format.
        read_files: Lists the entries of a data set's matching files.
    """

    suffixes: tuple[str, ...]
    matches_file: Callable[[Path], bool]
    read_files: Callable[[Sequence[Path], ReadContext], Listing]


# The first matching row wins, so a specific format precedes a general one with the same extension.
LABEL_FORMATS = {
    "yolo": LabelFormat((".yaml", ".yml", ".txt"), yolo.matches_file, yolo.read_files),
    "voc": LabelFormat((".xml",), voc.matches_file, voc.read_files),
    "cvat": LabelFormat((".xml",), cvat.matches_file, cvat.read_files),
    "hugging-face": LabelFormat((".parquet", ".jsonl"), hugging_face.matches_file, hugging_face.read_files),
    "label-studio": LabelFormat((".json", ".csv", ".tsv"), label_studio.matches_file, label_studio.read_files),
    "coco": LabelFormat((".json",), coco.matches_file, coco.read_files),
    "via": LabelFormat((".csv",), via.matches_file, via.read_files),
    "table": LabelFormat((".csv", ".tsv", ".txt"), table.matches_file, table.read_files),
}
