"""The splits of the hybrid domain generalisation benchmark (Chen et al., CVPR 2024)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import files
from pathlib import Path

from kenlet.core.data.directories import list_subdirectories, normalize_class_name, scan_directory
from kenlet.core.errors import KenletError
from kenlet.evaluation.metrics import compute_hybridness

ClassLists = list[list[int]]

_PACS = "dog elephant giraffe guitar horse house"
_OFFICE_HOME = """Drill Exit_Sign Bottle Glasses Computer File_Cabinet Shelf Toys Sink Laptop Kettle Folder Keyboard
Flipflops Pencil Bed Hammer ToothBrush Couch Bike Postit_Notes Mug Webcam Desk_Lamp Telephone Helmet Mouse Pen Monitor
Mop Sneakers Notebook Backpack Alarm_Clock Push_Pin Paper_Clip Batteries Radio Fan Ruler Pan Screwdriver Trash_Can
Printer Speaker Eraser Bucket Chair Calendar Calculator Flowers Lamp_Shade Spoon Candles"""
_DOMAIN_NET_KNOWN_COUNT = 270

# By domain names: the data set, its known classes in order, and each source's classes at each hybridness below 1.
_PUBLISHED = {
    "art_painting cartoon photo sketch": (
        "PACS",
        _PACS,
        ["0,1 2,3 4,5", "0,1,3 0,2,4 1,2,5", "0-3 0,1,4,5 2-5"],
    ),
    "art clipart product real_world": (
        "Office-Home",
        _OFFICE_HOME,
        ["0-17 18-35 36-53", "0-14,21-31 0-8,15-20,32-42 0-2,9-20,43-53", "0-35 18-53 0-17,36-53"],
    ),
    "clipart infograph painting quickdraw real sketch": (
        "DomainNet",
        "",
        [
            "0-53 54-107 108-161 162-215 216-269",
            "0-107 54-161 108-215 162-269 216-269,0-53",
            "0-134 45-179 90-224 135-269 180-269,0-44",
        ],
    ),
}

# Accuracy and oracle H of a ResNet18 on PACS, at hybridness 0, 1/6, 1/3 and 1.
PAPER_ON_PACS = {
    "ERM": [(35.85, 28.97), (52.30, 45.57), (71.38, 61.20), (82.81, 70.52)],
    "CLIPBase": [(43.91, 38.23), (64.32, 55.14), (79.16, 69.20), (84.22, 72.89)],
    "SCI-PD": [(48.69, 41.93), (66.58, 56.87), (80.13, 71.03), (85.25, 75.03)],
}


@dataclass(frozen=True)
class Protocol:
    """The splits of one data set.

    Attributes:
        name: The data set's name.
        domains: The domain directories by name.
        known: The known classes in label order. All other classes are unknown.
        levels: By hybridness, the class indices of each source domain, in domain order without the target.
        validation: The data set's official validation images, as domain/class/file.
    """

    name: str
    domains: dict[str, Path]
    known: list[str]
    levels: dict[str, ClassLists]
    validation: frozenset[str] = frozenset()


def find_protocol(data_directory: Path) -> Protocol:
    """Return the published protocol whose domains `data_directory` contains, or else a generated one.

    Raises:
        KenletError: If there are fewer than three domains, or too few classes.
    """
    directories = sorted(list_subdirectories(data_directory), key=_normalize_domain_name)
    if len(directories) < 3:
        raise KenletError(
            f"{data_directory} has {len(directories)} domain directories: leaving one out needs at least 3"
        )
    classes = sorted(
        {normalize_class_name(name): name for directory in directories for name in list_class_names(directory)}.values()
    )
    source_count = len(directories) - 1
    if published := _PUBLISHED.get(" ".join(map(_normalize_domain_name, directories))):
        name, published_classes, specs = published
        known = published_classes.split() or classes[:_DOMAIN_NET_KNOWN_COUNT]
        splits = [list(map(_parse_index_ranges, spec.split())) for spec in specs]
        required_count = max(max(labels) for labels in splits[0]) + 1
        if (
            len(set(map(normalize_class_name, known)) & set(map(normalize_class_name, classes))) < required_count
            or len(classes) <= required_count
        ):
            raise KenletError(
                f"{data_directory} has the domains of {name}, but not all its classes: complete it, or rename a domain"
            )
    else:
        name, known = data_directory.resolve().name, classes[: -max(1, round(len(classes) / 6))]
        if len(known) < max(2, source_count):
            raise KenletError(
                f"{data_directory} has {len(classes)} classes: {source_count} sources need one each, and one is unknown"
            )
        splits = _generate_class_lists(len(known), source_count)
    splits.append([list(range(len(known)))] * source_count)
    levels = {str(Fraction(compute_hybridness(lists)).limit_denominator(1000)): lists for lists in splits}
    validation = files(__package__).joinpath("pacs_validation.txt").read_text("utf-8") if name == "PACS" else ""
    return Protocol(
        name, {directory.name: directory for directory in directories}, known, levels, frozenset(validation.split())
    )


def list_class_names(domain: Path) -> list[str]:
    """Return the names of the subdirectories of `domain` that contain images."""
    return [directory.name for directory in list_subdirectories(domain) if scan_directory(directory).images]


def _normalize_domain_name(directory: Path) -> str:
    return directory.name.lower().replace(" ", "_")


def _parse_index_ranges(spec: str) -> list[int]:
    spans = (span.split("-") for span in spec.split(","))
    return [label for span in spans for label in range(int(span[0]), int(span[-1]) + 1)]


def _generate_class_lists(known_count: int, source_count: int) -> list[ClassLists]:
    """Return three levels: every class in one source; half of the classes also in the next; all also in the next."""

    def assign_classes(shared_labels: Sequence[int]) -> ClassLists:
        return [
            [
                label
                for label in range(known_count)
                if label % source_count == source or (label in shared_labels and (label + 1) % source_count == source)
            ]
            for source in range(source_count)
        ]

    return [assign_classes(range(count)) for count in (0, known_count // 2, known_count)]
