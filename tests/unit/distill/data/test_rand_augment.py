import pytest
import torch
from torchvision.transforms import InterpolationMode, v2

from kenlet.distill.data.rand_augment import OPERATION_COUNT, apply_operations


@pytest.mark.parametrize("magnitude", [9, 22])
@pytest.mark.parametrize("sign", [1, -1])
def test_each_image_gets_its_own_operation_as_torchvision_computes_it(magnitude, sign):
    images = 0.1 + 0.8 * torch.rand(OPERATION_COUNT, 3, 40, 40, generator=torch.Generator().manual_seed(0)) ** 2
    operations = torch.arange(OPERATION_COUNT).view(-1, 1, 1, 1)
    actual = apply_operations(images, operations, torch.full(operations.shape, float(sign)), magnitude)
    reference = v2.RandAugment()
    for image, view, (name, (get_magnitudes, is_signed)) in zip(
        images, actual, reference._AUGMENTATION_SPACE.items(), strict=True
    ):
        magnitudes = get_magnitudes(31, 40, 40)
        value = 0 if magnitudes is None else float(magnitudes[magnitude]) * (sign if is_signed else 1)
        expected = reference._apply_image_or_video_transform(
            image, name, value, InterpolationMode.NEAREST, reference._fill
        )
        # A sampling position almost halfway between two pixels may round either way.
        assert ((view - expected).abs() > 1e-4).float().mean() < 0.002, name
