"""The final steps of every command that writes a model directory."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from msgspec.structs import asdict

from kenlet.core.data.samples import Sample
from kenlet.core.errors import KenletError, has_extra, require_extra
from kenlet.core.model_directory import (
    ENGINE_FILE,
    FINGERPRINTS_FILE,
    HEAD_FILE,
    TAUGHT_EXAMPLES_FILE,
    verify_file,
    write_manifest,
)
from kenlet.core.model_directory.manifest import DriftReference, Manifest, ModelInfo, ParityResult, Threshold
from kenlet.core.targets import TARGETS
from kenlet.export.graph.decision import build_decision_graph
from kenlet.runtime.backends import get_engine_class, open_engine
from kenlet.runtime.backends.engine import BaseEngine, Outputs, run_samples
from kenlet.runtime.backends.reference_outputs import write_reference_outputs


def import_target_module(target: str) -> ModuleType:
    """Import the writer of `target`. `kenlet.export.targets` specifies its functions."""
    if not TARGETS[target].holds_onnx:  # any other format is written by its own library
        require_extra(TARGETS[target].backend.extra)
    return import_module(TARGETS[target].writer)


def resolve_device(target: str, device: str | None) -> str:
    """Return `device`, or else the default of `target`.

    A target with a CPU fallback resolves to "cpu" where its own device is unavailable. The manifest records that.
    """
    if device:
        return device.lower()
    row = TARGETS[target]
    if row.cpu_fallback and not (has_extra(row.backend.extra) and get_engine_class(row.backend).is_available()):
        return "cpu"
    return row.default_device.lower()


def can_rewrite_head(target: str) -> bool:
    """Return whether a model that is compiled for `target` can be taught."""
    return hasattr(import_target_module(target), "rewrite_head")


@dataclass
class ModelWriter:
    """Completes a directory that holds a compiled model and no manifest yet.

    Attributes:
        directory: The staging directory.
        info: The description of the model. With `parent_directory`, it is a `Manifest` that lists the parent's files.
        target: The name of the target that the model is compiled for.
        precision: Its precision.
        device: The device on which to run it, or None for the target's default.
        threads: The engine's thread count, or None for all cores.
        parent_directory: The model directory that this one derives from.
    """

    directory: Path
    info: ModelInfo
    target: str
    precision: str
    device: str | None = None
    threads: int | None = None
    parent_directory: Path | None = None
    _engine: BaseEngine | None = None

    @property
    def engine(self) -> BaseEngine:
        """The compiled model, loaded on first use."""
        self._engine = self._engine or open_engine(
            self.directory, self.target, self.precision, self.device, self.threads
        )
        return self._engine

    def run_samples(self, samples: Sequence[Sample], description: str) -> Outputs:
        """Return the outputs of `samples`. `description` labels the progress bar."""
        return run_samples(self.engine, samples, self.info.preprocessing, description)

    def close(self) -> None:
        """Release the engine, which may have memory-mapped the model's files."""
        self._engine = None

    def set_threshold(self, threshold: Threshold) -> None:
        """Write `threshold` and its recall rules into the compiled model.

        Raises:
            KenletError: The target cannot store the recall rule of a class.
        """
        self.close()
        module = import_target_module(self.target)
        if not (threshold.class_rules or (isinstance(self.info, Manifest) and self.info.threshold.class_rules)):
            module.rewrite_threshold(self.directory, threshold.value)
        elif hasattr(module, "rewrite_decision"):
            module.rewrite_decision(self.directory, build_decision_graph(threshold, self.info.classes))
        else:
            raise KenletError(
                f"the recall rules of a {self.target} model cannot be changed: "
                "calibrate an ONNX export with --recall, then export that without --data"
            )

    def write_manifest(
        self, threshold: Threshold, reference: DriftReference, gate: ParityResult | None = None
    ) -> Manifest:
        """Write the graph's metadata, the remaining files, and a manifest with `threshold`, `reference` and `gate`."""
        self.close()
        import_target_module(self.target).write_metadata(self.directory, self.info)
        write_reference_outputs(self.directory, self.engine, self.info.preprocessing)
        if self.engine.plan:
            shutil.copyfile(self.engine.plan, self.directory / ENGINE_FILE)
        self._copy_parent_files()
        compiled: dict = {"target": self.target, "precision": self.precision, "engine": self.engine.description}
        self.close()
        fields = {name: value for name, value in asdict(self.info).items() if name in ModelInfo.__struct_fields__}
        manifest = Manifest(**fields, **compiled, threshold=threshold, reference=reference, gate=gate)
        return write_manifest(self.directory, manifest)

    def _copy_parent_files(self) -> None:
        """Copy the parent's head, fingerprints and taught examples, unless the command wrote new ones."""
        if self.parent_directory and isinstance(self.info, Manifest):
            for name in (HEAD_FILE, FINGERPRINTS_FILE, TAUGHT_EXAMPLES_FILE):
                if name in self.info.files and not (self.directory / name).exists():
                    shutil.copyfile(verify_file(self.parent_directory, self.info, name), self.directory / name)
