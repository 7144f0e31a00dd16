"""Conversion to 8-bit sRGB from 16-bit grayscale, transparency, palettes and embedded ICC profiles."""

import io
import re
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import ExifTags, Image

from kenlet.core.errors import UnreadableImage

_16_BIT_COLOR_KEY = "16-bit color"


def load_image(image: Image.Image) -> None:
    """Decode `image`, and record in its `info` if it is 16-bit color, which Pillow truncates to 8 bits."""
    if re.search(r"(RGB[AX]?|LA);16", str(getattr(image, "tile", ""))):
        image.info[_16_BIT_COLOR_KEY] = True
    image.load()


def get_bit_depth(image: Image.Image, default_depth: int | None) -> int:
    """Return the significant bits of a 16-bit grayscale `image`: its TIFF tags', else `default_depth`, else 16."""
    if image.mode.startswith("I") and (tags := getattr(image, "tag_v2", None)):
        declared_depth = int(np.max(tags.get(ExifTags.Base.BitsPerSample, 16)))
        if max_value := int(np.max(tags.get(ExifTags.Base.MaxSampleValue, 0))):
            declared_depth = min(declared_depth, max_value.bit_length())
        if declared_depth < 16:
            return declared_depth
    depth = default_depth or 16
    if depth < 16 and _16_BIT_COLOR_KEY in image.info:
        raise UnreadableImage(
            f"of 16-bit color only the top 8 bits can be read, and {depth}-bit values need the rest: save 8 bits"
        )
    return depth


def to_opaque_8_bit(image: Image.Image, depth: int) -> Image.Image:
    """Convert `image`, with `depth` significant bits, to 8-bit grayscale, RGB or CMYK, composited on white."""
    if image.mode == "F":
        raise UnreadableImage("floating-point pixels have no fixed range: save the image with 8 or 16 bits")
    if image.mode.startswith("I"):
        image = _scale_to_8_bits(image, depth)
    if image.has_transparency_data:
        foreground = image.convert("RGBA")
        image = Image.new("RGB", foreground.size, "white")
        image.paste(foreground, mask=foreground)
    elif image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("RGB")
    return image


def _scale_to_8_bits(image: Image.Image, depth: int) -> Image.Image:
    # Pillow's own conversion clips at 255 instead of scaling.
    values = np.asarray(image)
    if values.min() < 0 or values.max() >= 1 << depth:
        raise UnreadableImage(f"its pixel values, {values.min()} to {values.max()}, do not fit {depth} bits")
    gray = np.rint(values * np.float32(255 / ((1 << depth) - 1))).astype(np.uint8)
    if "transparency" in image.info:
        gray[values == image.info["transparency"]] = 255
    return Image.fromarray(gray)


def to_srgb(pixels: np.ndarray, profile: bytes | None) -> np.ndarray:
    """Convert grayscale, RGB or CMYK `pixels` to sRGB. An ICC `profile` that is invalid for them is ignored."""
    height, width, channels = pixels.shape
    if channels == 1:
        pixels = pixels.repeat(3, axis=2)
    mode = "CMYK" if channels == 4 else "RGB"
    transform = _build_transform(profile, mode) if isinstance(profile, bytes) else None
    if transform is None and mode == "RGB":
        return pixels
    image = Image.frombytes(mode, (width, height), pixels.tobytes())
    return np.asarray(transform.apply(image) if transform else image.convert("RGB"))


@lru_cache(maxsize=8)
def _build_transform(profile: bytes, mode: str) -> Any:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if (source.profile.profile_description or "").startswith("sRGB"):
            return None
        # Without its one-pixel cache, threads may share a transform.
        return ImageCms.buildTransform(
            source, ImageCms.createProfile("sRGB"), mode, "RGB", flags=ImageCms.Flags.NOCACHE
        )
    except (OSError, ImageCms.PyCMSError):
        return None
