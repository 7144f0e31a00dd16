"""The TensorRT backend. Engines are built by TensorRT-RTX, which needs no GPU, and executed on a fake GPU."""

import gc
import inspect
import io
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from helpers.commands import run_distill
from helpers.tiny_model import write_tiny_model
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import read_manifest
from kenlet.core.onnx_graph import read_graph
from kenlet.export import calibrate, export, trials
from kenlet.export.graph.decision import add_decision_nodes
from kenlet.export.graph.editing import add_initializer
from kenlet.export.quantization import variants as precision
from kenlet.runtime import Classifier
from kenlet.runtime.backends import open_embedder, tensorrt_build
from kenlet.runtime.backends.tensorrt_engine import TensorRtEngine

rtx = pytest.importorskip("tensorrt_rtx_bindings")
fake_gpu = import_module("helpers.fake_gpu")
LOGGER = rtx.Logger(rtx.Logger.ERROR)
FAMILIES = {  # timm's names, and the size of the input
    "resnet10t": 32,
    "test_efficientnet": 32,
    "mobilenetv3_small_050": 32,
    "test_convnext": 32,
    "test_vit": 160,
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "trained", train_directory, test_directory)


def build_untrained_graph(family):
    """Return the graph of a timm `family`, between a resize and an L2 normalization as in a student."""
    import timm
    import torch

    class Backbone(torch.nn.Sequential):
        def forward(self, pixels):
            images = pixels.float().permute(0, 3, 1, 2).contiguous() / 255
            resized = torch.nn.functional.interpolate(images, FAMILIES[family], mode="bilinear")
            return torch.nn.functional.normalize(super().forward(resized))

    torch.manual_seed(0)
    network = Backbone(timm.create_model(family, num_classes=0, exportable=True)).eval()
    for vector in (parameter for parameter in network.parameters() if parameter.ndim == 1):
        vector.data += 0.1 * torch.randn_like(vector)  # the exporter would store equal tensors once
    names = {"input_names": ["pixels"], "output_names": ["embedding"], "dynamic_axes": {"pixels": {0: "batch"}}}
    pixels, file = torch.zeros(2, 48, 48, 3, dtype=torch.uint8), io.BytesIO()
    torch.onnx.export(network, (pixels,), file, dynamo=False, opset_version=20, **names)
    model = onnx.load_from_string(file.getvalue())
    del model.graph.output[:]
    maximum = ["probabilities", add_initializer(model, "axes", np.array([1]))]
    model.graph.node.append(helper.make_node("Softmax", ["embedding"], ["probabilities"], "softmax"))
    model.graph.node.append(helper.make_node("ReduceMax", maximum, ["score"], "maximum", keepdims=0))
    for name, shape in (("probabilities", ["batch", "classes"]), ("score", ["batch"])):
        model.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
    add_decision_nodes(model)
    return model


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # the tracer's
@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_builds_at_every_precision(family, tmp_path, monkeypatch):
    monkeypatch.setattr(precision, "FLOAT_LAYER_FRACTIONS", [0.25])
    monkeypatch.setattr(precision, "MAX_NOISE", np.inf)
    source, size = build_untrained_graph(family).SerializeToString(), 48
    samples = [np.random.default_rng(0).integers(0, 256, (2, size, size, 3), dtype=np.uint8)]
    for name in ("fp32", "fp16", "int8"):
        graph = next(precision.iterate_variants(onnx.load_from_string(source), name, "tensorrt", lambda: samples)).graph
        onnx.checker.check_model(graph)
        assert graph.opset_import[0].version <= 20  # the most that TensorRT 10.3 reads
        tensors = {tensor.name: tensor for tensor in graph.graph.initializer}
        quantization_nodes = [node for node in graph.graph.node if node.op_type.endswith("uantizeLinear")]
        assert bool(quantization_nodes) == (name == "int8")
        for zero_point in (
            tensors[node.input[2]] for node in quantization_nodes
        ):  # TensorRT proper is stricter here than RTX
            assert zero_point.data_type == TensorProto.INT8 and not numpy_helper.to_array(zero_point).any()
        onnx.save(graph, tmp_path / "model.onnx")
        assert len(tensorrt_build.build_engine(rtx, LOGGER, tmp_path / "model.onnx")[0]) > graph.ByteSize() / 8


