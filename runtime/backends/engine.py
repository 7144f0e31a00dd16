"""The interface that every inference backend implements, and the batching that they share."""

import platform
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from kenlet.core.data.samples import UNKNOWN, Sample, iterate_pixel_batches
from kenlet.core.errors import UsageError
from kenlet.core.images import Pixels, Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.core.images.shifts import apply_shifts
from kenlet.core.model_directory.manifest import RecallRule, Threshold
from kenlet.core.progress import track_progress

BATCH_SIZE = 16
_MAX_BATCH_PIXELS = 1_700_000  # 33 images of 224 x 224
INPUT_NAME = "pixels"
EMBEDDING_NAME = "embedding"  # the tensor between the backbone and the head


class Outputs(NamedTuple):
    """The graph's outputs, with one row per image. The field names are the tensor names."""

    probabilities: np.ndarray
    score: np.ndarray
    label: np.ndarray

    @property
    def closest(self) -> np.ndarray:
        """The index of each image's most probable class, whether or not the image is accepted."""
        return self.probabilities.argmax(1)

    @staticmethod
    def concatenate(batches: Iterable["Outputs"]) -> "Outputs":
        """Join `batches` along the batch axis."""
        return Outputs(*map(np.concatenate, zip(*batches, strict=True)))

    def apply_threshold(self, threshold: float) -> "Outputs":
        """Return a copy with the labels that the graph would output at `threshold`, without recall rules."""
        return self._replace(label=np.where(self.score >= threshold, self.closest, UNKNOWN))

    def apply_decision(self, threshold: Threshold, classes: Sequence[str]) -> "Outputs":
        """Return a copy with the labels that a graph of `classes` outputs with `threshold` and its recall rules."""
        outputs = self.apply_threshold(threshold.value)
        for rule in reversed(threshold.class_rules):
            class_index = classes.index(rule.label)
            outputs.label[self.find_rule_matches(rule, class_index)] = class_index
        return outputs

    def find_rule_matches(self, rule: RecallRule, class_index: int) -> np.ndarray:
        """Return whether each row reaches both minimums of `rule`, whose class has `class_index`."""
        is_probable = self.probabilities[:, class_index] >= rule.min_probability_ratio * self.probabilities.max(1)
        return is_probable & (self.score >= rule.min_score)

    def select_rows(self, indices: slice | np.ndarray) -> "Outputs":
        """Return the rows at `indices`: a slice, an index array or a boolean mask."""
        return Outputs(*(array[indices] for array in self))

    def split(self, sizes: Iterable[int]) -> list["Outputs"]:
        """Split into consecutive batches of the given `sizes`."""
        return [self.select_rows(slice(*bounds)) for bounds in pairwise(accumulate(sizes, initial=0))]


OUTPUT_NAMES = Outputs._fields


class Engine(Protocol):
    """Anything that computes the graph's outputs."""

    description: str  # the library, device and precision in use

    def run(self, pixels: Pixels) -> Outputs:
        """Compute the outputs of `pixels`, a uint8 NHWC batch. Thread-safe."""


class BaseEngine:
    """The base class of the backends. A subclass loads the graph in `__init__` and implements `infer`.

    Args:
        graph: The path of the target's first file, or a serialized graph.
        precision: The precision that the graph was exported in.
        device: The device to run on, in lower case.
        threads: The number of CPU threads. None uses every core.
        output_names: The tensors that `infer` returns.
    """

    description: str
    plan: Path | None = None  # a serialized engine: native code compiled for this machine

    def __init__(
        self,
        graph: Path | bytes,
        precision: str,
        device: str,
        threads: int | None,
        output_names: tuple[str, ...] = OUTPUT_NAMES,
    ) -> None:
        self.device, self.output_names = device, output_names

    @classmethod
    def is_available(cls) -> bool:
        """Return whether this machine has the target's default device."""
        return True

    @classmethod
    def get_native_float_types(cls, device: str) -> set[str]:
        """Return the float types that `device` computes natively. x86 CPUs compute fp16 in fp32."""
        is_x86_cpu = device == "cpu" and platform.machine().lower() in ("x86_64", "amd64")
        return {"fp32"} if is_x86_cpu else {"fp16", "fp32"}

    def infer(self, pixels: Pixels) -> list[np.ndarray]:
        """Compute the tensors `output_names` of `pixels`, a uint8 NHWC batch. Thread-safe."""
        raise NotImplementedError

    def run(self, pixels: Pixels) -> Outputs:
        """Compute the outputs of `pixels`, a uint8 NHWC batch. Thread-safe."""
        return Outputs(*self.infer_bounded(pixels))

    def infer_bounded(self, pixels: Pixels) -> list[np.ndarray]:
        """Call `infer` on so few of `pixels` at a time that the activations of large inputs fit in memory."""
        batch_size = max(1, _MAX_BATCH_PIXELS // (pixels.shape[1] * pixels.shape[2]))
        return self.infer(pixels) if len(pixels) <= batch_size else infer_in_batches(self.infer, pixels, batch_size)

    def clear_cache(self) -> None:
        """Delete the cached compilation of this graph, after it has failed verification."""


def infer_in_batches(infer: Callable[[Pixels], list[np.ndarray]], pixels: Pixels, batch_size: int) -> list[np.ndarray]:
    """Call `infer` on at most `batch_size` images of `pixels` at a time, and concatenate each output."""
    results = [infer(pixels[start : start + batch_size]) for start in range(0, len(pixels), batch_size)]
    return [np.concatenate(output) for output in zip(*results, strict=True)]


def parse_cuda_index(device: str, library: str) -> int:
    """Return N of the `device` "cuda:N", or 0 for "cuda". Otherwise raise a `UsageError` that names `library`."""
    device_type, _, index = device.lower().partition(":")
    if device_type != "cuda" or not (index or "0").isdecimal():
        raise UsageError(f"there is no {library} device {device!r}: choose from cpu, cuda, cuda:N")
    return int(index or 0)


def get_openvino_cpu_config(precision: str) -> dict[str, str]:
    """Return OpenVINO's CPU properties for a graph in `precision`.

    By default OpenVINO selects bf16 or fp16 by the hardware, which shifts scores relative to the threshold.
    """
    return {"INFERENCE_PRECISION_HINT": "f32", "DYNAMIC_QUANTIZATION_GROUP_SIZE": "128" if precision == "int8" else "0"}


def run_samples(
    engine: Engine,
    samples: Sequence[Sample],
    preprocessing: Preprocessing,
    description: str,
    shift: bool = False,
    cache: ImageCache | None = None,
) -> Outputs:
    """Decode samples and compute their outputs, with a progress display.

    Args:
        engine: The engine to run.
        samples: The samples, in the order of the returned rows.
        preprocessing: The model's preprocessing.
        description: The title of the progress display.
        shift: Whether to apply synthetic domain shifts to the pixels first.
        cache: A cache of decoded images.
    """
    batches = iterate_pixel_batches(samples, preprocessing, BATCH_SIZE, cache)
    tracked = track_progress(apply_shifts(batches) if shift else batches, description, -(-len(samples) // BATCH_SIZE))
    return Outputs.concatenate(map(engine.run, tracked))
