import json
import os
import shutil
import subprocess

import numpy as np
import onnx
import pytest

from helpers.commands import OLDEST_PYTHON, requires_oldest_python, run_with_oldest_versions
from helpers.server import run_server
from helpers.tiny_model import write_tiny_model
from kenlet.core.model_directory import read_manifest, write_manifest
from kenlet.export import export
from kenlet.export.graph.editing import add_initializer
from kenlet.runtime import Classifier

pytestmark = [requires_oldest_python, pytest.mark.slow]


@pytest.fixture(scope="module")
def trained(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "m", train_directory, test_directory)


@pytest.mark.parametrize("target", ["onnx", "openvino"])
def test_auto_loads_every_form_of_4_bit_weights(trained, tmp_path, target):
    manifest = read_manifest(shutil.copytree(trained, source := tmp_path / "source"))
    graph = onnx.load(source / "model.onnx")
    # Matrices on the 4-bit grid, whose product changes nothing, go before the embedding.
    index, last = next((index, node) for index, node in enumerate(graph.graph.node) if "embedding" in node.output)
    last.output[0] = "x0"
    matrices = np.eye(16, 512), np.eye(512), np.eye(512, 16)
    for step, (matrix, result) in enumerate(zip(matrices, ("x1", "x2", "embedding"), strict=True)):
        inputs = [f"x{step}", add_initializer(graph, f"w{step}", matrix.astype(np.float32))]
        graph.graph.node.insert(index + 1 + step, onnx.helper.make_node("MatMul", inputs, [result], result))
    onnx.save(graph, source / "model.onnx")
    write_manifest(source, manifest)
    printed = run_with_oldest_versions(
        "export", source, "--target", target, "--out", tmp_path / os.fsdecode(b"mod\xe8le")
    )
    assert "passed" in printed and "does not load" not in printed


@pytest.mark.parametrize("target", ["onnx", "openvino"])
def test_the_device_side_works(trained, test_directory, tmp_path, target):
    export(trained, here := tmp_path / "here", target=target, precision="int8")
    scores = [
        json.loads(line)["score"]
        for line in run_with_oldest_versions("predict", here, test_directory, "--json").splitlines()
    ]
    assert np.allclose(
        scores, [answer.score for answer in Classifier.load(here).predict_many(test_directory)], atol=0.3
    )

    run_with_oldest_versions("export", trained, "--target", target, "--precision=int8", "--out", tmp_path / "there")
    run_with_oldest_versions("calibrate", tmp_path / "there", test_directory, "--out", tmp_path / "site")
    with run_server(tmp_path / "site", python=OLDEST_PYTHON) as (client, _):
        assert (
            client.post("/predict", content=(test_directory / "red disc/0.jpg").read_bytes()).json()["closest"]
            == "red disc"
        )


def test_tensorrt_folders_and_reports(trained, test_directory, tmp_path):
    run_with_oldest_versions("export", trained, "--target=tensorrt", "--precision=fp16", "--out", tmp_path / "m")
    assert "ONNX Runtime" in run_with_oldest_versions(
        "benchmark", tmp_path / "m", "--data", test_directory, "--device=cpu", "--out", tmp_path / "r"
    )
    subprocess.run(
        [OLDEST_PYTHON, "-c", "import av; from kenlet.runtime.backends import cuda, tensorrt_build"], check=True
    )
