"""Pascal VOC (Everingham et al., "The PASCAL visual object classes (VOC) challenge", 2010): one XML file per image."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from kenlet.core.data.directories import parse_split_name
from kenlet.core.data.entries import Entry, Listing, log_skipped, to_declared_size
from kenlet.core.data.readers.context import MissingImagesError, ReadContext
from kenlet.core.data.readers.coordinates import compute_rotated_bounds
from kenlet.core.data.readers.parsing import parse_number, read_xml, report_location
from kenlet.core.data.text_files import read_text, read_text_prefix
from kenlet.core.images import Box


def matches_file(path: Path) -> bool:
    """Return whether `path` is XML with an `annotation` element."""
    return re.search(r"<annotation[\s>]", read_text_prefix(path)) is not None


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the annotation files `paths` of the data set `context`."""
    images = defaultdict(list)
    for image in context.scan.images:
        images[context.get_pairing_key(image)].append(image)
    image_sets = _read_image_sets(context)
    entries, unmatched = [], []
    for path in paths:
        root = read_xml(path)
        split = image_sets.get(path.stem) or context.infer_directory_split(path) or "train"
        # The file's own name decides: the `filename` element is often stale after images are renamed.
        if len(candidates := images[context.get_pairing_key(path)]) == 1:
            entry = Entry(candidates[0], split=split)
        else:
            reference = Path((root.findtext("filename") or "").strip() or path.stem)
            try:
                (entry,) = context.locate_images([Entry(reference, split=split)], path)
            except MissingImagesError:
                unmatched.append(path)
                continue
        for number, element in enumerate(root.findall("object"), 1):
            with report_location(path, f"object {number}"):
                sides = [(root.findtext(f"size/{name}") or "").strip() or "0" for name in ("width", "height")]
                entries.append(
                    entry._replace(
                        class_name=(element.findtext("name") or "").strip() or None,
                        box=_parse_box(element),
                        declared_size=to_declared_size(*(parse_number(side, "the size") for side in sides)),
                        is_orientation_ambiguous=True,
                    )
                )
    if len(unmatched) == len(paths):
        raise MissingImagesError(f"the image of {paths[0]} does not exist: put the images in or below {context.root}")
    log_skipped(unmatched, "label file", "no image")
    annotated = {entry.path for entry in entries}
    image_directories = {path.parent for path in annotated}
    unannotated = [path for path in context.scan.images if path.parent in image_directories and path not in annotated]
    log_skipped(unannotated, "image", "no annotation")
    return Listing(entries)


def _parse_box(element: Element) -> Box:
    names = ("xmin", "ymin", "xmax", "ymax")
    left, top, right, bottom = (parse_number(element.findtext(f"bndbox/{name}"), name) for name in names)
    # CVAT stores a box's rotation as an attribute.
    rotation = parse_number(element.findtext("attributes/attribute[name='rotation']/value", "0"), "rotation")
    return compute_rotated_bounds((left - 1, top - 1, right, bottom), rotation)  # VOC is 1-based and inclusive


def _read_image_sets(context: ReadContext) -> dict[str, str]:
    """Map image identifiers to splits, from ImageSets/Main. An identifier in several lists trains."""
    lists = [path for path in context.scan.other_files if path.parts[-3:-1] == ("ImageSets", "Main")]
    splits: dict[str, str] = {}
    for split in ("test", "validation", "train"):
        for path in lists:
            if parse_split_name(path.stem) == split:
                splits |= {line.strip().rpartition("/")[2]: split for line in read_text(path).splitlines()}
    return splits
