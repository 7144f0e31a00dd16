"""The torch part of a deployed model: from pixels to an embedding."""

from collections.abc import Sequence
from typing import cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.utils.flop_counter import FlopCounterMode

from kenlet.core.heads.embedding_layout import EmbeddingLayout
from kenlet.distill.models.backbone import Backbone

_FEATURES, _PROJECTION = "features", "projection"


class Embedder(nn.Module):
    """Returns the unnormalised output of `backbone`, which the reference methods' heads take."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone

    def forward(self, pixels: Tensor) -> Tensor:
        """Embed `pixels`, uint8 NHWC."""
        # TensorRT accepts uint8 input only if the cast is the first operator.
        return self.embed(pixels.float().permute(0, 3, 1, 2).contiguous() / 255)

    def embed(self, images: Tensor) -> Tensor:
        """Embed `images`, float NCHW in [0, 1]."""
        return self.backbone(images)

    def count_multiply_adds(self, shape: tuple[int, int]) -> int:
        """Return the number of multiply-adds for one image of `shape`, a height and a width."""
        with FlopCounterMode(display=False) as counter:
            self(torch.zeros(1, *shape, 3, dtype=torch.uint8))
        return counter.get_total_flops() // 2


class EnsembleEmbedder(Embedder):
    """Concatenates unit vectors from the trainable `backbone` and from each of `frozen_backbones`.

    Attributes:
        frozen_segments: The frozen backbones, by the names of their segments.
        layout: The text-aligned segment is a CLIP tower's output, or else the trainable backbone's projection.
    """

    def __init__(self, backbone: Backbone, frozen_backbones: Sequence[Backbone] = ()) -> None:
        super().__init__(backbone)
        self.frozen_backbones = nn.ModuleList(frozen_backbones)
        self.frozen_segments = {f"frozen.{index}": frozen for index, frozen in enumerate(frozen_backbones)}
        text_segment = next((name for name, frozen in self.frozen_segments.items() if frozen.is_clip), _PROJECTION)
        widths = {} if backbone.is_clip else {_FEATURES: backbone.feature_width}
        if backbone.is_clip or text_segment == _PROJECTION:
            widths[_PROJECTION] = cast(int, getattr(backbone.projection, "out_features", backbone.width))
        self.trainable_segments = tuple(widths)
        widths |= {name: frozen.feature_width for name, frozen in self.frozen_segments.items()}
        self.layout = EmbeddingLayout.from_segments(widths, text_segment)

    def embed(self, images: Tensor) -> Tensor:
        """Embed `images`, float NCHW in [0, 1]."""
        segments = dict(zip(self.trainable_segments, self.embed_trainable(images), strict=True))
        for name, frozen in zip(self.frozen_segments, self.frozen_backbones, strict=True):
            segments[name] = extract_normalized_features(cast(Backbone, frozen), images)
        return torch.cat([segments[segment.name] for segment in self.layout.segments], 1)

    def embed_trainable(self, images: Tensor) -> list[Tensor]:
        """Return the `trainable_segments` of `images`, without running the frozen backbones."""
        pooled, features = self.backbone.extract_features(images)
        return [
            features if name == _FEATURES else F.normalize(self.backbone.projection(pooled).float())
            for name in self.trainable_segments
        ]


def extract_normalized_features(backbone: Backbone, images: Tensor) -> Tensor:
    """Return the unit feature vectors of `backbone` for `images` of any size."""
    if images.shape[-1] != backbone.size:  # the engines agree only on a resize without antialiasing
        images = F.interpolate(images, backbone.size, mode="bilinear")
    return backbone.extract_features(images)[1]
