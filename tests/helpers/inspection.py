"""Synthetic frames of a brushed plate with two holes, with or without a defect."""

import numpy as np
from PIL import Image, ImageDraw


def draw_plate(rng, size=(192, 96), defect=None, defect_size=10, defect_color=30):
    """`defect` is the (x, y) of a spot's centre."""
    width, height = size
    grain = Image.fromarray(rng.normal(160, 9, (height // 2, max(2, width // 40))).astype(np.float32)).resize(size)
    pixels = np.asarray(grain) + 3 * rng.standard_normal((height, width), np.float32) + rng.normal(0, 4)
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    canvas, shift = ImageDraw.Draw(image), rng.normal(0, height / 200, 2)
    for x in (0.15 * width, 0.85 * width):
        canvas.circle((x + shift[0], height / 2 + shift[1]), height / 8, fill=70, outline=215, width=1 + height // 100)
    if defect:
        canvas.circle(defect, (defect_size - 1) / 2, fill=defect_color)
    return image


def write_plates(directory, count, seed, **options):
    directory.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(seed)
    for index in range(count):
        draw_plate(rng, **options).save(directory / f"{seed}-{index}.png", compress_level=1)
    return directory
