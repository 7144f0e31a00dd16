import errno
import io
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from helpers.videos import DISC, MODEL, read_frame, write_video
from kenlet.core.data.readers import list_entries
from kenlet.core.errors import KenletError
from kenlet.runtime import Classifier, Prediction, collecting, predict_video
from kenlet.runtime.collecting import CollectionCounts, Collector

REJECTED, ACCEPTED = Prediction(None, "hat", 0.5, -9.0), Prediction("hat", "hat", 0.9, 2.0)
WHOLE_IMAGE = [(None, REJECTED)]


def generate_pattern(seed, size=(160, 120)):
    blocks = np.random.default_rng(seed).integers(0, 256, (12, 12, 3), dtype=np.uint8)
    return np.array(Image.fromarray(blocks).resize(size))


def encode_array(pixels, format="JPEG", **options):
    Image.fromarray(pixels).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def read_entries(directory):
    return list_entries(directory / "regions.csv", list).entries


def list_visible_files(directory):
    return list(directory.glob("[!.]*"))


def measure_bytes(directory):
    return sum(path.stat().st_size for path in directory.iterdir())


def test_rejected_image_is_saved_unchanged_with_its_rejected_regions(tmp_path):
    (source := tmp_path / "=name.exe").write_bytes(encode_array(generate_pattern(0), "PNG"))
    collector = Collector(directory := tmp_path / "new/unknown")
    collector.add(source, [((0, 0, 80, 120), REJECTED), ((80, 0, 160, 120), ACCEPTED), ((0.5, 0.5, 1, 1), REJECTED)])
    collector.add(generate_pattern(1), WHOLE_IMAGE)
    collector.add(generate_pattern(2), [(None, ACCEPTED)])
    first, second, frame = read_entries(directory)
    assert [entry.box for entry in (first, second, frame)] == [(0, 0, 80, 120), (0.5, 0.5, 1, 1), None]
    assert first.path == second.path and first.path.read_bytes() == source.read_bytes() and first.class_name is None
    assert first.path.suffix == ".png" and "name" not in first.path.name
    assert np.abs(np.asarray(Image.open(frame.path), int) - generate_pattern(1)).mean() < 4
    assert len(list_visible_files(directory)) == 3 and collector.counts == CollectionCounts(saved=2)


@pytest.mark.parametrize(("format", "suffix"), [("JPEG", ".jpg"), ("WEBP", ".webp"), ("HEIF", ".heic")])
def test_upload_gets_the_suffix_of_its_format(tmp_path, format, suffix):
    if format == "HEIF":
        pillow_heif.from_pillow(Image.fromarray(generate_pattern(0))).save(file := io.BytesIO())
    content = file.getvalue() if format == "HEIF" else encode_array(generate_pattern(0), format)
    Collector(tmp_path).add(content, WHOLE_IMAGE)
    assert read_entries(tmp_path)[0].path.suffix == suffix


def test_near_duplicates_are_skipped_and_counted_across_threads_and_restarts(tmp_path):
    files = [encode_array(generate_pattern(seed), quality=quality) for seed in range(4) for quality in (40, 70, 90)]
    collector = Collector(tmp_path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda file: collector.add(file, WHOLE_IMAGE), files))
    Collector(tmp_path).add(generate_pattern(0, (320, 240)), WHOLE_IMAGE)
    assert len(read_entries(tmp_path)) == len(list(tmp_path.glob("*.jpg"))) == 4
    assert collector.counts == CollectionCounts(saved=4, duplicate=8)


def test_small_regions_of_a_fixed_camera_are_compared(tmp_path):
    collector, frame = Collector(tmp_path), generate_pattern(0, (640, 480))
    for seed in (1, 2, 2):
        frame[100:140, 200:240] = generate_pattern(seed, (40, 40))
        collector.add(frame, [((200, 100, 240, 140), REJECTED)])
    assert collector.counts == CollectionCounts(saved=2, duplicate=1)


def test_each_small_object_in_the_whole_frame_of_a_fixed_camera_is_saved_once(tmp_path):
    collector, frame = Collector(tmp_path), generate_pattern(0, (800, 600))
    for seed in [*range(1, 13)] * 2:
        frame[250:310, 350:410] = generate_pattern(seed, (240, 240))[:60, :60]  # 0.75% of the frame
        collector.add(frame, WHOLE_IMAGE)
    assert collector.counts == CollectionCounts(saved=12, duplicate=12)


def test_one_pattern_in_four_colors_of_equal_luminance_is_saved_four_times(tmp_path):
    collector, luminance = Collector(tmp_path), generate_pattern(0)[..., 0] // 2 + 64
    for blue, red in itertools.product((108, 148), repeat=2):
        channels = [luminance, np.full_like(luminance, blue), np.full_like(luminance, red)]
        collector.add(
            np.asarray(Image.merge("YCbCr", list(map(Image.fromarray, channels))).convert("RGB")), WHOLE_IMAGE
        )
    assert collector.counts == CollectionCounts(saved=4)


@given(seed=st.integers(0, 99), side=st.integers(40, 200), noise=st.floats(0, 5), gain=st.floats(0.94, 1))
def test_sensor_noise_and_exposure_flicker_give_near_duplicates(tmp_path_factory, seed, side, noise, gain):
    collector, rng = Collector(tmp_path_factory.mktemp("unknown")), np.random.default_rng(seed)
    scene = generate_pattern(seed, (side, side))
    for frame in (scene, gain * scene):
        collector.add(rng.normal(frame, noise).clip(0, 255).astype(np.uint8), WHOLE_IMAGE)
    assert collector.counts == CollectionCounts(saved=1, duplicate=1)


