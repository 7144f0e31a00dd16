import io
import itertools
import shutil
import threading
from fractions import Fraction
from itertools import groupby

import av
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from helpers.videos import DISC, LINE, MODEL, NAMES, SQUARE, get_image_path, read_frame, write_video
from kenlet.core.errors import UsageError
from kenlet.core.images import read_pixels, read_regions
from kenlet.runtime import Classifier, UnreadableImage, predict_video
from kenlet.runtime.collecting import Collector
from kenlet.runtime.video.detection import is_video

LABELS = [name for name in NAMES for _ in range(10)]


@pytest.fixture(scope="module")
def classifier():
    return Classifier.load(MODEL)


@pytest.fixture
def input_batches(classifier, monkeypatch):
    """Record the pixel batches that the model receives."""
    batches, run = [], classifier.run_batch
    monkeypatch.setattr(classifier, "run_batch", lambda pixels: batches.append(pixels.astype(int)) or run(pixels))
    return batches


def list_packets(video):
    with av.open(video) as container:
        return [
            (packet.pos, packet.size, round(packet.pts * packet.time_base * 10))
            for packet in container.demux()
            if packet.size
        ]


def test_each_frame_gets_a_timestamped_prediction(classifier, tmp_path):
    predictions = list(predict_video(classifier, write_video(tmp_path / "a.mp4", LABELS).rename(tmp_path / "a: b.MP4")))
    assert (
        [prediction.label for prediction in predictions]
        == LABELS
        == [prediction.top(2)[0].label for prediction in predictions]
    )
    assert [prediction.frame for prediction in predictions] == list(range(30))
    assert [prediction.time for prediction in predictions] == pytest.approx(np.arange(30) / 10)


def test_smoothing_suppresses_a_single_outlier_frame(classifier, tmp_path):
    video = write_video(tmp_path / "a.mp4", [DISC] * 5 + [SQUARE] + [DISC] * 5)
    run_counts = [
        len(list(groupby(prediction.closest for prediction in predict_video(classifier, video, smooth))))
        for smooth in (1, 5)
    ]
    assert run_counts == [3, 1]


@pytest.mark.parametrize("position", [3, 14, 26, 28, 29])
def test_only_the_damaged_frame_is_skipped(classifier, tmp_path, caplog, position):
    video = write_video(tmp_path / "a.mp4", LABELS)
    start, size, number = list_packets(video)[position]
    content = video.read_bytes()
    video.write_bytes(content[:start] + bytes(size) + content[start + size :])
    predictions = list(predict_video(classifier, video))
    assert [prediction.frame for prediction in predictions] == [other for other in range(30) if other != number]
    assert "damaged frame" in caplog.text


def test_truncated_file_raises_after_its_last_frame(classifier, tmp_path):
    video = write_video(tmp_path / "a.mp4", LABELS, options={"movflags": "faststart"})
    video.write_bytes(video.read_bytes()[: list_packets(video)[15][0] + 5])
    predictions = []
    with pytest.raises(UnreadableImage, match="truncated"):
        predictions.extend(predict_video(classifier, video))
    assert len(predictions) == 15


@pytest.mark.parametrize(
    ("name", "format", "codec"),
    [
        ("a.h264", "h264", "libx264"),
        ("a.MTS", "mpegts", "libx264"),
        ("a.flv", "flv", "flv"),
        ("a.3gp", "3gp", "mpeg4"),
        ("a.mjpg", "mjpeg", "mjpeg"),
        ("a.avi", "avi", "mpeg4"),
        ("a.lrv", "mp4", "libx264"),
        ("no suffix", "matroska", "libx264"),
    ],
)
def test_every_container_format_is_detected_and_decoded(classifier, tmp_path, name, format, codec):
    video = write_video(tmp_path / name, LABELS, format, codec)
    assert is_video(video) and [prediction.closest for prediction in predict_video(classifier, video)] == LABELS


