import numpy as np

from kenlet.core.data.datasets import Dataset
from kenlet.core.data.samples import Sample
from kenlet.distill.data.one_class_splits import split_one_class


def create_samples(hash_seeds, label=0):
    return [
        Sample("", f"{label} {index}", label, perceptual_hash=np.random.default_rng(seed).bytes(64))
        for index, seed in enumerate(hash_seeds)
    ]


def test_calibration_is_limited_to_whole_groups_and_includes_the_unknown_examples():
    unknown = create_samples([1000], label=-1)
    splits = split_one_class(Dataset(["good"], create_samples([*range(170)] * 3), [], unknown=unknown))
    assert (len(splits.cross_fitted), len(splits.train), splits.ood) == (501, 9, [])
    assert set(splits.calibration) == {*splits.cross_fitted, *unknown}
    assert {sample.group for sample in splits.train}.isdisjoint(sample.group for sample in splits.cross_fitted)


def test_almost_identical_images_count_as_separate_parts_with_a_warning(caplog):
    splits = split_one_class(Dataset(["good"], create_samples([0] * 20), []))
    assert [sample.group for sample in splits.cross_fitted] == [None] * 20 and "almost identical" in caplog.text
