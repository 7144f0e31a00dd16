"""The writer of the OpenVINO target: an IR graph (.xml) and its weights (.bin)."""

import os
from pathlib import Path

import numpy as np
import onnx

from kenlet.core.errors import KenletError
from kenlet.core.heads import StoredHead
from kenlet.core.model_directory.manifest import ModelInfo
from kenlet.core.targets import TARGETS
from kenlet.export.graph.decision import DECISION_INPUT_NAMES, THRESHOLD_TENSOR, set_threshold
from kenlet.export.graph.head import build_head_graph
from kenlet.runtime.backends.engine import EMBEDDING_NAME
from kenlet.runtime.backends.openvino_engine import read_model

import openvino  # isort: skip  (after kenlet.core, which disables its telemetry)

_GRAPH_FILE = TARGETS["openvino"].files[0]


def write_model(model: onnx.ModelProto, directory: Path) -> None:
    """Convert `model` to OpenVINO IR, and save it in `directory`."""
    _save_model(openvino.Core().read_model(model.SerializeToString()), directory)


def write_metadata(directory: Path, info: ModelInfo) -> None:
    """Store the class names and preprocessing of `info` in the `rt_info` of the graph in `directory`."""
    model = read_model(directory / _GRAPH_FILE)
    for name, text in info.to_graph_metadata().items():
        model.set_rt_info(text, ["framework", name])  # where OpenVINO's conversion puts ONNX metadata
    _save_model(model, directory)


def rewrite_threshold(directory: Path, value: float) -> None:
    """Set the threshold of the graph in `directory` to `value`."""
    model = read_model(directory / _GRAPH_FILE)
    (old_constant,) = (node for node in model.get_ops() if node.get_friendly_name() == THRESHOLD_TENSOR)
    new_constant = openvino.op.Constant(np.array([value], np.float32))
    new_constant.set_friendly_name(THRESHOLD_TENSOR)
    old_constant.output(0).replace(new_constant.output(0))
    _save_model(model, directory)


def rewrite_decision(directory: Path, decision: onnx.ModelProto) -> None:
    """Replace the nodes that compute `label` in the graph in `directory` by those of `decision`."""
    model, decision_model = (
        read_model(directory / _GRAPH_FILE),
        openvino.Core().read_model(decision.SerializeToString()),
    )
    results = [model.output(name).get_node() for name in DECISION_INPUT_NAMES]
    for name, result in zip(DECISION_INPUT_NAMES, results, strict=True):
        for consumer in decision_model.input(name).get_target_inputs():
            consumer.replace_source_output(result.input_value(0))
    results += decision_model.get_results()
    _save_model(openvino.Model(results, model.get_parameters(), model.get_friendly_name()), directory)


def rewrite_head(source_directory: Path, head: StoredHead, threshold: float, directory: Path) -> None:
    """Write the backbone from `source_directory`, with `head` and `threshold`, to `directory`."""
    head_graph = build_head_graph(head)
    set_threshold(head_graph, threshold)
    source_model = read_model(source_directory / _GRAPH_FILE)
    head_model = openvino.Core().read_model(head_graph.SerializeToString())
    (embedding,) = (
        port for node in source_model.get_ops() for port in node.outputs() if EMBEDDING_NAME in port.get_names()
    )
    for consumer in head_model.get_parameters()[0].output(0).get_target_inputs():
        consumer.replace_source_output(embedding)
    model = openvino.Model(head_model.get_results(), source_model.get_parameters(), source_model.get_friendly_name())
    _save_model(model, directory)


def _save_model(model: openvino.Model, directory: Path) -> None:
    try:
        openvino.save_model(model, os.fsencode(directory / _GRAPH_FILE), compress_to_fp16=False)
    except RuntimeError as error:
        raise KenletError(
            f"cannot write the OpenVINO files in {directory.parent}: check for free disk space"
        ) from error