def test_deleted_rows_lose_their_thumbnails_at_the_next_start(tmp_path):
    collector, table = Collector(tmp_path), tmp_path / "regions.csv"
    for seed in range(2):
        collector.add(generate_pattern(seed), WHOLE_IMAGE)
    table.write_bytes(b"".join(table.read_bytes().splitlines(keepends=True)[:-1]))
    collector = Collector(tmp_path)
    assert (tmp_path / ".thumbnails").stat().st_size == 32 * 32 * 3
    for seed in range(2):
        collector.add(generate_pattern(seed), WHOLE_IMAGE)
    assert collector.counts == CollectionCounts(saved=1, duplicate=1)


def test_interrupted_thumbnail_write_does_not_corrupt_later_thumbnails(tmp_path):
    (tmp_path / ".thumbnails").write_bytes(bytes(100))
    for _ in range(2):
        (collector := Collector(tmp_path)).add(generate_pattern(0), WHOLE_IMAGE)
    assert collector.counts == CollectionCounts(duplicate=1)


def test_concurrent_processes_lose_no_row_and_save_shared_images_once(tmp_path):
    program = """
import sys
import numpy as np
from kenlet.runtime import Prediction
from kenlet.runtime.collecting import Collector
print(flush=True)
sys.stdin.read()
collector = Collector(sys.argv[1])
for index in range(100):
    rng = np.random.default_rng([index, int(sys.argv[2]) if index % 5 else 0])
    collector.add(rng.integers(0, 256, (8, 8, 3), np.uint8), [(None, Prediction(None, "hat", 0.5, -9.0))])
"""
    commands = ([sys.executable, "-c", program, tmp_path, seed] for seed in "12")
    processes = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for command in commands]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    for process in processes:
        with process:
            assert process.wait(100) == 0
    paths = sorted(entry.path for entry in read_entries(tmp_path))
    assert paths == sorted(tmp_path.glob("*.jpg")) and len(paths) == 2 * 80 + 20


def test_collectors_on_one_directory_share_its_size_limit(tmp_path):
    collectors = [Collector(tmp_path, max_megabytes=0.1) for _ in range(2)]
    for seed in range(20):
        collectors[seed % 2].add(generate_pattern(seed), WHOLE_IMAGE)
    assert 70_000 < measure_bytes(tmp_path) <= 100_000


def test_size_limit_applies_across_restarts_and_is_reported_once(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(collecting, "_SIZE_CHECK_SECONDS", -1)
    for seeds in (range(10), range(10, 20)):
        caplog.clear()
        collector = Collector(tmp_path, max_megabytes=0.04)
        for seed in seeds:
            collector.add(generate_pattern(seed), WHOLE_IMAGE)
        assert 20_000 < measure_bytes(tmp_path) <= 40_000
        assert len(caplog.messages) == 1 and "0.04 MB" in caplog.text
    next(tmp_path.glob("*.jpg")).unlink()
    collector.add(encode_array(generate_pattern(20), quality=50), WHOLE_IMAGE)
    assert collector.counts == CollectionCounts(saved=1, failed=10)


def test_full_disk_is_logged_and_leaves_no_partial_file(tmp_path, caplog, monkeypatch):
    def raise_no_space(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    collector = Collector(tmp_path)
    initial_bytes = measure_bytes(tmp_path)
    monkeypatch.setattr(collecting, "_SIZE_CHECK_SECONDS", -1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", raise_no_space)
        for seed in range(3):
            collector.add(generate_pattern(seed), WHOLE_IMAGE)
    assert len(caplog.messages) == 1 and "No space" in caplog.text and measure_bytes(tmp_path) == initial_bytes
    collector.add(generate_pattern(0), WHOLE_IMAGE)
    assert len(read_entries(tmp_path)) == 1 and collector.counts == CollectionCounts(saved=1, failed=3)


def test_labels_in_the_table_are_preserved(tmp_path):
    collector, table = Collector(tmp_path), tmp_path / "regions.csv"
    collector.add(generate_pattern(0), WHOLE_IMAGE)
    table.write_text(table.read_text("utf-8-sig").replace(".jpg,", ".jpg,Mütze").rstrip(), "utf-8")
    collector.add(generate_pattern(1), WHOLE_IMAGE)
    assert [entry.class_name for entry in read_entries(tmp_path)] == ["Mütze", None]
    table.write_text("label;path\n")
    with pytest.raises(KenletError, match="other columns"):
        Collector(tmp_path)
    collector.add(generate_pattern(2), WHOLE_IMAGE)
    assert table.read_text() == "label;path\n"


def test_rejected_video_frame_is_saved_once_at_full_resolution(tmp_path):
    known, unknown = read_frame(DISC, (400, 300)), np.dstack([generate_pattern(0, (400, 300))[..., 0]] * 3)
    frames = [np.hstack([known, right]) for right in [known] * 3 + [unknown] * 8]
    video, directory = write_video(tmp_path / "a.mp4", frames), tmp_path / "unknown"
    predictions = predict_video(Classifier.load(MODEL), video, crop=(0.5, 0, 1, 1), collector=Collector(directory))
    assert [prediction.label for prediction in predictions] == [DISC] * 3 + [None] * 8
    (entry,) = read_entries(directory)
    assert entry.box == (0.5, 0, 1, 1) and np.abs(np.asarray(Image.open(entry.path), int) - frames[-1]).mean() < 5
