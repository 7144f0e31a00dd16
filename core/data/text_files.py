"""Decodes label files in the encodings that editors and spreadsheets save."""

from pathlib import Path

from kenlet.core.progress import logger

_PREFIX_BYTES = 1 << 20


def read_text(path: Path) -> str:
    """Return the text of the file at `path`, and warn if it is not in a Unicode encoding."""
    text, encoding = _decode_text(path.read_bytes())
    if encoding and not encoding.startswith("utf"):
        logger.warning("%s is read as %s: if names look wrong, save it as UTF-8", path, encoding)
    return text


def read_text_prefix(path: Path) -> str:
    """Return the first megabyte of the file at `path` as text, for format detection."""
    with path.open("rb") as file:
        return _decode_text(file.read(_PREFIX_BYTES))[0]


def _decode_text(content: bytes) -> tuple[str, str | None]:
    from bs4.dammit import UnicodeDammit

    # It follows a BOM, or else takes the first encoding that fits. Statistical detectors misread short UTF-8 files.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return decoded.unicode_markup or "", decoded.original_encoding
