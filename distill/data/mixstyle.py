"""MixStyle (Zhou et al., ICLR 2021): images mix the channel statistics of their early features."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from kenlet.distill.config.recipe import MixStyleConfig
from kenlet.distill.data.augmentation import BatchRng
from kenlet.distill.devices.distributed import Distributed


@contextmanager
def enable_mixstyle(body: Any, distributed: Distributed, excluded_count: int, config: MixStyleConfig) -> Iterator[None]:
    """Apply MixStyle inside this context, so that a domain's style does not predict the classes that it contains.

    Args:
        body: A timm model. One without batch norms is left unchanged.
        distributed: The processes whose images are mixed with each other.
        excluded_count: The number of images at the end of each batch that are not mixed.
        config: The stages, and the distribution of the weights.
    """

    def mix_statistics(_: nn.Module, __: object, features: Tensor) -> Tensor:
        if features.ndim != 4:  # a hybrid's stage may return tokens
            return features
        included = features.detach()[: len(features) - excluded_count]
        mean = included.mean((2, 3), keepdim=True, dtype=torch.float32)
        statistics = torch.stack([mean, ((included - mean).square().mean((2, 3), keepdim=True) + 1e-6).sqrt()], 1)
        rng, global_statistics = BatchRng(included, distributed), distributed.gather(statistics)
        permuted_statistics = distributed.get_shard(
            global_statistics[torch.randperm(len(global_statistics), device=included.device)]
        )
        mix_weight = (config.logit_scale * rng(0, 1).logit()).sigmoid() * (rng(0, 1) < config.probability)
        new_mean, new_deviation = statistics.lerp(permuted_statistics, mix_weight[:, None]).unbind(1)
        gain = new_deviation / statistics[:, 1]
        padding = (0,) * 7 + (excluded_count,)
        gain, shift = nn.functional.pad(gain, padding, value=1), nn.functional.pad(new_mean - mean * gain, padding)
        return torch.addcmul(shift.to(features.dtype), features, gain.to(features.dtype))

    stages = {stage["reduction"]: stage["module"] for stage in getattr(body, "feature_info", ())}
    with ExitStack() as hooks:
        if any(isinstance(layer, nn.BatchNorm2d) for layer in body.modules()):
            for stride in filter(stages.__contains__, config.strides):
                hooks.enter_context(body.get_submodule(stages[stride]).register_forward_hook(mix_statistics))
        yield
