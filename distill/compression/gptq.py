"""GPTQ (Frantar et al., ICLR 2023): weight quantization that minimizes the error of a layer's outputs."""

import torch
from torch import Tensor

from kenlet.distill.config.recipe import GptqConfig
from kenlet.export.quantization.blocks import BLOCK_SIZE, compute_block_scales

_UPDATE_BATCH_SIZE = 32  # input channels for each lazy batch update


def compute_hessian(inputs: Tensor, damping: float) -> Tensor:
    """Return the second moment of `inputs` (tokens x channels), plus `damping` times its mean diagonal."""
    hessian = inputs.T @ inputs / len(inputs)
    hessian.diagonal().add_(damping * hessian.diagonal().mean() + 1e-8)
    return hessian


def quantize_gptq(weights: Tensor, hessian: Tensor, config: GptqConfig) -> Tensor:
    """Quantize one input channel at a time, and compensate its error in the remaining channels (Algorithm 1).

    Args:
        weights: The layer's matrix, outputs x inputs.
        hessian: The result of `compute_hessian` for the layer's inputs.
        config: The width of the signed integers, and the clipping.

    Returns:
        The dequantized weights, which `export` can pack into `config.bits` bits without loss.
    """
    rows = weights.T.contiguous()
    block_scales = compute_block_scales(rows.cpu().numpy(), config.bits) * config.clip_ratio
    scales = rows.new_tensor(block_scales).repeat_interleave(BLOCK_SIZE, 0)
    min_integer = -(1 << (config.bits - 1))
    # Each block's largest magnitude is pinned to `min_integer`, from which `export` recovers the block's scale.
    extreme_indices = (rows / scales).unflatten(0, (-1, BLOCK_SIZE)).argmin(1, keepdim=True)
    max_integers = torch.full_like(rows, -min_integer - 1).unflatten(0, (-1, BLOCK_SIZE))
    max_integers = max_integers.scatter_(1, extreme_indices, min_integer).flatten(0, 1)

    order = hessian.diagonal().argsort(descending=True, stable=True)
    rows, scales, max_integers = rows[order], scales[order], max_integers[order]
    update_weights = _compute_update_weights(hessian, order)
    for start in range(0, len(rows), _UPDATE_BATCH_SIZE):
        end = start + _UPDATE_BATCH_SIZE
        errors = torch.empty_like(rows[start:end])
        for index in range(start, end):
            integers = (rows[index] / scales[index]).round_().clamp_(min=min_integer).minimum(max_integers[index])
            quantized = integers * scales[index]
            errors[index - start] = rows[index] - quantized
            rows[index] = quantized
            rows[index + 1 : end].addr_(update_weights[index, index + 1 : end], errors[index - start], alpha=-1)
        rows[end:].addmm_(update_weights[start:end, end:].T, errors, alpha=-1)
    return rows[order.argsort()].T.contiguous()


def _compute_update_weights(hessian: Tensor, order: Tensor) -> Tensor:
    """Return the upper Cholesky factor of the inverse of `hessian`, permuted by `order`, with a unit diagonal."""
    reverse_order = order.flip(0)  # factorizing the reversed matrix avoids computing the inverse
    factor = torch.linalg.cholesky(hessian[reverse_order][:, reverse_order]).flip(0, 1)
    inverse_factor = torch.linalg.solve_triangular(factor, torch.eye(len(order), device=hessian.device), upper=True)
    return (inverse_factor / inverse_factor.diagonal()[:, None]).contiguous()
