"""Near duplicates stay on one side of the split."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kenlet.core.data.datasets import Dataset
from kenlet.core.data.samples import Sample
from kenlet.core.data.splits import assign_folds, split_held_out
from kenlet.core.errors import KenletError
from kenlet.distill.config.recipe import DuplicateConfig
from kenlet.distill.data.duplicate_groups import assign_duplicate_groups
from kenlet.distill.data.splits import split_by_duplicate_group


def generate_bursts(burst_count, frame_count, classes=3, seed=0):
    """Samples named BURST/FRAME, and a function that embeds them."""
    rng = np.random.default_rng(seed)
    centers, views = 2 * rng.normal(size=(classes, 300)), rng.normal(size=(burst_count, 300))
    samples = [
        Sample(f"{s}/{f}", f"{rng.random()}", s % classes) for s in range(burst_count) for f in range(frame_count)
    ]
    vectors = {
        sample.path: centers[sample.label] + views[get_burst_index(sample)] + 0.15 * rng.normal(size=300)
        for sample in samples
    }
    return samples, lambda subset: np.array([vectors[sample.path] for sample in subset], np.float32)


def get_burst_index(sample):
    return int(sample.path.partition("/")[0])


@pytest.mark.parametrize(("burst_count", "frame_count"), [(60, 4), (15, 10), (6, 30), (200, 1), (30, 1)])
def test_bursts_are_found_and_never_cross_the_split(burst_count, frame_count):
    samples, embed = generate_bursts(burst_count, frame_count)
    splits = split_by_duplicate_group(Dataset(list("abc"), samples, []), embed, 0)
    assert set(splits.cross_fitted) == set(splits.calibration)
    assert not set(map(get_burst_index, splits.train)) & set(map(get_burst_index, splits.calibration))
    assert 0.85 * burst_count <= len({sample.group for sample in splits.train + splits.calibration}) <= burst_count


def test_a_class_too_large_to_cluster_at_once_keeps_its_bursts():
    samples, embed = generate_bursts(200, 4, classes=2)
    grouped = assign_duplicate_groups(samples, embed(samples), "", DuplicateConfig(block_size=100))
    assert 190 <= len({sample.group for sample in grouped}) <= 205


def test_one_group_per_class_cannot_be_split():
    samples, embed = generate_bursts(3, 1)
    copies = [replace(sample, sha256=f"{sample.sha256} {copy}") for sample in samples for copy in range(20)]
    with pytest.raises(KenletError, match=r"each class are near duplicates.*19 more"):
        split_by_duplicate_group(Dataset(list("abc"), copies, []), embed, 0)


def test_near_duplicates_in_the_users_validation_directory_are_named_and_left_out(caplog):
    samples, embed = generate_bursts(90, 2)
    train = [sample for sample in samples if get_burst_index(sample) < 60 and sample.path != "7/1"]
    splits = split_by_duplicate_group(
        Dataset(list("abc"), train, [sample for sample in samples if sample not in train]), embed, 0
    )
    assert not splits.cross_fitted and len(splits.calibration) == 60 and len(splits.train) == len(train)
    assert re.search(r"1 of the 61 validation .*: 7/1$", caplog.text, re.MULTILINE)


@pytest.mark.parametrize(("directories", "respected"), [(6, True), (2, False)])
def test_the_users_groups_count_where_there_are_enough(directories, respected):
    samples, embed = generate_bursts(180, 1)
    user_grouped = [
        replace(sample, group=f"{sample.label}/{get_burst_index(sample) // 3 % directories}") for sample in samples
    ]
    grouped = assign_duplicate_groups(user_grouped, embed(user_grouped), "")
    assert (
        len({(original.group, sample.group) for original, sample in zip(user_grouped, grouped, strict=True)})
        == 3 * directories
    ) == respected


def test_boxes_of_one_image_stay_together():
    samples, embed = generate_bursts(120, 1)
    boxes = [
        replace(sample, sha256=str(get_burst_index(sample) // 6), box=(0, 0, 9, 9 + get_burst_index(sample)))
        for sample in samples
    ]
    splits = split_by_duplicate_group(Dataset(list("abc"), boxes, []), embed, 0)
    assert len(splits.calibration) >= 30
    assert not {sample.sha256 for sample in splits.train} & {sample.sha256 for sample in splits.calibration}


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 30)), min_size=1, max_size=200), st.integers(0, 9))
def test_holding_out_loses_no_image_and_no_class_and_divides_no_group(rows, seed):
    samples = [Sample(str(i), str(i), label, group=str(group)) for i, (label, group) in enumerate(rows)]
    train, held_out = split_held_out(samples, seed)
    assert sorted(train + held_out, key=samples.index) == samples
    assert {sample.label for sample in train} == {sample.label for sample in samples}
    assert not {sample.group for sample in train} & {sample.group for sample in held_out}
    assert len(set(zip(assign_folds(samples, 5, seed), (sample.group for sample in samples), strict=True))) == len(
        {g for _, g in rows}
    )


def test_the_split_follows_content_and_seed():
    samples, _ = generate_bursts(90, 1)
    assert (
        set(split_held_out(samples, 0)[1])
        == set(split_held_out(samples[::-1], 0)[1])
        != set(split_held_out(samples, 1)[1])
    )
