"""JPEG header parsing, and a Pillow plugin for images above Pillow's pixel limit."""

import io
import re
import struct
from collections.abc import Iterator

from PIL import JpegImagePlugin

START_OF_SCAN = b"\xff\xda"
_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # ITU-T T.81, table B.1
_INTER_SCAN_MARKERS = (START_OF_SCAN, b"\xff\xc4", b"\xff\xdb", b"\xff\xdd")  # scan, tables, restart interval
# What ends entropy-coded data: a marker other than a restart marker, or the first box of an appended MP4 video.
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]|\x00\x00\x00.ftyp", re.DOTALL)


def iterate_header_segments(data: bytes) -> Iterator[slice]:
    """Yield the span in `data` of each segment before the first scan, including its marker."""
    start = 2
    while data.startswith(b"\xff", start) and not data.startswith(START_OF_SCAN, start):
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4], "big")
        yield slice(start, end)
        start = end


def find_end_of_scans(data: bytes) -> int:
    """Return the offset in `data` at which the last scan ends: that of the end marker, a trailer or the file's end."""
    header_end = max((span.stop for span in iterate_header_segments(data)), default=2)
    if (offset := data.find(START_OF_SCAN, header_end)) < 0:
        return len(data)
    while data.startswith(_INTER_SCAN_MARKERS, offset):
        match = _END_OF_SCAN.search(data, offset + 2 + int.from_bytes(data[offset + 2 : offset + 4], "big"))
        offset = match.start() if match else len(data)
    return offset


class LargeJpegImageFile(JpegImagePlugin.JpegImageFile):
    """A Pillow image plugin for a JPEG above `Image.MAX_IMAGE_PIXELS`. The caller must check `size`.

    Since version 13.1, Pillow's parser applies that process-wide limit, so it is given a header with a height of 1.
    """

    def _open(self) -> None:
        """The method in which Pillow's plugin interface requires `_size` to be set."""
        assert isinstance(self.fp, io.BytesIO)
        data = self.fp.getvalue()
        frame_offsets = (span.start for span in iterate_header_segments(data) if data[span.start + 1] in _FRAME_MARKERS)
        if (frame_offset := next(frame_offsets, None)) is None:
            raise SyntaxError("the JPEG's header is damaged")
        height, width = struct.unpack_from(">HH", data, frame_offset + 5)
        struct.pack_into(">H", self.fp.getbuffer(), frame_offset + 5, 1)
        super()._open()
        struct.pack_into(">H", self.fp.getbuffer(), frame_offset + 5, height)
        self._size = width, height
