import numpy as np
import torch

from kenlet.distill.compression.gptq import quantize_gptq
from kenlet.distill.config.recipe import GptqConfig
from kenlet.export.quantization.blocks import BLOCK_SIZE, compute_block_scales, pack_weights, quantize_blocks


def test_gptq_has_less_error_than_rounding_and_packs_losslessly():
    torch.manual_seed(0)
    inputs, weights = torch.randn(2000, 24) @ torch.randn(24, 2 * BLOCK_SIZE), torch.randn(16, 2 * BLOCK_SIZE)
    quantized = quantize_gptq(weights, inputs.T @ inputs / 2000 + 2 * torch.eye(2 * BLOCK_SIZE), GptqConfig())
    scales = compute_block_scales(weights.T.numpy(), 4)
    rounded = torch.from_numpy(quantize_blocks(weights.T.numpy(), scales, 4) * scales.repeat(BLOCK_SIZE, 0)).T
    assert (inputs @ (quantized - weights).T).norm() < 0.5 * (inputs @ (rounded - weights).T).norm()

    integers, scales, bits = pack_weights(quantized.T.numpy())
    assert bits == 4 and np.allclose(integers * scales.repeat(BLOCK_SIZE, 0), quantized.T)
    assert pack_weights(weights.T.numpy())[2] == 8
