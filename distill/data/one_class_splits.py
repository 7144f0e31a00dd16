"""The roles of a one-class data set's samples. No backbone is trained, so each can fit the head and calibrate it."""

from collections import defaultdict

from msgspec.structs import replace

from kenlet.core.data.datasets import Dataset
from kenlet.core.data.duplicates import group_near_duplicates
from kenlet.core.data.entries import log_skipped
from kenlet.core.data.samples import Sample, sort_by_hash
from kenlet.core.errors import KenletError
from kenlet.core.progress import logger
from kenlet.distill.data.splits import DataSplits

MIN_SAMPLE_COUNT = 20  # one more than the conformal threshold needs to accept 95%
_MIN_GROUP_COUNT = 10
_MAX_CROSS_FITTED_COUNT = 500  # `export` runs every variant on them


def split_one_class(dataset: Dataset) -> DataSplits:
    """Assign near-duplicate groups to the samples of `dataset`. Its unknown examples only measure the detection rate.

    Raises:
        KenletError: There are fewer than MIN_SAMPLE_COUNT training samples.
    """
    if (count := len(dataset.train)) < MIN_SAMPLE_COUNT:
        raise KenletError(
            f"found only the class {dataset.classes[0]}, with {count} distinct training images. To detect defects "
            f"from good images alone, give at least {MIN_SAMPLE_COUNT}. To classify, give the parent of two or more "
            "class directories"
        )
    log_skipped([sample.path for sample in dataset.unlabeled], "image", "no label")
    groups = defaultdict(list)
    for sample in _assign_groups(sort_by_hash(dataset.train), "scene"):
        groups[sample.group].append(sample)
    train, cross_fitted = list[Sample](), list[Sample]()
    for group in groups.values():
        (cross_fitted if len(cross_fitted) < _MAX_CROSS_FITTED_COUNT else train).extend(group)
    validation = _assign_groups(dataset.held_out, "validation scene") if dataset.held_out else []
    calibration = sort_by_hash(cross_fitted + validation + dataset.unknown)
    return DataSplits(classes=dataset.classes, train=train, calibration=calibration, cross_fitted=cross_fitted)


def _assign_groups(samples: list[Sample], prefix: str) -> list[Sample]:
    """Use the user's groups if there are enough, and otherwise perceptual hashes."""
    if len({sample.group for sample in samples}) >= _MIN_GROUP_COUNT:
        return samples
    group_indices = group_near_duplicates(samples).tolist()
    if len(set(group_indices)) < _MIN_GROUP_COUNT <= len(samples):
        logger.warning(
            "The %d images are almost identical, and each is taken to show another part. If they show only a few "
            "parts, the model will reject more good parts than --keep promises: add images of others.",
            len(samples),
        )
        return [replace(sample, group=None) for sample in samples]
    return [replace(sample, group=f"{prefix} {index}") for sample, index in zip(samples, group_indices, strict=True)]
