"""What the format modules need to know about a data set: its options, its splits and where its images are."""

import operator
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from kenlet.core.data.directories import DirectoryScan, parse_split_name, scan_directory
from kenlet.core.data.entries import Entry, Listing
from kenlet.core.data.options import LabelOptions
from kenlet.core.errors import KenletError
from kenlet.core.progress import logger

_PAIRED_DIRECTORY_NAMES = {"images", "jpegimages", "labels", "annotations"}
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}(-|__)")  # Label Studio prepends it to the name of an uploaded file


class MissingImagesError(KenletError):
    """None of the images that a label file names exists."""


@dataclass(frozen=True)
class ReadContext:
    """The data set that a format module reads.

    Attributes:
        root: The directory that contains the label files and the images.
        options: How labels are read.
        is_directory: Whether the user gave a directory. The names of its label files then determine the splits.
    """

    root: Path
    options: LabelOptions
    is_directory: bool

    @cached_property
    def scan(self) -> DirectoryScan:
        """Every file below `root`."""
        return scan_directory(self.root)

    def read_files(
        self,
        paths: Sequence[Path],
        parse_file: Callable[[Path, "ReadContext"], Listing],
        list_image_directories: Callable[[Path], Iterable[Path]] = lambda _: (),
    ) -> Listing:
        """Read label files that each describe one split.

        Args:
            paths: The label files.
            parse_file: Parses one file. The path of each of its entries is the image reference as written.
            list_image_directories: Returns the format's conventional image directories for a label file.

        Returns:
            The entries of all files, with their splits and the paths of their images.

        Raises:
            KenletError: Two files in one directory describe the same split, or a reference is ambiguous.
        """
        paths_by_split: dict[tuple[Path, str], Path] = {}
        for path in paths:
            split = self.infer_file_split(path) or "train"
            if (other := paths_by_split.setdefault((path.parent, split), path)) != path:
                raise KenletError(f"both {other} and {path} could label the {split} split: give one of these files")
        combined = Listing([])
        for path in paths:
            listing = parse_file(path, self)
            entries = self.locate_images(listing.entries, path, list_image_directories(path))
            if self.is_directory and all(entry.split == "train" for entry in entries):
                file_split = self.infer_file_split(path)
                entries = [
                    entry._replace(split=file_split or self.infer_directory_split(entry.path) or "train")
                    for entry in entries
                ]
            combined.entries += entries
            combined.empty_classes += listing.empty_classes
        return combined

    def infer_directory_split(self, path: Path) -> str | None:
        """Return the split that a directory between `root` and `path` names, or None."""
        return next(filter(None, map(parse_split_name, self._get_relative_parts(path)[:-1])), None)

    def infer_file_split(self, path: Path) -> str | None:
        """Return the split that a word in the name of the label file `path`, or else its directory, names."""
        words = re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", path.stem)
        return next(filter(None, map(parse_split_name, words)), None) or self.infer_directory_split(path)

    def get_pairing_key(self, path: Path) -> tuple[str, ...]:
        """Return the key that an image shares with its own label file, as images/a/1.jpg with labels/a/1.txt."""
        directories = self._get_relative_parts(path)[:-1]
        return *(name for name in directories if name.lower() not in _PAIRED_DIRECTORY_NAMES), path.stem

    def locate_images(
        self, entries: Sequence[Entry], label_file: Path, directories: Iterable[Path] = ()
    ) -> list[Entry]:
        """Replace the image reference in each entry's `path` with the path of the image.

        References are relative to the directory of `label_file`, or to the first of `directories` in which one exists.
        Only if none exists there are they searched for by name, so a missing image is never replaced by a namesake.

        Raises:
            MissingImagesError: No image of `entries` exists.
            KenletError: A reference matches several images, or several references match one.
        """
        if not entries:
            return []
        for directory in (label_file.parent, *directories):
            if any(os.path.isfile(join_reference(directory, entry.path)) for entry in entries):  # noqa: PTH113
                return [entry._replace(path=join_reference(directory, entry.path)) for entry in entries]
        has_splits = any(entry.split != "train" for entry in entries)
        file_split = self.infer_file_split(label_file)
        keys = [(entry.path, entry.split if has_splits else file_split) for entry in entries]
        images = self._search_images(dict.fromkeys(keys), label_file)
        if not images:
            raise MissingImagesError(
                f"none of the images in {label_file} exists, such as {entries[0].path}: "
                f"put them in or below {self.root}, or correct the paths, which are relative to the label file"
            )
        (reference, _), image = next(iter(images.items()))
        logger.info("The images of %s are found by name, such as %s for %s", label_file, image, reference)
        return [
            entry._replace(path=images.get(key) or join_reference(label_file.parent, entry.path))
            for entry, key in zip(entries, keys, strict=True)
        ]

    def _search_images(
        self, keys: Iterable[tuple[Path, str | None]], label_file: Path
    ) -> dict[tuple[Path, str | None], Path]:
        """Match each (reference, split) to an image. Of two references to one image, the longer match wins."""
        claims = defaultdict(list)
        for reference, split in keys:
            if match := self._find_best_image(reference, split, label_file):
                depth, image = match
                claims[image].append((depth, reference, split))
        images: dict[tuple[Path, str | None], Path] = {}
        for image, image_claims in claims.items():
            max_depth = max(depth for depth, _, _ in image_claims)
            best_keys = [(reference, split) for depth, reference, split in image_claims if depth == max_depth]
            if len(references := sorted({reference for reference, _ in best_keys})) > 1:
                raise KenletError(
                    f"{label_file}: both {references[0]} and {references[1]} could be {image}: correct the paths"
                )
            images |= dict.fromkeys(best_keys, image)
        return images

    def _find_best_image(self, reference: Path, split: str | None, label_file: Path) -> tuple[int, Path] | None:
        """Return the number of matching parent directories and the image that best matches `reference`."""
        text = str(reference).replace("\\", "/")
        # A URL holds the path before its query or, for Label Studio's local files, in the parameter d.
        *directories, name = unquote(re.sub(r"\?.*", "", text.rpartition("?d=")[2])).casefold().split("/")
        names = (text.rpartition("/")[2].casefold(), name, _UPLOAD_PREFIX.sub("", name))
        if not (candidates := next(filter(None, map(self._images_by_name.get, names)), None)):
            return None

        def rank_image(image: Path) -> tuple[int, bool, bool]:
            parents = [part.casefold() for part in reversed(image.parts[:-1])]
            depth = sum(takewhile(bool, map(operator.eq, parents, reversed(directories))))
            is_in_split = split is not None and self.infer_directory_split(image) == split
            return depth, is_in_split, image.parent.absolute() == label_file.parent.absolute()

        best, *others = sorted(candidates, key=rank_image, reverse=True)
        if others and rank_image(others[0]) == rank_image(best):
            raise KenletError(
                f"{label_file}: {reference} could be {best} or {others[0]}: write paths relative to the label file, "
                "or move it into the directory of its images"
            )
        return rank_image(best)[0], best

    @cached_property
    def _images_by_name(self) -> dict[str, list[Path]]:
        """Every image under its name, and under its name without the extension."""
        images = defaultdict(list)
        for image in self.scan.images:
            images[image.name.casefold()].append(image)
            images[image.stem.casefold()].append(image)
        return dict(images)

    def _get_relative_parts(self, path: Path) -> tuple[str, ...]:
        """Return the parts of `path` below `root`, or only its name. `Path.relative_to` is too slow for large sets."""
        parts, root_parts = path.absolute().parts, self._root_parts
        return parts[len(root_parts) :] if parts[: len(root_parts)] == root_parts else parts[-1:]

    @cached_property
    def _root_parts(self) -> tuple[str, ...]:
        return self.root.absolute().parts


def join_reference(directory: Path, reference: Path) -> Path:
    """Return `directory / reference`. Backslashes are separators, unless a file has them in its name."""
    path = directory / reference
    if "\\" in str(reference) and not os.path.lexists(path):
        return directory / str(reference).replace("\\", "/")
    return path
