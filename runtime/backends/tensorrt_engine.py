"""The TensorRT backend."""

import threading
import weakref
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, override

import numpy as np

from kenlet.core.errors import KenletError
from kenlet.core.images import Pixels
from kenlet.runtime.backends.cuda import Buffer, Gpu, get_gpu_count
from kenlet.runtime.backends.engine import BATCH_SIZE, INPUT_NAME, OUTPUT_NAMES, BaseEngine, infer_in_batches
from kenlet.runtime.backends.tensorrt_build import delete_engine, get_or_build_engine


class TensorRtEngine(BaseEngine):
    """Runs an ONNX graph as a TensorRT engine built for this GPU. `BaseEngine` documents the parameters."""

    plan: Path

    def __init__(
        self,
        graph: Path,
        precision: str,
        device: str,
        threads: int | None,
        output_names: tuple[str, ...] = OUTPUT_NAMES,
    ) -> None:
        super().__init__(graph, precision, device, threads, output_names)
        if not find_spec("tensorrt"):
            raise KenletError("TensorRT is not installed: get it from NVIDIA, or pass --device cpu for ONNX Runtime")
        trt = import_module("tensorrt")
        self._gpu = gpu = Gpu(device)
        weakref.finalize(self, gpu.resources.close)
        self.description = f"TensorRT {trt.__version__} on {gpu.name} in {precision}"
        self.plan = get_or_build_engine(trt, _get_logger(trt), graph, gpu.identity, output_names)
        runtime = trt.Runtime(_get_logger(trt))
        if (engine := runtime.deserialize_cuda_engine(self.plan.read_bytes())) is None:
            self.clear_cache()
            raise KenletError(f"{self.description} cannot load the engine that it built: free the GPU, and try again")
        self._buffers = {
            name: gpu.allocate_buffer(
                (BATCH_SIZE, *list(engine.get_tensor_shape(name))[1:]), trt.nptype(engine.get_tensor_dtype(name))
            )
            for name in (INPUT_NAME, *output_names)
        }
        # A CUDA graph fixes its context's state, so single images, which benefit most from one, get their own context.
        single_image_context, self._batch_context = (
            _ExecutionContext(engine, gpu, self._buffers),
            _ExecutionContext(engine, gpu, self._buffers),
        )
        self._enqueue_single_image = gpu.capture_graph(partial(single_image_context.enqueue_batch, 1))
        self._references = (single_image_context, engine, runtime)  # in the required order of destruction
        self._lock = threading.Lock()

    @classmethod
    @override
    def is_available(cls) -> bool:
        return bool(find_spec("tensorrt")) and get_gpu_count() > 0

    @override
    def clear_cache(self) -> None:
        delete_engine(self.plan)

    @override
    def infer(self, pixels: Pixels) -> list[np.ndarray]:
        return infer_in_batches(self._infer_batch, pixels, BATCH_SIZE)

    def _infer_batch(self, pixels: Pixels) -> list[np.ndarray]:
        with self._lock:
            self._gpu.set_current_device()
            self._buffers[INPUT_NAME].host_array[: len(pixels)] = pixels
            if len(pixels) == 1:
                self._enqueue_single_image()
            else:
                self._batch_context.enqueue_batch(len(pixels))
            self._gpu.synchronize_stream()
            return [self._buffers[name].host_array[: len(pixels)].copy() for name in self.output_names]


@cache
def _get_logger(trt: Any) -> Any:
    """Return the process's one logger: TensorRT retains the first logger that it receives."""
    return trt.Logger(trt.Logger.ERROR)


class _ExecutionContext:
    def __init__(self, engine: Any, gpu: Gpu, buffers: dict[str, Buffer]) -> None:
        self._gpu, self._buffers, self._row_count = gpu, buffers, 0
        self._context = engine.create_execution_context()
        _require_success(self._context is not None)
        for name, buffer in buffers.items():
            _require_success(self._context.set_tensor_address(name, buffer.device_address))

    def enqueue_batch(self, row_count: int) -> None:
        if row_count != self._row_count:
            _require_success(
                self._context.set_input_shape(INPUT_NAME, (row_count, *self._buffers[INPUT_NAME].host_array.shape[1:]))
            )
            self._row_count = row_count
        self._gpu.copy_to_device(self._buffers[INPUT_NAME], row_count)
        _require_success(self._context.execute_async_v3(int(self._gpu.stream)))
        for name, buffer in self._buffers.items():
            if name != INPUT_NAME:
                self._gpu.copy_to_host(buffer, row_count)


def _require_success(succeeded: bool) -> None:
    if not succeeded:
        raise KenletError("TensorRT cannot run the engine: see its messages, or free the GPU")
