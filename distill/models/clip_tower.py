"""CLIP's vision transformer, in the form that is pruned and exported."""

from typing import Any

import torch
from torch import Tensor, nn


class ClipTower(nn.Module):
    """The timm CLIP model `vit`, with a linear patch embedding so that every weight is in a matrix product."""

    def __init__(self, vit: Any) -> None:
        super().__init__()
        self.patch_size = vit.patch_embed.patch_size[0]
        self.embed = nn.Linear(3 * self.patch_size**2, vit.embed_dim, bias=False)
        self.embed.weight.data = vit.patch_embed.proj.weight.data.flatten(1)
        self.cls_token, self.pos_embed, self.norm_pre = vit.cls_token, vit.pos_embed, vit.norm_pre
        self.blocks, self.norm, self.head = vit.blocks, vit.norm, vit.head
        self.grid = vit.patch_embed.grid_size[0]

    def forward(self, images: Tensor) -> Tensor:
        """Return the CLIP embeddings of normalized NCHW `images`."""
        patches = images.reshape(-1, 3, self.grid, self.patch_size, self.grid, self.patch_size).permute(
            0, 2, 4, 1, 3, 5
        )
        tokens = self.embed(patches.reshape(-1, self.grid**2, self.embed.in_features))
        tokens = self.norm_pre(torch.cat([self.cls_token.expand(tokens.shape[0], -1, -1), tokens], 1) + self.pos_embed)
        *early_blocks, last_block = self.blocks
        for block in early_blocks:
            tokens = block(tokens)
        # Only the class token is an output, so the last MLP is not applied to the patch tokens.
        class_token = (tokens + last_block.attn(last_block.norm1(tokens)))[:, :1]
        return self.head(self.norm(class_token + last_block.mlp(last_block.norm2(class_token))))[:, 0]
