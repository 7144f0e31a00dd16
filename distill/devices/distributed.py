"""Data parallelism under torchrun. Each process embeds a shard of every batch, and all take the same step."""

from datetime import timedelta
from typing import Any

import torch
from torch import Tensor, nn

from kenlet.core.errors import UsageError
from kenlet.distill.devices.launch import get_world_size

# The other ranks wait in a collective while rank 0 traces the model and sets its threshold. NCCL's default
# is 10 minutes. torchrun stops them at once if rank 0 fails.
_COLLECTIVE_TIMEOUT = timedelta(hours=12)


class Distributed:
    """The process group of a run on `device`. Without torchrun, each method returns its argument unchanged."""

    def __init__(self, device: torch.device) -> None:
        self.world_size, self.rank, self.device = get_world_size(), 0, device
        if self.world_size > 1:
            from accelerate import Accelerator, InitProcessGroupKwargs

            group_options = InitProcessGroupKwargs(backend=None, timeout=_COLLECTIVE_TIMEOUT)
            self._accelerator = Accelerator(cpu=device.type == "cpu", kwargs_handlers=[group_options])
            self.rank, self.device = self._accelerator.process_index, self._accelerator.device

    @property
    def is_main_process(self) -> bool:
        """Whether this process has rank 0."""
        return self.rank == 0

    def validate_batch_size(self, batch_size: int) -> None:
        """Raise `UsageError` unless `batch_size` is a multiple of the process count."""
        if batch_size % self.world_size:
            raise UsageError(
                f"{self.world_size} processes cannot share a batch of {batch_size} evenly: pass another --batch"
            )

    def get_shard(self, rows: Any) -> Any:
        """Return this rank's elements of the global batch `rows`."""
        return rows[self.rank :: self.world_size]

    def gather(self, shard: Tensor) -> Tensor:
        """Reassemble the global batch from each rank's `shard`, with the gradients that one process would compute."""
        if self.world_size == 1:
            return shard
        constant = shard.detach().contiguous()
        shards = [torch.empty_like(constant) for _ in range(self.world_size)]
        torch.distributed.all_gather(shards, constant)
        # Every rank computes the same loss and DDP averages the gradients, so the local gradient is scaled up.
        shards[self.rank] = constant + self.world_size * (shard - constant)
        return torch.stack(shards, 1).flatten(0, 1)

    def wrap_module(self, module: nn.Module) -> nn.Module:
        """Wrap `module` so that its gradients are averaged over the processes."""
        return self._accelerator.prepare_model(module) if self.world_size > 1 else module

    def broadcast[T](self, value: T) -> T:
        """Return the main process's `value` in every process."""
        if self.world_size == 1:
            return value
        from accelerate.utils import broadcast_object_list

        return broadcast_object_list([value])[0]
