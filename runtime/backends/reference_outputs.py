"""Synthetic inputs with their expected outputs, to verify an engine without real images."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from kenlet.core.images import Preprocessing, read_pixels
from kenlet.core.model_directory import REFERENCE_OUTPUTS_FILE
from kenlet.runtime.backends.engine import Engine, Outputs

_RELATIVE_TOLERANCE_FROM = 10  # the tolerance scales with larger scores: synthetic inputs are far from every class
# The tolerances of a probability and a score. Engines round the same graph at different operators.
_TOLERANCES = {"fp32": (0.005, 0.01), "fp16": (0.05, 0.2), "bf16": (0.25, 1.0), "int8": (0.25, 1.0)}


def write_reference_outputs(model_directory: Path, engine: Engine, preprocessing: Preprocessing) -> None:
    """Write synthetic inputs, resized by `preprocessing`, and the outputs of `engine` to `model_directory`."""
    rng = np.random.default_rng(0)
    patterns = (rng.integers(0, 256, (cells, cells, 3), dtype=np.uint8) for cells in (2, 5, 11))
    pixels = np.stack([read_pixels(pattern, replace(preprocessing, crop=None)) for pattern in patterns])
    outputs = engine.run(pixels)
    np.savez_compressed(
        model_directory / REFERENCE_OUTPUTS_FILE,
        pixels=pixels,
        probabilities=outputs.probabilities,
        score=outputs.score,
    )


def find_reference_mismatch(model_directory: Path, engine: Engine, precision: str) -> str | None:
    """Compare the outputs of `engine` with those stored in `model_directory`, within the tolerance of `precision`.

    The inputs run both as a batch and singly, because an engine may use different kernels for each.

    Returns:
        A description of the first mismatch, or None.
    """
    with np.load(model_directory / REFERENCE_OUTPUTS_FILE, allow_pickle=False) as stored:
        pixels = stored["pixels"]
        for outputs in (engine.run(pixels), Outputs.concatenate(map(engine.run, pixels[:, None]))):
            for name, tolerance in zip(("probabilities", "score"), _TOLERANCES[precision], strict=True):
                errors = np.abs(getattr(outputs, name) - stored[name])
                if not (errors <= tolerance * np.maximum(1, np.abs(stored[name]) / _RELATIVE_TOLERANCE_FROM)).all():
                    return f"the {name} of the reference outputs moved by {errors.max():.3g}"
    return None
