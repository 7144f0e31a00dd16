"""Builds the optimiser and the learning-rate schedule that a recipe describes."""

import math

import torch
from torch import nn

from kenlet.distill.config.recipe import OptimizerConfig, SgdConfig, StepDecayConfig, WarmupCosineConfig


def compute_learning_rate_factor(schedule: WarmupCosineConfig | StepDecayConfig | None, progress: float) -> float:
    """Return the factor by which `schedule` multiplies the peak learning rates, at a `progress` from 0 to 1."""
    match schedule:
        case WarmupCosineConfig():
            return min(progress / schedule.warmup_fraction, 0.5 * (1 + math.cos(math.pi * progress)))
        case StepDecayConfig():
            return schedule.factor ** sum(progress > milestone for milestone in schedule.milestones)
    return 1


def build_optimizer(modules: nn.ModuleDict, config: OptimizerConfig) -> torch.optim.Optimizer:
    """Return the optimiser of `config`, with one parameter group for each of `modules` that has trainable weights.

    It is fused, so that it skips a step after an fp16 overflow without synchronizing with the device.
    """
    groups = [
        {"params": parameters, "lr": config.learning_rates[name]}
        for name, module in modules.items()
        if (parameters := [parameter for parameter in module.parameters() if parameter.requires_grad])
    ]
    algorithm = config.algorithm
    if isinstance(algorithm, SgdConfig):
        optimizer = torch.optim.SGD(
            groups, momentum=algorithm.momentum, nesterov=True, weight_decay=algorithm.weight_decay, fused=True
        )
        # The fused kernel would leave these uninitialised if an fp16 overflow skipped the first step.
        for parameter in filter(lambda parameter: parameter.requires_grad, modules.parameters()):
            optimizer.state[parameter]["momentum_buffer"] = torch.zeros_like(parameter)
        return optimizer
    return torch.optim.AdamW(groups, weight_decay=algorithm.weight_decay, fused=True)
