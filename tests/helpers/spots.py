"""Gray images with one colored spot, which `helpers.color_model` classifies by that spot alone."""

import numpy as np
from PIL import Image

from helpers.color_model import COLORS, TRAINED_COLORS, write_color_model, write_colors

IMAGE_SIZE = 240, 160
SPOT_BOX = 150, 10, 220, 60


def write_spot_model(directory):
    """Write a model into `directory`, and return its path."""
    return write_color_model(directory / "model", write_colors(directory / "train", TRAINED_COLORS, 40, seed=0))


def draw_spot(box=SPOT_BOX, color="red"):
    image = Image.new("RGB", IMAGE_SIZE, (128, 128, 128))
    image.paste(COLORS[color], box)
    return image


def is_inside(point, box):
    return box[0] <= point[0] < box[2] and box[1] <= point[1] < box[3]


def measure_change(overlay, image, box):
    """Return the mean absolute difference of `overlay`, at any scale, from `image` within `box`."""
    regions = (np.asarray(source.resize(image.size).crop(box), float) for source in (overlay, image))
    return np.abs(np.subtract(*regions)).mean()
