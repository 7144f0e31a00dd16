"""The decision inside the graph: label = argmax(probabilities) if score >= threshold, else -1; and recall rules."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from kenlet.core.data.samples import UNKNOWN
from kenlet.core.model_directory.manifest import RecallRule, Threshold
from kenlet.export.graph.editing import IR_VERSION, OPSET, add_initializer

THRESHOLD_TENSOR = "threshold"
DECISION_INPUT_NAMES = ("probabilities", "score")
LABEL_CONSTANT_SUFFIX = "_label"  # of the name of every initializer that is a value of `label`


def add_decision_nodes(model: onnx.ModelProto) -> None:
    """Add the output `label` to `model`, with a threshold of 0."""
    graph, unknown_label = model.graph, numpy_helper.from_array(np.array([UNKNOWN], np.int64), "unknown_label")
    graph.initializer.extend([_make_threshold_tensor(0), unknown_label])
    graph.node.extend(
        [
            helper.make_node("ArgMax", ["probabilities"], ["closest"], "/decision/closest", axis=1, keepdims=0),
            helper.make_node("GreaterOrEqual", ["score", THRESHOLD_TENSOR], ["accepted"], "/decision/accepted"),
            helper.make_node("Where", ["accepted", "closest", "unknown_label"], ["label"], "/decision/label"),
        ]
    )
    graph.output.append(helper.make_tensor_value_info("label", TensorProto.INT64, ["batch"]))


def set_threshold(model: onnx.ModelProto, value: float) -> None:
    """Set the threshold constant of `model` to `value`."""
    (constant,) = (tensor for tensor in model.graph.initializer if tensor.name == THRESHOLD_TENSOR)
    constant.CopyFrom(_make_threshold_tensor(value))


def build_decision_graph(threshold: Threshold, classes: Sequence[str]) -> onnx.ModelProto:
    """Return a graph from DECISION_INPUT_NAMES to `label`, which computes `Outputs.apply_decision`.

    Args:
        threshold: The threshold, with its recall rules.
        classes: The model's classes.
    """
    shapes: list[list[str | int]] = [["batch", len(classes)], ["batch"]]
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
        for name, shape in zip(DECISION_INPUT_NAMES, shapes, strict=True)
    ]
    graph = helper.make_graph([], "decision", inputs, [])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    add_decision_nodes(model)
    set_threshold(model, threshold.value)
    for rule in reversed(threshold.class_rules):
        _add_rule_nodes(model, rule, classes.index(rule.label))
    return model


def _add_rule_nodes(model: onnx.ModelProto, rule: RecallRule, class_index: int) -> None:
    """Override the output of the last node of `model`, which is `label`, with `class_index` where `rule` applies."""
    prefix, previous_node = f"/decision/rule_{class_index}/", model.graph.node[-1]
    previous_node.output[0] = previous_node.name = previous_label = f"{prefix}previous"

    def add_constant(name: str, value: object, dtype: type) -> str:
        return add_initializer(model, prefix + name, np.array(value, dtype))

    def add_node(op_type: str, name: str, *inputs: str, **attributes: Any) -> str:
        model.graph.node.append(helper.make_node(op_type, inputs, [prefix + name], prefix + name, **attributes))
        return prefix + name

    probability = add_node(
        "Gather", "probability", "probabilities", add_constant("index", class_index, np.int64), axis=1
    )
    highest = add_node("ReduceMax", "highest", "probabilities", add_constant("axes", [1], np.int64), keepdims=0)
    required = add_node("Mul", "required", highest, add_constant("ratio", [rule.min_probability_ratio], np.float32))
    is_probable = add_node("GreaterOrEqual", "is_probable", probability, required)
    is_accepted = add_node(
        "GreaterOrEqual", "is_accepted", "score", add_constant("score", [rule.min_score], np.float32)
    )
    class_label = add_constant(f"class{LABEL_CONSTANT_SUFFIX}", [class_index], np.int64)
    if_probable = add_node("Where", "if_probable", is_accepted, class_label, previous_label)
    add_node("Where", "output", is_probable, if_probable, previous_label)
    model.graph.node[-1].output[0] = "label"


def _make_threshold_tensor(value: float) -> onnx.TensorProto:
    return numpy_helper.from_array(np.array([value], np.float32), THRESHOLD_TENSOR)
