"""Reads a data set in any supported format into validated samples, and logs what was read and skipped."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from kenlet.core.data.directories import StrPath, normalize_class_name, parse_split_name, to_path_list
from kenlet.core.data.entries import Entry, Listing, get_sample_noun, log_counts, log_skipped
from kenlet.core.data.options import DEFAULT_LABEL_OPTIONS, LabelOptions
from kenlet.core.data.readers import list_entries, list_unlabeled_entries
from kenlet.core.data.readers.class_directories import (
    validate_no_domain_directories,
    validate_no_layout_directories,
    validate_no_split_directories,
)
from kenlet.core.data.samples import PROXY_SIZE, UNKNOWN, Sample, deduplicate_samples
from kenlet.core.data.validation import validate_bit_depth, validate_entries
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.core.progress import logger
from kenlet.core.text import format_count, format_truncated_list


@dataclass
class Dataset:
    """The samples of a training job.

    Attributes:
        classes: The class names, which `Sample.label` indexes.
        train: The labelled training samples.
        held_out: The labelled validation samples.
        unlabeled: Samples without a label.
        unknown: Samples that the model must reject.
    """

    classes: list[str]
    train: list[Sample]
    held_out: list[Sample]
    unlabeled: list[Sample] = field(default_factory=list)
    unknown: list[Sample] = field(default_factory=list)


def read_training_set(
    sources: StrPath | Iterable[StrPath],
    preprocessing: Preprocessing,
    *,
    options: LabelOptions = DEFAULT_LABEL_OPTIONS,
    nested: bool = False,
    command: str = "distill train {}",
    cache: ImageCache | None = None,
    min_classes: int = 2,
    default_class: str | None = None,
) -> Dataset:
    """Read the sources that define a model's classes.

    Args:
        sources: One data set per domain.
        preprocessing: The crop and bit depth. Its size is not used.
        options: How labels are read.
        nested: Whether directories that look like splits or domains are classes.
        command: The template of the command that error messages suggest.
        cache: Receives the proxies that `iterate_pixel_batches(exact=False)` reads.
        min_classes: The minimum number of classes.
        default_class: The class of all images, if the only source is a directory with neither classes nor label files.

    Returns:
        The deduplicated samples. `held_out` is the sources' validation split, and is empty without one.

    Raises:
        KenletError: The layout is ambiguous, there are too few classes, or a class has no usable training sample.
    """
    listing = _list_training_entries(to_path_list(sources), options, nested, command, default_class)
    names: dict[str, str] = {}
    for entry in listing.entries:
        if entry.has_class:
            names.setdefault(entry.class_key, str(entry.class_name))
    empty_classes = {name for name in listing.empty_classes if normalize_class_name(name) not in names}
    log_skipped(sorted(empty_classes), "class", "no images")
    if len(names) < min_classes:
        actual = f"only {format_truncated_list(names.values())}" if names else "no class directories or labelled images"
        expected = {1: "one class", 2: "two classes"}.get(min_classes, f"{min_classes} classes")
        raise KenletError(
            f"this needs at least {expected}, and found {actual}: give each class a directory of its name "
            "(with --innermost if those are nested), or a table with a label column"
        )
    log_counts(listing.entries, set(names))

    pairs = _remove_duplicates(validate_entries(listing.entries, replace(preprocessing, size=PROXY_SIZE), cache))
    if preprocessing.bit_depth is None:
        validate_bit_depth([sample for _, sample in pairs])
    training_keys = {entry.class_key for entry, _ in pairs if entry.split == "train" and entry.has_class}
    if missing_classes := sorted(names[key] for key in names.keys() - training_keys):
        raise KenletError(
            f"no usable training image for {format_truncated_list(missing_classes, 20)}: add some, or remove the class"
        )

    labels = {key: label for label, key in enumerate(sorted(names))}
    dataset = Dataset([names[key] for key in labels], [], [])
    for entry, sample in pairs:
        if entry.has_class:
            split_samples = dataset.train if entry.split == "train" else dataset.held_out
            split_samples.append(replace(sample, label=labels[entry.class_key]))
        else:
            (dataset.unknown if entry.is_unknown else dataset.unlabeled).append(sample)
    return dataset


def read_labeled_samples(
    source: StrPath,
    classes: Sequence[str],
    preprocessing: Preprocessing,
    *,
    splits: Sequence[str] = ("validation", "train"),
    options: LabelOptions = DEFAULT_LABEL_OPTIONS,
    cache: ImageCache | None = None,
) -> list[Sample]:
    """Read one split of a data set for an existing model.

    Args:
        source: The data set. Without splits, all of it is "train".
        classes: The model's classes. Samples of other classes get the label UNKNOWN.
        preprocessing: The model's preprocessing.
        splits: The splits in order of preference. The first that `source` has is read.
        options: How labels are read.
        cache: Receives the pixels of boxes and large files.

    Raises:
        KenletError: `source` has no readable labelled sample in that split.
    """

    def select_first_split(available: Collection[str]) -> list[str]:
        return [split for split in splits if split in available][:1]

    listing = list_entries(Path(source), select_first_split, classes, options=options)
    label_class_directory(listing, source, classes)
    class_keys = {entry.class_key for entry in listing.entries if entry.has_class}
    is_split_names = class_keys.isdisjoint(map(normalize_class_name, classes)) and all(
        map(parse_split_name, class_keys)
    )
    if listing.split_directories and len(class_keys) > 1 and is_split_names:
        raise KenletError(
            f"the splits of {source} have neither class directories nor label files in a supported format: "
            "export the labels as COCO, YOLO, Pascal VOC or CSV"
        )
    return _create_labeled_samples(source, listing, classes, preprocessing, cache)


def read_calibration_samples(
    source: StrPath,
    classes: Sequence[str],
    preprocessing: Preprocessing,
    *,
    options: LabelOptions = DEFAULT_LABEL_OPTIONS,
    cache: ImageCache | None = None,
) -> tuple[list[Sample], bool]:
    """Read every split of a data set that may be unlabelled.

    Args:
        source: The data set. Directory names count as labels only if one of them is in `classes`.
        classes: The model's classes. Samples of other classes get the label UNKNOWN.
        preprocessing: The model's preprocessing.
        options: How labels are read.
        cache: Receives the pixels of boxes and large files.

    Returns:
        The samples, and whether they are labelled.
    """
    listing = list_entries(Path(source), list, classes, options=options)
    label_class_directory(listing, source, classes)
    class_keys = {entry.class_key for entry in listing.entries if entry.has_class}
    if class_keys & set(map(normalize_class_name, classes)) or (class_keys and not listing.split_directories):
        return _create_labeled_samples(source, listing, classes, preprocessing, cache), True
    if class_keys:
        logger.info("No directory in %s has the name of one of the model's classes", source)
    return _create_unlabeled_samples(source, listing, preprocessing, cache), False


def read_unlabeled_samples(
    source: StrPath,
    preprocessing: Preprocessing,
    *,
    exclude: Iterable[Sample] = (),
    options: LabelOptions = DEFAULT_LABEL_OPTIONS,
    cache: ImageCache | None = None,
) -> list[Sample]:
    """Read every distinct sample of a data set, ignoring labels.

    Args:
        source: The data set.
        preprocessing: The model's preprocessing.
        exclude: Samples that have another role, such as held-out samples. Their files are skipped.
        options: How a label file's boxes are read.
        cache: Receives the pixels of boxes and large files.

    Raises:
        KenletError: No sample remains.
    """
    samples = _create_unlabeled_samples(source, list_unlabeled_entries(Path(source), options), preprocessing, cache)
    if not (unique_samples := deduplicate_samples(samples, exclude)):
        raise KenletError(f"{source} holds no readable image that is not already in another input")
    retained = set(unique_samples)
    log_skipped([sample.path for sample in samples if sample not in retained], "image", "already read")
    return unique_samples


def get_directory_name(directory: StrPath) -> str:
    """Return the name of `directory`, which may be relative, such as ".". A symbolic link keeps its own name."""
    return Path(os.path.abspath(directory)).name  # noqa: PTH100


def label_class_directory(listing: Listing, source: StrPath, classes: Sequence[str]) -> None:
    """Label the images in `listing` if their directory, `source`, has the name of a model's only one of `classes`."""
    if [normalize_class_name(get_directory_name(source))] == list(map(normalize_class_name, classes)):
        _assign_default_class(listing, classes[0])


