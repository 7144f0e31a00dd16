import io

import numpy as np

from kenlet.core.images import FAST_RESIZE, Preprocessing

SMALL = Preprocessing(32)
FAST = Preprocessing(32, resize=FAST_RESIZE)


def encode_image(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def compute_mean_difference(a, b):
    return np.abs(a.astype(int) - b).mean()


def generate_noise(width, height):
    return np.random.default_rng(0).integers(0, 256, (height, width, 3), dtype=np.uint8)
