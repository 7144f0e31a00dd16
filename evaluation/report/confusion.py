"""The confusion matrix, split into blocks of columns that fit a printed page."""

import math
from collections import Counter
from itertools import batched
from typing import NamedTuple

from kenlet.core.text import format_label
from kenlet.evaluation.report.results import ModelResult
from kenlet.evaluation.report.tables import format_class_name

_MAX_COLUMN_COUNT = 26  # fits the width of A4


class Cell(NamedTuple):
    """The `sample_count` of one true class and prediction, as a `row_fraction`, and whether it `is_correct`."""

    sample_count: int
    row_fraction: float
    is_correct: bool


class Block(NamedTuple):
    """The columns `predicted_names` of the matrix, and those `rows` that have a sample in these columns."""

    predicted_names: list[str]
    rows: dict[str, list[Cell]]


def build_confusion_blocks(model: ModelResult) -> list[Block]:
    """Return the non-empty blocks of the confusion matrix of `model`, whose last column is "unknown"."""
    counts = Counter((decision.folder, decision.label) for decision in model.decisions)
    correct_pairs = {(decision.folder, decision.label) for decision in model.decisions if decision.is_correct}
    true_names = [name for name in dict.fromkeys([*model.classes, *model.per_class]) if name in model.per_class]
    predicted_labels = [*model.classes, None]

    def build_cell(true_name: str, label: str | None) -> Cell:
        count = counts[true_name, label]
        return Cell(count, count / model.per_class[true_name]["photos"], (true_name, label) in correct_pairs)

    blocks = []
    block_count = math.ceil(len(predicted_labels) / _MAX_COLUMN_COUNT)
    for columns in batched(predicted_labels, math.ceil(len(predicted_labels) / block_count)):
        rows = {
            format_class_name(model, true_name): [build_cell(true_name, label) for label in columns]
            for true_name in true_names
            if any(counts[true_name, label] for label in columns)
        }
        blocks.append(Block(list(map(format_label, columns)), rows))
    return [block for block in blocks if block.rows]
