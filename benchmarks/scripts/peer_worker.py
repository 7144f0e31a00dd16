"""The worker process of `peers`. It imports only its own peer's libraries, so it runs in any environment.

It reads one JSON request per line, and writes the milliseconds per image of each call.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Tasks = dict[str, Callable[[Any], Any]]  # keys: file, array, directory and video; the last two yield predictions


def _load_kenlet(model: str, size: int) -> Tasks:
    from kenlet.runtime import Classifier, predict_video

    classifier = Classifier.load(model)
    return {
        "file": classifier.predict,
        "array": lambda frame: classifier.predict(frame, bgr=True),
        "directory": classifier.predict_many,
        "video": lambda video: predict_video(classifier, video),
    }


def _load_opencv(model: str, size: int) -> Tasks:
    """Load a plain OpenCV and OpenVINO loop, with both libraries at their defaults."""
    import cv2
    import openvino

    network = openvino.compile_model(model, "CPU")

    def predict_frame(frame: Any) -> int:
        pixels = cv2.cvtColor(cv2.resize(frame, (size, size)), cv2.COLOR_BGR2RGB)
        return int(network(pixels[None])["label"][0])

    def predict_frames(video: str) -> Iterable[int]:
        capture = cv2.VideoCapture(video)
        while (frame := capture.read()[1]) is not None:
            yield predict_frame(frame)

    return {
        "file": lambda image_path: predict_frame(cv2.imread(image_path)),
        "array": predict_frame,
        "directory": lambda directory: (
            predict_frame(cv2.imread(str(image_path))) for image_path in sorted(Path(directory).iterdir())
        ),
        "video": predict_frames,
    }


def _load_ultralytics(model: str, size: int) -> Tasks:
    from ultralytics import YOLO

    yolo, settings = YOLO(model, task="classify"), {"imgsz": size, "verbose": False, "device": "cpu"}
    return {
        "file": lambda image_path: yolo(image_path, **settings)[0].probs.top1,
        "directory": lambda directory: yolo(directory, stream=True, **settings),
    }


def _load_model_api(model: str, size: int) -> Tasks:
    import cv2
    from model_api.models import Model

    def load_model(streams: str) -> Any:
        settings = {"scale_values": [255.0] * 3, "reverse_input_channels": True}
        return Model.create_model(model, "Classification", settings, device="CPU", nstreams=streams)

    def predict_directory(directory: str) -> Iterable[object]:
        (parallel := load_model(str(os.cpu_count()))).set_callback(lambda *_: None)
        for index, image_path in enumerate(sorted(Path(directory).iterdir())):
            yield parallel.infer_async(cv2.imread(str(image_path)), index)
        parallel.await_all()

    single = load_model("1")
    return {"file": lambda image_path: single(cv2.imread(image_path)).top_labels, "directory": predict_directory}


def _load_timm(model: str, size: int) -> Tasks:
    import timm
    import torch
    from PIL import Image

    network = timm.create_model(model).eval().to(memory_format=torch.channels_last)
    transform = timm.data.create_transform(size)

    def predict_directory(directory: str) -> Iterable[object]:
        dataset = timm.data.ImageDataset(directory, transform=transform)
        for batch, _ in torch.utils.data.DataLoader(dataset, 16, num_workers=torch.get_num_threads()):
            yield from network(batch).argmax(1)

    torch.set_grad_enabled(False)
    return {
        "file": lambda image_path: int(network(transform(Image.open(image_path).convert("RGB"))[None]).argmax()),
        "directory": predict_directory,
    }


def _load_reduced_opencv(_: str, size: int) -> Tasks:
    import cv2
    from PIL import Image

    flags: dict[str, int] = {}

    def decode_image(image_path: str) -> object:
        if image_path not in flags:
            factor = next((n for n in (8, 4, 2) if min(Image.open(image_path).size) >= n * size), 1)
            flags[image_path] = getattr(cv2, f"IMREAD_REDUCED_COLOR_{factor}", cv2.IMREAD_COLOR)
        return cv2.imread(image_path, flags[image_path])

    return {"file": decode_image}


def _load_reduced_pillow(_: str, size: int) -> Tasks:
    from PIL import Image

    def decode_image(image_path: str) -> object:
        with Image.open(image_path) as image:
            image.draft("RGB", (size, size))
            return image.load()

    return {"file": decode_image}


def load_peer(kind: str, model: str, size: int) -> Tasks:
    """Load the peer `kind` with `model` at `size` px, and return its function for each task."""
    return globals()[f"_load_{kind}"](model, size)


def serve_requests(kind: str, model: str, size: str) -> None:
    """Load the peer `kind` with `model` at `size` px, and time the requests on stdin."""
    responses, sys.stdout = sys.stdout, sys.stderr  # the peers' libraries print to stdout
    tasks = load_peer(kind, model, int(size))
    for task, path, repeats in map(json.loads, sys.stdin):
        task_input = _read_bgr_array(path) if task == "array" else path
        times = []
        for _ in range(repeats if task in tasks else 0):
            start = time.perf_counter()
            result = tasks[task](task_input)
            count = sum(1 for _ in result) if task in ("directory", "video") else 1
            times.append(1000 * (time.perf_counter() - start) / count)
        print(json.dumps(times), file=responses, flush=True)


def _read_bgr_array(image_path: str) -> Any:
    """Return the image in the layout of an OpenCV camera frame."""
    import numpy as np
    from PIL import Image

    return np.asarray(Image.open(image_path).convert("RGB"))[..., ::-1].copy()


if __name__ == "__main__":
    serve_requests(*sys.argv[1:])
