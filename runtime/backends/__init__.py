"""Opens a model directory in the inference library of its target. Each library has one module in this package."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import KenletError, require_extra
from kenlet.core.images import Pixels
from kenlet.core.model_directory import REFERENCE_OUTPUTS_FILE
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.targets import TARGETS, Backend
from kenlet.runtime.backends.engine import EMBEDDING_NAME, OUTPUT_NAMES, BaseEngine
from kenlet.runtime.backends.reference_outputs import find_reference_mismatch


def open_engine(
    model_directory: Path, target: str, precision: str, device: str | None = None, threads: int | None = None
) -> BaseEngine:
    """Load a model's graph. If its arithmetic depends on the hardware, verify it against the reference outputs.

    Args:
        model_directory: The directory that contains the target's files.
        target: A key of `TARGETS`.
        precision: The precision that the graph was exported in.
        device: The device to run on. None selects the target's default.
        threads: The number of CPU threads. None uses every core.

    Raises:
        KenletError: The graph cannot be loaded on `device`, or does not reproduce the reference outputs.
    """
    engine = _create_engine(model_directory, target, precision, device, threads, OUTPUT_NAMES)
    depends_on_hardware = engine.device != "cpu" or precision in ("fp16", "bf16")
    # An export in progress has no reference outputs yet; its parity check covers it.
    has_reference_outputs = (model_directory / REFERENCE_OUTPUTS_FILE).exists()
    if (
        depends_on_hardware
        and has_reference_outputs
        and (mismatch := find_reference_mismatch(model_directory, engine, precision))
    ):
        engine.clear_cache()
        raise KenletError(
            f"{engine.description} does not reproduce the reference outputs ({mismatch}): "
            "export on this machine with --data, or use --precision fp32"
        )
    return engine


def open_embedder(
    model_directory: StrPath, manifest: Manifest, device: str | None = None, threads: int | None = None
) -> Callable[[Pixels], np.ndarray]:
    """Load a model's backbone without its head.

    Args:
        model_directory: The directory that contains the target's files.
        manifest: The directory's manifest.
        device: The device to run on. None selects the target's default.
        threads: The number of CPU threads. None uses every core.

    Returns:
        A thread-safe function from a batch of pixels to one embedding per image.

    Raises:
        NoEmbeddingError: The graph does not name its embedding.
    """
    return open_subgraph(model_directory, manifest, EMBEDDING_NAME, device, threads)


def open_subgraph(
    model_directory: StrPath, manifest: Manifest, tensor_name: str, device: str | None, threads: int | None
) -> Callable[[Pixels], np.ndarray]:
    """Return a thread-safe function from pixels to the tensor `tensor_name`. `open_embedder` documents the rest."""
    engine = _create_engine(Path(model_directory), manifest.target, manifest.precision, device, threads, (tensor_name,))
    return lambda pixels: engine.infer_bounded(pixels)[0]


def get_engine_class(backend: Backend) -> type[BaseEngine]:
    """Import the engine class of `backend`. Raise `KenletError` if the extra that it requires is not installed."""
    require_extra(backend.extra)
    return resolve_name(backend.engine)


def _create_engine(
    model_directory: Path,
    target_name: str,
    precision: str,
    device: str | None,
    threads: int | None,
    output_names: tuple[str, ...],
) -> BaseEngine:
    target = TARGETS[target_name]
    device = (device or target.default_device).lower()
    engine_class = get_engine_class(target.get_backend(device))
    return engine_class(model_directory / target.files[0], precision, device, threads, output_names)
