"""HEIC, as phones save it. The decoder is an optional dependency."""

from typing import BinaryIO

from PIL import Image

from kenlet.core.errors import require_extra

_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")


def is_heif(prefix: bytes) -> bool:
    """Return whether `prefix`, a file's first 12 or more bytes, starts a HEIF file."""
    return prefix[4:8] == b"ftyp" and prefix[8:12] in _BRANDS


def open_heif(file: BinaryIO) -> Image.Image:
    """Open `file` without registering the plugin, which would change `Image.open` for the host program."""
    require_extra("heic")
    from pillow_heif import HeifImageFile

    return HeifImageFile(file)
