import base64
import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image

from helpers.server import encode_png
from helpers.videos import DISC, SQUARE, read_frame
from kenlet.core.errors import UnreadableImage
from kenlet.core.images import Preprocessing, read_regions
from kenlet.runtime.server import decoding


def test_concurrent_decoding_stays_within_the_pixel_limit(monkeypatch):
    active_pixel_counts, totals, large_image_threads, lock = [], [], set(), threading.Lock()

    def read_and_record(file, *arguments):
        regions, pixels = read_regions(file, *arguments), np.prod(Image.open(io.BytesIO(file)).size)
        with lock:
            active_pixel_counts.append(pixels)
            totals.append(sum(active_pixel_counts))
            if pixels > 50 * 50:
                large_image_threads.add(threading.get_ident())
        time.sleep(0.02)
        with lock:
            active_pixel_counts.remove(pixels)
        return regions

    monkeypatch.setattr(decoding, "read_regions", read_and_record)
    decoder = decoding.Decoder(Preprocessing(8), max_pixels=10_000, threads=4)
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda side: decoder.decode_regions(encode_png((side, side)), [None]), [50, 50, 50, 99, 60, 60] * 4
            )
        )
    assert max(totals) <= 10_000 and 2 * 50 * 50 in totals and len(large_image_threads) == 1
    with pytest.raises(UnreadableImage, match="10,000"):
        decoder.decode_regions(encode_png((101, 100)), [None])


def test_preview_is_the_whole_upright_image():
    image, exif = Image.fromarray(np.hstack([read_frame(name, (96, 72)) for name in (DISC, SQUARE)])), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    image.save(file := io.BytesIO(), "JPEG", exif=exif)
    url = decoding.Decoder(Preprocessing(8, crop=(0, 0, 0.5, 1)), 10**6, 1).render_preview(file.getvalue())
    preview = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
    expected = image.rotate(-90, expand=True).resize((120, 320))
    assert preview.size == expected.size and np.abs(np.asarray(preview, int) - expected).mean() < 15
