"""The torch device and precision of a run."""

import math
from contextlib import AbstractContextManager

import numpy as np
import torch

from kenlet.core.errors import KenletError
from kenlet.core.parallel import get_cpu_count
from kenlet.distill.devices.distributed import Distributed
from kenlet.distill.devices.launch import get_local_rank, get_world_size
from kenlet.runtime.backends.engine import parse_cuda_index

_MIN_EMBEDDING_BATCH_SIZE, _MAX_BATCH_SIZE = 16, 128
_EMBEDDING_BYTES_PER_PIXEL = 1000  # at 224 px, a GPU of 7 GB embeds batches of 128


class Hardware:
    """A validated device, with the narrowest float type that it supports natively.

    Args:
        device: "auto", "cpu", "cuda", "cuda:N" or "mps".
        mixed_precision: False selects fp32 on every device.

    Raises:
        KenletError: torch cannot use `device`.
    """

    def __init__(self, device: str = "auto", mixed_precision: bool = True) -> None:
        if device == "auto":  # unlike `is_available`, the count includes a GPU whose driver is too old
            device = "cuda" if torch.cuda.device_count() else "cpu"
        _validate_device(device := device.lower())
        torch.set_num_threads(min(torch.get_num_threads(), get_cpu_count()))  # torch ignores a container's CPU quota
        self.distributed = Distributed(torch.device(device))
        self.device = self.distributed.device
        self.dtype = _select_fastest_dtype(self.device) if mixed_precision else torch.float32

    def __str__(self) -> str:
        device_name = (
            self.device if self.distributed.world_size == 1 else f"{self.distributed.world_size} x {self.device.type}"
        )
        return f"{device_name} in {str(self.dtype).removeprefix('torch.')}"

    @property
    def gpu_memory_bytes(self) -> int:
        """The total memory of the CUDA device, or 0 for any other device."""
        return torch.cuda.get_device_properties(self.device).total_memory if self.device.type == "cuda" else 0

    def select_embedding_batch_size(self, shape: tuple[int, int]) -> int:
        """Return how many images of `shape`, a height and a width, to embed at once without gradients."""
        limit = self.gpu_memory_bytes / (_EMBEDDING_BYTES_PER_PIXEL * math.prod(shape))
        return select_batch_size(limit, _MIN_EMBEDDING_BATCH_SIZE)

    def fork_rng(self) -> AbstractContextManager:
        """Return a context that restores the random state. It omits other GPUs, which fail with an old driver."""
        return torch.random.fork_rng([self.device] if self.device.type == "cuda" else [])

    def autocast(self) -> torch.autocast:
        """Return a context in which operations run in `self.dtype`."""
        return torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32)

    def upload_images(self, pixels: np.ndarray | torch.Tensor) -> torch.Tensor:
        """Copy uint8 NHWC `pixels` to the device, as float NCHW in [0, 1] with channels-last strides."""
        batch = torch.as_tensor(pixels)
        if is_upload := self.device.type == "cuda" and not batch.is_cuda:
            batch = batch.pin_memory()  # a copy from pageable memory can synchronize with the GPU
        return batch.to(self.device, non_blocking=is_upload).permute(0, 3, 1, 2) / 255


def select_batch_size(limit: float, min_size: int) -> int:
    """Return the largest power of two within `limit`, but at least `min_size` and at most 128."""
    return max(min_size, 1 << int(math.log2(min(max(limit, 1), _MAX_BATCH_SIZE))))


def _validate_device(device: str) -> None:
    if device == "mps" and not torch.backends.mps.is_available():
        raise KenletError("torch finds no mps device, which needs a Mac with Apple silicon: pass --device cpu")
    if device in ("cpu", "mps"):
        return
    index, device_count = parse_cuda_index(device, "torch"), torch.cuda.device_count()
    try:
        torch.cuda.init()  # fails with an old driver, or a build without CUDA, such as PyPI's for Windows
        if index >= device_count:
            raise RuntimeError(f"the device count is {device_count}")
        probed_device = torch.device("cuda", get_local_rank() if get_world_size() > 1 else index)
        torch.ones(1, device=probed_device).item()  # fails if this build has no kernels for the GPU
    except (AssertionError, RuntimeError) as error:
        raise KenletError(
            f"torch can use no {device} device ({str(error).splitlines()[0]}): "
            "check the CUDA driver and the torch build, or pass --device cpu"
        ) from error


def _select_fastest_dtype(device: torch.device) -> torch.dtype:
    if device.type == "mps":
        return torch.float32
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    # Emulated bf16 is slower than fp32.
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
