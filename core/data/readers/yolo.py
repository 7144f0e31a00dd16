"""YOLO, in the layouts of Ultralytics and Darknet: one text file per image, with a class index and a shape per line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from kenlet.core.data.directories import is_image_name, parse_split_name, scan_directory
from kenlet.core.data.entries import Entry, Listing, log_skipped
from kenlet.core.data.readers.context import MissingImagesError, ReadContext
from kenlet.core.data.readers.coordinates import clip_fractions, compute_polygon_bounds
from kenlet.core.data.readers.parsing import parse_number, report_location
from kenlet.core.data.text_files import read_text, read_text_prefix
from kenlet.core.errors import KenletError
from kenlet.core.images import Box

_LABEL_LINE = re.compile(r"\s*\d+(\.0*)?([ \t]+[-+]?[\d.,]+([eE][-+]?\d+)?){4}")
_CLASS_LIST_NAME = re.compile(r"classes\.txt|_darknet\.labels|.+\.names", re.IGNORECASE)
_MAX_FRACTION = 2  # a rotated box may extend outside the image; a larger value is in pixels


def matches_file(path: Path) -> bool:
    """Return whether `path` is a YAML file with class names, or a text file that starts with a YOLO label."""
    text = read_text_prefix(path)
    return bool(_LABEL_LINE.match(text) if path.suffix.lower() == ".txt" else re.search(r"(^|\r)names\s*:", text, re.M))


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the data set `context`. `paths` are its YAML file, if it has one, and its label files."""
    config_path = _select_config(paths)
    config = _read_config(config_path) if config_path else {}
    if config_path:
        root = config_path.parent
        if not _find_path_below(root, str(config.get("train"))) and (root / str(config.get("path"))).is_dir():
            root /= config["path"]  # the YAML file is kept outside the data set
        context = replace(context, root=root)
    with report_location(config_path or context.root, "the class names and splits"):
        names = _parse_names(config["names"]) if "names" in config else _read_class_list(context)
        splits = _list_configured_images(config, context.root)
    splits = splits or {image: context.infer_directory_split(image) or "train" for image in context.scan.images}
    text_files = [path for path in context.scan.other_files if path.suffix.lower() == ".txt"]
    label_files = {context.get_pairing_key(path): path for path in text_files}
    image_keys = set(map(context.get_pairing_key, context.scan.images))
    if image_keys.isdisjoint(label_files):
        raise MissingImagesError(
            f"no image below {context.root} has a YOLO label file: images/NAME.jpg needs labels/NAME.txt"
        )

    entries, backgrounds = [], []
    for image, split in splits.items():
        label_file = label_files.get(context.get_pairing_key(image))
        labels = _read_labels(label_file, names, "kpt_shape" in config) if label_file else []
        entries += [Entry(image, name or None, split, box=box) for name, box in labels]
        if not labels:
            backgrounds.append(image)
    log_skipped(backgrounds, "image", "no annotation")
    log_skipped([image for image in context.scan.images if image not in splits], "image", "not part of a split")
    orphans = [path for path in paths if path.suffix == ".txt" and context.get_pairing_key(path) not in image_keys]
    log_skipped(orphans, "label file", "no image")
    return Listing.from_declared_classes(entries, names.values())


def _select_config(paths: Sequence[Path]) -> Path | None:
    configs = [path for path in paths if path.suffix.lower() != ".txt"]
    configs = [path for path in configs if path.stem == "data"] or configs
    if len(configs) > 1:
        raise KenletError(f"both {configs[0]} and {configs[1]} could describe the data set: give one of these files")
    return configs[0] if configs else None


def _read_config(path: Path) -> dict[str, Any]:
    import yaml

    try:
        config = yaml.load(read_text(path), yaml.BaseLoader)  # every scalar is a string, as the classes "no" and "007"
    except yaml.YAMLError as error:
        raise KenletError(f"{path} is not valid YAML ({' '.join(str(error).split())}): correct it") from error
    if not isinstance(config, dict) or not isinstance(config.get("names"), list | dict):
        raise KenletError(f"{path} has no list of classes: add one, as in `names: [cat, dog]`")
    return config


def _parse_names(names: list[str] | dict[str, str]) -> dict[int, str]:
    pairs = names.items() if isinstance(names, dict) else enumerate(names)
    return {int(index): name.strip() for index, name in pairs}


def _read_class_list(context: ReadContext) -> dict[int, str]:
    paths = [path for path in context.scan.other_files if _CLASS_LIST_NAME.fullmatch(path.name)]
    if not paths:
        raise KenletError(
            f"{context.root} has YOLO labels but no class names: add data.yaml, or classes.txt with one name per line"
        )
    first, *others = ([line for line in map(str.strip, read_text(path).splitlines()) if line] for path in paths)
    for path, names in zip(paths[1:], others, strict=True):
        if names != first:
            raise KenletError(f"{paths[0]} and {path} list different classes: remove the wrong one")
    return _parse_names(first)


def _list_configured_images(config: dict[str, Any], root: Path) -> dict[Path, str]:
    """Map the images of each split in `config` to it. Return nothing if the training images are not below `root`."""
    splits: dict[Path, str] = {}
    for split in ("test", "validation", "train"):  # an image in several splits trains
        values = [value for key, value in config.items() if parse_split_name(key) == split]
        for reference in (item for value in values for item in (value if isinstance(value, list) else [value])):
            if (path := _find_path_below(root, reference)) is None:
                continue
            if path.is_dir():
                splits |= dict.fromkeys(scan_directory(path).images, split)
            else:
                images = (_find_path_below(root, line.strip()) for line in read_text(path).splitlines())
                splits |= {image: split for image in images if image and is_image_name(image)}
    return splits if "train" in splits.values() else {}


def _find_path_below(root: Path, reference: str) -> Path | None:
    """Return the longest tail of `reference` that exists in `root`. The rest refers to the machine that wrote it."""
    parts = [part for part in PurePosixPath(reference.replace("\\", "/")).parts if part not in ("/", "..")]
    tails = (root.joinpath(*parts[start:]) for start in range(len(parts)))
    return next((path for path in tails if path.exists()), None)


def _read_labels(path: Path, names: dict[int, str], has_keypoints: bool) -> list[tuple[str, Box]]:
    labels = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (fields := line.split()):
            continue
        with report_location(path, f"line {number}"):
            index, *values = (parse_number(field, "a value") for field in fields)
            if index not in names:
                raise ValueError(f"the class index {fields[0]} has no name: the data set lists {len(names)} classes")
            labels.append((names[int(index)], _parse_box(values[:4] if has_keypoints else values)))
    return labels


def _parse_box(values: list[float]) -> Box:
    """Parse a center and a size, or a polygon. An odd last value is a detector's confidence."""
    values = values[: len(values) // 2 * 2]
    if len(values) < 4:
        raise ValueError("a label needs a class index, then center x, center y, width and height")
    if max(values) > _MAX_FRACTION:
        raise ValueError(f"the coordinate {max(values):g} is not a fraction: divide by the image's width or height")
    if len(values) > 4:
        return clip_fractions(compute_polygon_bounds(values))
    x, y, width, height = values
    return clip_fractions((x - width / 2, y - height / 2, x + width / 2, y + height / 2))