def _list_training_entries(
    sources: list[Path], options: LabelOptions, nested: bool, command: str, default_class: str | None
) -> Listing:
    combined = Listing([])
    for domain, source in enumerate(sources):
        listing = list_entries(source, lambda _: ("train", "validation"), options=options)
        directories = listing.split_directories
        if not nested and (root := directories.get("train")):
            validate_no_split_directories(root, command)
            validate_no_layout_directories(root)
            if not options.innermost:
                validate_no_domain_directories(root, command)
        if "unlabeled" in directories:
            logger.info("To use the images without labels too, add --unlabeled %s", directories["unlabeled"])
        if default_class and len(sources) == 1:
            _assign_default_class(listing, default_class)
        skipped_paths = []
        for entry in listing.entries:
            if entry.has_class or (entry.split == "train" and not directories):
                combined.entries.append(entry._replace(domain=domain))
            else:
                skipped_paths.append(entry.path)
        log_skipped(
            skipped_paths, "image", "in no class directory" if directories else "for validation, but unlabelled"
        )
        if len(sources) > 1 and len(skipped_paths) == len(listing.entries):
            raise KenletError(f"{source} has no class directories or labelled images: check it, or omit it")
        combined.empty_classes += listing.empty_classes
    return combined


def _assign_default_class(listing: Listing, class_name: str) -> None:
    """If `listing` is a directory of images alone, label them with `class_name`."""
    if listing.split_directories and all(entry.is_unlabeled and entry.split == "train" for entry in listing.entries):
        listing.entries = [entry._replace(class_name=class_name) for entry in listing.entries]