def test_images_and_text_without_a_known_suffix_are_not_video(tmp_path):
    (tmp_path / "notes.txt").write_text("some words\n" * 500)
    (tmp_path / "cut").write_bytes(get_image_path(DISC).read_bytes()[:900])
    shutil.copy(get_image_path(DISC), tmp_path / "upload")
    (tmp_path / "directory.mp4").mkdir()
    assert not any(map(is_video, [*tmp_path.iterdir(), tmp_path / "missing"]))


def test_non_utf_8_metadata_is_tolerated(classifier, tmp_path):
    def set_title(stream):
        stream.container.metadata["title"] = "cam#ra"

    video = write_video(tmp_path / "a.avi", [DISC] * 3, codec="mpeg4", prepare=set_title)
    assert b"cam#ra" in video.read_bytes()
    video.write_bytes(video.read_bytes().replace(b"cam#ra", "caméra".encode("latin-1")))
    assert [prediction.label for prediction in predict_video(classifier, video)] == [DISC] * 3


@pytest.mark.parametrize(("quarter_turns", "mirrored"), list(itertools.product(range(4), [False, True])))
def test_frames_and_crops_are_upright(classifier, input_batches, tmp_path, quarter_turns, mirrored):
    upright, box = read_frame(LINE, (160, 96)), (11, 5, 90, 70)
    stored = np.rot90(upright[:, ::-1] if mirrored else upright, -quarter_turns)
    video = write_video(
        tmp_path / "a.mp4",
        [stored],
        prepare=lambda stream: stream.set_display_rotation(90 * quarter_turns, hflip=mirrored),
    )
    list(predict_video(classifier, video, crop=box))
    assert np.abs(input_batches[0] - read_regions(upright, classifier.manifest.preprocessing, [box])).mean() < 5


def write_anamorphic_video(path, displayed, ratio, quarter_turns=0):
    """Write one frame with the pixel aspect `ratio`, which a player shows as `displayed`."""

    def set_geometry(stream):
        stream.codec_context.sample_aspect_ratio = ratio
        stream.set_display_rotation(90 * quarter_turns)

    unrotated = Image.fromarray(np.rot90(displayed, -quarter_turns))
    stored = unrotated.resize((round(unrotated.width / max(ratio, 1)), round(unrotated.height * min(ratio, 1))))
    return write_video(path, [np.asarray(stored)], prepare=set_geometry)


@pytest.mark.parametrize(
    ("name", "ratio", "quarter_turns"),
    [("a.mp4", Fraction(2), 0), ("a.mkv", Fraction(4, 3), 0), ("a.ts", Fraction(3, 4), 0), ("a.mp4", Fraction(2), 1)],
)
def test_crop_of_a_video_with_non_square_pixels_is_in_displayed_pixels(
    classifier, input_batches, tmp_path, name, ratio, quarter_turns
):
    displayed = np.hstack([read_frame(DISC), read_frame(SQUARE), read_frame(None)])
    video = write_anamorphic_video(tmp_path / name, displayed, ratio, quarter_turns)
    boxes = {"middle": (96, 10, 192, 90), "right": (192, 0, 288, 96)}
    list(predict_video(classifier, video, crop=boxes, collector=Collector(tmp_path / "unknown")))
    expected = read_regions(displayed, classifier.manifest.preprocessing, boxes.values())
    assert np.abs(input_batches[0] - expected).mean() < 5
    (saved_path,) = tmp_path.glob("unknown/*.jpg")
    assert Image.open(saved_path).size == (288, 96)


def test_extreme_pixel_aspect_ratio_is_rejected(classifier, tmp_path):
    video = write_anamorphic_video(tmp_path / "a.mp4", read_frame(DISC, (960, 96)), Fraction(10))
    with pytest.raises(UnreadableImage, match="pixel aspect ratio is 10:1"):
        list(predict_video(classifier, video))


