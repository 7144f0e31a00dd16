"""Exporting, calibrating and running LiteRT model directories."""

import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

from helpers.commands import run_distill
from helpers.released import RELEASED
from helpers.tiny_model import write_tiny_model
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.images import read_pixels
from kenlet.core.model_directory import read_manifest, write_manifest
from kenlet.export import calibrate, compilation, export
from kenlet.runtime import Classifier


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("source") / "m", train_directory, test_directory)


@pytest.fixture(scope="module")
def litert_model(tiny_model):
    export(tiny_model, directory := tiny_model.with_name("litert"), target="litert", precision="int8")
    return directory


def test_file_applies_the_calibrated_threshold(litert_model, test_directory, tmp_path):
    threshold = calibrate(litert_model, test_directory, tmp_path / "site", keep=0.5).manifest.threshold.value
    interpreter = Interpreter(str(tmp_path / "site/model.tflite"))
    assert [output["name"] for output in interpreter.get_output_details()] == ["probabilities", "score", "label"]

    run, preprocessing = interpreter.get_signature_runner(), read_manifest(litert_model).preprocessing
    results = [run(pixels=read_pixels(path, preprocessing)[None]) for path in test_directory.glob("*/*.jpg")]
    assert all(
        result["label"] == (result["probabilities"].argmax() if result["score"] >= threshold else -1)
        for result in results
    )
    assert 0.4 < np.mean([result["label"] >= 0 for result in results]) < 0.6


def test_file_has_the_outputs_and_metadata_that_mediapipe_requires(litert_model):
    path = litert_model / "model.tflite"
    assert {output["dtype"] for output in Interpreter(str(path)).get_output_details()} == {np.float32}
    with zipfile.ZipFile(path) as archive:
        assert archive.read("labels.txt").decode().splitlines() == read_manifest(litert_model).classes
    model = schema.ModelT.InitFromPackedBuf(path.read_bytes())
    (entry,) = (entry for entry in model.metadata if entry.name == b"TFLITE_METADATA")
    metadata = model.buffers[entry.buffer].data.tobytes()
    assert metadata[4:8] == b"M001" and b"labels.txt" in metadata


def test_constants_are_aligned(litert_model):
    content = np.fromfile(litert_model / "model.tflite", np.uint8)
    flatbuffer = schema.Model.GetRootAs(content)
    starts = [flatbuffer.Buffers(index).DataAsNumpy().ctypes.data for index in range(1, flatbuffer.BuffersLength())]
    assert {(start - content.ctypes.data) % 16 for start in starts} == {0}


def test_unsupported_operator_is_rejected_before_reading_images(train_directory, test_directory, tmp_path, monkeypatch):
    tiny_model = write_tiny_model(tmp_path / "m", train_directory, test_directory)
    manifest, graph = read_manifest(tiny_model), onnx.load(tiny_model / "model.onnx")
    next(node for node in graph.graph.node if node.op_type == "Relu").op_type = "Softsign"
    onnx.save(graph, tiny_model / "model.onnx")
    write_manifest(tiny_model, manifest)
    monkeypatch.setattr(compilation, "_read_samples", None)
    with pytest.raises(KenletError, match="the operator Softsign: export for another"):
        export(tiny_model, tmp_path / "out", target="litert")
    assert not (tmp_path / "out").exists()


def test_unsupported_options_and_sources_are_rejected(tiny_model, litert_model, tmp_path):
    for options in ({"precision": "fp16"}, {"repository": tmp_path / "repository"}, {"device": "cuda"}):
        with pytest.raises(UsageError):
            export(tiny_model, tmp_path / "out", target="litert", **options)
    for directory in (litert_model, RELEASED / "onnx", RELEASED / "tensorrt"):
        with pytest.raises(KenletError, match="from the trained"):
            export(directory, tmp_path / "out", target="litert")


def test_format_1_trained_directory_exports(test_directory, tmp_path):
    export(RELEASED / "trained", tmp_path / "m", target="litert", data=test_directory)
    assert Classifier.load(tmp_path / "m").predict(test_directory / "red disc/0.jpg").closest == "red disc"


def test_threads_share_a_classifier(litert_model, test_directory):
    classifier, paths = Classifier.load(litert_model), sorted(test_directory.glob("*/*.jpg"))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(classifier.predict, paths)) == list(classifier.predict_many(paths))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_forked_child_predicts_and_exits(litert_model, test_directory):
    program = """
import os, signal, sys
from kenlet.runtime import Classifier
classifier = Classifier.load(sys.argv[1], threads=2)
prediction = classifier.predict(sys.argv[2])
if os.fork() == 0:
    signal.alarm(30)
    sys.exit(classifier.predict(sys.argv[2]) != prediction)
sys.exit(os.wait()[1] != 0)
"""
    subprocess.run([sys.executable, "-c", program, litert_model, test_directory / "red disc/0.jpg"], check=True)


@pytest.mark.slow
def test_device_needs_no_other_engine(tiny_model, litert_model, test_directory, tmp_path):
    block_other_engines = "import sys; sys.modules.update(dict.fromkeys(['onnxruntime', 'openvino', 'torch']))"
    for arguments in (
        ("calibrate", litert_model, test_directory, "--out", tmp_path / "site"),
        ("predict", tmp_path / "site", test_directory),
    ):
        run = run_distill(*arguments, setup_code=block_other_engines)
        assert run.returncode == 0, run.stderr
    assert "red disc" in run.stdout
    assert (
        "'litert-export' extra"
        in run_distill(
            "export", tiny_model, "--target=litert", "--out", tmp_path / "m", setup_code=block_other_engines
        ).stderr
    )
