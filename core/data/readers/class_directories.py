"""Reads labels from directory names: `[SPLIT/]CLASS/image.jpg`."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from kenlet.core.data.directories import (
    DirectoryScan,
    find_split_directories,
    is_layout_name,
    list_subdirectories,
    normalize_class_name,
    parse_split_name,
    scan_directory,
)
from kenlet.core.data.entries import Entry, Listing, log_skipped
from kenlet.core.data.readers.table import is_collected_table
from kenlet.core.errors import KenletError
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list

Parts = tuple[str, ...]  # the directory names between a split's root and an image


def find_split_roots(directory: Path, classes: Collection[str]) -> dict[str, Path]:
    """Map each split of `directory` to its root. The model's `classes` identify a class named "train" or "test"."""
    splits = find_split_directories(directory)
    known_keys = set(map(normalize_class_name, classes))
    if any(normalize_class_name(root.name) in known_keys for root in splits.values() if root != directory):
        return {"train": directory}
    if directory not in splits.values():
        siblings = [child for child in list_subdirectories(directory) if child not in splits.values()]
        log_skipped([child for child in siblings if scan_directory(child).images], "directory", "not part of a split")
    return splits


def scan_and_log_skipped(root: Path) -> DirectoryScan:
    """Scan `root`, and log its unreadable directories and the files that are neither images nor a collected table."""
    scan = scan_directory(root)
    for directory, reason in scan.unreadable_directories.items():
        log_skipped([directory], "directory", reason)
    other_files = [path for path in scan.other_files if not is_collected_table(path)]
    log_skipped(other_files, "file", "not an image, by its extension")
    return scan


def list_class_directories(root: Path, split: str, classes: Collection[str], innermost: bool) -> Listing:
    """List the images of one split.

    Args:
        root: The directory that contains the class directories.
        split: The split of the entries.
        classes: A model's classes. A directory with one of these names is the class, at any depth.
        innermost: Whether the innermost directory of an image names its class, instead of the outermost.
    """
    scan = scan_and_log_skipped(root)
    parts_by_path = {path: path.relative_to(root).parts[:-1] for path in scan.images}
    depths = _find_class_depths(set(parts_by_path.values()) - {()}, set(map(normalize_class_name, classes)), innermost)
    entries = []
    for path, parts in parts_by_path.items():
        if not parts or split == "unlabeled":
            entries.append(Entry(path, split=split))
            continue
        name, *subdirectories = parts[depths[parts] :]
        group = f"{normalize_class_name(name)}/{subdirectories[0]}" if subdirectories else None
        entries.append(Entry(path, name, split, group))
    if innermost:
        _log_merged_classes({parts[: depth + 1] for parts, depth in depths.items()})
    elif not classes and (nested_classes := sorted({str(entry.class_name) for entry in entries if entry.group})):
        logger.info(
            "These classes have subdirectories, whose images belong to them: %s. "
            "To make the subdirectories the classes, add --innermost.",
            format_truncated_list(nested_classes),
        )
    nonempty = {root.joinpath(*parts[: end + 1]) for parts in depths for end in range(len(parts))}
    parents = [root, *sorted(nonempty)] if innermost else [root]
    empty = [child for parent in parents for child in list_subdirectories(parent) if child not in nonempty]
    return Listing(entries, [directory.name for directory in empty if directory not in scan.unreadable_directories])


def validate_no_split_directories(root: Path, command: str) -> None:
    """Raise `KenletError` if a class directory in `root` could be a split. `command` is the remedy's template."""
    children = list_subdirectories(root)
    splits = {child: split for child in children if (split := parse_split_name(child.name))}
    for child, split in splits.items():
        if split == "unlabeled":
            remedy = "If its images have no labels, move it out and pass it as --unlabeled"
        elif len(list_subdirectories(child)) > 1 and split == "train":
            remedy = f"For the split, run: {command.format(shlex.quote(str(child)))} --out MODEL"
        elif len(list_subdirectories(child)) > 1 or len(splits) == len(children) > 1:
            remedy = "For splits, create train/CLASS directories beside it"
        else:
            continue
        raise KenletError(f"{child} could be the {split} split or a class. {remedy}; if it is a class, add --nested")


def validate_no_layout_directories(root: Path) -> None:
    """Raise `KenletError` if the class directories in `root` are those of a label format whose files were not found."""
    names = [child.name for child in list_subdirectories(root)]
    if len(names) > 1 and all(map(is_layout_name, names)):
        raise KenletError(
            f"{root} has the directories {format_truncated_list(names)}, but no label file in a supported format: "
            "export the labels as COCO, YOLO, Pascal VOC or CSV; if these directories are classes, add --nested"
        )


def validate_no_domain_directories(root: Path, command: str) -> None:
    """Raise `KenletError` if the class directories in `root` look like domains. `command` is the remedy's template."""
    children = list_subdirectories(root)
    name_sets = [{normalize_class_name(path.name) for path in list_subdirectories(child)} for child in children]
    has_shared_names = len(set().union(*name_sets)) < sum(map(len, name_sets))
    if has_shared_names and all(len(names) > 1 for names in name_sets):
        raise KenletError(
            f"the directories in {root} have subdirectories of the same names, so they look like domains. If so, run: "
            f"{command.format(shlex.join(map(str, children)))} --out MODEL; if they are classes, add --nested"
        )


def _find_class_depths(directories: set[Parts], known_keys: set[str], innermost: bool) -> dict[Parts, int]:
    """Return, for each of `directories`, the index of the part that names the class."""
    depths = {}
    for parts in directories:
        if matches := [depth for depth, name in enumerate(parts) if normalize_class_name(name) in known_keys]:
            depths[parts] = matches[-1 if innermost else 0]
    # Beside the known class Fruit/Apple, the unknown class Fruit/Kiwi is named Kiwi, not Fruit.
    known_ancestors = {parts[: end + 1] for parts, depth in depths.items() for end in range(depth)}
    for parts in directories - depths.keys():
        shared_depth = sum(parts[:end] in known_ancestors for end in range(1, len(parts)))
        depths[parts] = len(parts) - 1 if innermost else shared_depth
    return depths


def _log_merged_classes(class_directories: Collection[Sequence[str]]) -> None:
    paths_by_class = defaultdict(list)
    for parts in sorted(map(tuple, class_directories)):
        paths_by_class[normalize_class_name(parts[-1])].append("/".join(parts))
    if merged := [" + ".join(paths) for paths in paths_by_class.values() if len(paths) > 1]:
        logger.warning(
            "Directories of the same name are one class; rename them if they differ: %s", format_truncated_list(merged)
        )
