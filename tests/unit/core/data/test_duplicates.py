"""Duplicate detection from file and perceptual hashes."""

import io
import itertools

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from kenlet.core.data.duplicates import Fingerprints, group_near_duplicates
from kenlet.core.data.perceptual_hash import compute_perceptual_hash
from kenlet.core.data.samples import Sample
from kenlet.core.images import Preprocessing, read_pixels

digests = map(str, itertools.count())


def generate_image(seed):
    values = np.random.default_rng(seed).integers(0, 256, (18, 24, 3), dtype=np.uint8)
    return Image.fromarray(values).resize((320, 240), Image.Resampling.BICUBIC)


def paste_object(background, seed, size):
    image = background.copy()
    image.paste(generate_image(seed).resize((size, size)), tuple(np.random.default_rng(seed).integers(20, 110, 2)))
    return image


def create_sample(image, quality=90):
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    pixels = read_pixels(file.getvalue(), Preprocessing(128))
    return Sample("/private/image.jpg", next(digests), perceptual_hash=compute_perceptual_hash(pixels))


@pytest.mark.parametrize(
    "capture",
    [
        generate_image,
        lambda seed: paste_object(generate_image(99), seed, 50),
        lambda seed: paste_object(Image.new("RGB", (320, 240), "white"), seed, 120),
    ],
    ids=["anywhere", "fixed camera", "plain background"],
)
def test_copies_match_and_other_images_do_not(capture, tmp_path):
    images = [capture(seed) for seed in range(40)]
    train, unseen = list(map(create_sample, images[:20])), list(map(create_sample, images[20:]))
    (Fingerprints.from_samples(train[:12]) | Fingerprints.from_samples(train[8:])).save(
        path := tmp_path / "fingerprints.npz"
    )
    fingerprints = Fingerprints.load(path)
    copies = [create_sample(image, 60) for image in images[:10]] + [
        create_sample(image.resize((200, 150))) for image in images[10:20]
    ]
    assert fingerprints.match_samples(train + copies).all() and not fingerprints.match_samples(unseen).any()
    assert len(set(group_near_duplicates(train + unseen))) >= 38
    assert b"private" not in path.read_bytes()


def test_shifted_copies_static_frames_and_boxes_are_grouped():
    corners = [(0, 0), (8, 2), (3, 6), (6, 5)]
    shifted = [
        create_sample(generate_image(seed).crop((x, y, x + 310, y + 232))) for seed in range(10) for x, y in corners
    ]
    static = [create_sample(generate_image(10), quality) for quality in range(60, 100)]
    boxes = [
        replace(create_sample(generate_image(seed)), sha256="one file", box=(0, 0, seed, seed)) for seed in (11, 12)
    ]
    expected = [*np.repeat(range(10), 4), *[10] * 40, 11, 11]
    assert group_near_duplicates(shifted + static + boxes).tolist() == expected


def test_the_search_finds_copies_among_more_images_than_it_compares_at_once():
    rng = np.random.default_rng(0)
    bits = rng.integers(0, 2, (700, 512)).repeat(2, 0) ^ (rng.random((1400, 512)) < 0.02)
    samples = [Sample("", next(digests), perceptual_hash=np.packbits(row).tobytes()) for row in bits]
    assert group_near_duplicates(samples).tolist() == np.repeat(range(700), 2).tolist()
    assert (
        Fingerprints.from_samples(samples[:700:2]).match_samples(samples[1::2]).tolist() == [True] * 350 + [False] * 350
    )


def test_samples_without_a_perceptual_hash_match_by_file_alone():
    first, second = Sample("a", "1"), Sample("b", "2")
    assert Fingerprints.from_samples([first]).match_samples([second, first]).tolist() == [False, True]
    assert not Fingerprints.from_samples([]).match_samples([first]).any() and len(group_near_duplicates([])) == 0


def test_the_hash_equals_the_value_in_stored_models():
    rows, columns = np.mgrid[:64, :64]
    gray = ((rows * rows * 3 + rows * columns * 5 + columns * 11) % 251).astype(np.uint8)
    assert compute_perceptual_hash(np.dstack([gray] * 3))[28:36].hex() == "1c5dda33ccd11803"


def test_contains_distinguishes_boxes_of_one_file_and_subtraction_removes_samples():
    first_box, second_box = (replace(create_sample(generate_image(seed)), sha256="one file") for seed in (1, 2))
    other_file = create_sample(generate_image(3))
    samples = [first_box, second_box, other_file, replace(other_file, sha256="a copy")]
    fingerprints, empty = Fingerprints.from_samples([first_box, other_file]), Fingerprints.from_samples([])
    assert (fingerprints - empty).contains(samples).tolist() == [True, False, True, False]
    remainder = fingerprints - Fingerprints.from_samples([first_box])
    assert remainder.contains(samples).tolist() == [False, False, True, False] and len(remainder.hashes) == 1
    assert not (fingerprints - fingerprints).contains(samples).any() and len((empty - fingerprints).hashes) == 0


def test_the_sample_key_is_the_same_for_integer_and_float_boxes():
    assert Sample("a", "1", box=(1, 2, 3, 4)).key == Sample("a", "1", box=(1.0, 2.0, 3.0, 4.0)).key
