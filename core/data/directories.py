"""Directory traversal, and the naming conventions of classes and splits."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kenlet.core.errors import KenletError
from kenlet.core.images import SUFFIXES
from kenlet.core.progress import logger

StrPath = str | os.PathLike[str]

_SPLIT_PATTERNS = {
    "train": "train|training",
    "validation": "val|valid|validation|dev",
    "test": "test|testing",
    "unlabeled": "unlabell?ed",
}
_LAYOUT_NAME = re.compile(
    r"(jpeg_?)?images?|imgs?|data(set)?|labels|annotations?|masks|segmentation\w*|imagesets|obj_\w+_data", re.IGNORECASE
)
SYSTEM_FILES = {".ds_store", "thumbs.db", "desktop.ini"}  # created by file managers
_IGNORED_NAMES = SYSTEM_FILES | {"__macosx", "@eadir", "$recycle.bin", "system volume information"}


@dataclass
class DirectoryScan:
    """The files below a directory, sorted by name, without hidden and system files."""

    images: list[Path] = field(default_factory=list)
    other_files: list[Path] = field(default_factory=list)
    unreadable_directories: dict[Path, str] = field(default_factory=dict)  # with the error message


def to_path_list(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """Return `paths`, which is one path or several, as a list."""
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def normalize_class_name(name: str) -> str:
    """Return a key for `name` that ignores letter case, spacing and Unicode normalization form."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", " ".join(name.split())).casefold())


def is_image_name(path: Path) -> bool:
    """Return whether `path` has the extension of a supported image format."""
    return path.suffix.lower() in SUFFIXES


def scan_directory(directory: StrPath) -> DirectoryScan:
    """List `directory` recursively. Symbolic links are followed, unless they point to an ancestor."""
    scan = DirectoryScan()

    def visit_directory(parent: Path, ancestors: frozenset[str]) -> None:
        if (real_path := os.path.realpath(parent)) in ancestors:
            return
        try:
            children = _list_children(parent)
        except OSError as error:
            scan.unreadable_directories[parent] = error.strerror or str(error)
            return
        for child in children:
            if _is_directory(child):
                visit_directory(child, ancestors | {real_path})
            else:
                (scan.images if is_image_name(child) else scan.other_files).append(child)

    visit_directory(_require_directory(Path(directory)), frozenset())
    return scan


def list_images(directory: StrPath) -> list[Path]:
    """Return the images below `directory`, or raise `KenletError` if there are none."""
    scan = scan_directory(directory)
    for path, reason in scan.unreadable_directories.items():
        logger.warning("Skipping the directory %s: %s", path, reason)
    if not scan.images:
        raise KenletError(f"{directory} holds no images, such as JPEG or PNG files")
    return scan.images


def list_subdirectories(directory: Path) -> list[Path]:
    """Return the subdirectories of `directory`, or none if it is unreadable, which `scan_directory` reports."""
    with suppress(OSError):
        return list(filter(_is_directory, _list_children(_require_directory(directory))))
    return []


def list_files(directory: Path) -> list[Path]:
    """Return the files directly in `directory`, or none if it is unreadable."""
    with suppress(OSError):
        return [child for child in _list_children(directory) if not _is_directory(child)]
    return []


def parse_split_name(name: str) -> str | None:
    """Return the split that `name` denotes, as "Valid", "test_set" and "train2017" do, or None."""
    for split, pattern in _SPLIT_PATTERNS.items():
        if re.fullmatch(rf"(seg_|obj_)?({pattern})[ _-]?(set|data|images|split|\d+)?", name, re.IGNORECASE):
            return split
    return None


def is_layout_name(name: str) -> bool:
    """Return whether the directory `name` belongs to a label format's layout, as "images" and "Annotations" do."""
    return _LAYOUT_NAME.fullmatch(name) is not None


def find_split_directories(directory: Path) -> dict[str, Path]:
    """Map each split of `directory` to the directory of its classes. Without splits, `directory` is "train"."""
    children = list_subdirectories(directory)
    candidates = [(split, child) for child in children if (split := parse_split_name(child.name))]
    # A class may be named "train". It then contains images instead of class directories, and has sibling classes.
    has_classes = any(list_subdirectories(child) for split, child in candidates if split != "unlabeled")
    if not has_classes or (
        len(candidates) == 1 and any(scan_directory(child).images for child in children if child != candidates[0][1])
    ):
        return {"train": directory}
    splits: dict[str, Path] = {}
    for split, child in candidates:
        if splits.setdefault(split, child) != child:
            raise KenletError(f"both {splits[split]} and {child} could be the {split} split: merge them or move one")
    return splits


def _list_children(directory: Path) -> list[Path]:
    children = (child for child in directory.iterdir() if not child.name.startswith("."))
    return sorted(child for child in children if child.name.lower() not in _IGNORED_NAMES)


def _is_directory(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises where access is denied)


def _require_directory(path: Path) -> Path:
    if not _is_directory(path):
        raise KenletError(f"{path} is not a directory")
    return path
