"""Checkpoints, kept in the cache directory until their run completes. Identical runs can share one."""

import io
from dataclasses import dataclass
from typing import Any

import torch
from filelock import FileLock

from kenlet.core.cache_eviction import evict_oldest_files
from kenlet.core.storage import get_cache_directory, stage_file
from kenlet.distill.devices.hardware import Hardware

_MAX_CHECKPOINT_COUNT = 8  # an abandoned run leaves its checkpoint behind


@dataclass(frozen=True)
class Checkpoint:
    """The checkpoint `name`. Under torchrun it is stored on the main process's machine."""

    name: str  # `delete` also accepts a glob pattern
    hardware: Hardware

    def load(self) -> Any:
        """Return the saved state, or None if there is none. Every process must call this."""
        path, distributed = get_cache_directory() / f"checkpoint-{self.name}.pt", self.hardware.distributed
        with _create_lock():
            serialized = distributed.is_main_process and path.exists() and path.read_bytes()
        if serialized := distributed.broadcast(serialized):
            return torch.load(io.BytesIO(serialized), map_location=self.hardware.device, weights_only=True)
        return None

    def save(self, state: Any) -> None:
        """Write `state` atomically, on the main process, and evict the oldest checkpoints of other runs."""
        if self.hardware.distributed.is_main_process:
            torch.save(state, buffer := io.BytesIO())  # given the file, torch reports a full disk as a corrupt archive
            with _create_lock():
                with stage_file(get_cache_directory() / f"checkpoint-{self.name}.pt") as file:
                    file.write(buffer.getbuffer())
                evict_oldest_files(get_cache_directory().glob("checkpoint-*.pt"), _MAX_CHECKPOINT_COUNT)

    def delete(self) -> None:
        """Delete the checkpoint, and any temporary file that an interrupted save left."""
        if self.hardware.distributed.is_main_process:
            with _create_lock():
                for path in get_cache_directory().glob(f"*checkpoint-{self.name}.pt*"):
                    path.unlink()


def _create_lock() -> FileLock:
    return FileLock(get_cache_directory() / "resuming.lock")
