"""The batched augmentations against torchvision's, which transform one image at a time."""

from functools import partial
from types import SimpleNamespace

import pytest
import torch
from scipy.stats import ks_2samp
from torchvision.transforms import v2

from kenlet.distill.config.recipe import SciPdAugmentationConfig, SkdAugmentationConfig, StrongViewConfig
from kenlet.distill.data.augmentation import BatchRng, apply_mixup, augment_scipd, augment_skd, shift_hue
from kenlet.distill.devices.distributed import Distributed

FLIP = v2.RandomHorizontalFlip()
augment_paper = partial(augment_scipd, config=SciPdAugmentationConfig())
augment_weak = partial(augment_skd, crop=SkdAugmentationConfig().crop, strong=None)
augment_strong = partial(augment_weak, strong=StrongViewConfig())


def test_mixup_blends_exactly_the_images_that_it_reports_whatever_the_process_count():
    images = torch.rand(60, 3, 4, 4, generator=torch.Generator().manual_seed(0))
    torch.manual_seed(0)
    blended, is_blended = apply_mixup(images, Distributed(images.device), 0.25)
    assert torch.equal((blended != images).flatten(1).any(1), is_blended) and 8 <= is_blended.sum() <= 22
    torch.manual_seed(0)
    second_of_three = SimpleNamespace(gather=lambda _: images, get_shard=lambda rows: rows[1::3])
    shard, global_mask = apply_mixup(images[1::3], second_of_three, 0.25)
    assert torch.allclose(shard, blended[1::3]) and torch.equal(global_mask, is_blended)


def test_shift_hue_matches_torchvision():
    torch.manual_seed(0)
    images, shifts = torch.rand(5, 3, 8, 8), torch.linspace(-0.4, 0.4, 5)
    images[:, :, 0] = 0.5  # grey pixels have no hue
    expected = [v2.functional.adjust_hue(image, float(shift)) for image, shift in zip(images, shifts, strict=True)]
    assert torch.allclose(shift_hue(images, shifts.view(-1, 1, 1, 1)), torch.stack(expected), atol=1e-5)


@pytest.mark.parametrize(
    ("augment", "transforms"),
    [
        (
            augment_paper,
            [v2.RandomResizedCrop(16, (0.7, 1)), FLIP, v2.ColorJitter(*[0.3] * 4), v2.RandomGrayscale()],
        ),
        (augment_weak, [v2.RandomResizedCrop(16), FLIP]),
        (
            augment_strong,
            [v2.RandomResizedCrop(16), FLIP, v2.RandAugment(2), v2.RandomErasing(1, (0.02, 0.25), (1, 1), 0.5)],
        ),
    ],
    ids=["scipd", "skd weak", "skd strong"],
)
def test_views_are_distributed_as_torchvisions(augment, transforms):
    torch.manual_seed(0)
    ramp = torch.linspace(0, 1, 64).expand(64, 64)
    images = torch.stack([ramp, ramp.T, torch.full_like(ramp, 0.2)]).expand(16, 3, 64, 64)
    actual = torch.cat([augment(images, 16, BatchRng(images)) for _ in range(80)])
    expected = torch.stack([v2.Compose(transforms)(images[0].contiguous()) for _ in range(1280)])
    for statistic in (
        lambda views: views[:, 0].mean((1, 2)),
        lambda views: views[:, 1].std((1, 2)),
        lambda views: (views[:, 0, :, 12] - views[:, 0, :, 3]).mean(1),
    ):
        assert ks_2samp(statistic(actual), statistic(expected)).statistic < 0.11


@pytest.mark.parametrize("augment", [augment_paper, augment_strong], ids=["scipd", "skd"])
def test_views_do_not_depend_on_the_process_count(augment):
    images = torch.rand(12, 3, 20, 20, generator=torch.Generator().manual_seed(0))
    torch.manual_seed(1)
    expected = augment(images, 16, BatchRng(images))
    torch.manual_seed(1)
    second_of_three = SimpleNamespace(world_size=3, get_shard=lambda rows: rows[1::3])
    assert torch.allclose(augment(images[1::3], 16, BatchRng(images[1::3], second_of_three)), expected[1::3], atol=1e-5)
