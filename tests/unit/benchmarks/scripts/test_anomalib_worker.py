import pytest
import torch

from kenlet.benchmarks.scripts import anomalib_worker


@pytest.mark.parametrize("candidate_count", [4, 50, 1000])
def test_batched_k_center_selection_equals_the_plain_greedy_loop(monkeypatch, candidate_count):
    monkeypatch.setattr(anomalib_worker, "_CANDIDATE_COUNT", candidate_count)
    features = torch.randn(300, 6, generator=torch.Generator().manual_seed(candidate_count), dtype=torch.float64)
    expected = [7]
    while len(expected) < 60:
        expected.append(int(torch.cdist(features, features[expected]).amin(1).argmax()))
    assert anomalib_worker.select_k_centers(features, 60, 7) == expected