@pytest.mark.parametrize(("transfer", "white"), [(18, 0.75), (16, 0.58)], ids=["HLG", "PQ"])
def test_hdr_video_is_converted_to_srgb(classifier, input_batches, tmp_path, transfer, white):
    """The signal levels of reference white, and 38% for a gray card, are from ITU-R BT.2408."""

    def set_color_space(stream):
        codec = stream.codec_context
        codec.pix_fmt, codec.color_trc, codec.color_primaries = "yuv420p10le", transfer, 9

    frames = [np.full((96, 96, 3), round(255 * level), np.uint8) for level in (0, 0.38, white, 1)]
    list(predict_video(classifier, write_video(tmp_path / "a.mp4", frames, prepare=set_color_space)))
    assert input_batches[0].mean((1, 2, 3)) == pytest.approx([0, 101, 248, 255], abs=4)


def test_large_frame_is_downscaled_like_an_image(classifier, input_batches, tmp_path):
    """Aliasing would turn the 2 px stripes into broad bands."""
    frame = read_frame(DISC, (1280, 720)) // 2 + (np.arange(1280) // 2 % 2 * 120).astype(np.uint8)[:, None]
    list(predict_video(classifier, write_video(tmp_path / "a.mp4", [frame])))
    assert np.abs(input_batches[0] - read_pixels(frame, classifier.manifest.preprocessing)).mean() < 4


def test_resolution_may_change_within_a_stream(classifier, tmp_path):
    parts = [
        write_video(io.BytesIO(), [read_frame(name, size)] * 3, "h264")
        for name, size in [(DISC, (96, 96)), (SQUARE, (320, 200))]
    ]
    (video := tmp_path / "a.h264").write_bytes(b"".join(part.getvalue() for part in parts))
    assert [prediction.closest for prediction in predict_video(classifier, video)] == [DISC] * 3 + [SQUARE] * 3


def test_named_crops_share_a_batch_and_replace_the_stored_one(classifier, input_batches, tmp_path, monkeypatch):
    video = write_video(tmp_path / "a.mp4", [np.hstack([read_frame(DISC), read_frame(SQUARE)])] * 2)
    stored = replace(classifier.manifest.preprocessing, crop=(96, 0, 192, 96))
    monkeypatch.setattr(classifier, "manifest", replace(classifier.manifest, preprocessing=stored))
    predictions = predict_video(classifier, video, 2, crop={"left": (0, 0, 0.5, 1), "right": (96, 0, 192, 96)})
    assert [(prediction.frame, prediction.region, prediction.label) for prediction in predictions] == [
        (frame, *region) for frame in (0, 1) for region in [("left", DISC), ("right", SQUARE)]
    ]
    assert len(input_batches) == 1
    list(predict_video(classifier, video))
    assert (input_batches[1][0] == input_batches[0][1]).all()


def test_invalid_crop_reports_the_cause(classifier, tmp_path):
    video = write_video(tmp_path / "a.mp4", [DISC])
    with pytest.raises(UnreadableImage, match=r"outside .* 96 x 96"):
        list(predict_video(classifier, video, crop=(100, 0, 200, 50)))
    with pytest.raises(UsageError, match="empty"):
        list(predict_video(classifier, video, crop={"door": (50, 50, 20, 20)}))


def test_changes_are_reported_after_hold_frames(classifier, tmp_path):
    left = [DISC] * 5 + [SQUARE] * 2 + [DISC] * 4 + [None] * 4
    video = write_video(tmp_path / "a.mp4", [np.hstack([read_frame(name), read_frame(LINE)]) for name in left])
    crop = {"left": (0, 0, 0.5, 1), "right": (0.5, 0, 1, 1)}
    predictions = predict_video(classifier, video, crop=crop, changes=True, hold=3)
    assert [(prediction.frame, prediction.region, prediction.label) for prediction in predictions] == [
        (2, "left", DISC),
        (2, "right", LINE),
        (13, "left", None),
    ]


def test_closing_the_generator_stops_the_decoding_thread(classifier, tmp_path):
    before = set(threading.enumerate())
    predictions = predict_video(classifier, write_video(tmp_path / "a.mp4", LABELS * 3))
    next(predictions)
    (thread,) = set(threading.enumerate()) - before
    predictions.close()
    thread.join(10)
    assert not thread.is_alive()
