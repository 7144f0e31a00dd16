"""Decodes uploads in bounded memory, because a small file can contain a very large image."""

import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from msgspec.structs import replace
from PIL import ExifTags, Image

from kenlet.core.errors import UnreadableImage
from kenlet.core.images import Box, Pixels, Preprocessing, read_pixels, read_regions
from kenlet.core.images.decoding import open_image_file
from kenlet.runtime.data_url import encode_data_url

PREVIEW_SIZE = 320


class Decoder:
    """Decodes image files from several threads. It accepts only bytes, so client input is never opened as a path.

    Args:
        preprocessing: The model's preprocessing.
        max_pixels: The limit on the pixels being decoded by all threads together.
        threads: The number of calling threads. Each has one permit, for `max_pixels / threads` pixels.
            A larger image acquires all permits.
    """

    def __init__(self, preprocessing: Preprocessing, max_pixels: int, threads: int) -> None:
        self._preprocessing, self._max_pixels, self._thread_count = preprocessing, max_pixels, threads
        self._permits = threading.Semaphore(threads)
        self._acquire_lock = threading.Lock()  # prevents small images from starving a large one
        # The allocator retains freed memory per thread, so a single thread decodes all large images.
        self._large_image_executor = ThreadPoolExecutor(1)

    def with_preprocessing(self, preprocessing: Preprocessing) -> "Decoder":
        """Return a decoder for another model's `preprocessing`, which shares this decoder's pixel limit."""
        decoder = copy.copy(self)
        decoder._preprocessing = preprocessing
        return decoder

    def decode_regions(self, file: bytes, boxes: Sequence[Box | None]) -> Pixels:
        """Return the model's input for each of the `boxes` of the image `file`. None selects the stored crop."""
        decode = partial(read_regions, file, self._preprocessing, boxes)
        # An image over the limit is rejected from its header, so the first attempt is cheap.
        with suppress(UnreadableImage), self._hold_permits(1):
            return decode(self._max_pixels // self._thread_count)
        return self._decode_exclusively(decode)

    def render_preview(self, file: bytes, size: int = PREVIEW_SIZE) -> str:
        """Return the whole image `file` as a JPEG data URL whose longer side is `size` pixels.

        Browsers cannot display HEIC, TIFF or 12-bit grayscale themselves.
        """
        return encode_data_url(self.decode_preview(file, size))

    def decode_preview(self, file: bytes, size: int) -> Image.Image:
        """Return the whole image `file`, upright, with a longer side of `size` pixels."""
        return self._decode_exclusively(partial(self._decode_thumbnail, file, size))

    def _decode_thumbnail(self, file: bytes, size: int, max_pixels: int) -> Image.Image:
        with open_image_file(file, max_pixels, size) as image:
            square = read_pixels(image, replace(self._preprocessing, size=size, crop=None))
            width, height = image.size[::-1] if _is_exif_transposed(image) else image.size
        scale = size / max(width, height)
        return Image.fromarray(square).resize((max(1, round(width * scale)), max(1, round(height * scale))))

    def _decode_exclusively[T](self, decode: Callable[[int], T]) -> T:
        with self._hold_permits(self._thread_count):
            try:
                return self._large_image_executor.submit(decode, self._max_pixels).result()
            except UnreadableImage as error:
                cause = str(error)
        raise UnreadableImage(cause)  # without the original traceback, which references the image

    @contextmanager
    def _hold_permits(self, permit_count: int) -> Iterator[None]:
        with self._acquire_lock:
            for _ in range(permit_count):
                self._permits.acquire()
        try:
            yield
        finally:
            self._permits.release(permit_count)


def _is_exif_transposed(image: Image.Image) -> bool:
    try:
        return image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    except Exception:  # damaged EXIF data raises many exception types, and is treated as absent
        return False
