"""Fakes of the CUDA runtime and of TensorRT's execution classes. ONNX Runtime computes the outputs.

Copies and launches take effect only when their stream is synchronized, as on a GPU.
"""

import ctypes
import itertools
from types import SimpleNamespace

import numpy as np
import onnxruntime
from cuda.bindings import runtime as cuda_runtime

SUCCESS = cuda_runtime.cudaError_t.cudaSuccess


class FakeCuda:
    """Replaces `cuda.bindings.runtime`, and records the resources that have not been released."""

    cudaError_t, cudaMemcpyKind = cuda_runtime.cudaError_t, cuda_runtime.cudaMemcpyKind
    cudaStreamCaptureMode, cudaStreamNonBlocking = (
        cuda_runtime.cudaStreamCaptureMode,
        cuda_runtime.cudaStreamNonBlocking,
    )
    cudaGetErrorString = staticmethod(cuda_runtime.cudaGetErrorString)

    def __init__(self):
        self.name, self.can_capture = b"Fake GPU 1", True
        self.resources, self.captured_work, self.allocation_count, self.launch_count = {}, None, 0, 0
        self._handles = itertools.count(1)

    def _register_resource(self, kind, resource, handle=None):
        self.resources[kind, (handle := handle or next(self._handles))] = resource
        return SUCCESS, handle

    def _allocate_memory(self, kind, size):
        self.allocation_count += 1
        return self._register_resource(kind, memory := ctypes.create_string_buffer(size), ctypes.addressof(memory))

    def _release_resource(self, kind, handle):
        del self.resources[kind, handle]
        return (SUCCESS,)

    def enqueue_work(self, stream, work):
        (self.resources["stream", stream] if self.captured_work is None else self.captured_work).append(work)
        return (SUCCESS,)

    def cudaDriverGetVersion(self):
        return SUCCESS, 13000

    def cudaGetDeviceCount(self):
        return SUCCESS, 1

    def cudaSetDevice(self, device):
        return (SUCCESS,)

    def cudaGetLastError(self):
        return (SUCCESS,)

    def cudaGetDeviceProperties(self, device):
        return SUCCESS, SimpleNamespace(name=self.name, major=8, minor=7, uuid=SimpleNamespace(bytes=bytes(16)))

    def cudaStreamCreateWithFlags(self, flags):
        return self._register_resource("stream", [])

    def cudaStreamDestroy(self, stream):
        return self._release_resource("stream", stream)

    def cudaMalloc(self, size):
        return self._allocate_memory("device", size)

    def cudaMallocHost(self, size):
        return self._allocate_memory("pinned", size)

    def cudaFree(self, devPtr):
        return self._release_resource("device", devPtr)

    def cudaFreeHost(self, ptr):
        return self._release_resource("pinned", ptr)

    def cudaMemcpyAsync(self, dst, src, count, kind, stream):
        is_upload = kind == cuda_runtime.cudaMemcpyKind.cudaMemcpyHostToDevice
        assert count <= min(
            len(self.resources["device", dst if is_upload else src]),
            len(self.resources["pinned", src if is_upload else dst]),
        )
        return self.enqueue_work(stream, lambda: ctypes.memmove(dst, src, count))

    def cudaStreamSynchronize(self, stream):
        assert self.captured_work is None
        while self.resources["stream", stream]:
            self.resources["stream", stream].pop(0)()
        return (SUCCESS,)

    def cudaStreamBeginCapture(self, stream, mode):
        self.captured_work = []
        return (SUCCESS,)

    def cudaStreamEndCapture(self, stream):
        steps, self.captured_work = self.captured_work, None
        return (
            self._register_resource("graph", steps)
            if self.can_capture
            else (cuda_runtime.cudaError_t.cudaErrorStreamCaptureInvalidated, None)
        )

    def cudaGraphInstantiate(self, graph, flags):
        return self._register_resource("executable graph", self.resources["graph", graph])

    def cudaGraphLaunch(self, graphExec, stream):
        self.launch_count += 1
        self.resources["stream", stream] += self.resources["executable graph", graphExec]
        return (SUCCESS,)

    def cudaGraphDestroy(self, graph):
        return self._release_resource("graph", graph)

    def cudaGraphExecDestroy(self, graphExec):
        return self._release_resource("executable graph", graphExec)


class Runtime:
    """Deserializes ONNX graphs as engines. `score_error` is added to every score."""

    cuda, score_error = None, 0.0

    def __init__(self, logger):
        pass

    def deserialize_cuda_engine(self, serialized_engine):
        return ICudaEngine(onnxruntime.InferenceSession(serialized_engine))


class ICudaEngine:
    def __init__(self, session):
        self._session = session
        self._tensors = {tensor.name: tensor for tensor in (*session.get_inputs(), *session.get_outputs())}

    def get_tensor_shape(self, name):
        return [-1, *self._tensors[name].shape[1:]]

    def get_tensor_dtype(self, name):
        import tensorrt

        return {"pixels": tensorrt.uint8, "label": tensorrt.int64}.get(name, tensorrt.float32)

    def create_execution_context(self):
        return IExecutionContext(self._session)


class IExecutionContext:
    def __init__(self, session):
        self._session, self._addresses, self._shape, self._is_captured = session, {}, None, False

    def set_input_shape(self, name, shape):
        assert not self._is_captured, "a CUDA graph depends on this context's state"
        self._shape = shape
        return 1 <= shape[0] <= 16

    def set_tensor_address(self, name, memory):
        self._addresses[name] = memory
        return True

    def execute_async_v3(self, stream_handle):
        shape, self._is_captured = self._shape, Runtime.cuda.captured_work is not None

        def execute():
            pixels = np.frombuffer(ctypes.string_at(self._addresses["pixels"], int(np.prod(shape))), np.uint8)
            names = [output.name for output in self._session.get_outputs()]
            for name, values in zip(names, self._session.run(names, {"pixels": pixels.reshape(shape)}), strict=True):
                values = values + np.float32(Runtime.score_error) if name == "score" else values
                ctypes.memmove(self._addresses[name], values.ctypes.data, values.nbytes)

        return Runtime.cuda.enqueue_work(stream_handle, execute) == (SUCCESS,)
