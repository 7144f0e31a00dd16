"""CVAT for images 1.1: one XML file of shapes and image tags."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from kenlet.core.data.directories import parse_split_name
from kenlet.core.data.entries import Entry, Listing, log_skipped, select_image_entries, to_declared_size
from kenlet.core.data.readers.context import ReadContext
from kenlet.core.data.readers.coordinates import compute_ellipse_bounds, compute_polygon_bounds, compute_rotated_bounds
from kenlet.core.data.readers.parsing import parse_number, read_xml, report_location
from kenlet.core.data.text_files import read_text_prefix
from kenlet.core.errors import KenletError
from kenlet.core.images import Box


def matches_file(path: Path) -> bool:
    """Return whether `path` is XML with an `annotations` element."""
    return re.search(r"<annotations[\s>]", read_text_prefix(path)) is not None


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the CVAT files `paths` of the data set `context`."""
    return context.read_files(paths, _parse_file)


def _parse_file(path: Path, context: ReadContext) -> Listing:
    root = read_xml(path)
    if root.find("track") is not None:
        raise KenletError(f"{path} is in the format CVAT for video: export the task as CVAT for images")
    images, unsupported = [], []
    for image in root.iterfind("image"):
        with report_location(path, f"image {image.get('name')}"):
            subset = image.get("subset", "")  # a project's export has one image directory per subset
            size = to_declared_size(*(parse_number(image.get(name, "0"), name) for name in ("width", "height")))
            entry = Entry(Path(subset, image.attrib["name"]), split=parse_split_name(subset) or "train")
            entry = entry._replace(declared_size=size, is_orientation_ambiguous=True)
            labels = []
            for shape in image:
                if (box := _parse_box(shape)) or shape.tag == "tag":
                    labels.append((shape.attrib["label"], box))
                else:
                    unsupported.append(f"{shape.tag} in {entry.path.name}")
        images.append((entry, labels))
    log_skipped(unsupported, "shape", "it has no area")
    names = [(name.text or "").strip() for name in root.iterfind("meta//labels/label/name")]
    return Listing.from_declared_classes(select_image_entries(images), names)


def _parse_box(shape: Element) -> Box | None:
    def parse_attributes(*names: str) -> list[float]:
        return [parse_number(shape.get(name), name) for name in names]

    rotation = parse_number(shape.get("rotation", "0"), "rotation")
    match shape.tag:
        case "box":
            left, top, right, bottom = parse_attributes("xtl", "ytl", "xbr", "ybr")
            return compute_rotated_bounds((left, top, right, bottom), rotation)
        case "polygon":
            coordinates = re.split("[,;]", shape.attrib["points"])
            return compute_polygon_bounds([parse_number(coordinate, "a coordinate") for coordinate in coordinates])
        case "ellipse":
            x, y, x_radius, y_radius = parse_attributes("cx", "cy", "rx", "ry")
            return compute_ellipse_bounds((x, y), (x_radius, y_radius), rotation)
        case "mask":
            left, top, width, height = parse_attributes("left", "top", "width", "height")
            return left, top, left + width, top + height
    return None
