"""The labels of a data set as its reader lists them, before any image is decoded."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.images import Box
from kenlet.core.progress import logger
from kenlet.core.text import format_count, format_truncated_list

Size = tuple[float, float]  # width, height


class Entry(NamedTuple):
    """An image, or a box in it, with its label.

    Attributes:
        path: The image file.
        class_name: The label, or None.
        split: "train", "validation", "test" or "unlabeled".
        group: An identifier that entries share if they must stay on one side of a split.
        box: The region, or None for the whole image.
        is_unknown: Whether the model must reject it, regardless of `class_name`.
        domain: The index of its source among the training sources.
        extra_cells: The (column name, raw cell) pairs of a table row's columns that are not read.
        declared_size: The image size that `box` refers to, until `list_entries` has mapped it to the file.
        is_orientation_ambiguous: Until then, whether `box` may refer to the pixels before the EXIF rotation.
    """

    path: Path
    class_name: str | None = None
    split: str = "train"
    group: str | None = None
    box: Box | None = None
    is_unknown: bool = False
    domain: int = 0
    extra_cells: tuple[tuple[str, str], ...] = ()
    declared_size: Size | None = None
    is_orientation_ambiguous: bool = False

    @property
    def class_key(self) -> str:
        """The normalized class name."""
        return normalize_class_name(self.class_name or "")

    @property
    def has_class(self) -> bool:
        """Whether it is an example of a class."""
        return self.class_name is not None and not self.is_unknown

    @property
    def is_unlabeled(self) -> bool:
        """Whether it has neither a class nor the unknown flag."""
        return self.class_name is None and not self.is_unknown


@dataclass
class Listing:
    """The result of a reader.

    Attributes:
        entries: The images and boxes.
        empty_classes: Classes that the source declares, but has no entry for.
        split_directories: For class directories, the directory of each split. Empty for label files.
    """

    entries: list[Entry]
    empty_classes: list[str] = field(default_factory=list)
    split_directories: dict[str, Path] = field(default_factory=dict)

    @classmethod
    def from_declared_classes(cls, entries: list[Entry], class_names: Iterable[str]) -> Self:
        """Return a listing of `entries` whose empty classes are the unused `class_names`."""
        used_names = {entry.class_name for entry in entries}
        return cls(entries, [name for name in class_names if name not in used_names])


def to_declared_size(width: float | None, height: float | None) -> Size | None:
    """Return (`width`, `height`), or None if either is missing. Some tools write 0 or -1 for an unknown size."""
    return (width, height) if width and height and 0 < width < math.inf and 0 < height < math.inf else None


def select_image_entries(images: Iterable[tuple[Entry, Sequence[tuple[str, Box | None]]]]) -> list[Entry]:
    """Convert annotated images to entries that each have at most one class.

    Args:
        images: Each image's entry with its (class name, box) labels. A box of None labels the whole image.

    Returns:
        An entry per box. An image without boxes is one entry, and is skipped if it has several labels.
    """
    entries, tagged_paths, multi_label_paths = [], [], []
    for entry, labels in images:
        names = list(dict.fromkeys(name.strip() for name, box in labels if box is None))
        if regions := [entry._replace(class_name=name.strip() or None, box=box) for name, box in labels if box]:
            entries += regions
            tagged_paths += [entry.path] * len(names)
        elif len(names) > 1:
            multi_label_paths.append(entry.path)
        else:
            entries.append(entry._replace(class_name=next(filter(None, names), None)))
    log_skipped(tagged_paths, "image label", "the image also has labelled boxes")
    log_skipped(multi_label_paths, "image", "several labels")
    return entries


def log_skipped(items: Sequence[object], noun: str, reason: str) -> None:
    """Warn that `items`, each of which is a `noun`, are skipped for `reason`. Log nothing if there are none."""
    if items:
        logger.warning("Skipping %s (%s): %s", format_count(len(items), noun), reason, format_truncated_list(items))


def log_counts(entries: Sequence[Entry], known_keys: set[str]) -> None:
    """Log the number of `entries` per class. Classes whose key is not in `known_keys` are listed as unknown."""
    names = {entry.class_key: entry.class_name for entry in reversed(entries)}
    counts = Counter(entry.class_key for entry in entries if entry.has_class)

    def format_classes(keys: set[str]) -> str:
        return ", ".join(f"{names[key]} ({counts[key]:,})" for key in sorted(keys))

    if class_keys := counts.keys() & known_keys:
        total = format_count(sum(counts[key] for key in class_keys), get_sample_noun(entries))
        logger.info("%s in %s: %s", total, format_count(len(class_keys), "class"), format_classes(class_keys))
    if other_keys := counts.keys() - known_keys:
        logger.info("Counted as unknown, as the model has no such class: %s", format_classes(other_keys))
    role_counts = {
        "of them from the validation split": sum(entry.split == "validation" for entry in entries),
        "marked as unknown": sum(entry.is_unknown for entry in entries),
        "without a label": sum(entry.is_unlabeled for entry in entries),
    }
    if phrases := [f"{count:,} {role}" for role, count in role_counts.items() if count]:
        logger.info("; ".join(phrases))


def get_sample_noun(entries: Sequence[Entry]) -> str:
    """Return "box" if all `entries` are boxes, else "image"."""
    return "box" if all(entry.box for entry in entries) else "image"
