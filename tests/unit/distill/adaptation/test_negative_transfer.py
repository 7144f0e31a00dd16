from functools import partial

import torch
import torch.nn.functional as F

from kenlet.distill.adaptation import negative_transfer
from kenlet.distill.config.recipe import NegativeTransferConfig

detect_negative_transfer = partial(negative_transfer.detect_negative_transfer, config=NegativeTransferConfig())
LABELS = torch.arange(300) % 3
CONFIDENT = (F.one_hot(LABELS) * 5.0).softmax(1)
RANDOM_LABELS = torch.randint(3, (300,), generator=torch.Generator().manual_seed(0))


def test_disagreement_with_a_confident_teacher_is_negative_transfer():
    assert "disagrees with zero-shot" in detect_negative_transfer(RANDOM_LABELS, CONFIDENT, CONFIDENT, accuracy_gain=0)
    assert detect_negative_transfer(LABELS, CONFIDENT, CONFIDENT, accuracy_gain=0) is None


def test_a_teacher_that_is_confidently_wrong_or_constant_is_no_baseline():
    assert detect_negative_transfer(RANDOM_LABELS, CONFIDENT, CONFIDENT, accuracy_gain=0.5) is None
    constant = torch.tensor([[0.95, 0.03, 0.02]]).expand(300, 3)
    assert detect_negative_transfer(LABELS, constant, constant, accuracy_gain=0) is None
