"""The writer of the LiteRT target: a .tflite file, translated node by node from the ONNX graph.

The file therefore has exactly the integers that the quantizer chose, and exporting needs neither torch nor TensorFlow.
"""

from pathlib import Path

import numpy as np
import onnx

from kenlet.core.model_directory.manifest import ModelInfo
from kenlet.core.targets import TARGETS
from kenlet.export.graph.decision import THRESHOLD_TENSOR
from kenlet.export.targets.litert.metadata import replace_metadata
from kenlet.export.targets.litert.translation import replace_decision, translate_graph
from kenlet.runtime.backends.litert_engine import find_tensor

__all__ = ["rewrite_decision", "rewrite_threshold", "translate_graph", "write_metadata", "write_model"]

_MODEL_FILE = TARGETS["litert"].files[0]


def write_model(model: onnx.ModelProto, directory: Path) -> None:
    """Translate `model`, and save it in `directory`."""
    (directory / _MODEL_FILE).write_bytes(translate_graph(model))


def write_metadata(directory: Path, info: ModelInfo) -> None:
    """Store the class names and preprocessing of `info` in the file in `directory`."""
    path = directory / _MODEL_FILE
    path.write_bytes(replace_metadata(path.read_bytes(), info))


def rewrite_decision(directory: Path, decision: onnx.ModelProto) -> None:
    """Replace the operators that compute `label` in the file in `directory` by the translation of `decision`."""
    path = directory / _MODEL_FILE
    path.write_bytes(replace_decision(path.read_bytes(), decision))


def rewrite_threshold(directory: Path, value: float) -> None:
    """Set the threshold of the graph in `directory` to `value`."""
    content = bytearray((directory / _MODEL_FILE).read_bytes())
    model, index = find_tensor(content, THRESHOLD_TENSOR)
    model.Buffers(model.Subgraphs(0).Tensors(index).Buffer()).DataAsNumpy().view(np.float32)[0] = value
    (directory / _MODEL_FILE).write_bytes(content)
