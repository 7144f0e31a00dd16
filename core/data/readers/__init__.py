"""Lists the entries of a data set in any supported format."""

from collections.abc import Callable, Collection
from pathlib import Path

from kenlet.core.data.directories import scan_directory
from kenlet.core.data.entries import Entry, Listing
from kenlet.core.data.options import BOX_ORIENTATIONS, DEFAULT_LABEL_OPTIONS, NA_LABEL_MEANINGS, LabelOptions
from kenlet.core.data.readers.class_directories import find_split_roots, list_class_directories, scan_and_log_skipped
from kenlet.core.data.readers.collected import (
    expand_collected_regions,
    is_collected_directory,
    read_collected_directory,
)
from kenlet.core.data.readers.coordinates import resolve_boxes
from kenlet.core.data.readers.detection import (
    DIRECTORIES_FORMAT,
    find_class_root,
    read_label_directory,
    read_label_file,
    resolve_source,
)
from kenlet.core.data.readers.formats import LABEL_FORMATS
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.progress import logger

SplitSelector = Callable[[Collection[str]], Collection[str]]


def list_entries(
    source: Path,
    select_splits: SplitSelector,
    classes: Collection[str] = (),
    *,
    options: LabelOptions = DEFAULT_LABEL_OPTIONS,
) -> Listing:
    """List the labelled and unlabelled entries of a data set, without decoding its images.

    Args:
        source: A directory, a label file or a zip archive.
        select_splits: Receives the splits that exist, and returns those to read.
        classes: A model's classes, which identify class directories at any depth.
        options: How labels are read.

    Returns:
        The entries. Their boxes refer to the upright image at the file's actual size.

    Raises:
        KenletError: `source` is missing, malformed or ambiguous.
    """
    _validate_options(options)
    return _list_resolved_source(source, resolve_source(source), select_splits, classes, options)


def list_unlabeled_entries(source: Path, options: LabelOptions = DEFAULT_LABEL_OPTIONS) -> Listing:
    """List every image of `source`, in any directory or split.

    A collected directory gives its regions. A label file, or a directory without images, is read under `options`.
    """
    _validate_options(options)
    path = resolve_source(source)
    options = LabelOptions(box_orientation=options.box_orientation, na_label="missing")
    if path.is_dir() and scan_directory(path).images:
        return Listing(expand_collected_regions(list(map(Entry, scan_and_log_skipped(path).images)), options))
    return _list_resolved_source(source, path, list, (), options)


def _list_resolved_source(
    source: Path, path: Path, select_splits: SplitSelector, classes: Collection[str], options: LabelOptions
) -> Listing:
    if is_collected_directory(path) and options.label_format is None:
        return read_collected_directory(path, options)
    listing = read_label_directory(path, options) if path.is_dir() else read_label_file(path, options)
    if listing is not None:
        splits = _select_splits(source, {entry.split for entry in listing.entries}, select_splits)
        entries = [entry for entry in listing.entries if entry.split in splits]
        return Listing(resolve_boxes(entries, options.box_orientation), listing.empty_classes)
    roots = find_split_roots(find_class_root(path), classes)
    splits = _select_splits(source, roots, select_splits)
    listings = [list_class_directories(roots[split], split, classes, options.innermost) for split in splits]
    empty_classes = [name for listing in listings for name in listing.empty_classes]
    entries = [entry for listing in listings for entry in listing.entries]
    return Listing(expand_collected_regions(entries, options), empty_classes, roots)


def _validate_options(options: LabelOptions) -> None:
    for flag, value, choices in (
        ("--label-format", options.label_format, (DIRECTORIES_FORMAT, *LABEL_FORMATS)),
        ("--box-orientation", options.box_orientation, BOX_ORIENTATIONS),
        ("--na-label", options.na_label, NA_LABEL_MEANINGS),
    ):
        if value is not None and value not in choices:
            raise UsageError(f"{flag} is {value!r}: choose from {', '.join(choices)}")


def _select_splits(source: Path, available: Collection[str], select_splits: SplitSelector) -> list[str]:
    selected = [split for split in select_splits(sorted(available)) if split in available]
    if available and not selected:
        raise KenletError(f"{source} has no split that this command reads, only {', '.join(available)}: add one")
    if ignored := sorted(set(available) - set(selected)):
        logger.info("Splits of %s: reading %s; not reading %s", source, ", ".join(selected), ", ".join(ignored))
    return selected
