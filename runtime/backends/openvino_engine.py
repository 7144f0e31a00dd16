"""The OpenVINO backend."""

import threading
from pathlib import Path
from typing import Any, override

import numpy as np

from kenlet.core.errors import KenletError, NoEmbeddingError
from kenlet.core.images import Pixels
from kenlet.core.parallel import get_cpu_count
from kenlet.core.progress import logger
from kenlet.runtime.backends.engine import (
    EMBEDDING_NAME,
    OUTPUT_NAMES,
    BaseEngine,
    get_openvino_cpu_config,
    infer_in_batches,
)

import openvino  # isort: skip  (after kenlet.core, which switches its telemetry off)

_FLOAT_TYPES = {"fp32": "f32", "fp16": "f16", "bf16": "bf16"}


class OpenVinoEngine(BaseEngine):
    """Runs an OpenVINO IR or an ONNX graph on a CPU, GPU or NPU. `BaseEngine` documents the parameters."""

    def __init__(
        self,
        graph: Path,
        precision: str,
        device: str,
        threads: int | None,
        output_names: tuple[str, ...] = OUTPUT_NAMES,
    ) -> None:
        super().__init__(graph, precision, device, threads, output_names)
        core, device = openvino.Core(), device.upper()
        float_type = _select_float_type(core, device, precision)
        model = read_model(graph)
        cpu_config = get_openvino_cpu_config(precision) | {
            "INFERENCE_NUM_THREADS": threads or get_cpu_count(),
            "ENABLE_CPU_PINNING": False,
        }
        self._head = None
        if output_names != OUTPUT_NAMES:
            ports = [find_port(model, name) for name in output_names]
            if any(port is None for port in ports):
                raise NoEmbeddingError
            model = openvino.Model(ports, model.get_parameters())
        elif float_type != "fp32" and find_port(model, EMBEDDING_NAME) is not None:
            # The precision hint applies to a whole model, so the head is compiled separately, in fp32.
            model, head = _split_at_embedding(model)
            self._head = _CompiledModel(core, head, "CPU", cpu_config, OUTPUT_NAMES)
        self._is_unbatched = device.startswith("NPU")  # an NPU compiles only static shapes
        if self._is_unbatched:
            model.reshape([1, *model.input().get_partial_shape()[1:].to_shape()])
        config = (cpu_config if device == "CPU" else {}) | {"INFERENCE_PRECISION_HINT": _FLOAT_TYPES[float_type]}
        self._model = _CompiledModel(core, model, device, config, (EMBEDDING_NAME,) if self._head else output_names)
        version, effective_precision = (
            openvino.__version__.partition("-")[0],
            f"int8 and {float_type}" if precision == "int8" else float_type,
        )
        self.description = (
            f"OpenVINO {version} on {core.get_property(device, 'FULL_DEVICE_NAME').strip()} in {effective_precision}"
        )

    @classmethod
    @override
    def get_native_float_types(cls, device: str) -> set[str]:
        return _get_supported_float_types(openvino.Core(), device.upper())

    @override
    def infer(self, pixels: Pixels) -> list[np.ndarray]:
        results = infer_in_batches(self._model.infer, pixels, 1) if self._is_unbatched else self._model.infer(pixels)
        return self._head.infer(results[0]) if self._head else results


class _CompiledModel:
    def __init__(
        self, core: openvino.Core, model: openvino.Model, device: str, config: dict, output_names: tuple[str, ...]
    ) -> None:
        try:
            self._model = core.compile_model(model, device, config)
        except RuntimeError as error:
            cause = str(error).strip().splitlines()[-1]
            raise KenletError(f"OpenVINO cannot compile the model for {device} ({cause}): try --device cpu") from error
        self._output_names, self._thread_state = output_names, threading.local()

    def infer(self, batch: np.ndarray) -> list[np.ndarray]:
        if not hasattr(self._thread_state, "request"):
            self._thread_state.request = self._model.create_infer_request()  # a request is not thread-safe
        results = self._thread_state.request.infer(batch)
        return [results[name] for name in self._output_names]


def read_model(graph: Path) -> openvino.Model:
    """Read `graph`: an ONNX file, or an .xml file with the .bin file next to it.

    OpenVINO gets bytes, because it memory-maps the files that it opens and accepts only UTF-8 paths.
    """
    weights = graph.with_suffix(".bin").read_bytes() if graph.suffix == ".xml" else b""
    return openvino.Core().read_model(graph.read_bytes(), weights)


def find_port(model: openvino.Model, tensor_name: str) -> Any:
    """Return the node output of `model` that produces `tensor_name`, or None."""
    return next((port for node in model.get_ops() for port in node.outputs() if tensor_name in port.get_names()), None)


def _split_at_embedding(model: openvino.Model) -> tuple[openvino.Model, openvino.Model]:
    """Return the backbone and the head of `model`."""
    embedding = find_port(model, EMBEDDING_NAME)
    head_input = openvino.op.Parameter(embedding.get_element_type(), embedding.get_partial_shape())
    for consumer in embedding.get_target_inputs():
        consumer.replace_source_output(head_input.output(0))
    return openvino.Model([embedding], model.get_parameters()), openvino.Model(model.get_results(), [head_input])


def _get_supported_float_types(core: openvino.Core, device: str) -> set[str]:
    if device != "CPU" and not any(device in (name, name.partition(".")[0]) for name in core.available_devices):
        raise KenletError(f"OpenVINO finds no {device} device: choose from {', '.join(core.available_devices)}")
    return {name.lower() for name in core.get_property(device, "OPTIMIZATION_CAPABILITIES")} & set(_FLOAT_TYPES)


def _select_float_type(core: openvino.Core, device: str, precision: str) -> str:
    """Return the float type that `device` computes the backbone of a `precision` graph in."""
    supported_types = _get_supported_float_types(core, device)
    if precision in supported_types:
        return precision
    if "fp32" in supported_types:
        if precision == "bf16":
            logger.info("This %s has no bf16, so the model computes in fp32, which it was checked against", device)
        return "fp32"
    if precision == "int8" and "fp16" in supported_types:
        return "fp16"
    raise KenletError(f"{device} cannot compute in {precision}: export for it with --device {device}")
