"""Finds a data set's root and label files, and decides between label files and class directories."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from kenlet.core.data.archives import extract_archive
from kenlet.core.data.directories import (
    is_image_name,
    is_layout_name,
    list_files,
    list_subdirectories,
    normalize_class_name,
    parse_split_name,
    scan_directory,
)
from kenlet.core.data.entries import Listing
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers.context import MissingImagesError, ReadContext
from kenlet.core.data.readers.formats import LABEL_FORMATS
from kenlet.core.errors import KenletError
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list

DIRECTORIES_FORMAT = "directories"

_LABEL_DIRECTORY_NAMES = ("annotations", "labels")
_MAX_LAYOUT_DEPTH = 4


def resolve_source(source: Path) -> Path:
    """Return the directory or label file that `source` denotes. A zip archive of one directory is that directory."""
    if not source.exists():
        raise KenletError(f"{source} does not exist: give a directory, a label file or a zip archive")
    if source.is_dir() or source.suffix.lower() != ".zip":
        return source
    root = extract_archive(source)
    child = _find_only_subdirectory(root)
    is_wrapper = child and not list_files(root) and list_subdirectories(child) and not parse_split_name(child.name)
    return child if child and is_wrapper else root


def find_class_root(directory: Path) -> Path:
    """Return `directory`, or its only subdirectory if that has a name such as "data" and has subdirectories."""
    child = _find_only_subdirectory(directory)
    return child if child and is_layout_name(child.name) and list_subdirectories(child) else directory


def read_label_file(path: Path, options: LabelOptions) -> Listing:
    """Read the label file at `path`, in the format `options.label_format` or else the one that its content matches."""
    names = [name for name, row in LABEL_FORMATS.items() if path.suffix.lower() in row.suffixes]
    if options.label_format:
        if options.label_format not in names:
            raise KenletError(f"--label-format {options.label_format} does not read files such as {path}: omit it")
        names = [options.label_format]
    if not names or not path.is_file():
        suffixes = sorted({suffix for row in LABEL_FORMATS.values() for suffix in row.suffixes})
        raise KenletError(
            f"{path} is not a directory, a .zip or a label file ({', '.join(suffixes)}): give one of those"
        )
    # Without a match, the most general format reports what the file lacks.
    name = next((name for name in names if LABEL_FORMATS[name].matches_file(path)), names[-1])
    context = ReadContext(_find_image_root(path.parent), options, is_directory=False)
    return LABEL_FORMATS[name].read_files([path], context)


def read_label_directory(directory: Path, options: LabelOptions) -> Listing | None:
    """Read the label files in `directory` under `options`. Return None if its class directories hold the labels.

    Raises:
        KenletError: The label files and the class directories disagree, and `options.label_format` is None.
    """
    if options.label_format == DIRECTORIES_FORMAT:
        return None
    if (match := _find_label_files(directory, options.label_format)) is None:
        if options.label_format:
            raise KenletError(f"--label-format {options.label_format}: {directory} has no label file in that format")
        return None
    root, name, paths = match
    context = ReadContext(_find_image_root(root), options, is_directory=True)
    if options.label_format:
        return LABEL_FORMATS[name].read_files(paths, context)
    class_directories = _list_class_directories(root)
    has_loose_images = any(map(is_image_name, list_files(root)))
    try:
        listing = LABEL_FORMATS[name].read_files(paths, context)
    except KenletError as error:
        if isinstance(error, MissingImagesError) and (class_directories or has_loose_images):
            logger.warning("Skipping a label file: %s", error)
            return None
        if not class_directories:
            raise
        raise KenletError(f"{error}. To read the directory names instead, pass --label-format directories") from error
    if (class_directories or has_loose_images) and _agrees_with_directories(listing, class_directories):
        return None
    if len({path.name for path in class_directories}) > 1 and not _is_in_layout(listing, root, class_directories):
        raise KenletError(
            f"{paths[0]} and the directories {format_truncated_list(path.name for path in class_directories)} give "
            f"different labels: pass --label-format {name} or --label-format {DIRECTORIES_FORMAT}"
        )
    logger.info("Reading labels in the %s format: %s", name, format_truncated_list(paths, 3))
    return listing


def _find_label_files(root: Path, label_format: str | None) -> tuple[Path, str, list[Path]] | None:
    """Return the data set's root, its format and its label files. The root may be nested, as in VOCdevkit/VOC2012."""
    files = [path for path in _iterate_layout_files(root) if os.path.isfile(path)]  # noqa: PTH113
    for name, row in LABEL_FORMATS.items():
        candidates = [path for path in files if label_format in (None, name) and path.suffix.lower() in row.suffixes]
        if paths := [path for path in candidates if os.access(path, os.R_OK) and row.matches_file(path)]:
            return root, name, paths
    child = _find_only_subdirectory(root)
    return _find_label_files(child, label_format) if child and not child.is_symlink() else None


def _iterate_layout_files(directory: Path, depth: int = 0, is_label_directory: bool = False) -> Iterator[Path]:
    """Yield the files other than images in `directory`, and in its split and layout directories."""
    yield from (path for path in list_files(directory) if not is_image_name(path))
    for child in list_subdirectories(directory) if depth < _MAX_LAYOUT_DEPTH else ():
        if is_label_directory or _is_layout_directory(child):
            yield from _iterate_layout_files(
                child, depth + 1, is_label_directory or child.name.lower() in _LABEL_DIRECTORY_NAMES
            )


def _is_layout_directory(directory: Path) -> bool:
    return is_layout_name(directory.name) or parse_split_name(directory.name) is not None


def _find_only_subdirectory(directory: Path) -> Path | None:
    children = list_subdirectories(directory)
    return children[0] if len(children) == 1 and not any(map(is_image_name, list_files(directory))) else None


def _find_image_root(directory: Path) -> Path:
    """The images of a directory named "annotations" or "labels" are beside it."""
    is_label_directory = directory.absolute().name.lower() in _LABEL_DIRECTORY_NAMES
    return directory.absolute().parent if is_label_directory else directory


def _list_class_directories(root: Path) -> list[Path]:
    parents = [root, *(child for child in list_subdirectories(root) if parse_split_name(child.name))]
    children = [child for parent in parents for child in list_subdirectories(parent)]
    return [child for child in children if not _is_layout_directory(child) and scan_directory(child).images]


def _agrees_with_directories(listing: Listing, class_directories: Sequence[Path]) -> bool:
    """Return whether `listing` adds nothing: it has no box, and each label is the name of the image's directory."""
    keys = {directory: normalize_class_name(directory.name) for directory in class_directories}
    return all(
        entry.box is None and entry.has_class and entry.class_key in map(keys.get, entry.path.parents)
        for entry in listing.entries
        if entry.box or not entry.is_unlabeled
    )


def _is_in_layout(listing: Listing, root: Path, class_directories: Sequence[Path]) -> bool:
    """Return whether every image of `listing` is in a layout directory, so that other directories are irrelevant."""
    layout_directories = set(filter(_is_layout_directory, list_subdirectories(root)))
    parent_sets = [
        set(directory.parents) | {directory} for directory in {entry.path.parent for entry in listing.entries}
    ]
    return all(parents & layout_directories and parents.isdisjoint(class_directories) for parents in parent_sets)
