"""Benchmarks Kenlet against a plain loop of OpenCV and OpenVINO around the same network, from input to prediction.

python -m kenlet.benchmarks.scripts.peers TRAINED IMAGE... [--directory DIR] [--video FILE] [--peers-python PYTHON]

It needs opencv-python-headless. DIR holds images and nothing else. PYTHON is that of an environment with Ultralytics,
OpenVINO Model API and timm, and adds those three.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import Annotated

import numpy as np
import onnx
import typer
from PIL import Image

from kenlet.benchmarks.compare.speed import read_peak_megabytes
from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.benchmarks.scripts import peer_worker
from kenlet.core.data.samples import iterate_pixel_batches
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import read_manifest
from kenlet.core.targets import TARGETS
from kenlet.core.text import format_cell
from kenlet.distill.models.registry import get_backbone_spec
from kenlet.evaluation.latency import make_inference_call, measure_median_latencies
from kenlet.export import export
from kenlet.export.graph.editing import list_weighted_layers
from kenlet.export.quantization.static import calibrate_ranges, quantize_static
from kenlet.export.quantization.weight_only import dequantize_graph
from kenlet.export.source_model import SourceModel
from kenlet.export.targets import onnx_target, openvino_target
from kenlet.runtime import Classifier

_ROUND_COUNT, _CALLS_PER_ROUND, _WARMUP_CALLS = 5, 8, 2
_STREAM_ROUND_COUNT = 3
_LOWER_BOUND_LABEL = "Fastest reduced decode + engine"


class PeerProcess:
    """A `peer_worker` process under `python` that runs the peer `kind` on `model`, at `size` px."""

    def __init__(self, python: Path | str, kind: str, model: Path | str, size: int, work_directory: Path) -> None:
        offline_variables = {
            "YOLO_OFFLINE": "1",
            "YOLO_AUTOINSTALL": "0",
            "YOLO_CONFIG_DIR": str(work_directory),
            "HF_HUB_OFFLINE": "1",
        }
        self.command = list(map(str, (python, "-P", peer_worker.__file__, kind, model, size)))
        self.kind, self.environment = kind, os.environ | offline_variables

    def start(self) -> subprocess.Popen:
        """Start the process and return it."""
        self.process = subprocess.Popen(self.command, -1, None, subprocess.PIPE, subprocess.PIPE, env=self.environment)
        return self.process

    def measure_task(self, task: str, path: Path, repeats: int) -> list[float]:
        """Return the milliseconds per image of `repeats` runs of `task` on `path`, or [] if the peer lacks the task."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps([task, str(path), repeats]).encode() + b"\n")
        self.process.stdin.flush()
        if not (response := self.process.stdout.readline()):
            raise KenletError(f"{self.kind} failed: see its messages")
        return json.loads(response)

    def measure_cold_start(self, image_path: Path) -> tuple[float, float | None]:
        """Return the seconds from process start to a prediction for `image_path`, and the peak megabytes."""
        start = time.perf_counter()
        with self.start():
            self.measure_task("file", image_path, 1)
            return time.perf_counter() - start, read_peak_megabytes(self.process.pid)


def compare_peers(
    trained_model: Path,
    images: list[Path],
    directory: Annotated[Path | None, typer.Option("--directory", "--folder")] = None,
    video: Path | None = None,
    peers_python: Path | None = None,
) -> None:
    """Print the latency of each peer with the network of `trained_model`, on `images`, `directory` and `video`."""
    manifest = read_manifest(trained_model)
    size = manifest.preprocessing.shape[0]
    with tempfile.TemporaryDirectory() as temporary_path, ExitStack() as exit_stack:
        work_directory = Path(temporary_path)
        peers = _create_peers(trained_model, peers_python, work_directory)
        cold_starts = {
            label: min(peer.measure_cold_start(images[0]) for _ in range(2)) for label, peer in peers.items()
        }
        decoders = {
            kind: PeerProcess(sys.executable, kind, "", size, work_directory)
            for kind in ("reduced_pillow", "reduced_opencv")
        }
        engine = make_inference_call(Classifier.load(work_directory / "openvino").engine, size)
        engine_milliseconds = measure_median_latencies({"engine": engine}, _ROUND_COUNT, _CALLS_PER_ROUND)[
            "engine"
        ]  # before the others start
        for peer in (peers | decoders).values():
            exit_stack.enter_context(peer.start())

        columns: dict[str, dict[str, str]] = {}
        for task, image_path in product(("file", "array"), images):
            times = _measure_interleaved(
                peers | decoders, task, image_path, _ROUND_COUNT, _CALLS_PER_ROUND, _WARMUP_CALLS
            )
            if task == "file":
                times[_LOWER_BOUND_LABEL] = min(times[kind] for kind in decoders) + engine_milliseconds
            title = "{} x {} {}, ms".format(*Image.open(image_path).size, task)
            columns[title] = {label: f"{ms:.2f}" for label, ms in times.items()}
        for task, path in (("directory", directory), ("video", video)):
            if path:
                times = _measure_interleaved(peers, task, path, 1 if peers_python else _STREAM_ROUND_COUNT, 1, 0)
                columns[f"{task.title()}, images/s"] = {label: f"{1000 / ms:.0f}" for label, ms in times.items()}
    columns["First prediction, s"] = {label: f"{seconds:.2f}" for label, (seconds, _) in cold_starts.items()}
    columns["Peak MB"] = {label: format_cell(megabytes) for label, (_, megabytes) in cold_starts.items()}
    rows = [[label, *(column.get(label) for column in columns.values())] for label in (*peers, _LOWER_BOUND_LABEL)]
    print(format_markdown_table([f"{manifest.student} at {size} px", *columns], rows), describe_processor(), sep="\n")


