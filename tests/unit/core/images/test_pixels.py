import io
import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin

from helpers.images import FAST, SMALL, compute_mean_difference, encode_image, generate_noise
from kenlet.core.errors import UnreadableImage
from kenlet.core.images import FAST_RESIZE, MAX_FILE_BYTES, MAX_PIXELS, SUFFIXES, Preprocessing, read_pixels
from kenlet.core.images.decoding import BYTES_PER_PIXEL, FORMATS, open_image_file


def create_gradient(size=(120, 80)):
    corners = np.array([[[250, 10, 10], [10, 250, 10]], [[10, 10, 250], [200, 200, 40]]], np.uint8)
    return Image.fromarray(corners).resize(size, Image.Resampling.BILINEAR)


@pytest.mark.parametrize("preprocessing", [SMALL, FAST])
def test_every_kind_of_input_gives_the_same_pixels(tmp_path, preprocessing):
    create_gradient().save(path := tmp_path / "wrong extension.jpg", "PNG")
    expected = read_pixels(np.asarray(create_gradient()), preprocessing)
    assert expected.shape == (32, 32, 3) and expected.dtype == np.uint8
    for source in (path, str(path), path.read_bytes(), create_gradient()):
        assert np.array_equal(read_pixels(source, preprocessing), expected)


@pytest.mark.parametrize(
    "format", ["JPEG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000", "TGA", "PCX", "QOI", "SGI", "DDS"]
)
def test_each_format_decodes(format):
    assert (
        compute_mean_difference(
            read_pixels(encode_image(create_gradient(), format), SMALL), read_pixels(create_gradient(), SMALL)
        )
        < 4
    )


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_exif_orientation_is_applied(orientation, format):
    tagged = create_gradient()
    tagged.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    stored = Image.fromarray(np.asarray(ImageOps.exif_transpose(tagged)))
    (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
    data = encode_image(stored, format, exif=exif)
    for source in (data, Image.open(io.BytesIO(data))):
        assert compute_mean_difference(read_pixels(source, SMALL), read_pixels(create_gradient(), SMALL)) < 3


def test_a_large_jpeg_is_downscaled_while_decoding():
    data = encode_image(create_gradient((1920, 1080)), "JPEG")
    assert compute_mean_difference(read_pixels(data, SMALL), read_pixels(create_gradient(), SMALL)) < 3
    with open_image_file(data, MAX_PIXELS, 32) as image:
        assert image.size == (240, 135)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_is_composited_on_white(mode):
    hidden = Image.new("RGBA", (9, 9), (0, 0, 0, 0)).convert(mode)
    assert (read_pixels(encode_image(hidden, "PNG"), SMALL) == 255).all()


def test_cmyk_converts_to_rgb():
    assert (
        compute_mean_difference(
            read_pixels(encode_image(create_gradient().convert("CMYK"), "JPEG"), SMALL),
            read_pixels(create_gradient(), SMALL),
        )
        < 3
    )


@pytest.mark.parametrize(
    ("format", "max_value", "depth", "options"),
    [
        ("PNG", 65535, None, {}),
        ("TIFF", 65535, None, {}),
        ("PNG", 4095, 12, {}),
        ("TIFF", 4095, None, {"tiffinfo": {281: 4095}}),
    ],
)
def test_16_bit_gray_matches_its_8_bit_equivalent(format, max_value, depth, options):
    reference = create_gradient().convert("L")
    image_16_bit = Image.fromarray(np.rint(np.asarray(reference) / 255 * max_value).astype(np.uint16))
    assert np.array_equal(
        read_pixels(encode_image(image_16_bit, format, **options), Preprocessing(32, depth)),
        read_pixels(reference, SMALL),
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"<html>", "not an image"),
        (encode_image(create_gradient((400, 400)), "JPEG")[:1500], "truncated"),
        ("missing.jpg", "No such file"),
        (np.zeros((8, 8, 3), np.float32), "uint8"),
        (np.zeros((3, 8, 8), np.uint8), "height x width x 3"),
        (Image.new("F", (8, 8)), "floating-point"),
        (np.zeros((8, 8, 2), np.uint8), "height x width x 3"),
        (np.zeros((8, 8, 3), np.uint16), "uint8"),
        (encode_image(create_gradient(), "EPS"), "not an image"),
        (7, "not int"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(source, cause):
    with pytest.raises(UnreadableImage, match=cause):
        read_pixels(source, SMALL)


def test_too_many_pixels_are_refused_from_the_header():
    with pytest.raises(UnreadableImage, match="120 x 80; the limit"):
        read_pixels(encode_image(create_gradient(), "PNG")[:100], SMALL, max_pixels=9000)


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]), st.integers(0, 400), st.binary(max_size=4))
def test_damage_gives_pixels_or_unreadable_image(format, offset, garbage):
    data = encode_image(create_gradient(), format)
    try:
        assert read_pixels(data[:offset] + garbage + data[offset + 2 :], SMALL).shape == (32, 32, 3)
    except UnreadableImage as error:
        assert str(error)


