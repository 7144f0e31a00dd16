"""Decodes an image file by content, within size limits, without changing Pillow's global settings."""

import io
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import ExifTags, Image

from kenlet.core.errors import UnreadableImage
from kenlet.core.images.color import load_image
from kenlet.core.images.heif import is_heif, open_heif
from kenlet.core.images.jpeg import LargeJpegImageFile
from kenlet.core.images.repair import repair_file

MAX_PIXELS = 260_000_000
MAX_SIDE = 1_000_000
MAX_FILE_BYTES = 1 << 30
BYTES_PER_PIXEL = 8  # the decoder's memory budget for each pixel of `max_pixels`

_COMMON_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "WEBP", "AVIF", "TIFF")
# In several of these the header does not bound the memory, so they are read only when `max_pixels` is MAX_PIXELS.
# Excluded: EPS and WMF, which are programs; IPTC, which can embed one; the formats that Pillow cannot decode.
_RARE_FORMATS = (
    *("JPEG2000", "PSD", "QOI", "DIB", "ICO", "ICNS", "CUR", "PCX", "DCX", "DDS", "BLP", "FTEX", "FITS", "FLI", "SGI"),
    *("SUN", "MSP", "PIXAR", "MCIDAS", "XBM", "XPM", "XVTHUMB", "TGA", "GBR", "IM", "IMT", "PCD", "SPIDER"),
)
FORMATS = (*_COMMON_FORMATS, *_RARE_FORMATS)
# A literal, because querying Pillow would import all of its plugins at startup.
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".bmp", ".gif", ".ppm", ".pgm", ".pbm", ".pnm", ".pfm"}
    | {".webp", ".avif", ".avifs", ".tif", ".tiff", ".heic", ".heics", ".heif", ".heifs", ".hif"}
    | {".jp2", ".j2k", ".j2c", ".jpc", ".jpf", ".jpx", ".psd", ".qoi", ".dib", ".ico", ".icns", ".cur", ".pcx", ".dcx"}
    | {".dds", ".blp", ".ftc", ".ftu", ".fit", ".fits", ".fli", ".flc", ".sgi", ".bw", ".rgb", ".rgba", ".ras", ".msp"}
    | {".pxr", ".xbm", ".xpm", ".tga", ".icb", ".vda", ".vst", ".gbr", ".im", ".pcd"}
)


class ImageHeader(NamedTuple):
    """An image's `stored_size` (width, height), and the EXIF `orientation` from 1 to 8 that makes it upright."""

    stored_size: tuple[int, int]
    orientation: int

    @property
    def upright_size(self) -> tuple[int, int]:
        """The width and height after the orientation is applied."""
        return self.stored_size[::-1] if self.orientation >= 5 else self.stored_size


def get_orientation(image: Image.Image) -> int:
    """Return the EXIF orientation of `image`, from 1 to 8. Like image viewers, ignore invalid EXIF data."""
    with suppress(Exception):
        if (orientation := image.getexif().get(ExifTags.Base.Orientation, 1)) in range(1, 9):
            return int(orientation)
    return 1


def read_image_header(source: Path | bytes) -> ImageHeader:
    """Return the size and orientation of the file whose path or content is `source`. Most formats need no decoding.

    Raises:
        UnreadableImage: The file is missing, or cannot be decoded.
    """
    try:
        if isinstance(source, Path) and not source.is_file():
            raise UnreadableImage("not a file")
        with suppress(OSError, SyntaxError, ValueError), _open_file(source) as file:
            image = _open_header(file, FORMATS)
            _validate_size(image, MAX_PIXELS, min_side=1)
            header = ImageHeader(image.size, get_orientation(image))
            # Pillow reports a TIFF's upright size.
            return header._replace(stored_size=header.upright_size) if image.format == "TIFF" else header
        with open_image_file(source, MAX_PIXELS, None) as image:  # which repairs damaged metadata
            return ImageHeader(image.size, get_orientation(image))
    except Exception as error:  # decoders raise many types on damaged files
        raise UnreadableImage(str(error)) from error


@contextmanager
def open_image_file(
    source: str | os.PathLike[str] | bytes, max_pixels: int, min_side: int | None, allow_preview: bool = True
) -> Iterator[Image.Image]:
    """Decode an image file.

    Args:
        source: The file's path or content.
        max_pixels: The largest pixel count to decode.
        min_side: If set, the decoder may downscale, keeping both sides at least this long.
        allow_preview: Whether a HEIC file's embedded preview may serve as the downscaled image.

    Raises:
        UnreadableImage: The file is empty, damaged, over a limit or in an unsupported format.
    """
    byte_count = len(source) if isinstance(source, bytes) else Path(source).stat().st_size
    if byte_count == 0:
        raise UnreadableImage("the file is empty")
    if byte_count > MAX_FILE_BYTES:
        raise UnreadableImage(f"the file has {byte_count:,} bytes; the limit is {MAX_FILE_BYTES:,}")
    with _open_file(source) as file:
        yield _decode_or_repair(file, max_pixels, min_side, allow_preview)


