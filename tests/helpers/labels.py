"""A data set of frames that each contain one colored rectangle, for the tests of the label readers."""

import numpy as np
from PIL import Image

from kenlet.core.data.datasets import read_training_set
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers import list_entries
from kenlet.core.data.samples import iterate_pixel_batches
from kenlet.core.images import Preprocessing

FRAME_SIZE = (200, 100)
BOX = (120, 20, 180, 60)
COLORS = {"grün": (0, 200, 0), "red": (220, 0, 0)}
# The index of each frame, with the index and the name of its class.
FRAMES = [(index, index % 2, list(COLORS)[index % 2]) for index in range(4)]


def create_frame(index):
    frame = Image.new("RGB", FRAME_SIZE, (index, 0, 255))
    frame.paste(COLORS[FRAMES[index % 2][2]], BOX)
    return frame


def write_frames(directory, indices=range(4), name="{}.png"):
    directory.mkdir(parents=True, exist_ok=True)
    for index in indices:
        create_frame(index).save(directory / name.format(index))
    return directory


def write_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def list_all_entries(source, **options):
    return list_entries(source, list, options=LabelOptions(**options)).entries


def list_labels(source, **options):
    """Return the sorted (file stem, class name, split) of every entry."""
    return sorted((entry.path.stem, entry.class_name, entry.split) for entry in list_all_entries(source, **options))


def assert_reads_rectangles(source, sample_count=4, **options):
    """Assert that every sample that training reads from `source` shows only the color of its class."""
    dataset = read_training_set(source, Preprocessing(8), options=LabelOptions(**options))
    samples = dataset.train + dataset.held_out
    assert dataset.classes == list(COLORS) and len(samples) == sample_count
    for sample, pixels in zip(samples, next(iterate_pixel_batches(samples, Preprocessing(8))), strict=True):
        assert np.abs(pixels.astype(int) - COLORS[dataset.classes[sample.label]]).max() <= 2
    return dataset