def _create_peers(trained_model: Path, peers_python: Path | None, work_directory: Path) -> dict[str, PeerProcess]:
    """Return the peers by label. The OpenCV loop runs Kenlet's OpenVINO file, and the fp32 file too."""
    manifest = read_manifest(trained_model)
    size, peers = manifest.preprocessing.shape[0], {}
    directories = {
        export(trained_model, work_directory / "openvino", target="openvino").manifest.precision: work_directory
        / "openvino"
    }
    peers[f"Kenlet, openvino {next(iter(directories))}"] = PeerProcess(
        sys.executable, "kenlet", work_directory / "openvino", size, work_directory
    )
    if "fp32" not in directories:
        export(
            trained_model, directories.setdefault("fp32", work_directory / "fp32"), target="openvino", precision="fp32"
        )
    for precision, model in directories.items():
        peers[f"OpenCV loop, {precision}"] = PeerProcess(
            sys.executable, "opencv", model / "model.xml", size, work_directory
        )
    if peers_python:
        precision = export(trained_model, work_directory / "onnx").manifest.precision
        peers[f"Kenlet, onnx {precision}"] = PeerProcess(
            sys.executable, "kenlet", work_directory / "onnx", size, work_directory
        )
        for precision in ("fp32", "int8"):
            graph = _write_peer_model(trained_model, precision, work_directory / f"{precision}_openvino_model")
            peers[f"Ultralytics, {precision}"] = PeerProcess(
                peers_python, "ultralytics", graph.parent, size, work_directory
            )
            peers[f"Model API, {precision}"] = PeerProcess(peers_python, "model_api", graph, size, work_directory)
        peers["timm, eager"] = PeerProcess(
            peers_python, "timm", get_backbone_spec(manifest.student).timm_name, size, work_directory
        )
    return peers


def _measure_interleaved(
    peers: dict[str, PeerProcess], task: str, path: Path, round_count: int, calls_per_round: int, warmup_calls: int
) -> dict[str, float]:
    """Return each peer's median milliseconds per image. Interleaving spreads background load over all peers."""
    times: dict[str, list[float]] = {label: [] for label in peers}
    for _, (label, peer) in product(range(round_count), peers.items()):
        times[label] += peer.measure_task(task, path, warmup_calls + calls_per_round)[warmup_calls:]
    return {label: float(np.median(values)) for label, values in times.items() if values}


def _write_peer_model(trained_model: Path, precision: str, directory: Path) -> Path:
    """Write the network with the peers' input format. Their int8 quantizes every layer, with no parity check."""
    manifest, model = read_manifest(trained_model), onnx_target.read_model(trained_model)
    dequantize_graph(model)
    if precision == "int8":
        samples = list(
            iterate_pixel_batches(SourceModel.read(trained_model).select_range_samples([]), manifest.preprocessing, 4)
        )
        layers = {layer.name for layer in list_weighted_layers(model)}
        quantize_static(model, calibrate_ranges(model, samples, None), layers, TARGETS["openvino"].quantization_rules)
    input_name = next(node.output[0] for node in model.graph.node if node.op_type == "Div")  # the pixels divided by 255
    size = manifest.preprocessing.shape[0]
    model.graph.value_info.append(
        onnx.helper.make_tensor_value_info(input_name, onnx.TensorProto.FLOAT, [1, 3, size, size])
    )
    directory.mkdir()
    openvino_target.write_model(onnx.utils.Extractor(model).extract_model([input_name], ["probabilities"]), directory)
    metadata = {"task": "classify", "batch": 1, "stride": 1, "imgsz": [size, size], "names": manifest.classes}
    (directory / "metadata.yaml").write_text(json.dumps(metadata), "utf-8")
    return directory / "model.xml"


if __name__ == "__main__":
    typer.run(compare_peers)