def test_heic_is_decoded_upright():
    pillow_heif.from_pillow(create_gradient()).save(file := io.BytesIO(), quality=90)
    assert compute_mean_difference(read_pixels(file.getvalue(), SMALL), read_pixels(create_gradient(), SMALL)) < 4
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    pillow_heif.from_pillow(create_gradient().rotate(90, expand=True)).save(
        file := io.BytesIO(), quality=90, exif=exif.tobytes()
    )
    assert compute_mean_difference(read_pixels(file.getvalue(), SMALL), read_pixels(create_gradient(), SMALL)) < 4


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG", "TIFF"])
def test_an_animation_gives_its_first_frame(format):
    data = encode_image(create_gradient(), format, save_all=True, append_images=[Image.new("RGB", (120, 80))])
    assert compute_mean_difference(read_pixels(data, SMALL), read_pixels(create_gradient(), SMALL)) < 4


@pytest.mark.parametrize(
    ("mode", "format"), [("1", "PNG"), ("L", "JPEG"), ("P", "PNG"), ("LA", "PNG"), ("RGBA", "WEBP")]
)
def test_each_mode_converts_to_rgb(mode, format):
    image = create_gradient().convert(mode)
    assert (
        compute_mean_difference(
            read_pixels(encode_image(image, format), SMALL), read_pixels(image.convert("RGB"), SMALL)
        )
        < 3
    )


def test_a_color_profile_is_applied_and_a_damaged_one_ignored():
    plain = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    table = plain[128:].replace(b"rXYZ", b"----", 1).replace(b"bXYZ", b"rXYZ", 1).replace(b"----", b"bXYZ", 1)
    swapped = plain[:128] + table.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    stored, expected = Image.fromarray(np.asarray(create_gradient())[..., ::-1]), read_pixels(create_gradient(), SMALL)
    data = encode_image(stored, "PNG", icc_profile=swapped)
    assert all(
        compute_mean_difference(read_pixels(source, SMALL), expected) < 1
        for source in (data, Image.open(io.BytesIO(data)))
    )
    assert np.array_equal(read_pixels(encode_image(create_gradient(), "PNG", icc_profile=plain[:99]), SMALL), expected)


def test_16_bit_color_is_refused_if_its_values_lie_in_the_low_bits():
    data = encode_png(4, 4, depth=16, rows=zlib.compress((b"\0" + b"\x0f\xff" * 12) * 4))
    assert (read_pixels(data, SMALL) == 15).all()
    with pytest.raises(UnreadableImage, match="16-bit color"):
        read_pixels(data, Preprocessing(32, 12))


