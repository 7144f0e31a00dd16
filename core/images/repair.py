"""Repairs files with damaged metadata or a missing end marker. Missing pixels are never synthesized."""

import io
import re
import zlib
from collections.abc import Callable
from typing import BinaryIO

from PIL import Image

from kenlet.core.images.jpeg import START_OF_SCAN, find_end_of_scans, iterate_header_segments

Decode = Callable[[BinaryIO], Image.Image]

_JPEG_END = b"\xff\xd9"
_PROGRESSIVE_FRAME = b"\xff\xc2"
_JPEG_METADATA_IN_USE = re.compile(rb"Exif\0\0|http://ns.adobe.com/xap|ICC_PROFILE\0..|Adobe.{7}", re.DOTALL)
_PNG_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_PNG_METADATA_IN_USE = (b"eXIf", b"iCCP")


def repair_file(file: BinaryIO, decode: Decode) -> BinaryIO | None:
    """Return a repaired copy of `file`, which failed to decode, or None. `decode` verifies that no pixel is missing."""
    file.seek(0)
    prefix = file.read(12)
    if prefix.startswith(b"\xff\xd8\xff"):
        content = _terminate_jpeg(_strip_jpeg_metadata(prefix + file.read()), decode)
    elif prefix.startswith(b"\x89PNG"):
        content = _strip_png_metadata(prefix + file.read())
    elif prefix.startswith(b"RIFF") and prefix.endswith(b"WEBP"):
        content = _strip_truncated_webp_chunk(prefix + file.read())
    else:
        return None
    return io.BytesIO(content) if content else None


def _strip_jpeg_metadata(data: bytes) -> bytes:
    output, end = bytearray(data[:2]), 2
    for span in iterate_header_segments(data):
        segment, end = data[span], span.stop
        if not b"\xff\xe0" <= segment < b"\xff\xf0" or _JPEG_METADATA_IN_USE.match(segment, 4):
            output += segment
    return bytes(output) + data[end:]


def _terminate_jpeg(data: bytes, decode: Decode) -> bytes | None:
    """Terminate `data` if it contains every pixel, else return None.

    With an end marker alone, the decoder fills missing rows with gray. So two different paddings are appended: if both
    decode to the same pixels, the decoder read neither.
    """
    if data.startswith(_JPEG_END, end := find_end_of_scans(data)):
        return data
    data = data[:end].removesuffix(b"\xff")  # without a trailer, such as a motion photo's video
    frame = data.rfind(_PROGRESSIVE_FRAME)
    is_progressive = frame > data.rfind(_JPEG_END)  # and not only a thumbnail inside it
    try:
        if is_progressive and not _has_every_scan(data[frame:]):
            return None
        first, second = (data + padding * 32 + (_JPEG_END if is_progressive else b"") for padding in (b"\0", b"\xaa"))
        return first if decode(io.BytesIO(first)).histogram() == decode(io.BytesIO(second)).histogram() else None
    except (OSError, SyntaxError, ValueError, IndexError):
        return None


def _has_every_scan(frame: bytes) -> bool:
    """Return whether all 64 coefficients of each channel have reached their last bit (ITU-T T.81, B.2.3)."""
    coefficient_count = 0
    for scan in frame.split(START_OF_SCAN)[1:]:
        channel_count = scan[2]
        first, last, bits = scan[3 + 2 * channel_count : 6 + 2 * channel_count]
        if bits & 0x0F == 0:
            coefficient_count += channel_count * (last - first + 1)
    return coefficient_count == 64 * frame[9]


def _strip_png_metadata(data: bytes) -> bytes:
    output, start = bytearray(data[:8]), 8
    while start < len(data):
        chunk = data[start : start + 12 + int.from_bytes(data[start : start + 4], "big")]
        has_valid_crc = zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:], "big")
        if chunk[4:8] in _PNG_PIXEL_CHUNKS or (chunk[4:8] in _PNG_METADATA_IN_USE and has_valid_crc):
            output += chunk
        start += len(chunk)
    return bytes(output)


def _strip_truncated_webp_chunk(data: bytes) -> bytes | None:
    """Drop a truncated EXIF or XMP chunk, which WebP stores after the pixel data."""
    start = 12
    while (end := start + 8 + int.from_bytes(data[start + 4 : start + 8], "little")) <= len(data):
        start = end + end % 2
    if data[start : start + 4] not in (b"EXIF", b"XMP ", b""):
        return None
    return b"RIFF" + (start - 8).to_bytes(4, "little") + data[8:start].ljust(start - 8, b"\0")
