"""The writer of the ONNX and TensorRT targets. The runtime builds a TensorRT engine from the ONNX file."""

from pathlib import Path

import onnx

from kenlet.core.heads import StoredHead
from kenlet.core.model_directory.manifest import ModelInfo
from kenlet.core.onnx_graph import list_upstream_nodes, read_graph, replace_nodes
from kenlet.core.targets import ONNX_FILE
from kenlet.export.graph.decision import DECISION_INPUT_NAMES, set_threshold
from kenlet.export.graph.head import attach_head


def read_model(directory: Path) -> onnx.ModelProto:
    """Load the ONNX graph in `directory`."""
    return read_graph(directory / ONNX_FILE)


def write_model(model: onnx.ModelProto, directory: Path) -> None:
    """Save `model` in `directory`."""
    onnx.save(model, directory / ONNX_FILE)


def write_metadata(directory: Path, info: ModelInfo) -> None:
    """Store the class names and preprocessing of `info` in the `metadata_props` of the graph in `directory`."""
    model, metadata = read_model(directory), info.to_graph_metadata()
    if {entry.key: entry.value for entry in model.metadata_props} != metadata:
        onnx.helper.set_model_props(model, metadata)
        write_model(model, directory)


def rewrite_threshold(directory: Path, value: float) -> None:
    """Set the threshold of the graph in `directory` to `value`."""
    model = read_model(directory)
    set_threshold(model, value)
    write_model(model, directory)


def rewrite_decision(directory: Path, decision: onnx.ModelProto) -> None:
    """Replace the nodes that compute `label` in the graph in `directory` by those of `decision`."""
    model = read_model(directory)
    replace_nodes(model, list_upstream_nodes(model, DECISION_INPUT_NAMES))
    model.graph.node.extend(decision.graph.node)
    model.graph.initializer.extend(decision.graph.initializer)
    write_model(model, directory)


def rewrite_head(source_directory: Path, head: StoredHead, threshold: float, directory: Path) -> None:
    """Write the backbone from `source_directory`, with `head` and `threshold`, to `directory`."""
    model = read_model(source_directory)
    attach_head(model, head)
    set_threshold(model, threshold)
    write_model(model, directory)
