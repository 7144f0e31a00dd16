"""Structured pruning of CLIP's image encoder by activation fluctuation (FLAP; An et al., AAAI 2024)."""

from typing import Any, Self

import torch
from torch import Tensor, nn

from kenlet.core.progress import track_progress
from kenlet.distill.compression.gptq import compute_hessian, quantize_gptq
from kenlet.distill.config.recipe import GptqConfig
from kenlet.distill.models.clip_tower import ClipTower
from kenlet.export.quantization.blocks import BLOCK_SIZE


class ActivationRecorder:
    """A context manager that records the inputs of each linear layer in the blocks of `tower`."""

    def __init__(self, tower: ClipTower) -> None:
        layers = [layer for layer in tower.blocks.modules() if isinstance(layer, nn.Linear)]
        self._inputs: dict[nn.Module, list[Tensor]] = {layer: [] for layer in layers}

    def __enter__(self) -> Self:
        self._hooks = [layer.register_forward_pre_hook(self._record_inputs) for layer in self._inputs]
        return self

    def __exit__(self, *_: object) -> None:
        for hook in self._hooks:
            hook.remove()

    def _record_inputs(self, layer: nn.Module, inputs: tuple[Tensor]) -> None:
        self._inputs[layer].append(inputs[0].flatten(0, 1).half())

    def __getitem__(self, layer: nn.Module) -> Tensor:
        return torch.cat(self._inputs[layer]).float()


@torch.no_grad()
def prune_and_quantize(
    tower: ClipTower, activations: ActivationRecorder, prune_fraction: float, gptq: GptqConfig
) -> None:
    """Prune the least important MLP neurons, then quantize the blocks' matrices.

    Args:
        tower: The encoder, which is modified in place.
        activations: Its layers' inputs on calibration images.
        prune_fraction: The fraction of all MLP neurons to remove.
        gptq: The quantization settings.
    """
    mlps = [block.mlp for block in tower.blocks]
    importance = torch.stack(
        [activations[mlp.fc2].var(0, correction=0) * mlp.fc2.weight.square().sum(0) for mlp in mlps]
    )
    importance = importance / importance.sum(1, keepdim=True).clamp(min=1e-12)
    sorted_importance, neuron_orders = importance.sort(descending=True, stable=True)
    # Neurons are removed in groups of one quantization block, ranked across all layers.
    group_importance = sorted_importance.unflatten(1, (-1, BLOCK_SIZE)).sum(2)
    groups_per_layer = group_importance.shape[1]
    pruned_groups = group_importance.flatten().argsort(stable=True)[: round(prune_fraction * group_importance.numel())]
    pruned_counts = (pruned_groups // groups_per_layer).bincount(minlength=len(mlps))
    widths = BLOCK_SIZE * (groups_per_layer - pruned_counts).clamp(min=1)
    blocks = track_progress(tower.blocks, "Pruning the student", len(mlps))
    for block, neuron_order, width in zip(blocks, neuron_orders, widths, strict=True):
        mlp = block.mlp
        inputs = {layer: activations[layer] for layer in (block.attn.qkv, block.attn.proj, mlp.fc1)}
        inputs[mlp.fc2] = _prune_mlp(mlp, activations[mlp.fc2][:, neuron_order], neuron_order, int(width))
        for layer, layer_inputs in inputs.items():
            layer.weight.data = quantize_gptq(layer.weight.data, compute_hessian(layer_inputs, gptq.damping), gptq)


def _prune_mlp(mlp: Any, activations: Tensor, neuron_order: Tensor, width: int) -> Tensor:
    """Keep the first `width` of `neuron_order` and return their `activations`. The others' mean joins the bias."""
    retained, pruned = neuron_order[:width], neuron_order[width:]
    mlp.fc2.bias.data += mlp.fc2.weight[:, pruned] @ activations[:, width:].mean(0)
    mlp.fc1.weight.data, mlp.fc1.bias = mlp.fc1.weight[retained], nn.Parameter(mlp.fc1.bias[retained])
    mlp.fc2.weight.data = mlp.fc2.weight[:, retained]
    mlp.fc1.out_features = mlp.fc2.in_features = width
    return activations[:, :width]
