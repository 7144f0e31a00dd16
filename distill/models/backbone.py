"""A pretrained timm network as a feature extractor."""

from typing import Any

import torch
import torch.nn.functional as F
from timm.layers import resample_abs_pos_embed
from torch import Tensor, nn

from kenlet.core.errors import UsageError
from kenlet.distill.models.clip_tower import ClipTower
from kenlet.distill.models.covariance_pooling import CovariancePooling
from kenlet.distill.models.registry import BackboneSpec
from kenlet.distill.models.timm_models import create_model, get_native_size

_CLIP_RESNET_STRIDE = 32


class Backbone(nn.Module):
    """Maps images, float NCHW in [0, 1], to the `projection` of their pooled features.

    Args:
        spec: The network.
        size: The input side in pixels. Default: that of `spec`.
        pretrained: Whether to load the pretrained weights.

    Raises:
        UsageError: If the network does not support `size`.
    """

    mean: Tensor
    std: Tensor

    def __init__(self, spec: BackboneSpec, size: int | None = None, pretrained: bool = True) -> None:
        super().__init__()
        self.size = size or get_native_size(spec)
        model = create_model(spec, self.size, pretrained)
        for name in ("mean", "std"):
            self.register_buffer(name, torch.tensor(model.pretrained_cfg[name]).view(3, 1, 1))
        self.is_clip, self.is_transformer = bool(spec.clip_model), spec.is_transformer
        self.imagenet_weights = None if self.is_clip else _remove_classifier(model)
        self.body = _build_clip_tower(model, spec, self.size) if self.is_clip else model
        self.projection: nn.Module = nn.Identity()
        self.covariance_norms, self.covariance_pooling = dict(spec.covariance_norms), nn.ModuleList()
        try:
            with torch.no_grad():
                pooled, features = self.eval().extract_features(torch.zeros(1, 3, self.size, self.size))
        except (AssertionError, RuntimeError) as error:
            message = f"{spec.timm_name} does not support --size {self.size} ({error}): use another size"
            raise UsageError(message) from error
        self.width, self.feature_width = pooled.shape[1], features.shape[1]

    def forward(self, images: Tensor) -> Tensor:
        """Return the projected, unnormalised features of `images`."""
        return self.projection(self.body((images - self.mean) / self.std))

    def extract_features(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """Return the pooled features of `images` (`width` columns) and their unit feature vectors (`feature_width`).

        Except for a CLIP tower, a feature vector also holds the max-pooled features, which preserve a small defect.
        After `add_covariance_pooling`, those columns follow, and the vector is longer than 1.
        """
        images = (images - self.mean) / self.std
        if self.is_clip:
            pooled = self.body(images)
            return pooled, F.normalize(pooled.float())
        if self.covariance_pooling:
            grid, feature_maps = self._run_stages(images)
        else:
            grid, feature_maps = self.body.forward_features(images), []
        pooled = self.body.forward_head(grid, pre_logits=True)
        if grid.ndim == 3:
            maxima = grid[:, getattr(self.body, "num_prefix_tokens", 0) :].amax(1)
        else:
            maxima = grid.amax((1, 2) if getattr(self.body, "output_fmt", None) == "NHWC" else (2, 3))
        features = torch.cat([F.normalize(pooled.float()), F.normalize(maxima.float())], 1) * 0.5**0.5
        covariances = [pool(maps) for pool, maps in zip(self.covariance_pooling, feature_maps, strict=True)]
        return pooled, torch.cat([features, *covariances], 1) if covariances else features

    def extract_covariance_maps(self, images: Tensor) -> list[Tensor]:
        """Return the feature maps of `images` at the strides of the spec's `covariance_norms`."""
        return self._run_stages((images - self.mean) / self.std)[1]

    def add_covariance_pooling(self) -> list[CovariancePooling]:
        """Extend the feature vector by the spec's `covariance_norms`, and return the poolings, which are unfitted."""
        channel_counts = {stage["reduction"]: stage["num_chs"] for stage in getattr(self.body, "feature_info", ())}
        poolings = [CovariancePooling(channel_counts[stride], norm) for stride, norm in self.covariance_norms.items()]
        self.covariance_pooling.extend(poolings).to(self.mean.device)
        self.feature_width += sum(pooling.width for pooling in poolings)
        return poolings

    def _run_stages(self, normalized_images: Tensor) -> tuple[Tensor, list[Tensor]]:
        indices = {stage["reduction"]: index for index, stage in enumerate(self.body.feature_info)}
        return self.body.forward_intermediates(normalized_images, [indices[stride] for stride in self.covariance_norms])

    def freeze_early_stages(self, max_stride: int) -> None:
        """Freeze the stages up to `max_stride`, whose features are generic and whose gradients cost the most."""
        prefixes = tuple(
            f"{stage['module']}."
            for stage in getattr(self.body, "feature_info", ())
            if stage["reduction"] <= max_stride
        )
        names = [name for name, _ in self.body.named_modules()]
        last_index = max((index for index, name in enumerate(names) if f"{name}.".startswith(prefixes)), default=0)
        for name in names[1 : last_index + 1]:
            for parameter in self.body.get_submodule(name).parameters(recurse=False):
                parameter.requires_grad_(False)


def _remove_classifier(model: Any) -> Tensor | None:
    """Remove the classifier of `model`, and return its weights if it has ImageNet's 1,000 classes."""
    weights = getattr(model.get_classifier(), "weight", None)
    imagenet_weights = weights.detach().flatten(1) if model.num_classes == 1000 and weights is not None else None
    model.reset_classifier(0)
    return imagenet_weights


def _build_clip_tower(model: Any, spec: BackboneSpec, size: int) -> Any:
    stride = _CLIP_RESNET_STRIDE if spec.is_clip_resnet else model.patch_embed.patch_size[0]
    if size % stride:
        raise UsageError(f"--size must be a multiple of {stride} for {spec.timm_name}, not {size}")
    if spec.is_clip_resnet:  # timm would resample the position embedding on every call, with an unsupported operator
        attention_pool, grid_size = model.head, (size // stride,) * 2
        resampled = resample_abs_pos_embed(attention_pool.pos_embed.data[None], grid_size)[0]
        attention_pool.pos_embed, attention_pool.feat_size = nn.Parameter(resampled), grid_size
    tower = model if spec.is_clip_resnet else ClipTower(model)
    for layer in tower.modules():
        if isinstance(layer, nn.Linear | nn.Conv2d):
            layer.weight.requires_grad_(False)  # only norms, biases and position embeddings are tuned
    return tower