def encode_png(width, height, depth=8, rows=b"x"):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0), b"IDAT" + rows, b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_under_a_memory_cap_200_megapixels_pass_and_more_than_the_limits_are_refused(tmp_path):
    Image.new("L", (16320, 12240), 90).save(tmp_path / "phone.jpg")
    (tmp_path / "wide.png").write_bytes(encode_png(20_000, 14_000))
    (tmp_path / "vast.png").write_bytes(encode_png(90_000, 90_000))
    with (tmp_path / "long.jpg").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    program = """
import resource, sys
from pathlib import Path
from kenlet.core.errors import UnreadableImage
from kenlet.core.images import MAX_FILE_BYTES, Preprocessing, read_pixels
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 100_000_000,) * 2)
for path in sys.argv[1:]:
    try:
        print(read_pixels(path, Preprocessing(128)).mean())
    except UnreadableImage as error:
        print(error)
"""
    paths = [tmp_path / name for name in ("phone.jpg", "wide.png", "vast.png", "long.jpg")]
    run = subprocess.run([sys.executable, "-c", program, *paths], capture_output=True, text=True, check=True)
    passed, *refused = run.stdout.splitlines()
    assert passed == "90.0" and all("the limit is" in line for line in refused) and len(refused) == 3


@given(st.integers(1, 1500), st.integers(1, 900), st.integers(1, 70))
@settings(max_examples=25, derandomize=True, deadline=None)
def test_both_resizes_match_pillow(width, height, size):
    image = Image.fromarray(
        generate_noise(width, height) // 2 + 64
    )  # no overshoot, which Pillow clips between its passes
    exact, near = (
        image.resize((size, size), Image.Resampling.BICUBIC, reducing_gap=reducing_gap) for reducing_gap in (1.25, 1)
    )
    assert np.array_equal(read_pixels(image, Preprocessing(size)), exact)
    assert np.abs(read_pixels(image, Preprocessing(size, resize=FAST_RESIZE)).astype(int) - near).max() <= 2


@pytest.mark.parametrize("shape", [(24, 70), (90, 17), (300, 40)])
@pytest.mark.parametrize("resize", ["pillow", FAST_RESIZE])
def test_rectangular_input_matches_pillow(shape, resize):
    expected = create_gradient().resize(shape[::-1], Image.Resampling.BICUBIC)
    actual = read_pixels(encode_image(create_gradient(), "PNG"), Preprocessing(shape, resize=resize))
    assert actual.shape == (*shape, 3) and np.abs(actual.astype(int) - expected).max() <= 4


@pytest.mark.parametrize("preprocessing", [SMALL, FAST])
def test_fine_stripes_do_not_alias(preprocessing):
    stripes = np.zeros((1081, 1919, 3), np.uint8)
    stripes[::2, ::2] = 255
    assert np.abs(read_pixels(stripes, preprocessing).astype(int) - 64).max() < 5


@pytest.mark.parametrize("preprocessing", [SMALL, FAST])
def test_arrays_are_read_like_the_same_file(preprocessing):
    rgb = np.asarray(create_gradient())
    rgba, gray = np.dstack([rgb, rgb[..., 0]]), rgb[..., 1]
    for array, bgr in ((rgb, rgb[..., ::-1]), (rgba, rgba[..., [2, 1, 0, 3]]), (gray, gray[..., None])):
        expected = read_pixels(file := encode_image(Image.fromarray(array), "PNG"), preprocessing)
        assert np.array_equal(read_pixels(array, preprocessing), expected)
        assert np.array_equal(read_pixels(bgr, preprocessing, bgr=True), expected)
        assert np.array_equal(read_pixels(file, preprocessing, bgr=True), expected)
    assert np.array_equal(read_pixels(gray.astype(np.uint16) * 257, preprocessing), expected)


def test_directories_are_searched_for_every_format_that_is_read():
    registered = {suffix for suffix, name in Image.registered_extensions().items() if name in FORMATS}
    assert registered <= SUFFIXES and SUFFIXES.isdisjoint({".eps", ".ps", ".wmf", ".pdf", ".mpg", ".h5"})


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}], ids=str)
def test_a_jpeg_may_lack_its_end_marker_but_no_pixel(options):
    data = encode_image(Image.fromarray(generate_noise(48, 40)), "JPEG", **options)
    for missing_bytes in (1, 2):
        assert np.array_equal(read_pixels(data[:-missing_bytes], SMALL), read_pixels(data, SMALL))
    markers = [match.start() for match in re.finditer(rb"\xff[\xc4\xd0-\xd7\xda]", data)]
    for end in (*markers, *range(10, len(data) - 4, 37), len(data) - 4):
        with pytest.raises(UnreadableImage):
            read_pixels(data[:end], SMALL)