def _open_file(source: str | os.PathLike[str] | bytes) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")


def _decode_or_repair(file: BinaryIO, max_pixels: int, min_side: int | None, allow_preview: bool) -> Image.Image:
    try:
        return _decode(file, max_pixels, min_side, allow_preview)
    except Image.DecompressionBombError as error:
        raise UnreadableImage(f"the image is over Pillow's own limit, Image.MAX_IMAGE_PIXELS: {error}") from error
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)  # the traceback references the partial image
    decode_fully = partial(_decode, max_pixels=max_pixels, min_side=None, allow_preview=False)
    if (repaired_file := repair_file(file, decode_fully)) is None:
        raise UnreadableImage(cause)
    return _decode(repaired_file, max_pixels, min_side, allow_preview)


def _decode(file: BinaryIO, max_pixels: int, min_side: int | None, allow_preview: bool) -> Image.Image:
    image = _open_header(file, _COMMON_FORMATS if max_pixels < MAX_PIXELS else FORMATS)
    _validate_size(image, max_pixels, min_side)
    if min_side and (allow_preview or image.format != "HEIF"):  # a HEIC's draft is its embedded preview
        image.draft("RGB", (min_side, min_side))
    load_image(image)
    return image


def _open_header(file: BinaryIO, formats: tuple[str, ...]) -> Image.Image:
    """Like `Image.open`, but without its global pixel limit, which rejects a phone's 200 MP image."""
    file.seek(0)
    prefix = file.read(16)
    Image.preinit()
    for name in formats:
        if name not in Image.OPEN:
            Image.init()
        if name not in Image.OPEN:  # this build of Pillow lacks it
            continue
        factory, accepts = Image.OPEN[name]
        if accepts is None or accepts(prefix) is True:
            file.seek(0)
            with suppress(SyntaxError, IndexError, TypeError, struct.error):  # raised for another format's file
                try:
                    return factory(file, "")
                except Image.DecompressionBombError:
                    if name != "JPEG":
                        raise
                    file.seek(0)
                    return LargeJpegImageFile(io.BytesIO(file.read()))
    if is_heif(prefix):
        file.seek(0)
        return open_heif(file)
    common_formats = f"{', '.join(_COMMON_FORMATS)}, HEIF"
    others = " and Pillow's others" if formats == FORMATS else ""
    raise SyntaxError(f"not an image in a supported format ({common_formats}{others})")


def _validate_size(image: Image.Image, max_pixels: int, min_side: int | None) -> None:
    width, height = image.size
    if max(width, height) > MAX_SIDE:
        raise UnreadableImage(f"the image is {width} x {height}; the limit is {MAX_SIDE:,} pixels a side")
    limit = max_pixels * BYTES_PER_PIXEL // max(BYTES_PER_PIXEL, _estimate_bytes_per_pixel(image, min_side))
    if width * height > limit:
        reason = "" if limit == max_pixels else f" for this kind of {image.format}, which takes more memory to decode"
        raise UnreadableImage(f"the image is {width} x {height}; the limit is {limit:,} pixels{reason}")


def _estimate_bytes_per_pixel(image: Image.Image, min_side: int | None) -> int:
    """Estimate the decoder's peak memory, where it exceeds that of the image and one transposed copy."""
    if image.info.get("progressive") and not min_side:
        return 4 + 2 * len(image.getbands())  # all of a JPEG's coefficients, beside the image
    if image.format == "HEIF":
        is_plain = image.mode == "RGB" and (image.info.get("bit_depth"), image.info.get("chroma")) == (8, 420)
        return 8 if is_plain else 24
    if tags := getattr(image, "tag_v2", None):
        # A TIFF's strip may be the whole image, and its tile may be far larger than that.
        tile_pixels = tags.get(ExifTags.Base.TileWidth, 0) * tags.get(ExifTags.Base.TileLength, 0)
        bits = int(np.max(tags.get(ExifTags.Base.BitsPerSample, 8))) * tags.get(ExifTags.Base.SamplesPerPixel, 1)
        return 4 + round(max(bits / 8, 4) * max(tile_pixels / (image.width * image.height), 1))
    return {"WEBP": 16, "AVIF": 20, "JPEG2000": 25}.get(image.format or "", BYTES_PER_PIXEL)
