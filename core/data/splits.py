"""Stratified splits and folds that never divide a group."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import Sample, sort_by_hash

HELD_OUT_FRACTION = 0.2
TARGET_HELD_OUT_COUNT = 150  # a small set holds out up to a third of its samples to approach this
MAX_HELD_OUT_COUNT = 2000


def split_held_out(samples: Sequence[Sample], seed: int) -> tuple[list[Sample], list[Sample]]:
    """Split `samples` into the training and the held-out samples, reproducibly for `seed`."""
    count = min(max(HELD_OUT_FRACTION * len(samples), TARGET_HELD_OUT_COUNT), len(samples) / 3, MAX_HELD_OUT_COUNT)
    held_out = set(sample_stratified_groups(samples, count / max(len(samples), 1), seed))
    train = [sample for sample in samples if sample not in held_out]
    return train, [sample for sample in samples if sample in held_out]


def sample_stratified_groups(samples: Sequence[Sample], fraction: float, seed: int) -> list[Sample]:
    """Select whole groups at random, stratified by class and domain.

    Args:
        samples: The population. A sample without a `group` is grouped with the other boxes of its file.
        fraction: The approximate fraction of each stratum to select. Never more than half is selected.
        seed: The random seed. The selection does not depend on the order of `samples`.
    """
    sizes, selected_counts = Counter(map(_get_stratum, samples)), Counter[tuple[int, int]]()
    selected = []
    for group in _shuffle_groups(samples, seed):
        counts = Counter(map(_get_stratum, group))
        # The rarest stratum decides, so that an image's boxes of a common class do not exclude a rare class.
        rarest = min(counts, key=sizes.__getitem__)
        is_needed = (
            not selected_counts[rarest] or selected_counts[rarest] + counts[rarest] / 2 <= fraction * sizes[rarest]
        )
        if is_needed and all(2 * (selected_counts[stratum] + counts[stratum]) <= sizes[stratum] for stratum in counts):
            selected += group
            selected_counts += counts
    return selected


def assign_folds(samples: Sequence[Sample], fold_count: int, seed: int) -> np.ndarray:
    """Return a fold index below `fold_count` for each of `samples`: groups, shuffled by `seed`, go round-robin."""
    groups = sorted(_shuffle_groups(samples, seed), key=lambda group: group[0].label)
    folds = {sample: index % fold_count for index, group in enumerate(groups) for sample in group}
    return np.array([folds[sample] for sample in samples], np.int64)


def _shuffle_groups(samples: Sequence[Sample], seed: int) -> list[list[Sample]]:
    """Return the groups in an order that depends only on their content and `seed`."""
    members = defaultdict(list)
    for sample in sort_by_hash(samples):
        members[sample.group or sample.sha256].append(sample)
    groups = list(members.values())
    return [groups[index] for index in np.random.default_rng(seed).permutation(len(groups))]


def _get_stratum(sample: Sample) -> tuple[int, int]:
    return sample.domain, sample.label
