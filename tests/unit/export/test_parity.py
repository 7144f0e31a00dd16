import numpy as np
import pytest

from kenlet.core.model_directory.manifest import ParityResult
from kenlet.export.parity import find_exceeded_limit


@pytest.mark.parametrize("sample_count", [100, 200, 400])
def test_flip_limit_accepts_noise_and_rejects_real_loss(sample_count):
    def compute_pass_rate(flip_rate):
        flip_counts = np.random.default_rng(0).binomial(sample_count, flip_rate, 1000)
        results = [ParityResult(sample_count, 1, 1, flip_count) for flip_count in flip_counts]
        return np.mean([not find_exceeded_limit(result, 0, sample_count) for result in results])

    assert compute_pass_rate(0.015) > 0.95 and compute_pass_rate(0.08) < 0.12


def test_lost_rejections_and_lost_accuracy_exceed_their_limits():
    assert "rejects 4 fewer of 64" in find_exceeded_limit(ParityResult(100, 1, 1, 0, 64, 49, 53), 0, 100)
    assert "loses 3 correct predictions of 100" in find_exceeded_limit(ParityResult(100, 1, 1, 0), 3, 100)
    assert find_exceeded_limit(ParityResult(100, 1, 1, 0), 2, 100) is None
