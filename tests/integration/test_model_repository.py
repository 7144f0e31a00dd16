import json

import numpy as np
import pytest
from google.protobuf import text_format
from tritonclient.grpc.model_config_pb2 import DataType, ModelConfig

from helpers.tiny_model import write_tiny_model
from kenlet.core.errors import KenletError
from kenlet.export import export


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "m", train_directory, test_directory)


@pytest.mark.parametrize(("target", "backend"), [("onnx", "onnxruntime"), ("openvino", "openvino")])
def test_entry_matches_the_graph_and_the_triton_schema(tiny_model, tmp_path, target, backend):
    import openvino

    export(tiny_model, tmp_path / "shapes", target=target, precision="fp32", repository=tmp_path / "repository")
    entry = tmp_path / "repository/shapes"
    config = text_format.Parse((entry / "config.pbtxt").read_text(), ModelConfig())
    (ovms_config,) = (model["config"] for model in json.loads((entry / "ovms.json").read_text())["model_config_list"])
    graph = next(path for path in (entry / ovms_config["base_path"] / "1").iterdir() if path.suffix != ".bin")
    compiled = openvino.Core().compile_model(graph, ovms_config["target_device"], ovms_config["plugin_config"])
    pixels = np.zeros((config.max_batch_size, *config.input[0].dims), np.uint8)
    results = compiled({config.input[0].name: pixels})
    assert config.backend == backend and len(config.output) == 3
    providers = config.optimization.execution_accelerators.gpu_execution_accelerator
    assert [dict(cuda.parameters) for cuda in providers] == [{"use_tf32": "0"}] * (target == "onnx")
    for output in config.output:
        shape = output.reshape.shape if output.HasField("reshape") else output.dims
        assert results[output.name].shape == (len(pixels), *shape)
        type_name = results[output.name].dtype.name.upper().replace("FLOAT", "FP")
        assert DataType.Name(output.data_type) == f"TYPE_{type_name}"

    (entry / "notes.txt").write_text("mine")
    with pytest.raises(KenletError, match="did not write"):
        export(tiny_model, tmp_path / "shapes", repository=tmp_path / "repository", overwrite=True)
