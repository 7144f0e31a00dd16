"""Each method, with the real CLIP teacher and a pretrained student, on a task that a head alone cannot solve.

Each is compared with `--passes 0`, so its test fails if the optimiser takes no step.
"""

from functools import partial

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont
from sklearn.datasets import load_sample_images

from helpers.training import TINY_STUDENT, compute_accuracy
from kenlet.distill import adapt, train
from kenlet.distill.data.prompts import PLAIN_TEMPLATE
from kenlet.distill.methods import initialization

pytestmark = [pytest.mark.slow, pytest.mark.network]

WORDS = ("cat", "bus", "owl", "pen")
PATTERNS = ("stripes", "polka dots", "checkerboard")
BACKGROUNDS = [Image.fromarray(pixels) for pixels in load_sample_images().images]
IMAGE_SIZE = 96
OPTIONS = {
    "teacher": "ViT-B-32/openai",
    "student": TINY_STUDENT,  # so that hundreds of steps take seconds
    "size": 64,
    "batch": 16,
    "device": "cpu",
    "mixed_precision": False,
}
MIN_GAIN = 0.3


def render_word(word, rng, fill="white", outline="black"):
    """CLIP reads the word. The features of an ImageNet network describe the photograph behind it."""
    background, side = BACKGROUNDS[rng.integers(len(BACKGROUNDS))], rng.integers(100, 300)
    left, top = rng.integers(0, np.array(background.size) - side)
    image = background.resize((IMAGE_SIZE,) * 2, box=(left, top, left + side, top + side)).rotate(90 * rng.integers(4))
    center = IMAGE_SIZE / 2 + rng.uniform(-1, 1, 2) * (5, 8)
    font = ImageFont.load_default(rng.integers(40, 48) * 3 // len(word.split()[-1]))
    ImageDraw.Draw(image).text(
        tuple(center), word.replace(" ", "\n"), fill, font, "mm", stroke_width=1, stroke_fill=outline
    )
    return image


def render_pattern(name, rng):
    """Each pattern has its own hue, so that a few steps learn it."""
    rows, columns = np.mgrid[:IMAGE_SIZE, :IMAGE_SIZE] / rng.uniform(2.5, 4.5)
    angles = rng.uniform(0, np.pi) + np.array([0, np.pi / 2])
    along, across = (np.sin(columns * np.cos(angle) + rows * np.sin(angle) + rng.uniform(0, 6)) for angle in angles)
    mask = (along > 0, along + across > 1.1, along * across > 0)[index := PATTERNS.index(name)]
    hue = 120 * index + rng.integers(30)
    light, dark = (ImageColor.getrgb(f"hsv({hue},90%,{rng.integers(low, low + 15)}%)") for low in (85, 40))
    return Image.fromarray(np.where(mask[..., None], light, dark).astype(np.uint8))


def write_images(directory, render, names, count, seed, mislabeled_fraction=0.0):
    """Write `count` images of each class. Mislabelled images go to the directory of the next class."""
    rng = np.random.default_rng(seed)
    for label, name in enumerate(names):
        for index in range(count):
            class_directory = directory / names[(label + (index < mislabeled_fraction * count)) % len(names)]
            class_directory.mkdir(parents=True, exist_ok=True)
            render(name, rng).save(class_directory / f"{label}-{index}.png")
    return directory


def assert_training_gain(baseline_directory, model_directory, test_directory, min_accuracy):
    baseline, trained = (compute_accuracy(model, test_directory) for model in (baseline_directory, model_directory))
    assert trained >= min_accuracy and trained - baseline >= MIN_GAIN, (baseline, trained)


@pytest.fixture(autouse=True)
def single_prompt_template(monkeypatch):
    monkeypatch.setattr(initialization, "STYLE_TEMPLATES", PLAIN_TEMPLATE)  # for the negative labels; it saves a minute


@pytest.fixture(scope="module")
def word_images(tmp_path_factory):
    return write_images(tmp_path_factory.mktemp("words"), render_word, WORDS, 40, seed=0)


def test_the_default_method_learns_what_frozen_features_lack(word_images, tmp_path):
    baseline_report = train(word_images, tmp_path / "baseline", passes=0, **OPTIONS)
    train(word_images, tmp_path / "model", passes=3200, **OPTIONS)
    test_images = write_images(tmp_path / "test", render_word, WORDS, 50, seed=1)
    assert_training_gain(tmp_path / "baseline", tmp_path / "model", test_images, min_accuracy=0.7)
    assert baseline_report.interval[0] < compute_accuracy(
        tmp_path / "baseline", test_images
    )  # it does not overstate itself


def test_adapt_learns_the_target_domain(word_images, tmp_path):
    render_inverted = partial(render_word, fill="black", outline="white")
    unlabeled = write_images(tmp_path / "unlabeled", render_inverted, WORDS, 25, seed=2)
    adapt(word_images, tmp_path / "baseline", unlabeled, passes=0, **OPTIONS)
    adapt(word_images, tmp_path / "model", unlabeled, passes=3200, **OPTIONS)
    test_images = write_images(tmp_path / "test", render_inverted, WORDS, 50, seed=3)
    assert_training_gain(tmp_path / "baseline", tmp_path / "model", test_images, min_accuracy=0.7)


def test_scipd_follows_the_teacher_where_most_labels_are_wrong(tmp_path):
    write_images(tmp_path / "data/train", render_pattern, PATTERNS, 20, seed=4, mislabeled_fraction=0.55)
    write_images(tmp_path / "data/validation", render_pattern, PATTERNS, 12, seed=5)
    train(tmp_path / "data", tmp_path / "baseline", passes=0, **OPTIONS)
    train(tmp_path / "data", tmp_path / "model", method="scipd", passes=4800, **OPTIONS | {"size": 48})
    test_images = write_images(tmp_path / "test", render_pattern, PATTERNS, 40, seed=6)
    assert_training_gain(tmp_path / "baseline", tmp_path / "model", test_images, min_accuracy=0.8)


def test_skd_distils_a_target_domain_that_only_the_teacher_understands(tmp_path):
    """The source shows the patterns' names as text, and the target domain shows the patterns."""
    source = write_images(tmp_path / "source", render_word, PATTERNS, 12, seed=7)
    unlabeled = write_images(tmp_path / "unlabeled", render_pattern, PATTERNS, 20, seed=4)
    train(source, tmp_path / "baseline", passes=0, **OPTIONS)
    schedule = {"runs": 2, "rate": 1e-4, "passes": 3200, "batch": 32}
    adapt(source, tmp_path / "model", unlabeled, method="skd", **OPTIONS | schedule)
    test_images = write_images(tmp_path / "test", render_pattern, PATTERNS, 40, seed=6)
    assert_training_gain(tmp_path / "baseline", tmp_path / "model", test_images, min_accuracy=0.85)


def test_adapt_detects_shuffled_labels_and_follows_the_teacher_instead(tmp_path):
    source = write_images(tmp_path / "source", render_pattern, PATTERNS, 20, seed=6)
    for index, path in enumerate(sorted(source.glob("*/*.png"))):
        path.rename(source / PATTERNS[index % len(PATTERNS)] / path.name)
    unlabeled = write_images(tmp_path / "unlabeled", render_pattern, PATTERNS, 20, seed=4)
    report = adapt(source, tmp_path / "model", unlabeled, passes=640, **OPTIONS)
    test_images = write_images(tmp_path / "test", render_pattern, PATTERNS, 40, seed=8)
    assert report.negative_transfer and compute_accuracy(tmp_path / "model", test_images) > 0.9
