"""Queries and small edits on ONNX graphs."""

from collections import defaultdict
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from kenlet.core.onnx_graph import list_upstream_nodes, replace_nodes
from kenlet.runtime.backends.engine import EMBEDDING_NAME

WEIGHTED_OP_TYPES = ("Conv", "Gemm", "MatMul")
OPSET, IR_VERSION = 20, 9  # the highest that TensorRT 10.3 supports
PRECISION_NODE_PREFIX = "/precision/"  # of the name of every node that a precision conversion inserts


def list_weighted_layers(model: onnx.ModelProto) -> list[onnx.NodeProto]:
    """Return the Conv, Gemm and MatMul nodes with constant weights upstream of the embedding of `model`."""
    initializer_names = {tensor.name for tensor in model.graph.initializer}
    backbone = list_upstream_nodes(model, [EMBEDDING_NAME])
    return [node for node in backbone if node.op_type in WEIGHTED_OP_TYPES and node.input[1] in initializer_names]


def get_quantizable_node_names(model: onnx.ModelProto) -> set[str]:
    """Return the nodes of `model` that may run at a lower precision: the backbone up to its last weighted layer."""
    layer_outputs = [layer.output[0] for layer in list_weighted_layers(model)]
    return {node.name for node in list_upstream_nodes(model, layer_outputs)}


def convert_means_to_pooling(model: onnx.ModelProto) -> None:
    """Replace each spatial ReduceMean in `model` by GlobalAveragePool, which engines run in any memory layout."""
    constants = {node.output[0]: node.attribute[0].t for node in model.graph.node if node.op_type == "Constant"}
    constants |= {tensor.name: tensor for tensor in model.graph.initializer}
    convolution_inputs = {layer.input[0] for layer in list_weighted_layers(model) if layer.op_type == "Conv"}
    for node in model.graph.node:
        if node.op_type == "ReduceMean" and node.output[0] in convolution_inputs and node.input[-1] in constants:
            axes = numpy_helper.to_array(constants[node.input[-1]])
            if set(axes % 4) == {2, 3}:
                node.op_type = "GlobalAveragePool"
                del node.input[1:], node.attribute[:]
    replace_nodes(model, list_upstream_nodes(model, [output.name for output in model.graph.output]))


def get_consumers(model: onnx.ModelProto) -> dict[str, list[onnx.NodeProto]]:
    """Map each tensor name in `model` to the nodes that consume it."""
    consumers = defaultdict(list)
    for node in model.graph.node:
        for name in node.input:
            consumers[name].append(node)
    return consumers


def read_initializers(model: onnx.ModelProto) -> dict[str, np.ndarray]:
    """Return the initializers of `model` as arrays, by name."""
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}


def add_initializer(model: onnx.ModelProto, name: str, array: np.ndarray) -> str:
    """Add `array` to `model` as the initializer `name`, and return `name`."""
    model.graph.initializer.append(numpy_helper.from_array(array, name))
    return name


def make_precision_node(op_type: str, inputs: list[str], output: str, **attributes: Any) -> onnx.NodeProto:
    """Return an `op_type` node from `inputs` to `output`, with `attributes`, whose name has PRECISION_NODE_PREFIX."""
    return helper.make_node(op_type, inputs, [output], PRECISION_NODE_PREFIX + output, **attributes)


def copy_model(model: onnx.ModelProto) -> onnx.ModelProto:
    """Return a deep copy of `model`."""
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    return copy
