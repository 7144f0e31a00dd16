"""The contract of every row in TARGETS, on the tiny released network."""

import json
import os
import sys

import numpy as np
import onnx
import pytest
from ai_edge_litert import schema_py_generated as litert_schema

from helpers.released import RELEASED
from helpers.shapes import CLASSES, draw_shape, write_classes
from helpers.tiny_model import write_tiny_model
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import (
    FINGERPRINTS_FILE,
    HEAD_FILE,
    read_manifest,
)
from kenlet.core.targets import TARGETS, Backend, Target
from kenlet.export import calibrate, export, teach
from kenlet.runtime import Classifier
from kenlet.runtime.backends import open_embedder, open_engine, openvino_engine

PIXELS = np.stack([draw_shape(name, np.random.default_rng(0), (48, 48)) for name in CLASSES])


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("source") / "m", train_directory, test_directory)


@pytest.mark.parametrize(
    ("target", "precision"),
    [(name, precision) for name, row in TARGETS.items() for precision in row.precisions if precision != "bf16"],
)
def test_embedding_and_fingerprints_survive_export_and_calibration(
    tiny_model, test_directory, tmp_path, target, precision
):
    export(tiny_model, tmp_path / "a", target=target, precision=precision, device="cpu")
    manifest = calibrate(tmp_path / "a", test_directory, tmp_path / "b", device="cpu").manifest
    expected = open_embedder(tiny_model, read_manifest(tiny_model))(PIXELS)
    actual = open_embedder(tmp_path / "b", manifest, "cpu")(PIXELS)
    assert actual.shape == expected.shape == (3, 16)
    assert np.abs(actual - expected).max() < (1e-4 if precision == "fp32" else 0.2) * np.abs(expected).max()
    assert manifest.files[FINGERPRINTS_FILE] == read_manifest(tiny_model).files[FINGERPRINTS_FILE]


def read_graph_metadata(directory):
    """Read the metadata with the format's own library."""
    if (path := directory / "model.onnx").exists():
        texts = {entry.key: entry.value for entry in onnx.load(path).metadata_props}
    elif (path := directory / "model.xml").exists():
        model = openvino_engine.read_model(path)
        texts = {name: model.get_rt_info(["framework", name]).astype(str) for name in ("classes", "preprocessing")}
    else:
        model = litert_schema.ModelT.InitFromPackedBuf((directory / "model.tflite").read_bytes())
        texts = {entry.name.decode(): model.buffers[entry.buffer].data.tobytes() for entry in model.metadata}
    return json.loads(texts["classes"]), json.loads(texts["preprocessing"])


@pytest.mark.parametrize("target", TARGETS)
def test_graph_metadata_follows_the_manifest(target, test_directory, tmp_path):
    source = RELEASED / "format2/trained"
    manifest = export(source, tmp_path / "a", target=target, device="cpu").manifest
    assert manifest.files[HEAD_FILE] == read_manifest(source).files[HEAD_FILE]
    preprocessing = {"size": 32, "bit_depth": None, "crop": None, "resize": "fast"}
    assert read_graph_metadata(tmp_path / "a") == (["blue square", "red disc"], preprocessing)
    calibrate(tmp_path / "a", test_directory, tmp_path / "b", crop=(1, 1, 95, 71), device="cpu", allow_regression=True)
    assert read_graph_metadata(tmp_path / "b")[1] == preprocessing | {"crop": [1, 1, 95, 71]}
    if target != "litert":
        new_class = write_classes(tmp_path / "new", 8, seed=40, classes=["grüne Linie"])
        teach(tmp_path / "a", new_class, tmp_path / "c", device="cpu", allow_regression=True)
        assert read_graph_metadata(tmp_path / "c")[0] == ["blue square", "red disc", "grüne Linie"]


@pytest.mark.parametrize("name", ["trained", "onnx", "openvino", "tensorrt"])
def test_format_1_has_no_embedding(name):
    with pytest.raises(KenletError, match="exposes no embedding"):
        open_embedder(RELEASED / name, read_manifest(RELEASED / name), "cpu")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such paths")
