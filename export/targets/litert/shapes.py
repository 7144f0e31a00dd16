"""Translators for operators that rearrange values without arithmetic."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from kenlet.export.targets.litert.builder import Node, Tensor


def translate_transpose(node: Node, tensor: Tensor) -> Tensor:
    """Translate the Transpose `node` by renumbering the layout of `tensor`. No operator is added."""
    return replace(tensor, shape=node.output.shape, layout=tuple(map(node.attributes["perm"].index, tensor.layout)))


def translate_reshape(node: Node, tensor: Tensor, *_: Tensor) -> Tensor:
    """Reshape `tensor` to the output shape of `node`."""
    builder, non_singleton_axes = node.builder, [axis for axis in tensor.layout if tensor.shape[axis] > 1]
    if non_singleton_axes != sorted(non_singleton_axes):
        tensor = builder.convert_layout(tensor)
    return builder.reshape(builder.dequantize(tensor), node.output.shape)


def translate_concat(node: Node, *tensors: Tensor) -> Tensor:
    """Translate the Concat `node` of `tensors`, in the layout of the first that is not constant."""
    builder, layout = node.builder, next(tensor.layout for tensor in tensors if tensor.index is not None)
    options = schema.ConcatenationOptionsT(layout.index(node.attributes["axis"] % len(layout)))
    inputs = [builder.convert_layout(builder.dequantize(tensor), layout) for tensor in tensors]
    return builder.add_operator("CONCATENATION", inputs, node.make_output(layout), options)


def translate_slice(node: Node, tensor: Tensor, *arguments: Any) -> Tensor:
    """Translate the Slice `node` of `tensor`. `arguments` are the constants starts, ends, axes and optionally steps."""
    starts, ends, axes, *steps = (argument.array for argument in arguments)
    bounds = [(0, size, 1) for size in tensor.shape]
    for axis, *limits in zip(axes, starts, ends, *steps, strict=True):
        bounds[axis] = slice(*limits).indices(tensor.shape[axis])
    columns = zip(*(bounds[axis] for axis in tensor.layout), strict=True)
    inputs = [node.builder.dequantize(tensor), *(Tensor.from_values(column, np.int32) for column in columns)]
    options = schema.StridedSliceOptionsT()
    return node.builder.add_operator("STRIDED_SLICE", inputs, node.make_output(tensor.layout), options)


def translate_split(nodes: Sequence[Node], tensor: Tensor) -> list[Tensor]:
    """Translate a Split of `tensor` to slices. `nodes` has one element per output."""
    axis = nodes[0].attributes.get("axis", 0)
    bounds = pairwise(accumulate((node.output.shape[axis] for node in nodes), initial=0))
    return [
        translate_slice(node, tensor, *map(Tensor.from_values, ([start], [end], [axis])))
        for node, (start, end) in zip(nodes, bounds, strict=True)
    ]


def translate_gather(node: Node, tensor: Tensor, indices: Any) -> Tensor:
    """Translate the Gather `node` of `tensor` at the constant `indices`."""
    builder, axis = node.builder, node.attributes.get("axis", 0)
    indices = Tensor.from_values(indices.array % tensor.shape[axis], np.int32)
    inputs = [builder.convert_layout(builder.dequantize(tensor)), indices]
    return builder.add_operator("GATHER", inputs, node.output, schema.GatherOptionsT(axis))