def insert_segment(jpeg, marker, content):
    return jpeg[:2] + struct.pack(">HH", marker, len(content) + 2) + content + jpeg[2:]


def test_a_mistyped_exif_tag_does_not_hide_the_orientation():
    tags = struct.pack("<HHHI4sHHI4sI", 2, 274, 3, 1, b"\6", 282, 2, 3, b"72", 0)
    data = insert_segment(
        encode_image(create_gradient().rotate(90, expand=True), "JPEG"), 0xFFE1, b"Exif\0\0II*\0\x08\0\0\0" + tags
    )
    assert compute_mean_difference(read_pixels(data, SMALL), read_pixels(create_gradient(), SMALL)) < 3


def test_broken_metadata_does_not_change_the_pixels():
    jpeg, png, webp = (encode_image(create_gradient(), format) for format in ("JPEG", "PNG", "WEBP"))
    (long_text := PngImagePlugin.PngInfo()).add_text("history", "x" * 3_000_000, zip=True)
    cases = [
        (jpeg, insert_segment(jpeg, 0xFFE0, b"JFIF")),
        (jpeg, insert_segment(jpeg, 0xFFE1, b"Exif\0\0rubbish")),
        (jpeg, insert_segment(jpeg, 0xFFE2, b"ICC_PROFILE\0")),
        (png, png[:-12]),
        (png, png[:33] + b"\0\0\0\3tEXta\0bSUM?" + png[33:]),
        (png, encode_image(create_gradient(), "PNG", pnginfo=long_text)),
        (webp, encode_image(create_gradient(), "WEBP", xmp=b"x" * 50)[:-20]),
    ]
    for clean, broken in cases:
        assert np.array_equal(read_pixels(broken, SMALL), read_pixels(clean, SMALL))
    for truncated in (png[: len(png) // 2], webp[:-20]):
        with pytest.raises(UnreadableImage):
            read_pixels(truncated, SMALL)


def test_running_out_of_memory_is_reported(monkeypatch):
    def raise_memory_error(*_):
        raise MemoryError

    data = encode_image(create_gradient(), "PNG")
    monkeypatch.setattr(Image.core, "new", raise_memory_error)
    with pytest.raises(UnreadableImage, match="not enough memory"):
        read_pixels(data, SMALL)


def test_formats_that_take_more_memory_get_a_lower_limit():
    tiled = encode_image(
        create_gradient(), "TIFF", tiffinfo={60001: 4096, 60002: 4096}
    )  # Pillow writes no tile size, so rename these
    for placeholder_tag, tag in ((60001, ExifTags.Base.TileWidth), (60002, ExifTags.Base.TileLength)):
        tiled = tiled.replace(struct.pack("<H", placeholder_tag), struct.pack("<H", tag), 1)
    for data in (encode_image(create_gradient(), "WEBP"), encode_image(create_gradient(), "AVIF"), tiled):
        with pytest.raises(UnreadableImage, match="takes more memory"):
            read_pixels(data, SMALL, max_pixels=120 * 80)
    with pytest.raises(UnreadableImage, match="not an image in a supported format"):
        read_pixels(encode_image(create_gradient(), "JPEG2000"), SMALL, max_pixels=10**6)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_the_pixel_limit_bounds_the_memory_of_a_tiny_file():
    program = """
import re, sys
from pathlib import Path
from PIL import Image
from kenlet.core.images import Preprocessing, read_pixels
def read_peak_bytes():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
Image.init()
before = read_peak_bytes()
read_pixels(sys.stdin.buffer.read(), Preprocessing(32), max_pixels=8_000_000)
print(read_peak_bytes() - before)
"""
    largest = encode_image(Image.new("RGBA", (2000, 2000), "red"), "WEBP", lossless=True, method=0)
    run = subprocess.run([sys.executable, "-c", program], input=largest, capture_output=True, check=True)
    assert int(run.stdout) < 1.2 * BYTES_PER_PIXEL * 8_000_000


def test_the_host_keeps_its_pillow_settings():
    program = """
import sys
from PIL import Image
Image.MAX_IMAGE_PIXELS = 50_000
import kenlet.runtime
from kenlet.core.images import Preprocessing, read_pixels
read_pixels(sys.stdin.buffer.read(), Preprocessing(32))
print(Image.MAX_IMAGE_PIXELS, "HEIF" in Image.OPEN)
"""
    run = subprocess.run(
        [sys.executable, "-c", program], input=encode_heic(create_gradient()), capture_output=True, check=True
    )
    assert run.stdout.split() == [b"50000", b"False"]


def test_a_heic_file_without_the_extra_names_it(monkeypatch):
    data = encode_heic(create_gradient())
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(UnreadableImage, match="the 'heic' extra"):
        read_pixels(data, FAST)


def encode_heic(image, **options):
    pillow_heif.from_pillow(image).save(file := io.BytesIO(), quality=90, **options)
    return file.getvalue()


def get_decoded_size(data, min_side):
    with open_image_file(data, MAX_PIXELS, min_side) as image:
        return image.size


def test_a_heic_preview_is_used_only_if_large_enough_and_matching():
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    data = encode_heic(create_gradient((384, 512)).rotate(90, expand=True), thumbnails=[128], exif=exif.tobytes())
    assert (get_decoded_size(data, 96), get_decoded_size(data, 97), get_decoded_size(data, None)) == (
        (96, 128),
        *[(384, 512)] * 2,
    )
    assert compute_mean_difference(read_pixels(data, FAST), read_pixels(create_gradient((384, 512)), FAST)) < 4
    without_previews = data.replace(b"thmb", b"free")
    assert np.array_equal(read_pixels(data, SMALL), read_pixels(without_previews, SMALL))
    assert not np.array_equal(read_pixels(data, FAST), read_pixels(without_previews, FAST))


def test_a_heic_preview_that_was_not_rotated_with_its_image_is_not_used():
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 3
    data = bytearray(encode_heic(create_gradient((512, 384)), thumbnails=[128], exif=exif.tobytes()))
    assert get_decoded_size(bytes(data), 32) == (128, 96)
    start = data.index(b"ipma") - 4
    data[start + int.from_bytes(data[start : start + 4], "big") - 1] = 0  # the preview's last property: its rotation
    assert get_decoded_size(bytes(data), 32) == (512, 384)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}], ids=str)
def test_a_jpeg_without_an_end_marker_may_be_followed_by_a_video(options):
    data = encode_image(Image.fromarray(generate_noise(48, 40)), "JPEG", **options)
    video = b"\0\0\0\x14ftypisom\0\0\2\0isom" + bytes(500) + generate_noise(200, 200).tobytes()
    for trailer in (video, b"MotionPhoto_Data" + video):
        assert np.array_equal(read_pixels(data[:-2] + trailer, SMALL), read_pixels(data, SMALL))
        with pytest.raises(UnreadableImage):
            read_pixels(data[:-100] + trailer, SMALL)


@pytest.mark.parametrize("preprocessing", [SMALL, FAST])
def test_a_fourth_byte_of_zero_is_padding(preprocessing):
    rgb = np.asarray(create_gradient())
    padded, expected = np.dstack([rgb, np.zeros_like(rgb[..., 0])]), read_pixels(rgb, preprocessing)
    assert np.array_equal(read_pixels(padded, preprocessing), expected)
    assert np.array_equal(read_pixels(padded[..., [2, 1, 0, 3]], preprocessing, bgr=True), expected)
    assert np.array_equal(read_pixels(Image.fromarray(padded), preprocessing), expected)