@pytest.mark.parametrize("target", TARGETS)
def test_non_utf8_path_is_supported(tiny_model, test_directory, tmp_path, target):
    directory = tmp_path / os.fsdecode(b"mod\xe8le")
    export(tiny_model, directory, target=target, precision="fp32", device="cpu")
    assert Classifier.load(directory, "cpu").predict(test_directory / "red disc/0.jpg").closest == "red disc"


def test_openvino_compiles_the_head_separately_at_a_lower_precision(tiny_model, tmp_path, monkeypatch):
    export(tiny_model, tmp_path / "m", target="openvino", precision="fp32")
    expected = open_engine(tmp_path / "m", "openvino", "fp32").run(PIXELS)
    compile_model, compiled = openvino_engine.openvino.Core.compile_model, {}

    def compile_as_npu(core, model, device, config):
        compiled[device] = (str(model.input().get_partial_shape()), config["INFERENCE_PRECISION_HINT"])
        return compile_model(core, model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})

    monkeypatch.setattr(openvino_engine.openvino.Core, "compile_model", compile_as_npu)
    monkeypatch.setattr(openvino_engine.openvino.Core, "get_property", lambda *_: "Double")
    monkeypatch.setattr(openvino_engine, "_get_supported_float_types", lambda *_: {"fp16"})
    actual = open_engine(tmp_path / "m", "openvino", "fp16", "npu").run(PIXELS)
    assert compiled == {"NPU": ("[1,48,48,3]", "f16"), "CPU": ("[?,16]", "f32")}
    assert np.allclose(actual.score, expected.score, atol=1e-4)
    with pytest.raises(KenletError, match="cannot compute in fp32"):
        open_engine(tmp_path / "m", "openvino", "fp32", "npu")
    trials = export(tiny_model, tmp_path / "npu", target="openvino", device="npu").trials
    assert {trial.precision for trial in trials} == {"int8", "fp16"}


def test_precision_that_does_not_load_is_a_failed_trial(tiny_model, tmp_path, monkeypatch):
    get_float_type = openvino_engine._select_float_type

    def reject_int8(core, device, precision):
        if precision == "int8":
            raise KenletError("no kernel")
        return get_float_type(core, device, precision)

    monkeypatch.setattr(openvino_engine, "_select_float_type", reject_int8)
    report = export(tiny_model, tmp_path / "m", target="openvino")
    assert report.manifest.precision != "int8" and report.trials[0].failure_reason == "does not load: no kernel"
    with pytest.raises(KenletError, match=r"^no kernel$"):
        export(tiny_model, tmp_path / "other", target="openvino", precision="int8")


def test_auto_tries_bf16_only_where_supported_and_the_export_runs_without_it(tiny_model, tmp_path, monkeypatch):
    def list_tried_precisions(name, **options):
        return {trial.precision for trial in export(tiny_model, tmp_path / name, target="openvino", **options).trials}

    monkeypatch.setattr(openvino_engine, "_get_supported_float_types", lambda *_: {"bf16", "fp32"})
    monkeypatch.setitem(openvino_engine._FLOAT_TYPES, "bf16", "f32")  # this CPU may not support bf16
    assert list_tried_precisions("a") == {"int8", "bf16", "fp32"}
    assert list_tried_precisions("b", repository=tmp_path / "repository") == {"int8", "fp32"}
    assert list_tried_precisions("bf16", precision="bf16") == {"bf16"}
    monkeypatch.setattr(openvino_engine, "_get_supported_float_types", lambda *_: {"fp32"})
    assert Classifier.load(tmp_path / "bf16").engine.description.endswith("in fp32")
    with pytest.raises(KenletError, match="bf16 requires a device that supports it"):
        list_tried_precisions("c", precision="bf16")


def test_new_target_needs_one_module_and_one_row(tiny_model, test_directory, tmp_path, monkeypatch):
    backend = Backend("helpers.gzip_target:GzipEngine", extra="cpu")
    monkeypatch.setitem(TARGETS, "gzip", Target(("model.onnx.gz",), writer="helpers.gzip_target", backend=backend))
    export(tiny_model, tmp_path / "exported", target="gzip")
    calibrate(tmp_path / "exported", test_directory, tmp_path / "calibrated", keep=0.8)
    labels = [prediction.label for prediction in Classifier.load(tmp_path / "calibrated").predict_many(test_directory)]
    assert set(labels) == {*CLASSES, None} and 12 <= labels.count(None) <= 16
