"""The overlay files of `predict --heatmap`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from unicodedata import normalize

from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from kenlet.core.errors import UsageError
from kenlet.core.storage import stage_file

_MARKER_KEY, _MARKER_TEXT = "Software", "Kenlet heatmap"  # a PNG text chunk, which identifies a replaceable file


def assign_overlay_paths(input_paths: Sequence[str], output_directory: Path) -> dict[str, Path]:
    """Return the overlay path of each of `input_paths`: STEM.png in `output_directory`.

    A stem that has already occurred becomes STEM-2, STEM-3 and so on, skipping the stems of other inputs.

    Raises:
        UsageError: A path exists, and is an input or is not the overlay of an earlier run.
    """
    if output_directory.exists() and not output_directory.is_dir():
        raise UsageError(f"--heatmap {output_directory} is not a directory: pass a directory for the overlays")
    stems = {path: Path(path).stem for path in input_paths}
    suffixes_by_stem = {_normalize_stem(stem): count(1) for stem in stems.values()}
    overlay_paths = {}
    for input_path, stem in stems.items():
        name = next(
            f"{stem}-{number}" if number > 1 else stem
            for number in suffixes_by_stem[_normalize_stem(stem)]
            if number == 1 or _normalize_stem(f"{stem}-{number}") not in suffixes_by_stem
        )
        overlay_paths[input_path] = output_directory / f"{name}.png"
    input_ids = {_get_file_id(Path(path)) for path in input_paths}
    for path in overlay_paths.values():
        if (file_id := _get_file_id(path)) and (file_id in input_ids or not _is_overlay(path)):
            cause = "is an input" if file_id in input_ids else "is not an overlay of an earlier run"
            raise UsageError(
                f"--heatmap would overwrite {path}, which {cause}: choose a directory of its own, outside the inputs"
            )
    return overlay_paths


def write_overlay(overlay: Image.Image, path: Path) -> None:
    """Write `overlay` to `path` as a PNG file, atomically."""
    (metadata := PngInfo()).add_text(_MARKER_KEY, _MARKER_TEXT)
    with stage_file(path) as file:
        overlay.save(file, "PNG", pnginfo=metadata, compress_level=1)


def _normalize_stem(stem: str) -> str:
    """Return a key that is equal for stems that name one file on macOS or Windows."""
    return normalize("NFC", stem).casefold()


def _get_file_id(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def _is_overlay(path: Path) -> bool:
    with suppress(OSError, SyntaxError, ValueError), PngImageFile(path) as image:
        return image.info.get(_MARKER_KEY) == _MARKER_TEXT
    return False
