"""Boxes follow a resized image and an EXIF orientation."""

import json

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw

from helpers.labels import BOX, FRAME_SIZE, FRAMES, assert_reads_rectangles, create_frame, list_all_entries, write_text
from kenlet.core.data.readers.coordinates import compute_ellipse_bounds, compute_rotated_bounds
from kenlet.core.errors import KenletError, UsageError


def create_exif(orientation):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
    return exif


def write_data_set(directory, save_frame, box=BOX, declared_size=FRAME_SIZE, suffix="png"):
    images, annotations = [], []
    for index, label, _ in FRAMES:
        save_frame(create_frame(index), directory / f"{index}.{suffix}")
        images.append(
            {"id": index, "file_name": f"{index}.{suffix}", "width": declared_size[0], "height": declared_size[1]}
        )
        annotations.append(
            {"image_id": index, "category_id": label, "bbox": [*box[:2], box[2] - box[0], box[3] - box[1]]}
        )
    categories = [{"id": label, "name": name} for _, label, name in FRAMES[:2]]
    document = {"images": images, "annotations": annotations, "categories": categories}
    return write_text(directory / "annotations.json", json.dumps(document))


@pytest.mark.parametrize("size", [(100, 50), (400, 200), (100, 100)])
def test_boxes_scale_from_the_declared_size(tmp_path, size, caplog):
    write_data_set(tmp_path, lambda frame, path: frame.resize(size, Image.Resampling.NEAREST).save(path))
    assert_reads_rectangles(tmp_path)
    assert ("aspect ratio differs" in caplog.text) == (size == (100, 100))


def test_an_image_that_was_rotated_after_labeling_is_skipped(tmp_path, caplog):
    write_data_set(tmp_path, lambda frame, path: frame.rotate(90 * (path.stem == "0"), expand=True).save(path))
    assert_reads_rectangles(tmp_path, sample_count=3)
    assert "width and height are swapped" in caplog.text


@pytest.mark.parametrize("suffix", ["png", "tiff"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_boxes_on_stored_pixels_need_the_option(tmp_path, orientation, suffix):
    write_data_set(tmp_path, lambda frame, path: frame.save(path, exif=create_exif(orientation)), suffix=suffix)
    with pytest.raises(KenletError, match=r"EXIF .* 4 images .* --box-orientation upright .* --box-orientation stored"):
        list_all_entries(tmp_path)
    assert_reads_rectangles(tmp_path, box_orientation="stored")


def save_rotated(frame, path):
    frame.rotate(90, expand=True).save(path, exif=create_exif(6))


def test_upright_boxes_with_the_stored_size_need_the_option(tmp_path):
    write_data_set(tmp_path, save_rotated, declared_size=FRAME_SIZE[::-1])
    with pytest.raises(KenletError, match="--box-orientation"):
        list_all_entries(tmp_path)
    assert_reads_rectangles(tmp_path, box_orientation="upright")
    with pytest.raises(UsageError, match="--box-orientation is 'up': choose from upright, stored"):
        list_all_entries(tmp_path, box_orientation="up")


@pytest.mark.parametrize("suffix", ["jpg", "webp", "avif", "heic"])
def test_a_declared_upright_size_determines_the_orientation(tmp_path, suffix):
    def save_heic(frame, path):
        pillow_heif.from_pillow(frame.rotate(90, expand=True)).save(path, exif=create_exif(6).tobytes())

    write_data_set(tmp_path, save_heic if suffix == "heic" else save_rotated, suffix=suffix)
    for box_orientation in (None, "stored"):
        assert [entry.box for entry in list_all_entries(tmp_path, box_orientation=box_orientation)] == [BOX] * 4


def test_fractions_are_upright_unless_the_option_says_stored(tmp_path):
    for index, *_ in FRAMES:
        create_frame(index).save(tmp_path / f"{index}.png", exif=create_exif(8))
    rows = "".join(f"{index}.png,{name},0.6,0.2,0.9,0.6\n" for index, _, name in FRAMES)
    write_text(tmp_path / "labels.csv", f"path,label,left,top,right,bottom\n{rows}")
    assert list_all_entries(tmp_path)[0].box == (0.6, 0.2, 0.9, 0.6)
    assert_reads_rectangles(tmp_path, box_orientation="stored")


@given(st.floats(-360, 360), st.integers(10, 40), st.integers(10, 40), st.booleans())
def test_rotated_bounds_match_the_rasterized_shape(degrees, width, height, is_ellipse):
    box, image = (100, 100, 100 + 2 * width, 100 + 2 * height), Image.new("L", (240, 240))
    draw = ImageDraw.Draw(image)
    (draw.ellipse if is_ellipse else draw.rectangle)((*box[:2], box[2] - 1, box[3] - 1), fill=255)
    pivot = (100 + width, 100 + height) if is_ellipse else (100, 100)
    expected = image.rotate(-degrees, center=pivot).getbbox()
    if is_ellipse:
        bounds = compute_ellipse_bounds(pivot, (width, height), degrees)
    else:
        bounds = compute_rotated_bounds(box, degrees, pivot)
    assert np.allclose(np.clip(bounds, 0, 240), expected, atol=2)
