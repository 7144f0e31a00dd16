import numpy as np
import pytest

from kenlet.core.data.samples import Sample
from kenlet.distill.config.recipe import SamplerConfig
from kenlet.distill.data.samplers import sample_balanced_batches, sample_per_domain_batches


def make_samples(sizes, get_label=int):
    return [
        Sample(f"{group}/{index}", f"{group}/{index}", get_label(group), group % 2)
        for group, size in enumerate(sizes)
        for index in range(size)
    ]


def test_batches_oversample_small_classes_and_mix_in_unlabeled_images():
    samples = make_samples([400, 25, 2000], get_label=[0, 1, -1].__getitem__)
    labels = np.array([sample.label for sample in samples])[
        sample_balanced_batches(samples, 50, 32, np.random.default_rng(0), SamplerConfig())
    ]
    assert ((labels < 0).sum(1) == 32 // 2).all()
    assert (labels == 0).sum() / (labels == 1).sum() == pytest.approx(4, rel=0.2)


def test_per_domain_batches_have_equal_counts():
    samples = make_samples([100, 7])
    domains = np.array([sample.domain for sample in samples])[
        sample_per_domain_batches(samples, 5, 32, np.random.default_rng(0))
    ]
    assert domains.shape == (5, 64) and (domains.sum(1) == 32).all()
