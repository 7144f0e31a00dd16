"""Inputs and a server for the tests of `review`. The released model needs no training."""

import re
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
from PIL import Image

from helpers.released import RELEASED
from helpers.shapes import CLASSES
from kenlet.core.data.readers import list_entries
from kenlet.core.heads.linear_algebra import l2_normalize

MODEL = RELEASED / "format2/trained"
BLUE, GREEN, RED = CLASSES  # MODEL lacks GREEN
DARK = "dark"


def generate_blobs(row_count, class_count, width=32, noise=0.1):
    """Return unit rows around the first `class_count` axes, and their labels."""
    rng, labels = np.random.default_rng(0), np.arange(row_count) % class_count
    return l2_normalize(np.eye(width)[labels] + rng.normal(0, noise, (row_count, width))).astype(np.float32), labels


def write_dark_images(directory, count):
    """Write images of a class that even the barely trained `MODEL` separates from the shapes."""
    (directory / DARK).mkdir()
    for index, pixels in enumerate(np.random.default_rng(0).integers(0, 40, (count, 6, 8, 3), np.uint8)):
        Image.fromarray(pixels).resize((96, 72)).save(directory / DARK / f"{index}.png")


def read_entries(table_path):
    return list_entries(table_path, list).entries


def build_review_command(*arguments, model=MODEL):
    return [sys.executable, "-m", "kenlet.cli", "review", str(model), *map(str, arguments)]


@contextmanager
def run_review(*arguments, model=MODEL):
    """Run `distill review` on a free port and yield its URL. It ends with SIGKILL, which must lose nothing."""
    with subprocess.Popen(
        build_review_command(*arguments, "--port", 0, model=model), stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield next(match[0] for line in process.stderr if (match := re.search(r"http://\S+", line)))
        finally:
            process.kill()
