import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image

from helpers.images import FAST, SMALL, compute_mean_difference, encode_image, generate_noise
from kenlet.core.errors import UnreadableImage, UsageError
from kenlet.core.images import parse_box, parse_region, read_pixels, read_regions, validate_box

FRAME = generate_noise(200, 100)


@pytest.mark.parametrize("preprocessing", [SMALL, FAST])
@pytest.mark.parametrize("source", [FRAME, encode_image(Image.fromarray(FRAME), "PNG")], ids=["array", "file"])
@pytest.mark.parametrize(
    ("box", "expected"),
    [
        ((20, 10, 120, 90), FRAME[10:90, 20:120]),
        (np.float32([20.2, 9.8, 119.6, 90.4]), FRAME[10:90, 20:120]),
        ((0.1, 0.1, 0.6, 0.9), FRAME[10:90, 20:120]),
        ((0, 0, 1, 1), FRAME),
        ((-30, -5, 500, 40), FRAME[:40]),
        ((-0.2, 0, 0.5, 1), FRAME[:, :100]),
        ((199.8, 5, 230, 5.1), FRAME[5:6, 199:]),
    ],
)
def test_box_selects_its_region(preprocessing, source, box, expected):
    assert np.array_equal(read_regions(source, preprocessing, [box])[0], read_pixels(expected, preprocessing))


def test_box_replaces_the_stored_crop():
    with_stored_crop = replace(SMALL, crop=(100, 0, 200, 100))
    stored, explicit = read_regions(FRAME, with_stored_crop, [None, (0, 0, 50, 50)])
    assert np.array_equal(stored, read_pixels(FRAME[:, 100:], SMALL))
    assert np.array_equal(stored, read_pixels(FRAME, with_stored_crop))
    assert np.array_equal(explicit, read_pixels(FRAME[:50, :50], SMALL))
    assert read_regions(FRAME, with_stored_crop, np.zeros((0, 4))).shape == (0, 32, 32, 3)


def test_crop_of_a_large_rotated_jpeg_is_upright_and_at_full_resolution():
    upright = Image.new("RGB", (1200, 1600))
    upright.paste(detail := Image.fromarray(generate_noise(32, 32)[..., 0]), (100, 700))
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    jpeg = encode_image(upright.rotate(90, expand=True), "JPEG", quality=98, exif=exif)
    (single_region,) = read_regions(jpeg, FAST, [box := (100, 700, 132, 732)])
    assert compute_mean_difference(single_region, np.asarray(detail.convert("RGB"))) < 3
    assert np.array_equal(read_regions(jpeg, FAST, [(0, 0, 1200, 1500), box])[1], single_region)


def test_box_outside_the_image_reports_the_image_size():
    with pytest.raises(UnreadableImage, match="200,0,300,50 lies outside the image, which is 200 x 100"):
        read_regions(FRAME, SMALL, [(200, 0, 300, 50)])


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ((50, 50, 20, 80), "empty"),
        ((5, 5, 5, 9), "empty"),
        ((0, 0, np.nan, 9), "finite"),
        ((0.1, 0.1, 1.002, 0.9), "at most 1"),
        ((0, 0, 9, 9, 0.8), "four numbers"),
        (7, "four numbers"),
        ("1234", "four numbers"),
    ],
)
def test_invalid_box_reports_the_cause(box, cause):
    with pytest.raises(UsageError, match=cause):
        validate_box(box)


def test_boxes_are_parsed_from_text():
    assert parse_region(" door = 1, 2,30,40") == ("door", (1, 2, 30, 40))
    assert parse_region("0,0,.5,1") == (None, (0, 0, 0.5, 1))
    for text in ("", "1,2,3", "a,b,c,d", "9,9,3,3", "door=1,2,3,4"):
        with pytest.raises(UsageError):
            parse_box(text)
