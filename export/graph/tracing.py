"""Conversion of a torch module to ONNX. No other module of this package imports torch."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version

import onnx
import torch
from onnx import numpy_helper
from torch.export import Dim, ExportedProgram

from kenlet.core.cache_eviction import evict_oldest_files
from kenlet.core.errors import KenletError
from kenlet.core.images import InputSize, to_shape
from kenlet.core.storage import get_cache_directory, stage_file
from kenlet.export.graph.editing import IR_VERSION, OPSET
from kenlet.runtime.backends.engine import EMBEDDING_NAME, INPUT_NAME

_MAX_CACHED_GRAPHS = 32  # a cached graph has no weights, so it is small


def trace_network(
    network: torch.nn.Module, size: InputSize, output_names: Sequence[str] = (EMBEDDING_NAME,)
) -> onnx.ModelProto:
    """Convert `network` to ONNX. Its input is uint8 NHWC of `size`, and `output_names` name its outputs."""
    from onnxscript.optimizer import optimize

    example = torch.zeros(2, *to_shape(size), 3, dtype=torch.uint8)
    prefixed = torch.nn.Sequential(network).eval()  # without a prefix, a weight's name may equal an operator's result's
    try:
        with torch.no_grad():
            program = torch.export.export(prefixed, (example,), dynamic_shapes=({0: Dim.DYNAMIC},))
        model = _load_or_translate(program, output_names)
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[0]
        raise KenletError(f"the student cannot be exported to ONNX ({cause}): choose another --student") from error
    weights = _get_weights(program)
    for initializer in model.graph.initializer:
        if initializer.name in weights:
            initializer.CopyFrom(numpy_helper.from_array(weights[initializer.name].numpy(force=True), initializer.name))
    model = optimize(model)  # folds constants and batch norms
    _normalize_metadata(model)
    return model


def _get_weights(program: ExportedProgram) -> dict[str, torch.Tensor]:
    tensors = program.state_dict | program.constants
    return {name: tensor for name, tensor in tensors.items() if isinstance(tensor, torch.Tensor)}


def _load_or_translate(program: ExportedProgram, output_names: Sequence[str]) -> onnx.ModelProto:
    """Return the unoptimized ONNX graph of `program`, without the values of its weights.

    Translation takes seconds and depends only on the operators and shapes, so the result is cached by those.
    """
    weights = _get_weights(program)
    tensor_types = [
        (node.meta["val"].dtype, node.meta["val"].shape[1:]) for node in program.graph.find_nodes(op="placeholder")
    ]
    weight_shapes = {name: tensor.shape for name, tensor in weights.items()}
    key = (
        str(program.graph),
        tensor_types,
        weight_shapes,
        output_names,
        OPSET,
        torch.__version__,
        version("onnxscript"),
    )
    path = get_cache_directory() / f"graph-{hashlib.sha256(str(key).encode()).hexdigest()[:20]}.onnx"
    if not path.exists():
        translated = torch.onnx.export(
            program,
            input_names=[INPUT_NAME],
            output_names=output_names,
            opset_version=OPSET,
            optimize=False,
            verbose=False,
        )
        assert translated is not None
        model = translated.model_proto
        for initializer in model.graph.initializer:
            if initializer.name in weights:
                initializer.ClearField("raw_data")
        _remove_annotations(model)
        with stage_file(path) as file:
            file.write(model.SerializeToString())
    model = onnx.load(path)
    path.touch()
    evict_oldest_files(path.parent.glob("graph-*.onnx"), _MAX_CACHED_GRAPHS)
    return model


def _remove_annotations(model: onnx.ModelProto) -> None:
    """The exporter annotates the graph with stack traces, which contain local file paths."""
    graph = model.graph
    for message in (graph, *graph.node, *graph.initializer, *graph.input, *graph.output, *graph.value_info):
        message.ClearField("metadata_props")


def _normalize_metadata(model: onnx.ModelProto) -> None:
    """Give the nodes unique names, name the batch axis, and remove what the engines do not need."""
    _remove_annotations(model)
    model.graph.ClearField("value_info")
    model.ir_version = IR_VERSION
    for node in model.graph.node:
        node.name = f"/backbone/{node.output[0]}"
    for value in (*model.graph.input, *model.graph.output):
        value.type.tensor_type.shape.dim[0].dim_param = "batch"
