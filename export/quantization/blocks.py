"""Block-wise symmetric weight quantization: one scale per BLOCK_SIZE inputs of each output channel.

Weight matrices have the shape (inputs, outputs), and scales the shape (inputs / BLOCK_SIZE, outputs).
"""

from typing import NamedTuple

import numpy as np

BLOCK_SIZE = 128


class PackedWeights(NamedTuple):
    """A matrix as `bits`-bit `integers`, stored in int8, and the `scales` of its blocks."""

    integers: np.ndarray
    scales: np.ndarray
    bits: int

    def dequantize(self) -> np.ndarray:
        """Return the matrix as floats."""
        return self.integers * self.scales.repeat(BLOCK_SIZE, 0)

    def equals(self, weights: np.ndarray) -> bool:
        """Return whether this represents `weights` without loss."""
        return np.allclose(self.dequantize(), weights, rtol=1e-5, atol=0)


def compute_block_scales(weights: np.ndarray, bits: int) -> np.ndarray:
    """Return scales that map the largest magnitude of each block of `weights` to the lowest `bits`-bit integer."""
    blocks = weights.reshape(-1, BLOCK_SIZE, weights.shape[1])
    minimum, maximum = blocks.min(1), blocks.max(1)
    scales = np.where(-minimum >= maximum, minimum, maximum) / -(1 << (bits - 1))
    return np.where(scales == 0, 1, scales).astype(np.float32)


def quantize_blocks(weights: np.ndarray, scales: np.ndarray, bits: int) -> np.ndarray:
    """Round `weights` / `scales` to the nearest signed `bits`-bit integers."""
    limit = 1 << (bits - 1)
    integers = np.rint(weights.reshape(len(scales), BLOCK_SIZE, -1) / scales[:, None])
    return integers.clip(-limit, limit - 1).astype(np.int8).reshape(weights.shape)


def pack_weights(weights: np.ndarray) -> PackedWeights:
    """Quantize `weights` to 4 bits if that is lossless, as it is after GPTQ, and otherwise to 8 bits."""
    packed = _pack_with_bits(weights, 4)
    return packed if packed.equals(weights) else _pack_with_bits(weights, 8)


def _pack_with_bits(weights: np.ndarray, bits: int) -> PackedWeights:
    scales = compute_block_scales(weights, bits)
    return PackedWeights(quantize_blocks(weights, scales, bits), scales, bits)
