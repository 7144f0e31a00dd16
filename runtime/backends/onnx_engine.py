"""The ONNX Runtime backend."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import override

import numpy as np

from kenlet.core.errors import KenletError
from kenlet.core.images import Pixels
from kenlet.core.parallel import get_cpu_count
from kenlet.runtime.backends.engine import INPUT_NAME, OUTPUT_NAMES, BaseEngine, infer_in_batches, parse_cuda_index

import onnxruntime  # isort: skip  (after kenlet.core, which switches its telemetry off)


class OnnxEngine(BaseEngine):
    """Runs an ONNX graph on the CPU or on CUDA. `BaseEngine` documents the parameters."""

    uses_integer_kernels = True

    def __init__(
        self,
        graph: Path | bytes,
        precision: str,
        device: str,
        threads: int | None,
        output_names: tuple[str, ...] = OUTPUT_NAMES,
    ) -> None:
        super().__init__(graph, precision, device, threads, output_names)
        provider = _get_provider(device)
        device_error = KenletError(
            f"ONNX Runtime cannot use {device}: check the driver, and install the 'cuda' extra without 'cpu'; "
            "on a Jetson, export with --target tensorrt"
        )
        if provider[0] not in onnxruntime.get_available_providers():
            raise device_error
        if device != "cpu":
            with redirect_stdout(sys.stderr):  # it prints the missing libraries, and stdout is reserved for results
                onnxruntime.preload_dlls()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads or get_cpu_count()
        # Workers spin within a run, but not after it, when the decoder needs the cores.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.add_session_config_entry("session.disable_quant_qdq", str(int(not self.uses_integer_kernels)))
        # A graph must be self-contained: it must not load external files as weights.
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", os.devnull)
        content = _read_graph_bytes(graph, output_names) if isinstance(graph, Path) else graph
        try:
            self.session = onnxruntime.InferenceSession(content, options, [provider], enable_fallback=0)
        except Exception as error:  # ONNX Runtime's exceptions have no narrower base class
            cause = " ".join(str(error).split())
            raise KenletError(f"ONNX Runtime cannot load the graph on {device} ({cause}): export it again") from error
        self.session._model_bytes = None  # a second copy of the weights, kept only to fall back on another device
        # ONNX Runtime silently creates a CPU session if the requested provider fails to load.
        if self.session.get_providers()[0] != provider[0]:
            raise device_error
        self.description = f"ONNX Runtime {onnxruntime.__version__} on {device} in {precision}"
        # The kernels' summation order depends on the batch size, and int8 rounding amplifies the difference.
        self._is_unbatched = precision == "int8" and device == "cpu"

    @override
    def infer(self, pixels: Pixels) -> list[np.ndarray]:
        return infer_in_batches(self._infer_batch, pixels, 1) if self._is_unbatched else self._infer_batch(pixels)

    def _infer_batch(self, pixels: Pixels) -> list[np.ndarray]:
        return self.session.run(self.output_names, {INPUT_NAME: pixels})


class SimulatedQuantizationEngine(OnnxEngine):
    """Computes the quantization nodes in floats, without integer kernels, to simulate another target's engine."""

    uses_integer_kernels = False


def _read_graph_bytes(path: Path, output_names: tuple[str, ...]) -> bytes:
    """Read the graph in Python, because ONNX Runtime accepts only paths that are valid UTF-8."""
    if output_names == OUTPUT_NAMES:
        return path.read_bytes()
    from kenlet.core.onnx_graph import read_graph  # ONNX is slow to import, and `predict` does not need it

    return read_graph(path, output_names).SerializeToString()


def _get_provider(device: str) -> tuple[str, dict[str, str]]:
    if device == "cpu":
        return "CPUExecutionProvider", {}
    return "CUDAExecutionProvider", {"device_id": str(parse_cuda_index(device, "ONNX Runtime")), "use_tf32": "0"}
