"""The preprocessing that training, calibration and inference share: from an image source to the model's input."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kenlet.core.errors import UnreadableImage
from kenlet.core.images.boxes import Box, BoxLike, PixelBox, to_pixel_box, validate_box
from kenlet.core.images.color import get_bit_depth, load_image, to_opaque_8_bit, to_srgb
from kenlet.core.images.decoding import MAX_PIXELS, ImageHeader, get_orientation, open_image_file, read_image_header
from kenlet.core.images.resize import CropFunction, InputSize, Resize, resize_region, to_shape

Pixels = NDArray[np.uint8]
ImageSource = str | os.PathLike[str] | bytes | Image.Image | np.ndarray

PIXELS_VERSION = 2  # for cache keys: increment it whenever the same input yields different pixels
FAST_RESIZE: Resize = "fast"  # the `Preprocessing.resize` of new models

_EXIF_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Preprocessing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How an image is converted to the model's input. It is stretched to `shape`, so no border is cropped.

    Attributes:
        size: The side length of a square input in pixels, or the input's (height, width).
        bit_depth: The number of significant bits in 16-bit grayscale files.
        crop: The region that is read when the caller passes no box.
        resize: The resampling implementation. The default is that of format 1, whose manifests name none.
    """

    size: InputSize
    bit_depth: int | None = None
    crop: Box | None = None
    resize: Resize = "pillow"

    @property
    def shape(self) -> tuple[int, int]:
        """The input's (height, width)."""
        return to_shape(self.size)


def read_pixels(
    source: ImageSource, preprocessing: Preprocessing, max_pixels: int = MAX_PIXELS, *, bgr: bool = False
) -> Pixels:
    """Return `source` as one uint8 HWC array. See `read_regions` for `preprocessing`, `max_pixels` and `bgr`."""
    return read_regions(source, preprocessing, [None], max_pixels, bgr=bgr)[0]


def read_regions(
    source: ImageSource,
    preprocessing: Preprocessing,
    boxes: Iterable[BoxLike | None],
    max_pixels: int = MAX_PIXELS,
    *,
    bgr: bool = False,
) -> Pixels:
    """Decode an image once and return regions of it: upright, in sRGB and composited on white.

    Args:
        source: A path, a file's content, a PIL image or an array.
        preprocessing: The output size, default crop and resampling method.
        boxes: The regions. A box replaces `preprocessing.crop`; None selects it.
        max_pixels: The largest pixel count to decode from a file.
        bgr: Whether an array's channels are in BGR order. Files and PIL images declare their own.

    Returns:
        A uint8 array of shape (len(boxes), height, width, 3).

    Raises:
        UsageError: A box is invalid for any image.
        UnreadableImage: `source` cannot be decoded, or a box lies entirely outside it.
    """
    crops = [preprocessing.crop if box is None else validate_box(box) for box in boxes]
    try:
        regions = _read_source(source, preprocessing, crops, max_pixels, bgr) if crops else []
    except UnreadableImage:
        raise
    except MemoryError as error:
        raise UnreadableImage("there is not enough memory to decode it: free some, or use a smaller image") from error
    except Exception as error:  # decoders raise many types on damaged files
        raise UnreadableImage(getattr(error, "strerror", None) or str(error) or "the image is damaged") from error
    return np.array(regions, np.uint8).reshape(-1, *preprocessing.shape, 3)


def read_upright_size(source: ImageSource) -> tuple[int, int]:
    """Return the (width, height) that boxes in `source` refer to. `read_regions` must have accepted `source`."""
    if isinstance(source, np.ndarray):
        return source.shape[1], source.shape[0]
    if isinstance(source, Image.Image):
        return ImageHeader(source.size, get_orientation(source)).upright_size
    return read_image_header(source if isinstance(source, bytes) else Path(source)).upright_size


def _read_source(
    source: ImageSource, preprocessing: Preprocessing, crops: Sequence[Box | None], max_pixels: int, bgr: bool
) -> list[Pixels]:
    if isinstance(source, np.ndarray):
        return _read_array(source, preprocessing, crops, bgr)
    if isinstance(source, Image.Image):
        if source.mode == "RGBA" and source.format is None and source.getbbox() is None:
            source = source.convert("RGB")  # made from an XRGB array
        return _read_image(source, preprocessing, crops)
    if not isinstance(source, str | os.PathLike | bytes):
        raise UnreadableImage(f"expected a path, bytes, a PIL image or an array, not {type(source).__name__}")
    # FAST_RESIZE allows two approximations that would change the predictions of a model trained without them: a HEIC
    # preview, which is offset by up to half a pixel, and a downscaled decode slightly below `size` (120 rows for 128).
    is_fast, side = preprocessing.resize == FAST_RESIZE, max(preprocessing.shape)
    min_side = side - side // 16 if is_fast else side
    # Crops are taken at full resolution, so they keep their detail and do not depend on the other boxes.
    with open_image_file(source, max_pixels, None if any(crops) else min_side, allow_preview=is_fast) as image:
        return _read_image(image, preprocessing, crops)


def _read_array(
    array: np.ndarray, preprocessing: Preprocessing, crops: Sequence[Box | None], bgr: bool
) -> list[Pixels]:
    channels = array.shape[2] if array.ndim == 3 else 1
    is_16_bit_gray = array.dtype.kind == "u" and array.itemsize == 2 and channels == 1
    is_8_bit = array.dtype == np.uint8 and channels in (1, 3, 4)
    if array.ndim not in (2, 3) or array.size == 0 or not (is_8_bit or is_16_bit_gray):
        raise UnreadableImage(
            "an array must be uint8, height x width x 3 (or x 4 with alpha), or grayscale in uint8 or uint16, "
            f"not {array.dtype} {array.shape}"
        )
    height, width = array.shape[:2]

    def crop_image(box: PixelBox) -> np.ndarray:
        return array[box[1] : box[3], box[0] : box[2]]

    if channels == 4 and not array[..., 3].any():  # XRGB: the fourth byte is padding, not alpha
        array, channels = array[..., :3], 3
    if channels == 3:  # the common case for cameras, read without a copy
        regions = _resize_crops(crop_image, width, height, preprocessing, crops)
    else:
        image = Image.fromarray(array.reshape(height, width) if channels == 1 else array)
        regions = _read_image(image, preprocessing, crops)
    return [region[..., ::-1] for region in regions] if bgr else regions


def _read_image(image: Image.Image, preprocessing: Preprocessing, crops: Sequence[Box | None]) -> list[Pixels]:
    load_image(image)
    depth = get_bit_depth(image, preprocessing.bit_depth)
    image = _apply_orientation(image)
    regions = _resize_crops(lambda box: to_opaque_8_bit(image.crop(box), depth), *image.size, preprocessing, crops)
    # Color conversion runs after resizing, on the fewest pixels.
    return [to_srgb(region, image.info.get("icc_profile")) for region in regions]


def _resize_crops(
    crop_image: CropFunction, width: int, height: int, preprocessing: Preprocessing, crops: Sequence[Box | None]
) -> list[Pixels]:
    return [
        resize_region(crop_image, to_pixel_box(crop, width, height), preprocessing.shape, preprocessing.resize)
        for crop in crops
    ]


def _apply_orientation(image: Image.Image) -> Image.Image:
    """Apply the EXIF orientation. Pillow's `exif_transpose` also rewrites the tags, and fails on a mistyped one."""
    transpose = _EXIF_TRANSPOSES.get(get_orientation(image))
    return image if transpose is None else image.transpose(transpose)
