"""Quantization-aware training: weights are rounded as in an export, and the unfrozen parameters compensate."""

import torch
from torch import Tensor, nn

from kenlet.distill.models.backbone import Backbone
from kenlet.export.quantization.blocks import BLOCK_SIZE, pack_weights
from kenlet.export.quantization.rounding import WEIGHT_LIMIT


def get_qat_weights(network: nn.Module) -> list[Tensor]:
    """Return the weights of `network` if it has depthwise convolutions, which are sensitive even to 8-bit weights."""
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    has_depthwise = any(isinstance(layer, nn.Conv2d) and layer.groups == layer.in_channels > 1 for layer in layers)
    return [layer.weight for layer in layers] if has_depthwise else []


@torch.no_grad()
def quantize_per_channel(weights: list[Tensor]) -> None:
    """Round `weights` to int8 levels in place. Each output channel has a scale, so folding a batch norm is exact."""
    for weight in weights:
        scale = weight.abs().amax(tuple(range(1, weight.ndim)), keepdim=True).clamp(min=1e-12) / WEIGHT_LIMIT
        weight.div_(scale).round_().mul_(scale)


@torch.no_grad()
def quantize_for_export(embedder: nn.Module) -> None:
    """Round the depthwise networks and transformers in `embedder`, so that an export stores them without loss."""
    for backbone in (module for module in embedder.modules() if isinstance(module, Backbone)):
        quantize_per_channel(get_qat_weights(backbone))
        for layer in backbone.body.modules() if backbone.is_transformer else ():
            if isinstance(layer, nn.Linear) and layer.in_features % BLOCK_SIZE == 0:  # 8 bits, unless GPTQ left 4
                layer.weight.copy_(torch.from_numpy(pack_weights(layer.weight.cpu().numpy().T).dequantize().T))
