"""The torch part of a one-class model: from pixels to a grid of patch features."""

import math
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.embedder import Embedder


class PatchEmbedder(Embedder):
    """Returns N x rows x columns x width: the concatenated features of intermediate layers.

    Args:
        backbone: It is truncated in place after the last of `layers`.
        layers: Ascending indices into the `feature_info` of its timm model. The last one determines the grid.
        input_shape: The input's (height, width).
        tile_counts: The number of tiles along those axes. Each tile runs through `backbone` separately.
    """

    def __init__(
        self, backbone: Backbone, layers: Sequence[int], input_shape: tuple[int, int], tile_counts: tuple[int, int]
    ) -> None:
        super().__init__(backbone)
        self.layers, self.input_shape, self.tile_counts = list(layers), input_shape, tile_counts
        backbone.body.prune_intermediate_layers(self.layers, prune_norm=True)
        if hasattr(backbone.body, "set_input_size"):  # resamples the position embedding
            backbone.body.set_input_size((input_shape[0] // tile_counts[0], input_shape[1] // tile_counts[1]))

    def embed(self, images: Tensor) -> Tensor:
        """Embed `images`, float NCHW in [0, 1]."""
        tiles = (images - self.backbone.mean) / self.backbone.std
        if self.tile_counts != (1, 1):
            tiles = split_tiles(tiles.permute(0, 2, 3, 1), self.tile_counts).permute(0, 3, 1, 2)
        feature_maps = self.backbone.body.forward_intermediates(
            tiles, self.layers, stop_early=True, intermediates_only=True
        )
        grid_shape, features = tuple(feature_maps[-1].shape[2:]), []
        is_isotropic = feature_maps[0].shape == feature_maps[-1].shape
        for maps in (maps.permute(0, 2, 3, 1) for maps in feature_maps):
            if is_isotropic:  # a transformer's tokens vary in norm, which its own blocks ignore
                maps = F.layer_norm(maps, maps.shape[3:])
            elif maps.shape[1:3] != grid_shape:  # space to depth: a cell gets all the features within it
                maps = split_tiles(maps, grid_shape).reshape(
                    -1, *grid_shape, math.prod(maps.shape[1:]) // math.prod(grid_shape)
                )
            features.append(maps)
        return merge_tiles(torch.cat(features, 3), self.tile_counts)


def split_tiles(images: Tensor, tile_counts: Sequence[int]) -> Tensor:
    """Divide each of `images`, NHWC, into a grid of `tile_counts` tiles, which are consecutive in the batch.

    No tensor has more than four axes, which is the limit of LiteRT's GPU accelerator.
    """
    height, width, channels = images.shape[1] // tile_counts[0], images.shape[2] // tile_counts[1], images.shape[3]
    bands = images.reshape(-1, height, tile_counts[1], width * channels)
    return bands.transpose(1, 2).reshape(-1, height, width, channels)


def merge_tiles(tiles: Tensor, tile_counts: tuple[int, int]) -> Tensor:
    """Join each grid of `tile_counts` consecutive `tiles`, NHWC, into one feature map."""
    if tile_counts == (1, 1):
        return tiles
    _, height, width, channels = tiles.shape
    bands = tiles.reshape(-1, tile_counts[1], height, width * channels).transpose(1, 2)
    return bands.reshape(-1, tile_counts[0] * height, tile_counts[1] * width, channels)
