"""Compares the CPU time of `distill run` with an OpenCV loop that classifies every frame of four fixed cameras.

python -m kenlet.benchmarks.scripts.cameras OPENVINO_MODEL IMAGES WORK

IMAGES has class directories. Each camera is a 1080p H.264 file with sensor noise, whose scene changes every 4 seconds.
"""

import json
import resource
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import av
import numpy as np
import typer
from PIL import Image

from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.benchmarks.scripts import peer_worker
from kenlet.core.data.directories import list_images
from kenlet.core.model_directory import read_manifest
from kenlet.runtime.video.debouncing import Debouncer

_CAMERA_COUNT, _FRAME_RATE, _SCENE_SECONDS = 4, 25, 4
_FRAME_SIZE = (1920, 1080)
_NOISE_DEVIATION, _NOISE_FRAME_COUNT = 2, 7

Events = list[tuple[str, int, str | None]]  # the camera, frame number and label of each


def write_camera_file(path: Path, image_paths: list[Path]) -> None:
    """Encode one scene for each of `image_paths` to `path`, with the bit rate and key frames of an IP camera."""
    rng = np.random.default_rng(0)
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", _FRAME_RATE, {"preset": "veryfast", "bf": "0", "g": "50", "b": "4M"})
        stream.codec_context.width, stream.codec_context.height = _FRAME_SIZE
        for image_path in image_paths:
            scene = np.asarray(Image.open(image_path).convert("RGB").resize(_FRAME_SIZE))
            noise = rng.normal(0, _NOISE_DEVIATION, (_NOISE_FRAME_COUNT, *scene.shape[:2], 1)).astype(np.float32)
            frames = cycle((scene + noise).clip(0, 255).astype(np.uint8))
            for _ in range(_SCENE_SECONDS * _FRAME_RATE):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(next(frames), "rgb24")))
        container.mux(stream.encode())


def run_opencv_loop(model: Path, video: Path) -> Iterator[str]:
    """Yield the events of the loop of `peers` for `model` on `video`, as JSON."""
    manifest, debouncer = read_manifest(model), Debouncer()
    size = manifest.preprocessing.shape[0]
    predict_frames = peer_worker.load_peer("opencv", str(model / "model.xml"), size)["video"]
    for frame_number, class_index in enumerate(predict_frames(str(video))):
        if debouncer.update(None, label := manifest.classes[class_index] if class_index >= 0 else None):
            yield json.dumps({"camera": video.stem, "frame": frame_number, "label": label})


def measure_commands(commands: list[list[object]]) -> tuple[float, Events]:
    """Run Python with each of the argument lists `commands` at once. Return their CPU seconds and sorted events."""
    start_seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with ThreadPoolExecutor(len(commands)) as pool:
        outputs = b"".join(pool.map(subprocess.check_output, ([sys.executable, *map(str, item)] for item in commands)))
    events = sorted((row["camera"], row["frame"], row["label"]) for row in map(json.loads, outputs.splitlines()))
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start_seconds, events


def compare_cpu_time(
    model: Path, images: Path, work_directory: Path, scene_count: int = 15, loop: bool = False
) -> None:
    """Print the CPU time and events of each program for `model`. With `loop`, `images` is one camera's file."""
    if loop:
        print(*run_opencv_loop(model, images), sep="\n")
        return
    work_directory.mkdir(exist_ok=True)
    videos, image_paths = [work_directory / f"camera{index}.mp4" for index in range(_CAMERA_COUNT)], list_images(images)
    for seed, video in enumerate(videos):
        if not video.exists():
            indices = np.random.default_rng(seed).choice(len(image_paths), scene_count, replace=False)
            write_camera_file(video, [image_paths[index] for index in indices])
    tables = [f"[cameras.{video.stem}]\nsource = '{video.name}'\nmodel = '{model.resolve()}'\n" for video in videos]
    config = work_directory / "service.toml"

    def measure_service(setting: str) -> tuple[float, Events]:
        config.write_text("".join(table + setting for table in tables), "utf-8")
        return measure_commands([["-m", "kenlet.cli", "run", config]])

    results = {
        "Kenlet": measure_service(""),
        "Kenlet, every frame": measure_service("recheck_seconds = 0\n"),
        "OpenCV loop": measure_commands(
            [["-m", __spec__.name, model, video, work_directory, "--loop"] for video in videos]
        ),
    }
    reference = set(results["Kenlet"][1])
    rows = [
        [name, seconds, len(events), len(reference.intersection(events))] for name, (seconds, events) in results.items()
    ]
    print(
        format_markdown_table(["", "CPU seconds", "Events", "Identical to Kenlet's"], rows),
        describe_processor(),
        sep="\n",
    )


if __name__ == "__main__":
    typer.run(compare_cpu_time)
