import torch

from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.patch_embedder import PatchEmbedder, merge_tiles, split_tiles
from kenlet.distill.models.registry import BackboneSpec


def test_tiles_are_consecutive_in_the_batch_and_merge_to_the_image():
    images = torch.rand(2, 6, 12, 3)
    tiles = split_tiles(images, (2, 3))
    assert torch.equal(tiles[6 + 5], images[1, 3:, 8:]) and torch.equal(merge_tiles(tiles, (2, 3)), images)


@torch.no_grad()
def test_transformer_is_truncated_and_a_pixel_affects_only_its_tile():
    backbone = Backbone(BackboneSpec("test_vit"), 32, pretrained=False)
    embedder = PatchEmbedder(backbone, [0, 1], (64, 144), (2, 3))
    images = torch.zeros(2, 3, 64, 144)
    images[1, :, 40, 50] = 1
    embeddings = embedder.embed(images)
    expected = torch.zeros(4, 9, dtype=torch.bool)
    expected[2:, 3:6] = True
    assert len(backbone.body.blocks) == 2 and torch.equal((embeddings[0] - embeddings[1]).norm(dim=2) > 1e-5, expected)