def _remove_duplicates(pairs: list[tuple[Entry, Sample]]) -> list[tuple[Entry, Sample]]:
    """Keep one of `pairs` per sample key, and no file on both sides of the split."""
    pairs_by_key = defaultdict(list)
    for entry, sample in sorted(pairs, key=lambda pair: (pair[0].is_unlabeled, pair[0].split != "train")):
        pairs_by_key[sample.key].append((entry, sample))
    unique_pairs, duplicate_paths = [], []
    for duplicates in pairs_by_key.values():
        if len({(entry.is_unknown, entry.class_key) for entry, _ in duplicates if not entry.is_unlabeled}) > 1:
            locations = ", ".join(f"{entry.path} ({entry.class_name or 'unknown'})" for entry, _ in duplicates)
            logger.warning("Skipping one image that is labelled with two classes: %s", locations)
        else:
            unique_pairs.append(duplicates[0])
            duplicate_paths += [entry.path for entry, _ in duplicates[1:]]
    log_skipped(duplicate_paths, "duplicate", "identical files count once")
    training_digests = {sample.sha256 for entry, sample in unique_pairs if entry.split == "train"}
    leaked = {entry for entry, sample in unique_pairs if entry.split != "train" and sample.sha256 in training_digests}
    log_skipped(sorted(entry.path for entry in leaked), "validation box", "other boxes of the image are for training")
    return [(entry, sample) for entry, sample in unique_pairs if entry not in leaked]


def _create_labeled_samples(
    source: StrPath, listing: Listing, classes: Sequence[str], preprocessing: Preprocessing, cache: ImageCache | None
) -> list[Sample]:
    if not (entries := [entry for entry in listing.entries if not entry.is_unlabeled]):
        raise KenletError(
            f"{source} has no class directories or labelled images: put each class's images in a directory of its name"
        )
    log_skipped([entry.path for entry in listing.entries if entry.is_unlabeled], "image", "no label")
    log_skipped(sorted(set(listing.empty_classes)), "class", "no images")
    labels = {normalize_class_name(name): label for label, name in enumerate(classes)}
    log_counts(entries, set(labels))
    samples = [
        replace(sample, label=labels.get(entry.class_key, UNKNOWN) if entry.has_class else UNKNOWN)
        for entry, sample in validate_entries(entries, preprocessing, cache)
    ]
    if not samples:
        raise KenletError(f"{source} holds no readable image")
    present_labels = {sample.label for sample in samples}
    if absent_classes := [name for label, name in enumerate(classes) if label not in present_labels]:
        logger.info("Classes of the model with no image here: %s", format_truncated_list(absent_classes, 20))
    return samples


def _create_unlabeled_samples(
    source: StrPath, listing: Listing, preprocessing: Preprocessing, cache: ImageCache | None
) -> list[Sample]:
    if not listing.entries:
        raise KenletError(f"{source} holds no images, such as JPEG or PNG files")
    count = format_count(len(listing.entries), get_sample_noun(listing.entries))
    logger.info("%s: %s, read without labels", source, count)
    return [sample for _, sample in validate_entries(listing.entries, preprocessing, cache)]
