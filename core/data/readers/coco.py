"""COCO JSON (Lin et al., "Microsoft COCO: common objects in context", 2014). Each annotation is one entry."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from kenlet.core.data.entries import Entry, Listing, log_skipped, to_declared_size
from kenlet.core.data.readers.context import ReadContext
from kenlet.core.data.readers.coordinates import compute_polygon_bounds, compute_rotated_bounds
from kenlet.core.data.readers.parsing import read_json, report_location
from kenlet.core.data.text_files import read_text_prefix
from kenlet.core.errors import KenletError
from kenlet.core.images import Box


class _Image(msgspec.Struct):
    id: int | str
    file_name: str
    width: float | None = None
    height: float | None = None


class _Category(msgspec.Struct):
    id: int | str
    name: str


class _Annotation(msgspec.Struct):
    image_id: int | str
    category_id: int | str
    bbox: list[float] | None = None  # left, top, width, height
    segmentation: Any = None  # a list of polygons, or a run-length encoded mask
    keypoints: Any = None
    attributes: Any = None  # CVAT stores a box's rotation here
    iscrowd: int | bool | None = 0


class _Document(msgspec.Struct):
    images: list[_Image]
    annotations: list[_Annotation]
    categories: list[_Category]


def matches_file(path: Path) -> bool:
    """Return whether `path` is a COCO file of objects. COCO's own download also has captions and keypoints."""
    if path.name.startswith(("captions_", "person_keypoints_", "image_info_")):
        return False
    return re.search(r'"(images|annotations)"\s*:\s*\[', read_text_prefix(path)) is not None


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the COCO files `paths` of the data set `context`."""
    return context.read_files(paths, _parse_file, _list_image_directories)


def _parse_file(path: Path, context: ReadContext) -> Listing:
    try:
        document = msgspec.convert(read_json(path), _Document, strict=False)
    except msgspec.ValidationError as error:
        raise KenletError(f"{path} is not COCO JSON ({error}): export the labels in that format") from error
    images = {str(image.id): image for image in document.images}
    names = {str(category.id): category.name.strip() for category in document.categories}
    if len(images) < len(document.images) or len(names) < len(document.categories):
        raise KenletError(f"{path} gives one id to two images or to two categories: export the labels again")

    entries, crowds, unbounded = [], [], []
    for number, annotation in enumerate(document.annotations, 1):
        with report_location(path, f"annotation {number}"):
            image, name = images.get(str(annotation.image_id)), names.get(str(annotation.category_id))
            if image is None or name is None:
                missing = f"image {annotation.image_id}" if image is None else f"category {annotation.category_id}"
                raise ValueError(f"the file has no {missing}: export the labels again")
            box = _parse_box(annotation)
        if annotation.iscrowd:
            crowds.append(image.file_name)
        elif box is None and (annotation.segmentation or annotation.keypoints):
            unbounded.append(image.file_name)
        else:
            size = to_declared_size(image.width, image.height)
            entries.append(
                Entry(Path(image.file_name), name or None, box=box, declared_size=size, is_orientation_ambiguous=True)
            )
    log_skipped(crowds, "box", "marked as a crowd, not one object")
    log_skipped(unbounded, "annotation", "a mask or keypoints without a bbox")
    annotated_ids = {str(annotation.image_id) for annotation in document.annotations}
    log_skipped(
        [image.file_name for key, image in images.items() if key not in annotated_ids], "image", "no annotation"
    )
    return Listing.from_declared_classes(entries, names.values())


def _parse_box(annotation: _Annotation) -> Box | None:
    """Return None if `annotation` has neither a bbox nor a polygon."""
    polygons = annotation.segmentation if isinstance(annotation.segmentation, list) else []
    if any(polygons) and not any(annotation.bbox or ()):
        polygons = polygons if isinstance(polygons[0], list) else [polygons]
        return compute_polygon_bounds([coordinate for polygon in polygons for coordinate in polygon])
    if not annotation.bbox:
        return None
    if len(annotation.bbox) != 4:
        raise ValueError(f"its bbox is {annotation.bbox}: it must be left, top, width and height")
    left, top, width, height = annotation.bbox
    rotation = annotation.attributes.get("rotation") if isinstance(annotation.attributes, dict) else None
    return compute_rotated_bounds((left, top, left + width, top + height), float(rotation or 0))


def _list_image_directories(path: Path) -> list[Path]:
    """Return where COCO and the labelling tools put the images of `annotations/instances_SUBSET.json`."""
    parent, grandparent, subset = path.parent, path.parent.absolute().parent, path.stem.partition("_")[2]
    return [
        parent / "images",
        parent / "data",
        grandparent / "images" / subset,
        grandparent / subset,
        grandparent / "images",
    ]
