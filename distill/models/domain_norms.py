"""Domain-specific batch normalization (Chang et al., CVPR 2019), with a source and a target copy."""

import copy
from collections.abc import Callable

import torch
from torch import Tensor, nn

SOURCE, TARGET = 0, 1


class DomainNorm(nn.Module):
    """Two copies of the batch norm `norm`, indexed by `SOURCE` and `TARGET`."""

    def __init__(self, norm: nn.BatchNorm2d) -> None:
        super().__init__()
        self.copies = nn.ModuleList([norm, copy.deepcopy(norm)])
        self.domain = TARGET

    def forward(self, features: Tensor) -> Tensor:
        """Normalize `features`. A training batch has the source half first; evaluation uses `self.domain`."""
        if self.training:
            return torch.cat([norm(half) for norm, half in zip(self.copies, features.chunk(2), strict=True)])
        return self.copies[self.domain](features)


def split_norms(module: nn.Module) -> None:
    """Replace each batch norm in `module` with a `DomainNorm`."""
    for name, layer in list(module.named_modules()):
        if isinstance(layer, nn.BatchNorm2d):
            module.set_submodule(name, DomainNorm(layer))


def select_domain(module: nn.Module, domain: int) -> None:
    """Make each `DomainNorm` in `module` evaluate with its copy for `domain`."""
    for layer in module.modules():
        if isinstance(layer, DomainNorm):
            layer.domain = domain


def keep_target_norms(module: nn.Module) -> None:
    """Replace each `DomainNorm` in `module` with its target copy."""
    for name, layer in list(module.named_modules()):
        if isinstance(layer, DomainNorm):
            module.set_submodule(name, layer.copies[TARGET])


@torch.no_grad()
def reestimate_batch_norms(module: nn.Module, run_forward: Callable[[], object]) -> None:
    """Set the batch norms in `module` to the statistics of their inputs in `run_forward()`, preserving their outputs.

    weight' = weight * deviation' / deviation; bias' = bias + weight * (mean' - mean) / deviation.
    """
    batch_statistics: dict[nn.BatchNorm2d, list[Tensor]] = {}

    def record_statistics(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        batch_statistics.setdefault(norm, []).append(
            torch.stack(torch.var_mean(inputs[0].float(), (2, 3), correction=0))
        )

    hooks = [
        norm.register_forward_pre_hook(record_statistics)
        for norm in module.modules()
        if isinstance(norm, nn.BatchNorm2d)
    ]
    if hooks:
        run_forward()
    for hook in hooks:
        hook.remove()
    for norm, batches in batch_statistics.items():
        assert norm.running_mean is not None and norm.running_var is not None
        variances, means = torch.cat(batches, 1)
        mean, variance = means.mean(0), variances.mean(0) + means.var(0, correction=0)
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        norm.bias.add_(gain * (mean - norm.running_mean))
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
