"""Runs .tflite files on LiteRT's GPU accelerator, through the software Vulkan driver that Chromium ships."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

DRIVER_MANIFEST = Path("/usr/lib/chromium/vk_swiftshader_icd.json")
requires_software_vulkan = pytest.mark.skipif(not DRIVER_MANIFEST.exists(), reason="needs Debian's chromium package")

# The Vulkan loader is found through LD_LIBRARY_PATH, which must be set before the process starts.
PROGRAM = """
import sys
import numpy as np
from ai_edge_litert.compiled_model import CompiledModel
from ai_edge_litert.gpu_options import GpuOptions
from ai_edge_litert.hardware_accelerator import HardwareAccelerator
from ai_edge_litert.options import Options

directory = sys.argv[1]
options = Options(HardwareAccelerator.GPU, gpu_options=GpuOptions(enforce_f32=True))
model = CompiledModel.from_file(f"{directory}/model.tflite", options=options)
assert model.is_fully_accelerated()
inputs, outputs = model.create_input_buffers(0), model.create_output_buffers(0)
sizes = [np.prod(detail["shape"]) for detail in model.get_output_tensor_details("serving_default").values()]
rows = []
for pixels in np.load(f"{directory}/pixels.npy"):
    inputs[0].write(pixels[None])
    model.run_by_index(0, inputs, outputs)
    rows.append(np.concatenate([output.read(size, np.float32) for output, size in zip(outputs, sizes, strict=True)]))
np.save(f"{directory}/outputs.npy", rows)
"""


def run_on_gpu(content, pixels, directory):
    """Return the probabilities, scores and labels of the .tflite file `content`, with no operator on the CPU."""
    (directory / "model.tflite").write_bytes(content)
    np.save(directory / "pixels.npy", pixels)
    environment = {"VK_ICD_FILENAMES": str(DRIVER_MANIFEST), "LD_LIBRARY_PATH": str(DRIVER_MANIFEST.parent)}
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM, directory], env=os.environ | environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    rows = np.load(directory / "outputs.npy")
    return rows[:, :-2], rows[:, -2], rows[:, -1]