def test_a_graph_that_tensorrt_cannot_read_names_the_cause(trained, tmp_path):
    graph = onnx.load(trained / "model.onnx")
    graph.graph.node[-1].op_type = "Unheard"
    onnx.save(graph, tmp_path / "model.onnx")
    with pytest.raises(KenletError, match="cannot read the graph"):
        tensorrt_build.build_engine(rtx, LOGGER, tmp_path / "model.onnx")


@pytest.mark.skipif(TensorRtEngine.is_available(), reason="this machine runs TensorRT")
def test_export_without_gpu_is_reported_and_runs_on_cpu_only_on_request(trained, test_directory, tmp_path):
    run = run_distill(
        "export",
        trained,
        "--target",
        "tensorrt",
        "--out",
        tmp_path / "m",
        setup_code="import sys; sys.modules['torch'] = None",
    )
    assert "TensorRT did not run here" in run.stdout and "(tensorrt, fp32)" in run.stdout
    assert json.loads((tmp_path / "m/manifest.json").read_bytes())["engine"].startswith("ONNX Runtime")
    with pytest.raises(KenletError, match="TensorRT is not installed"):
        Classifier.load(tmp_path / "m")
    assert (
        Classifier.load(tmp_path / "m", device="cpu").predict(test_directory / "red disc/0.jpg").closest == "red disc"
    )


def test_int8_onnx_model_exports_to_tensorrt(trained, test_directory, tmp_path, monkeypatch):
    monkeypatch.setattr(
        trials, "select_preferred_trial", lambda _: 0
    )  # static quantisation, regardless of the measured latency
    export(trained, tmp_path / "onnx", precision="int8")
    assert export(tmp_path / "onnx", tmp_path / "a", target="tensorrt").manifest.precision == "fp32"
    assert export(
        tmp_path / "onnx", tmp_path / "b", target="tensorrt", precision="int8", data=test_directory
    ).manifest.gate
    for directory in "ab":
        assert tensorrt_build.build_engine(rtx, LOGGER, tmp_path / directory / "model.onnx")[0]


def test_fake_gpu_signatures_match_the_real_bindings():
    for name, function in vars(fake_gpu.FakeCuda).items():
        if name.startswith("cuda") and inspect.isfunction(function):
            fake_parameters, real_parameters = (
                list(inspect.signature(f).parameters) for f in (function, getattr(fake_gpu.cuda_runtime, name))
            )
            assert fake_parameters[1:] == real_parameters, name
    assert {"name", "major", "minor", "uuid"} <= set(dir(fake_gpu.cuda_runtime.cudaDeviceProp()))
    for fake_class in (fake_gpu.Runtime, fake_gpu.ICudaEngine, fake_gpu.IExecutionContext):
        for name, function in vars(fake_class).items():
            if inspect.isfunction(function) and not name.startswith("_"):
                docstring = getattr(getattr(rtx, fake_class.__name__), name).__doc__
                arguments = list(inspect.signature(function).parameters)
                assert re.search(rf"{name}\(" + ": [^,]+, ".join(arguments) + ": ", docstring), name


@pytest.fixture
def cuda(monkeypatch, tmp_path):
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path / "cache"))
    monkeypatch.setitem(sys.modules, "tensorrt", rtx)
    monkeypatch.setattr(rtx, "Runtime", fake_gpu.Runtime)
    monkeypatch.setattr("kenlet.runtime.backends.cuda.cuda", fake_cuda := fake_gpu.FakeCuda())
    monkeypatch.setattr(fake_gpu.Runtime, "cuda", fake_cuda)
    fake_cuda.builds = []

    def build_fake_engine(trt, logger, graph, timings, outputs):
        fake_cuda.builds.append(graph)
        return read_graph(graph, outputs).SerializeToString(), b""

    monkeypatch.setattr(tensorrt_build, "build_engine", build_fake_engine)
    return fake_cuda


@pytest.fixture(scope="module")
def tensorrt_model(trained):
    export(trained, directory := trained.with_name("tensorrt"), target="tensorrt", device="cpu")
    return directory


