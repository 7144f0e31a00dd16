"""Distinguishes videos from still images."""

import os
from pathlib import Path

from kenlet.core import images
from kenlet.core.data.directories import StrPath
from kenlet.core.errors import UnreadableImage, has_extra
from kenlet.runtime.video.addresses import has_video_suffix, is_camera_device, is_url


def is_video(source: StrPath) -> bool:
    """Return whether `source` is a video, camera or stream: by its name if that is conclusive, else by its content."""
    if is_url(source):
        return True
    if Path(source).suffix.lower() in images.SUFFIXES or os.path.isdir(source):  # noqa: PTH112 (it never raises)
        return False
    return has_video_suffix(source) or is_camera_device(source) or _has_video_content(source)


def _has_video_content(path: StrPath) -> bool:
    if not (os.path.isfile(path) and has_extra("video")):  # noqa: PTH113
        return False
    try:
        images.read_pixels(path, images.Preprocessing(size=8))
    except UnreadableImage:
        from kenlet.runtime.video.containers import is_video_container

        return is_video_container(path)
    return False
