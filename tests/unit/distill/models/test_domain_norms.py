import torch

from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.domain_norms import keep_target_norms, reestimate_batch_norms, split_norms
from kenlet.distill.models.registry import TOWERS


@torch.no_grad()
def test_reestimated_batch_norms_leave_the_outputs_unchanged():
    torch.manual_seed(0)
    backbone, images = Backbone(TOWERS["RN50"].trainable, 64, pretrained=False).eval(), torch.rand(8, 3, 64, 64)
    for layer in backbone.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.weight.uniform_(0.3, 0.6)
            layer.running_mean.normal_(0, 0.1)
            layer.running_var.uniform_(0.5, 2)
    expected = backbone(images)
    split_norms(backbone)
    reestimate_batch_norms(backbone, lambda: [backbone(batch) for batch in images.split(4)])
    keep_target_norms(backbone)
    assert torch.allclose(backbone(images), expected, atol=1e-4)
    assert torch.allclose(backbone.train()(images), expected, atol=0.02)  # the running statistics are those of `images`