@pytest.mark.parametrize("can_capture", [True, False])
def test_all_batch_sizes_share_buffers_and_resources_are_released(tensorrt_model, trained, cuda, can_capture):
    cuda.can_capture = can_capture
    engine, reference = Classifier.load(tensorrt_model).engine, Classifier.load(trained).engine
    allocation_count, rng = cuda.allocation_count, np.random.default_rng(0)
    batches = [rng.integers(0, 256, (count, 48, 48, 3), dtype=np.uint8) for count in (1, 3, 16, 17, 1, 40)]
    with ThreadPoolExecutor(3) as pool:
        for pixels, outputs in zip(batches, list(pool.map(engine.run, batches)), strict=True):
            assert all(np.allclose(a, b, atol=1e-4) for a, b in zip(outputs, reference.run(pixels), strict=True))
    assert (
        cuda.allocation_count == allocation_count
        and bool(cuda.launch_count) == can_capture
        and "Fake GPU 1" in engine.description
    )
    del engine
    gc.collect()
    assert not cuda.resources


@pytest.mark.parametrize(
    ("driver_version", "status"), [(0, "cudaErrorInsufficientDriver"), (13000, "cudaErrorNoDevice")]
)
def test_a_machine_without_a_driver_or_a_device_has_no_gpu(driver_version, status, cuda):
    cuda.cudaDriverGetVersion = lambda: (fake_gpu.SUCCESS, driver_version)
    cuda.cudaGetDeviceCount = lambda: (getattr(cuda.cudaError_t, status), None)
    assert not TensorRtEngine.is_available()


def test_a_driver_that_is_too_old_is_an_error_and_never_an_export_without_a_gpu(cuda):
    cuda.cudaGetDeviceCount = lambda: (cuda.cudaError_t.cudaErrorInsufficientDriver, None)
    with pytest.raises(KenletError, match=r"driver version is insufficient.*--device cpu"):
        TensorRtEngine.is_available()


def test_embedder_builds_a_separate_engine(tensorrt_model, cuda):
    pixels, manifest = np.zeros((17, 48, 48, 3), np.uint8), read_manifest(tensorrt_model)
    Classifier.load(tensorrt_model)
    assert np.allclose(
        open_embedder(tensorrt_model, manifest)(pixels), open_embedder(tensorrt_model, manifest, "cpu")(pixels)
    )
    assert len(cuda.builds) == 2


def test_an_engine_is_reused_only_for_its_version_gpu_and_threshold(
    tensorrt_model, test_directory, cuda, tmp_path, monkeypatch
):
    def count_builds(directory=tensorrt_model):
        cuda.builds.clear()
        Classifier.load(directory)
        return len(cuda.builds)

    assert (count_builds(), count_builds()) == (1, 0)
    next((tmp_path / "cache").rglob("*.engine")).write_bytes(b"another program's engine")
    assert count_builds() == 1
    cuda.name = b"Fake GPU 2"
    assert count_builds() == 1
    monkeypatch.setattr(rtx, "__version__", "99.0")
    assert count_builds() == 1
    calibrate(tensorrt_model, test_directory, tmp_path / "site", keep=0.8, device="cpu")
    assert count_builds(tmp_path / "site") == 1


def test_engine_that_fails_the_reference_outputs_is_rejected_and_evicted(tensorrt_model, cuda, tmp_path, monkeypatch):
    monkeypatch.setattr(fake_gpu.Runtime, "score_error", 0.5)
    with pytest.raises(KenletError, match="does not reproduce the reference outputs"):
        Classifier.load(tensorrt_model)
    assert not list((tmp_path / "cache").rglob("*.engine"))


def test_export_with_gpu_verifies_the_engine_and_its_copy_is_never_loaded(trained, cuda, tmp_path):
    report = export(trained, tmp_path / "m", target="tensorrt", repository=tmp_path / "repository")
    assert {trial.precision for trial in report.trials} == {"int8", "fp16", "fp32"}
    assert report.manifest.engine.startswith("TensorRT") and (tmp_path / "repository/m/1/model.plan").is_file()
    (tmp_path / "m/model.engine").write_bytes(b"foreign")
    cuda.builds.clear()
    assert Classifier.load(tmp_path / "m").manifest.gate and not cuda.builds
    with pytest.raises(KenletError, match="no cuda:1 device"):
        Classifier.load(tmp_path / "m", device="cuda:1")
