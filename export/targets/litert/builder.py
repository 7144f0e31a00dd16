"""Construction of a .tflite file with the classes of LiteRT's flatbuffer schema."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

_BUFFER_ALIGNMENT = 16  # bytes, required by the schema
_FIVE_DIMENSIONAL_VERSIONS = {"DIV": 2, "MAXIMUM": 3, "MINIMUM": 3, "STRIDED_SLICE": 4, "SUB": 3, "TRANSPOSE": 4}


class UnsupportedNodeError(Exception):
    """An ONNX node has no LiteRT equivalent. The message is a noun phrase that describes the node."""


@dataclass(frozen=True)
class Quantization:
    """Affine parameters: value = (integer - `zero_point`) x scale. Several `scales` are indexed along `axis`."""

    scales: tuple[float, ...]
    zero_point: int = 0
    axis: int = 0


@dataclass(frozen=True, eq=False)
class Tensor:
    """A tensor during translation.

    Attributes:
        shape: The shape in the ONNX graph. All axis numbers refer to it.
        dtype: The element type in the file.
        layout: The order in which the file stores the axes, such as (0, 2, 3, 1) for channels last.
        quantization: The parameters of a quantized tensor.
        array: The values of a constant.
        index: The index in the file. It is None for constants, which are added when an operator consumes them.
    """

    shape: tuple[int, ...]
    dtype: np.dtype
    layout: tuple[int, ...]
    quantization: Quantization | None = None
    array: np.ndarray | None = None
    index: int | None = None

    @classmethod
    def from_values(cls, values: Any, dtype: Any = None, quantization: Quantization | None = None) -> "Tensor":
        """Return a constant with `values`, converted to `dtype`, and `quantization`."""
        array = np.asarray(values, dtype)
        return cls(array.shape, array.dtype, tuple(range(array.ndim)), quantization, array)

    @classmethod
    def from_shape(cls, shape: Sequence[int], dtype: Any) -> "Tensor":
        """Return a tensor of `shape` and `dtype` that has no values."""
        return cls(tuple(shape), np.dtype(dtype), tuple(range(len(shape))))


class ModelBuilder:
    """Accumulates the tensors and operators of one subgraph."""

    def __init__(self) -> None:
        self._graph = schema.SubGraphT(tensors=[], operators=[], name="main")
        self._buffers = [schema.BufferT()]  # buffer 0 is empty, and is referenced by all non-constant tensors
        self._opcodes: list[tuple[int, int]] = []  # builtin operator and version

    @classmethod
    def from_file(cls, content: bytes, tensor_names: Collection[str]) -> tuple["ModelBuilder", dict[str, Tensor]]:
        """Resume the .tflite file `content`, without its metadata and the operators that `tensor_names` do not need.

        Returns:
            The builder, and by name the tensors that `tensor_names` depend on, including themselves.
        """
        builder, model = cls(), schema.ModelT.InitFromPackedBuf(content)
        builder._graph = graph = model.subgraphs[0]
        builder._buffers = model.buffers[: len(model.buffers) - len(model.metadata or ())]
        builder._opcodes = [(code.builtinCode, code.version) for code in model.operatorCodes]
        names = [(entry.name or b"").decode() for entry in graph.tensors]
        required_indices, operators = set(map(names.index, tensor_names)), []
        for operator in reversed(graph.operators):
            if required_indices.intersection(operator.outputs):
                required_indices.update(operator.inputs)
                operators.append(operator)
        graph.operators, tensors = operators[::-1], {}
        dtypes = {schema.TensorType.FLOAT32: np.float32, schema.TensorType.UINT8: np.uint8}
        for index, entry in enumerate(graph.tensors):
            if index not in required_indices:
                entry.name = None
            elif names[index] and entry.type in dtypes:
                tensors[names[index]] = replace(
                    Tensor.from_shape(entry.shape.tolist(), dtypes[entry.type]), index=index
                )
        return builder, tensors

    def add_tensor(self, tensor: Tensor) -> int:
        """Add `tensor` to the file, and return its index."""
        entry = schema.TensorT(
            shape=[tensor.shape[axis] for axis in tensor.layout],
            type=getattr(schema.TensorType, tensor.dtype.name.upper()),
        )
        if quantization := tensor.quantization:
            entry.quantization = schema.QuantizationParametersT(
                scale=np.array(quantization.scales, np.float32),
                zeroPoint=np.full(len(quantization.scales), quantization.zero_point, np.int64),
                quantizedDimension=tensor.layout.index(quantization.axis),
            )
        if tensor.array is not None:
            entry.buffer = len(self._buffers)
            self._buffers.append(schema.BufferT(np.frombuffer(tensor.array.transpose(tensor.layout).tobytes(), "u1")))
        self._graph.tensors.append(entry)
        return len(self._graph.tensors) - 1

    def set_tensor_name(self, tensor: Tensor, name: str) -> None:
        """Set the `name` of a `tensor` that is already in the file."""
        self._graph.tensors[tensor.index].name = name

    def add_operator(self, operator_name: str, inputs: Sequence[Tensor], output: Tensor, options: Any = None) -> Tensor:
        """Add an operator, and return its output tensor.

        Args:
            operator_name: A member of the schema's BuiltinOperator.
            inputs: The operands.
            output: Provides the shape, dtype, layout and quantization of the output.
            options: The schema's options object for this operator.
        """
        opcode = getattr(schema.BuiltinOperator, operator_name), _get_operator_version(operator_name, inputs, options)
        if opcode not in self._opcodes:
            self._opcodes.append(opcode)
        output = replace(output, array=None)
        output = replace(output, index=self.add_tensor(output))
        indices = [self.add_tensor(tensor) if tensor.index is None else tensor.index for tensor in inputs]
        operator = schema.OperatorT(opcodeIndex=self._opcodes.index(opcode), inputs=indices, outputs=[output.index])
        if options:
            operator.builtinOptions = options
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, type(options).__name__.removesuffix("T"))
        self._graph.operators.append(operator)
        return output

    def dequantize(self, tensor: Tensor) -> Tensor:
        """Convert a quantized or fp16 `tensor` to fp32. LiteRT converts constants once, at load time."""
        if not tensor.quantization and tensor.dtype != np.float16:
            return tensor
        return self.add_operator("DEQUANTIZE", [tensor], replace(tensor, dtype=np.dtype(np.float32), quantization=None))

    def convert_layout(self, tensor: Tensor, layout: Sequence[int] | None = None) -> Tensor:
        """Return `tensor` stored in `layout`, by default in the axis order of the ONNX graph."""
        output = replace(tensor, layout=tuple(layout or range(len(tensor.shape))))
        if output.layout == tensor.layout or tensor.index is None:
            return output
        permutation = Tensor.from_values([tensor.layout.index(axis) for axis in output.layout], np.int32)
        return self.add_operator("TRANSPOSE", [tensor, permutation], output)

    def reshape(self, tensor: Tensor, shape: tuple[int, ...]) -> Tensor:
        """Return the elements of `tensor`, in their stored order, with `shape`."""
        output = replace(tensor, shape=shape, layout=tuple(range(len(shape))))
        return self.add_operator("RESHAPE", [tensor, Tensor.from_values(shape, np.int32)], output)

    def serialize(self, inputs: Mapping[str, Tensor], outputs: Mapping[str, Tensor]) -> bytes:
        """Return the file, with the named `inputs` and `outputs` as its default signature."""
        self._graph.inputs = [tensor.index for tensor in inputs.values()]
        self._graph.outputs = [tensor.index for tensor in outputs.values()]
        signature = schema.SignatureDefT(
            inputs=[schema.TensorMapT(name, tensor.index) for name, tensor in inputs.items()],
            outputs=[schema.TensorMapT(name, tensor.index) for name, tensor in outputs.items()],
            signatureKey="serving_default",
        )
        max_int8_opcode = schema.BuiltinOperator.PLACEHOLDER_FOR_GREATER_OP_CODES  # for the schema's deprecated field
        model = schema.ModelT(
            version=3,
            operatorCodes=[
                schema.OperatorCodeT(min(code, max_int8_opcode), version=version, builtinCode=code)
                for code, version in self._opcodes
            ],
            subgraphs=[self._graph],
            description="Kenlet",
            buffers=self._buffers,
            signatureDefs=[signature],
        )
        return serialize_model(model)


def _get_operator_version(operator_name: str, inputs: Sequence[Tensor], options: Any) -> int:
    """Return the lowest version of the operator that supports `inputs` and `options`, as LiteRT's converter assigns it.

    A runtime or accelerator rejects a version that it does not know, instead of ignoring the newer feature.
    """
    is_int8, rank = inputs[0].dtype == np.int8, max(len(tensor.shape) for tensor in inputs)
    match operator_name:
        case "CONV_2D" if len({tensor.shape[tensor.layout[-1]] for tensor in inputs[:2]}) > 1:  # grouped
            return 6
        case "CONV_2D" | "DEPTHWISE_CONV_2D" if is_int8:
            return 3
        case "DEPTHWISE_CONV_2D" if (options.dilationHFactor, options.dilationWFactor) != (1, 1):
            return 2
        case "FULLY_CONNECTED" if options.keepNumDims:
            return 5
        case "DEQUANTIZE" if inputs[0].quantization and len(inputs[0].quantization.scales) > 1:
            return 5
        case "DEQUANTIZE" if inputs[0].dtype == np.float16:
            return 3
        case "RESIZE_BILINEAR":  # with half-pixel centers
            return 3
        case "TRANSPOSE" if rank > 5:
            return 6
        case _ if rank > 4 and operator_name in _FIVE_DIMENSIONAL_VERSIONS:
            return _FIVE_DIMENSIONAL_VERSIONS[operator_name]
        case "ADD" | "DEQUANTIZE" | "PAD" | "TRANSPOSE" if is_int8:
            return 2
    return 1


def serialize_model(model: schema.ModelT) -> bytes:
    """Return `model` as a .tflite file with aligned buffers."""
    model.buffers = [buffer if buffer.data is None else _AlignedBuffer(buffer.data) for buffer in model.buffers]
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


@dataclass(frozen=True)
class Node:
    """An ONNX node during translation.

    Attributes:
        builder: Receives the LiteRT operators.
        op_type: The ONNX operator.
        attributes: The ONNX attributes.
        output: The shape and dtype of the output.
        output_quantization: The output's parameters, if it is consumed only in quantized form.
    """

    builder: ModelBuilder
    op_type: str
    attributes: dict[str, Any]
    output: Tensor
    output_quantization: Quantization | None

    def make_output(self, layout: tuple[int, ...], quantization: Quantization | None = None) -> Tensor:
        """Return `output` with `layout`, as int8 if `quantization` is given."""
        dtype = np.dtype(np.int8) if quantization else self.output.dtype
        return replace(self.output, layout=layout, quantization=quantization, dtype=dtype)


class _AlignedBuffer(schema.BufferT):
    def Pack(self, builder: flatbuffers.Builder) -> int:
        builder.Prep(_BUFFER_ALIGNMENT, len(self.data))
        return super().Pack(builder)
