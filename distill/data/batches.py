"""The pixels of each training step."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from kenlet.core.data.samples import Sample, iterate_pixel_batches
from kenlet.core.images import Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.distill.devices.hardware import Hardware

_MAX_HOST_BYTES = 256_000_000
_GPU_MEMORY_FRACTION = 0.25  # of the free memory
_UPLOAD_BATCH_SIZE = 64


def load_batches(
    samples: Sequence[Sample],
    batch_indices: np.ndarray,
    preprocessing: Preprocessing,
    image_cache: ImageCache | None,
    hardware: Hardware,
) -> Iterator[Tensor]:
    """Yield the images of each step, float NCHW in [0, 1].

    If the images fit, each is decoded once and stays on the device. Otherwise they are decoded for every step.

    Args:
        samples: The training samples.
        batch_indices: Indices into `samples`, of shape steps x batch size.
        preprocessing: The size and crop at which to decode.
        image_cache: Holds reduced copies of large images.
        hardware: The device.
    """

    def decode_batches(indices: Iterable[int], batch_size: int) -> Iterator[np.ndarray]:
        selected = (samples[index] for index in indices)
        return iterate_pixel_batches(selected, preprocessing, batch_size, image_cache, exact=False)

    unique_indices, inverse = np.unique(batch_indices, return_inverse=True)
    shape, device = (len(unique_indices), *preprocessing.shape, 3), hardware.device
    max_bytes = _GPU_MEMORY_FRACTION * torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else _MAX_HOST_BYTES
    if np.prod(shape) > max_bytes:
        yield from map(hardware.upload_images, decode_batches(batch_indices.flat, batch_indices.shape[1]))
        return
    pixels = torch.empty(shape, dtype=torch.uint8, device=device)
    decoded = decode_batches(unique_indices, _UPLOAD_BATCH_SIZE)
    for destination, batch in zip(pixels.split(_UPLOAD_BATCH_SIZE), decoded, strict=False):
        destination.copy_(torch.from_numpy(batch))
    for rows in torch.from_numpy(inverse.reshape(batch_indices.shape)).to(device):
        yield hardware.upload_images(pixels[rows])
