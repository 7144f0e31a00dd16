"""The table of export targets. No other module compares target names.

Rows reference code by import path, so a device needs only the library of the target that it runs. A new target is one
row here and one module, which `kenlet.export.targets` specifies.
"""

from dataclasses import dataclass

ONNX_FILE = "model.onnx"


@dataclass(frozen=True)
class QuantizationRules:
    """The forms of int8 quantization that a target's engine supports.

    Attributes:
        weight_only: It supports matrices in 4-bit or 8-bit blocks, and integer initializers followed by a Cast.
        symmetric: Activations are int8 with zero point 0, instead of uint8 with an offset.
        quantizes_outputs: An integer kernel requires a quantization range for its output as well as for its input.
    """

    weight_only: bool = False
    symmetric: bool = False
    quantizes_outputs: bool = False


@dataclass(frozen=True)
class Backend:
    """The inference library that runs a target's files.

    Attributes:
        engine: "module:class" of a subclass of `kenlet.runtime.backends.engine.BaseEngine`.
        extra: The package extra that installs the library.
        reads_onnx: It also runs ONNX files on a CPU, so it can run the source model in the parity check.
    """

    engine: str
    extra: str
    reads_onnx: bool = False


@dataclass(frozen=True)
class Target:
    """A file format that models are exported to.

    Attributes:
        files: The names of the graph's files. The engine receives the path of the first.
        writer: The import path of the module that writes them.
        backend: The library that runs them.
        quantization_rules: The int8 forms that `backend` supports.
        triton_backend: The name of the Triton backend, or None if no model server reads the files.
        precisions: The supported precisions, from the lowest to the highest.
        default_device: The device used without `--device`.
        cpu_fallback: The library that runs the files on a CPU, if `backend` cannot.
        export_extra: The extra that exporting requires, if the writer translates the graph with `translate_graph`.
    """

    files: tuple[str, ...]
    writer: str
    backend: Backend
    quantization_rules: QuantizationRules = QuantizationRules()
    triton_backend: str | None = None
    precisions: tuple[str, ...] = ("int8", "fp16", "fp32")
    default_device: str = "cpu"
    cpu_fallback: Backend | None = None
    export_extra: str | None = None

    @property
    def holds_onnx(self) -> bool:
        """Whether the files include the ONNX graph, which a further export requires."""
        return ONNX_FILE in self.files

    def get_backend(self, device: str) -> Backend:
        """Return the backend that runs the files on `device`."""
        return self.cpu_fallback if self.cpu_fallback and device == "cpu" else self.backend


TARGETS = {
    "onnx": Target(
        files=(ONNX_FILE,),
        writer="kenlet.export.targets.onnx_target",
        backend=Backend("kenlet.runtime.backends.onnx_engine:OnnxEngine", "cpu"),
        quantization_rules=QuantizationRules(weight_only=True, quantizes_outputs=True),
        triton_backend="onnxruntime",
    ),
    "openvino": Target(
        files=("model.xml", "model.bin"),
        writer="kenlet.export.targets.openvino_target",
        backend=Backend("kenlet.runtime.backends.openvino_engine:OpenVinoEngine", "openvino", reads_onnx=True),
        quantization_rules=QuantizationRules(weight_only=True),
        triton_backend="openvino",
        precisions=("int8", "bf16", "fp16", "fp32"),
    ),
    "tensorrt": Target(
        files=(ONNX_FILE,),
        writer="kenlet.export.targets.onnx_target",
        backend=Backend("kenlet.runtime.backends.tensorrt_engine:TensorRtEngine", "tensorrt"),
        quantization_rules=QuantizationRules(symmetric=True),
        triton_backend="onnxruntime",  # used when the directory has no built engine
        default_device="cuda",
        cpu_fallback=Backend("kenlet.runtime.backends.onnx_engine:SimulatedQuantizationEngine", "cpu"),
    ),
    "litert": Target(
        files=("model.tflite",),
        writer="kenlet.export.targets.litert_target",
        backend=Backend("kenlet.runtime.backends.litert_engine:LiteRtEngine", "litert"),
        quantization_rules=QuantizationRules(quantizes_outputs=True),
        precisions=("int8", "fp32"),
        export_extra="litert-export",
    ),
}
