"""Builds TensorRT engines from ONNX, and caches them for this machine."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from kenlet.core.cache_eviction import evict_oldest_files
from kenlet.core.data.samples import compute_file_sha256
from kenlet.core.errors import KenletError
from kenlet.core.onnx_graph import read_graph
from kenlet.core.progress import logger
from kenlet.core.storage import get_cache_directory, stage_file
from kenlet.runtime.backends.engine import BATCH_SIZE, INPUT_NAME, OUTPUT_NAMES

_MAX_CACHED_ENGINES = 16


def build_engine(
    trt: Any, trt_logger: Any, graph: Path, timings: bytes = b"", output_names: tuple[str, ...] = OUTPUT_NAMES
) -> tuple[bytes, bytes]:
    """Build an engine for batches of 1 to `BATCH_SIZE`, in the graph's own precision.

    Args:
        trt: The TensorRT module.
        trt_logger: A TensorRT logger.
        graph: The ONNX file.
        timings: The timing cache of an earlier build. With it, a graph that differs only in its threshold builds
            quickly and gets the same kernels.
        output_names: The tensors that the engine outputs.

    Returns:
        The serialized engine and the updated timing cache.

    Raises:
        KenletError: TensorRT cannot parse the graph or build the engine.
    """
    builder = trt.Builder(trt_logger)
    # TensorRT 10 takes its types from the graph only if asked to; 11 always does.
    network = builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
    parser = trt.OnnxParser(network, trt_logger)
    if not parser.parse(read_graph(graph, output_names).SerializeToString()):
        causes = "; ".join(parser.get_error(index).desc() for index in range(parser.num_errors))
        raise KenletError(f"TensorRT {trt.__version__} cannot read the graph ({causes}): export with --target onnx")

    _, *image_shape = network.get_input(0).shape
    profile = builder.create_optimization_profile()
    profile.set_shape(INPUT_NAME, (1, *image_shape), (1, *image_shape), (BATCH_SIZE, *image_shape))
    config = builder.create_builder_config()
    config.add_optimization_profile(profile)
    config.clear_flag(trt.BuilderFlag.TF32)  # it would round the head, and shift scores relative to the threshold
    if (cache := config.create_timing_cache(timings)) is not None:
        config.set_timing_cache(cache, ignore_mismatch=False)
    if (plan := builder.build_serialized_network(network, config)) is None:
        raise KenletError(f"TensorRT {trt.__version__} could not build the engine: see its messages, or free the GPU")
    return bytes(plan), b"" if cache is None else bytes(cache.serialize())


def get_or_build_engine(
    trt: Any, trt_logger: Any, graph: Path, gpu_identity: str, output_names: tuple[str, ...]
) -> Path:
    """Return the path of the cached engine for `graph` on the GPU `gpu_identity`, and build it if necessary.

    An engine is native code, so it is never loaded from a model directory. `build_engine` documents `trt`,
    `trt_logger` and `output_names`.
    """
    (directory := get_cache_directory() / "engines").mkdir(mode=0o700, exist_ok=True)
    environment = {"tensorrt": trt.__version__, "gpu": gpu_identity}
    metadata = environment | {"graph": compute_file_sha256(graph), "batch": BATCH_SIZE, "outputs": list(output_names)}
    path = directory / f"{_compute_digest(metadata)}.engine"
    timings_path = directory / f"{_compute_digest(environment)}.timings"
    with FileLock(directory / "lock"):
        with suppress(OSError, ValueError):
            if json.loads(path.with_suffix(".json").read_bytes()) == metadata | {"engine": compute_file_sha256(path)}:
                path.touch()
                return path
        logger.info("Building a TensorRT engine, which may take minutes")
        timings = timings_path.read_bytes() if timings_path.exists() else b""
        plan, timings = build_engine(trt, trt_logger, graph, timings, output_names)
        record = json.dumps(metadata | {"engine": hashlib.sha256(plan).hexdigest()}).encode()
        for target, content in ((path, plan), (path.with_suffix(".json"), record), (timings_path, timings)):
            with stage_file(target) as file:
                file.write(content)
        for evicted_path in evict_oldest_files(directory.glob("*.engine"), _MAX_CACHED_ENGINES):
            delete_engine(evicted_path)
    return path


def delete_engine(path: Path) -> None:
    """Delete the cached engine at `path` and its metadata."""
    path.unlink(missing_ok=True)
    path.with_suffix(".json").unlink(missing_ok=True)


def _compute_digest(metadata: dict) -> str:
    return hashlib.sha256(json.dumps(metadata).encode()).hexdigest()[:20]
