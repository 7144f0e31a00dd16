"""The addresses of cameras and streams: parsing, and redaction of credentials."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import UsageError

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".qt", ".3gp", ".3g2", ".mkv", ".webm", ".ogv", ".avi", ".wmv", ".asf", ".flv", ".f4v"}
    | {".mpg", ".mpeg", ".m2v", ".vob", ".ts", ".mts", ".m2ts", ".mxf", ".dv", ".dav", ".nut", ".y4m", ".ivf"}
    | {".h264", ".264", ".h265", ".265", ".hevc", ".mjpeg", ".mjpg"}
)
_REDACTED = "***"
_HOST = re.compile(r"([\w.-]*|\[[\w:.%]+\])(:\d*)?")
# Cameras also accept credentials and tokens in the path, in any format, so only allowlisted segments are printed.
_STREAM_NAME = re.compile(r"(live|stream|streaming|video|cam|camera|ch|channels?|main|sub|h26[45])?\d{0,3}", re.I)
_FILE_NAME = re.compile(r"[\w.-]+")
_MALFORMED_URL = re.compile(r"\w\w:.*@|(password|pwd)=", re.I)


def is_url(source: StrPath) -> bool:
    """Return whether `source` has a URL scheme."""
    return "://" in str(source)


def is_camera_device(source: StrPath) -> bool:
    """Return whether `source` is a V4L2 device, or a symbolic link to one, as in /dev/v4l/by-id."""
    return os.path.realpath(source).startswith("/dev/video")


def has_video_suffix(path: StrPath) -> bool:
    """Return whether `path` has the extension of a video format."""
    return Path(path).suffix.lower() in VIDEO_SUFFIXES


def parse_resolution(text: str) -> tuple[int, int]:
    """Parse `text` of the form "WIDTHxHEIGHT", or raise `UsageError`."""
    if not (match := re.fullmatch(r"([1-9]\d{0,4})x([1-9]\d{0,4})", text)):
        raise UsageError(f"resolution must be WIDTHxHEIGHT, such as 1280x720, not {text!r}")
    return int(match[1]), int(match[2])


def split_url(url: str) -> tuple[str, str, str]:
    """Split `url` into scheme, authority and remainder, as FFmpeg does. `urlsplit` rejects brackets in a password."""
    scheme, _, remainder = url.partition("://")
    authority = re.split("[/?#]", remainder)[0]
    return scheme, authority, remainder.removeprefix(authority)


def quote_credentials(url: str) -> str:
    """Percent-encode a password in `url` that contains "/", "?" or "#", which would otherwise end the authority."""
    scheme, authority, remainder = split_url(url)
    if "@" not in remainder or _HOST.fullmatch(authority.rpartition("@")[2]):
        return url
    password_suffix, _, remainder = remainder.partition("@")
    return f"{scheme}://{quote(authority + password_suffix, safe=':%')}@{remainder}"


def redact_credentials(source: StrPath) -> str:
    """Return `source` for printing. Every part that may contain a credential is removed or replaced by "***"."""
    name = str(source)
    if not is_url(name):
        return _REDACTED if _MALFORMED_URL.search(name) and not os.path.lexists(name) else name
    scheme, authority, remainder = split_url(quote_credentials(name))
    host = authority.rpartition("@")[2]
    if not re.fullmatch(r"[\w+.-]+", scheme):
        return _REDACTED
    if "@" in remainder or not _HOST.fullmatch(host):  # the end of the credentials is ambiguous
        return f"{scheme}://{_REDACTED}"
    path = re.split("[?#]", remainder)[0]
    return f"{scheme}://{host}" + (path if all(map(_is_allowlisted, path.split("/"))) else f"/{_REDACTED}")


def _is_allowlisted(segment: str) -> bool:
    return bool(_STREAM_NAME.fullmatch(segment) or (_FILE_NAME.fullmatch(segment) and has_video_suffix(segment)))
