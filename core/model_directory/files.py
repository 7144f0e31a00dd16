"""The files of a model directory, and reading and writing them with integrity checks."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from kenlet.core.data.directories import StrPath
from kenlet.core.data.samples import Sample, compute_file_sha256
from kenlet.core.errors import KenletError
from kenlet.core.model_directory.manifest import FORMAT_VERSION, Manifest
from kenlet.core.storage import recover_directory
from kenlet.core.targets import TARGETS

MANIFEST_FILE = "manifest.json"
REFERENCE_OUTPUTS_FILE = "probes.npz"
WEIGHTS_FILE = "weights.safetensors"
SPLIT_FILE = "photos.json"
HEAD_FILE = "head.npz"
TAUGHT_EXAMPLES_FILE = "taught.npz"
FINGERPRINTS_FILE = "fingerprints.npz"
OPTIMISM_FILE = "optimism.json"
OUT_OF_FOLD_FILE = "out_of_fold.npz"
REPORT_FILE = "report.html"
ENGINE_FILE = "model.engine"  # for other programs; Kenlet never loads it


class StoredSplit(msgspec.Struct):
    """The training and held-out samples of a trained model directory."""

    train: list[Sample]
    held_out: list[Sample]


class _ManifestHeader(msgspec.Struct):
    """The fields that every format version has."""

    format_version: int
    checksum: str
    files: dict[str, Any] = {}


def read_manifest(directory: StrPath) -> Manifest:
    """Read the manifest of `directory`, and verify its checksum and the files that inference loads.

    Raises:
        KenletError: `directory` is not a model directory, is damaged or edited, or needs a newer Kenlet.
    """
    path = Path(directory, MANIFEST_FILE)
    if not path.is_file():
        recover_directory(Path(directory))
    if not path.is_file():
        raise KenletError(
            f"{directory} is not a model directory (it has no {MANIFEST_FILE}): pass the --out of train or export"
        )
    content = path.read_bytes()
    try:
        if (version := msgspec.json.decode(content, type=_ManifestHeader).format_version) > FORMAT_VERSION:
            raise KenletError(
                f"{directory} has format {version}, and this Kenlet reads up to {FORMAT_VERSION}: upgrade Kenlet"
            )
        manifest = msgspec.convert(_migrate_fields(msgspec.json.decode(content)), Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise KenletError(f"{path} is damaged ({error}): copy or export the model again") from error
    if manifest.checksum != _compute_checksum(content):
        raise KenletError(f"{path} was edited: restore it, and use `distill calibrate` to change the threshold")
    if manifest.target not in TARGETS:
        raise KenletError(f"{directory} has target {manifest.target!r}, which this Kenlet cannot run: upgrade Kenlet")
    for name in (*TARGETS[manifest.target].files, REFERENCE_OUTPUTS_FILE):
        verify_file(directory, manifest, name)
    return manifest


def write_manifest(directory: Path, manifest: Manifest) -> Manifest:
    """Write `manifest` to `directory` in the current format, with new file hashes and checksum, and return it."""
    files = {path.name: compute_file_sha256(path) for path in sorted(directory.iterdir()) if path.name != MANIFEST_FILE}
    manifest = replace(manifest, files=files, format_version=FORMAT_VERSION)
    manifest = replace(manifest, checksum=_compute_checksum(msgspec.json.encode(manifest)))
    (directory / MANIFEST_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def verify_file(directory: StrPath, manifest: Manifest, name: str) -> Path:
    """Return the path of the file `name` in `directory`. Raise KenletError unless it has the hash in `manifest`."""
    path = Path(directory, name)
    if not path.is_file() or compute_file_sha256(path) != manifest.files.get(name):
        raise KenletError(f"{path} is missing, damaged or edited: copy or export the model again")
    return path


def list_model_files(directory: Path) -> set[str]:
    """Return the existing files that the manifest of `directory` lists, whatever its format version."""
    try:
        names = msgspec.json.decode((directory / MANIFEST_FILE).read_bytes(), type=_ManifestHeader).files
    except (OSError, ValueError, msgspec.DecodeError):
        return set()
    return {name for name in (MANIFEST_FILE, *names) if (directory / name).is_file()}


def measure_model_megabytes(directory: Path, target: str) -> float:
    """Return the total size of the graph files of `target` in `directory`."""
    return sum((directory / name).stat().st_size for name in TARGETS[target].files) / 1e6


def read_split(directory: StrPath, manifest: Manifest) -> StoredSplit:
    """Return the split stored in `directory`, or an empty one if `manifest` is of an exported model."""
    if SPLIT_FILE not in manifest.files:
        return StoredSplit([], [])
    return msgspec.json.decode(verify_file(directory, manifest, SPLIT_FILE).read_bytes(), type=StoredSplit)


def write_out_of_fold_probabilities(directory: Path, probabilities: Mapping[str, np.ndarray]) -> None:
    """Store in `directory` the out-of-fold `probabilities`, by `Sample.key`, of held-out samples in the head's fit."""
    keys, rows = np.array(list(probabilities), str), np.array(list(probabilities.values()), np.float32)
    np.savez_compressed(directory / OUT_OF_FOLD_FILE, keys=keys, probabilities=rows)


def read_out_of_fold_probabilities(directory: StrPath, manifest: Manifest) -> dict[str, np.ndarray]:
    """Return the out-of-fold probabilities in `directory` by `Sample.key`, or none if `manifest` lists no such file."""
    if OUT_OF_FOLD_FILE not in manifest.files:
        return {}
    with np.load(verify_file(directory, manifest, OUT_OF_FOLD_FILE), allow_pickle=False) as arrays:
        return dict(zip(arrays["keys"].tolist(), arrays["probabilities"], strict=True))


def _migrate_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """Add the required field that format 1 lacks."""
    return fields | {"recipe": {}} if fields["format_version"] == 1 else fields


def _compute_checksum(content: bytes) -> str:
    """Hash the JSON values instead of a `Manifest`, so that fields added later do not change the result."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.decode(content) | {"checksum": ""})).hexdigest()
