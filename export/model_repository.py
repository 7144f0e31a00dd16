"""Entries of a model repository for Triton and OpenVINO Model Server (OVMS)."""

import json
import shutil
from pathlib import Path

from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import ENGINE_FILE, MANIFEST_FILE
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.storage import stage_directory
from kenlet.core.targets import TARGETS
from kenlet.runtime.backends.engine import BATCH_SIZE, INPUT_NAME, get_openvino_cpu_config

_PLAN_FILE = "model.plan"
_TRITON_CONFIG_FILE = "config.pbtxt"
_OVMS_CONFIG_FILE = "ovms.json"
_VERSION_DIRECTORY = "1"
_TRITON_CONFIG = """\
backend: "{backend}"
max_batch_size: {batch_size}
input {{ name: "{input_name}" data_type: TYPE_UINT8 dims: [{shape[0]}, {shape[1]}, 3] }}
output {{ name: "probabilities" data_type: TYPE_FP32 dims: [{class_count}] }}
output {{ name: "score" data_type: TYPE_FP32 dims: [1] reshape {{ }} }}
output {{ name: "label" data_type: TYPE_INT64 dims: [1] reshape {{ }} }}
dynamic_batching {{ }}
"""
# Triton's CUDA provider defaults to TF32, which is less precise than the arithmetic of the parity check.
_DISABLE_TF32 = """\
optimization { execution_accelerators { gpu_execution_accelerator {
  name: "cuda" parameters { key: "use_tf32" value: "0" }
} } }
"""


def validate_entry(entry: Path, target: str, overwrite: bool) -> None:
    """Raise unless a `target` model may be written to the directory `entry`. `overwrite` allows replacing one."""
    if not TARGETS[target].triton_backend:
        raise UsageError(f"no model server reads --target {target}: omit --repository")
    graph_files = {_PLAN_FILE}.union(*(row.files for row in TARGETS.values()))
    required_paths = {MANIFEST_FILE, _OVMS_CONFIG_FILE}
    allowed_paths = {*required_paths, _TRITON_CONFIG_FILE, _VERSION_DIRECTORY}
    allowed_paths |= {f"{_VERSION_DIRECTORY}/{name}" for name in graph_files}
    paths = {path.relative_to(entry).as_posix() for path in entry.rglob("*")}
    if entry.is_file() or (paths and not required_paths <= paths <= allowed_paths):
        raise KenletError(f"{entry} exists and holds files that Kenlet did not write: choose another --repository")
    if paths and not overwrite:
        raise KenletError(f"{entry} already holds a model: choose another --repository, or pass --overwrite")


def write_entry(model_directory: Path, manifest: Manifest, entry: Path, overwrite: bool) -> None:
    """Write a repository entry with the configuration of both servers.

    Args:
        model_directory: An exported model.
        manifest: Its manifest.
        entry: The directory to write, inside the repository.
        overwrite: Allow replacing an existing entry.
    """
    validate_entry(entry, manifest.target, overwrite)
    target, has_engine = TARGETS[manifest.target], ENGINE_FILE in manifest.files
    backend = "tensorrt" if has_engine else target.triton_backend
    triton_config = _TRITON_CONFIG.format(
        backend=backend,
        batch_size=BATCH_SIZE,
        input_name=INPUT_NAME,
        shape=manifest.preprocessing.shape,
        class_count=len(manifest.classes),
    )
    if backend == "onnxruntime":
        triton_config += _DISABLE_TF32
    ovms_config = {
        "name": entry.name,
        "base_path": ".",
        "target_device": "CPU",  # the default is a GPU, if there is one
        "plugin_config": get_openvino_cpu_config(manifest.precision),
    }
    with stage_directory(entry) as staging:
        version_directory = staging / _VERSION_DIRECTORY
        version_directory.mkdir()
        for name in target.files:
            shutil.copyfile(model_directory / name, version_directory / name)
        if has_engine:
            shutil.copyfile(model_directory / ENGINE_FILE, version_directory / _PLAN_FILE)
        shutil.copyfile(model_directory / MANIFEST_FILE, staging / MANIFEST_FILE)
        (staging / _TRITON_CONFIG_FILE).write_text(triton_config, "utf-8")
        ovms_text = json.dumps({"model_config_list": [{"config": ovms_config}]}, indent=2)
        (staging / _OVMS_CONFIG_FILE).write_text(ovms_text, "utf-8")
