"""The LiteRT backend."""

import os
import threading
from pathlib import Path
from typing import Any, override

import ai_edge_litert
import numpy as np
from ai_edge_litert.interpreter import Interpreter

from kenlet.core.errors import KenletError, NoEmbeddingError, UsageError
from kenlet.core.images import Pixels
from kenlet.core.parallel import get_cpu_count
from kenlet.runtime.backends.engine import OUTPUT_NAMES, BaseEngine, Outputs, infer_in_batches


class LiteRtEngine(BaseEngine):
    """Runs a .tflite file on the CPU, one image at a time. `BaseEngine` documents the parameters."""

    def __init__(
        self,
        graph: Path | bytes,
        precision: str,
        device: str,
        threads: int | None,
        output_names: tuple[str, ...] = OUTPUT_NAMES,
    ) -> None:
        super().__init__(graph, precision, device, threads, output_names)
        if device != "cpu":
            raise UsageError(f"--device {device} is unsupported: Kenlet runs LiteRT only on the CPU. Omit --device.")
        content = graph.read_bytes() if isinstance(graph, Path) else graph
        self._content = content if output_names == OUTPUT_NAMES else _expose_tensor(content, *output_names)
        self._threads = threads or get_cpu_count()
        # One interpreter per process: a forked child would deadlock waiting for its parent's threads.
        self._interpreters = {os.getpid(): _LockedInterpreter(self._content, self._threads, output_names)}
        self.description = f"LiteRT {ai_edge_litert.__version__} on cpu in {precision}"

    @override
    def infer(self, pixels: Pixels) -> list[np.ndarray]:
        if os.getpid() not in self._interpreters:
            self._interpreters[os.getpid()] = _LockedInterpreter(self._content, self._threads, self.output_names)
        return infer_in_batches(self._interpreters[os.getpid()].infer, pixels, 1)

    @override
    def run(self, pixels: Pixels) -> Outputs:
        outputs = super().run(pixels)
        # The file's label may be float32, because LiteRT's GPU accelerator and MediaPipe do not support int64.
        return outputs._replace(label=outputs.label.astype(np.int64))


class _LockedInterpreter:
    def __init__(self, content: bytes, threads: int, output_names: tuple[str, ...]) -> None:
        try:
            self._interpreter = Interpreter(model_content=content, num_threads=threads)
            self._interpreter.allocate_tensors()
        except (RuntimeError, ValueError) as error:
            cause = " ".join(str(error).split())
            raise KenletError(f"LiteRT cannot load the graph ({cause}): export it again") from error
        indices = {detail["name"]: detail["index"] for detail in self._interpreter.get_output_details()}
        self._input_index = self._interpreter.get_input_details()[0]["index"]
        self._output_indices = [indices[name] for name in output_names]
        self._lock = threading.Lock()  # an interpreter is not thread-safe

    def infer(self, pixels: Pixels) -> list[np.ndarray]:
        with self._lock:
            self._interpreter.set_tensor(self._input_index, pixels)
            self._interpreter.invoke()
            return [self._interpreter.get_tensor(index) for index in self._output_indices]


def find_tensor(content: bytearray, name: str) -> tuple[Any, int | None]:
    """Find the tensor `name` in the .tflite file `content`.

    Returns:
        A flatbuffer view of the model, whose arrays write through to `content`, and the tensor's index or None.
    """
    from ai_edge_litert.schema_py_generated import Model  # slow to import, and `predict` does not need it

    model = Model.GetRootAs(content)
    graph = model.Subgraphs(0)
    return model, next((i for i in range(graph.TensorsLength()) if graph.Tensors(i).Name() == name.encode()), None)


def _expose_tensor(content: bytes, name: str) -> bytes:
    """Return a copy of the .tflite file `content` whose first output is the tensor `name`."""
    model, index = find_tensor(edited := bytearray(content), name)
    if index is None:
        raise NoEmbeddingError
    model.Subgraphs(0).OutputsAsNumpy()[0] = index
    return bytes(edited)
