"""Writes a head as the ONNX nodes between a graph's `embedding` and its three outputs."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from kenlet.core.heads import Head, StoredHead
from kenlet.core.onnx_graph import list_upstream_nodes, replace_nodes
from kenlet.export.graph.decision import add_decision_nodes
from kenlet.export.graph.editing import IR_VERSION, OPSET, add_initializer
from kenlet.runtime.backends.engine import EMBEDDING_NAME

_MAX_FP32_CONSTANT_SIZE = 4096  # elements; a larger constant is stored in fp16, and cast to fp32 when the graph loads


def attach_head(model: onnx.ModelProto, head: Head) -> None:
    """Replace everything after the embedding of `model` by `head` and the decision nodes, with a threshold of 0."""
    replace_nodes(model, list_upstream_nodes(model, [EMBEDDING_NAME]))
    probabilities, score = head.build_graph(_OnnxGraphBuilder(model), EMBEDDING_NAME)
    del model.graph.output[:]
    for name, tensor, shape in (("probabilities", probabilities, [head.class_count]), ("score", score, [])):
        model.graph.node.append(helper.make_node("Identity", [tensor], [name], f"/head/{name}"))
        model.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", *shape]))
    replace_nodes(model, list_upstream_nodes(model, ["probabilities", "score"]))
    add_decision_nodes(model)


def build_head_graph(head: StoredHead) -> onnx.ModelProto:
    """Return a graph of `head` alone, whose input is the embedding."""
    embedding = helper.make_tensor_value_info(EMBEDDING_NAME, TensorProto.FLOAT, ["batch", *head.embedding_shape])
    graph = helper.make_graph([], "head", [embedding], [])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    attach_head(model, head)
    return model


class _OnnxGraphBuilder:
    """Implements `GraphBuilder`, which documents the methods."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self._model = model

    def add_node(self, op_type: str, *inputs: str | np.ndarray | float, **attributes: Any) -> str:
        input_names = [value if isinstance(value, str) else self.add_constant(value) for value in inputs]
        output_name = f"/head/{op_type}_{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(op_type, input_names, [output_name], output_name, **attributes))
        return output_name

    def add_constant(self, value: np.ndarray | float) -> str:
        array, name = np.atleast_1d(value), f"/head/constant_{len(self._model.graph.initializer)}"
        if array.dtype.kind == "i":
            return add_initializer(self._model, name, array.astype(np.int64))
        if array.size <= _MAX_FP32_CONSTANT_SIZE:
            return add_initializer(self._model, name, array.astype(np.float32))
        return self.add_node("Cast", add_initializer(self._model, name, array.astype(np.float16)), to=TensorProto.FLOAT)

    def rename(self, tensor: str, name: str) -> str:
        (node,) = (node for node in self._model.graph.node if tensor in node.output)
        node.output[0] = name
        return name

    def reduce_columns(self, op_type: str, tensor: str, keepdims: int = 1) -> str:
        return self.add_node(op_type, tensor, np.array([1]), keepdims=keepdims)

    def slice_columns(self, tensor: str, start: int, stop: int) -> str:
        return self.add_node("Slice", tensor, np.array([start]), np.array([stop]), np.array([1]))

    def add_logsumexp(self, logits: str) -> str:
        # Some engines' ReduceLogSumExp overflows, so the maximum is subtracted explicitly.
        maxima = self.reduce_columns("ReduceMax", logits)
        exponentials = self.add_node("Exp", self.add_node("Sub", logits, maxima))
        return self.add_node("Add", maxima, self.add_node("Log", self.reduce_columns("ReduceSum", exponentials)))

    def add_linear(self, tensor: str, weights: np.ndarray, biases: np.ndarray) -> str:
        return self.add_node("Add", self.add_node("MatMul", tensor, weights.T), biases)

    def add_weighted_sum(self, *terms: tuple[float, str]) -> str:
        total, *other_terms = (self.add_node("Mul", tensor, float(weight)) for weight, tensor in terms if weight)
        for term in other_terms:
            total = self.add_node("Add", total, term)
        return total
