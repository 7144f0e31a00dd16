"""Access to a CUDA device through the runtime API, with checked calls and owned resources."""

import ctypes
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np
from cuda.bindings import runtime as cuda

from kenlet.core.errors import KenletError
from kenlet.runtime.backends.engine import parse_cuda_index


class Buffer(NamedTuple):
    """A tensor's pinned host memory and its device memory."""

    host_array: np.ndarray
    device_address: int


def call_cuda(function: Callable[..., tuple], *arguments: Any) -> Any:
    """Call the CUDA `function` with `arguments` and return its result. Raise `KenletError` on an error status."""
    try:
        status, *results = function(*arguments)
    except RuntimeError as error:
        raise KenletError(f"the CUDA libraries cannot be loaded ({error}): install the driver and CUDA") from error
    if status != cuda.cudaError_t.cudaSuccess:
        cause = cuda.cudaGetErrorString(status)[1].decode()
        raise KenletError(f"CUDA reports: {cause}: check the GPU and its driver, or pass --device cpu")
    return results[0] if results else None


def get_gpu_count() -> int:
    """Return the number of CUDA devices, which is 0 on a machine without a driver.

    Raises:
        KenletError: If a driver is installed but fails, for example because it is too old.
    """
    try:
        driver_version = call_cuda(cuda.cudaDriverGetVersion)
    except KenletError:  # the runtime library is absent
        return 0
    if not driver_version or cuda.cudaGetDeviceCount()[0] == cuda.cudaError_t.cudaErrorNoDevice:
        return 0
    return call_cuda(cuda.cudaGetDeviceCount)


class Gpu:
    """One stream on `device` ("cuda" or "cuda:N"). Closing `resources` frees everything allocated for it."""

    def __init__(self, device: str) -> None:
        self._index = parse_cuda_index(device, "TensorRT")
        if self._index >= call_cuda(cuda.cudaGetDeviceCount):  # a driver error is raised with its own cause
            raise KenletError(f"CUDA finds no {device} device: check the driver, or pass --device cpu for ONNX Runtime")
        self.set_current_device()
        properties = call_cuda(cuda.cudaGetDeviceProperties, self._index)
        self.name = properties.name.partition(b"\0")[0].decode()
        self.identity = f"{self.name} {properties.major}.{properties.minor} {bytes(properties.uuid.bytes).hex()}"
        self.resources = ExitStack()
        self.stream = self._register_handle(
            call_cuda(cuda.cudaStreamCreateWithFlags, cuda.cudaStreamNonBlocking), "cudaStreamDestroy"
        )

    def set_current_device(self) -> None:
        """Make this GPU the calling thread's current device."""
        call_cuda(cuda.cudaSetDevice, self._index)

    def allocate_buffer(self, shape: tuple[int, ...], dtype: Any) -> Buffer:
        """Allocate host and device memory for a tensor of `shape` and `dtype`."""
        byte_count = int(np.prod(shape)) * np.dtype(dtype).itemsize
        pinned = (ctypes.c_byte * byte_count).from_address(
            self._register_handle(call_cuda(cuda.cudaMallocHost, byte_count), "cudaFreeHost")
        )
        return Buffer(
            np.frombuffer(pinned, dtype).reshape(shape),
            self._register_handle(call_cuda(cuda.cudaMalloc, byte_count), "cudaFree"),
        )

    def copy_to_device(self, buffer: Buffer, row_count: int) -> None:
        """Enqueue a host-to-device copy of the first `row_count` rows of `buffer`."""
        host, kind = buffer.host_array[:row_count], cuda.cudaMemcpyKind.cudaMemcpyHostToDevice
        call_cuda(cuda.cudaMemcpyAsync, buffer.device_address, host.ctypes.data, host.nbytes, kind, self.stream)

    def copy_to_host(self, buffer: Buffer, row_count: int) -> None:
        """Enqueue a device-to-host copy of the first `row_count` rows of `buffer`."""
        host, kind = buffer.host_array[:row_count], cuda.cudaMemcpyKind.cudaMemcpyDeviceToHost
        call_cuda(cuda.cudaMemcpyAsync, host.ctypes.data, buffer.device_address, host.nbytes, kind, self.stream)

    def synchronize_stream(self) -> None:
        """Block until all enqueued work has finished."""
        call_cuda(cuda.cudaStreamSynchronize, self.stream)

    def capture_graph(self, enqueue: Callable[[], None]) -> Callable[[], None]:
        """Return a function that launches the work of `enqueue` as one CUDA graph, or `enqueue` if capture fails."""
        enqueue()  # the first call performs lazy initialization, which must not be captured
        self.synchronize_stream()
        call_cuda(cuda.cudaStreamBeginCapture, self.stream, cuda.cudaStreamCaptureMode.cudaStreamCaptureModeThreadLocal)
        try:
            try:
                enqueue()
            finally:
                graph = self._register_handle(call_cuda(cuda.cudaStreamEndCapture, self.stream), "cudaGraphDestroy")
            executable_graph = self._register_handle(
                call_cuda(cuda.cudaGraphInstantiate, graph, 0), "cudaGraphExecDestroy"
            )
        except KenletError:
            cuda.cudaGetLastError()  # resets the error state
            return enqueue
        return lambda: call_cuda(cuda.cudaGraphLaunch, executable_graph, self.stream)

    def _register_handle(self, handle: Any, release_function_name: str) -> Any:
        self.resources.callback(getattr(cuda, release_function_name), handle)
        return handle
