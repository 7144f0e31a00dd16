"""Decoding, cropping and resizing of image files, video frames and arrays."""

from kenlet.core.images.boxes import Box, BoxLike, parse_box, parse_region, validate_box
from kenlet.core.images.decoding import MAX_FILE_BYTES, MAX_PIXELS, SUFFIXES
from kenlet.core.images.pixels import (
    FAST_RESIZE,
    PIXELS_VERSION,
    ImageSource,
    Pixels,
    Preprocessing,
    read_pixels,
    read_regions,
)
from kenlet.core.images.resize import InputSize, to_shape

__all__ = [
    "FAST_RESIZE",
    "MAX_FILE_BYTES",
    "MAX_PIXELS",
    "PIXELS_VERSION",
    "SUFFIXES",
    "Box",
    "BoxLike",
    "ImageSource",
    "InputSize",
    "Pixels",
    "Preprocessing",
    "parse_box",
    "parse_region",
    "read_pixels",
    "read_regions",
    "to_shape",
    "validate_box",
]
