"""Writes the torch weights of a trained model directory."""

from pathlib import Path

import safetensors.torch
import torch

from kenlet.core.model_directory import WEIGHTS_FILE
from kenlet.distill.models.embedder import Embedder
from kenlet.export.quantization.blocks import BLOCK_SIZE, pack_weights


def get_stored_key(name: str) -> str:
    """Return the key in weights.safetensors of the embedder's tensor `name`. The keys belong to the file format."""
    return name.replace("frozen_backbones.", "partners.")


def save_embedder(embedder: Embedder, directory: Path) -> None:
    """Write the weights of `embedder` into `directory`.

    A block-quantised matrix is stored as its integers, with one scale for each block of inputs under KEY.scales.
    """
    tensors = {}
    for name, tensor in embedder.state_dict().items():
        key = get_stored_key(name)
        tensors[key] = tensor.contiguous()
        if tensor.ndim == 2 and tensor.shape[1] % BLOCK_SIZE == 0:
            matrix = tensors[key].numpy().T
            if (packed := pack_weights(matrix)).equals(matrix):
                tensors[key] = torch.from_numpy(packed.integers.T).contiguous()
                tensors[f"{key}.scales"] = torch.from_numpy(packed.scales.T).contiguous()
    (directory / WEIGHTS_FILE).write_bytes(safetensors.torch.save(tensors))
