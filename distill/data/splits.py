"""Assigns samples to their roles in a run, so that no near-duplicate group is both trained on and held out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from kenlet.core.data.datasets import Dataset
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.samples import Sample, sort_by_hash
from kenlet.core.data.splits import sample_stratified_groups, split_held_out
from kenlet.core.errors import KenletError
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list
from kenlet.distill.data.duplicate_groups import assign_duplicate_groups, find_near_duplicates

_MIN_GROUPS_FOR_DEFAULT_KEEP = 19

type EmbedSamples = Callable[[Sequence[Sample]], np.ndarray]


@dataclass(frozen=True, kw_only=True)
class DataSplits:
    """The samples of one run.

    Attributes:
        classes: The class names, in the order of the labels.
        train: Labelled or pseudo-labelled samples that train the backbone and the head.
        calibration: Held-out samples that set the threshold and measure the accuracy.
        cross_fitted: The calibration samples that may also fit a closed-form head, and are then scored out of fold.
            The user's own validation samples never do.
        validation: Held-out samples that select the checkpoint, and so cannot set the threshold.
        unlabeled: Samples whose only training targets are the teachers' outputs.
        ood: Out-of-distribution samples, which the model is trained to reject.
    """

    classes: list[str]
    train: list[Sample]
    calibration: list[Sample]
    cross_fitted: list[Sample] = field(default_factory=list)
    validation: list[Sample] = field(default_factory=list)
    unlabeled: list[Sample] = field(default_factory=list)
    ood: list[Sample] = field(default_factory=list)

    @property
    def all_training(self) -> list[Sample]:
        """Every sample that trains the backbone."""
        return self.train + self.ood + self.unlabeled

    @property
    def held_out(self) -> list[Sample]:
        """Every sample that does not train the backbone."""
        return self.calibration + self.validation

    def reserve_validation(self, fraction: float, seed: int) -> Self:
        """Move about `fraction` of the calibration samples to `validation`, in whole groups drawn with `seed`."""
        validation = sample_stratified_groups(self.calibration, fraction, seed) if fraction else []
        reserved = set(validation)
        return replace(
            self,
            validation=self.validation + validation,
            calibration=[sample for sample in self.calibration if sample not in reserved],
            cross_fitted=[sample for sample in self.cross_fitted if sample not in reserved],
        )


def count_domains(samples: Sequence[Sample]) -> int:
    """Return the number of domains among `samples`."""
    return len({sample.domain for sample in samples})


def split_by_duplicate_group(dataset: Dataset, embed: EmbedSamples, seed: int) -> DataSplits:
    """Hold out whole near-duplicate groups from each domain that has no validation samples of its own.

    Unlabelled and OOD samples that are near duplicates of held-out ones are left out.

    Args:
        dataset: The samples as they were read.
        embed: Returns the embeddings in which near duplicates are found.
        seed: Selects the held-out groups.

    Raises:
        KenletError: If no sample can be held out.
    """
    train_embeddings, validation_embeddings = np.split(embed(dataset.train + dataset.held_out), [len(dataset.train)])
    user_validation = _group_user_validation(dataset.held_out, validation_embeddings, train_embeddings)
    validated_domains = {sample.domain for sample in user_validation}
    samples = assign_duplicate_groups(dataset.train, train_embeddings, "scene")
    unsplit = [sample for sample in samples if sample.domain not in validated_domains]
    train, held_out = split_held_out(unsplit, seed)
    if not user_validation and not held_out:
        raise KenletError(
            "no image can be held out, because the images of each class are near duplicates of one another: add a "
            f"different image to each class; --keep 0.95 requires {_MIN_GROUPS_FOR_DEFAULT_KEEP} more in all"
        )
    if (group_count := len({sample.group for sample in unsplit})) < len(unsplit):
        logger.info("The %d images form %d near-duplicate groups; no group is split", len(unsplit), group_count)
    calibration = sort_by_hash(user_validation + held_out)
    return DataSplits(
        classes=dataset.classes,
        train=train + [sample for sample in samples if sample.domain in validated_domains],
        calibration=calibration,
        cross_fitted=held_out,
        unlabeled=exclude_near_duplicates(dataset.unlabeled, calibration, embed),
        ood=exclude_near_duplicates(dataset.unknown, calibration, embed),
    )


def exclude_near_duplicates(samples: list[Sample], held_out: list[Sample], embed: EmbedSamples) -> list[Sample]:
    """Return `samples` without the near duplicates of `held_out`, by perceptual hash or by the embeddings of `embed`.

    Use it for training samples that were not split together with `held_out`.
    """
    if not samples or not held_out:
        return samples
    is_duplicate = Fingerprints.from_samples(held_out).match_samples(samples)
    is_duplicate |= find_near_duplicates(embed(samples), embed(held_out))
    if is_duplicate.any():
        logger.info(
            "Not training on %d near duplicates of held-out images: %s",
            is_duplicate.sum(),
            format_truncated_list([samples[index].path for index in np.flatnonzero(is_duplicate)]),
        )
    return [samples[index] for index in np.flatnonzero(~is_duplicate)]


def _group_user_validation(samples: list[Sample], embeddings: np.ndarray, train_embeddings: np.ndarray) -> list[Sample]:
    """Assign groups to the user's validation `samples`, and drop the near duplicates of training samples."""
    if not samples:
        return []
    is_duplicate = find_near_duplicates(embeddings, train_embeddings)
    if is_duplicate.any():
        logger.warning(
            "Leaving out %d of the %d validation images, which are near duplicates of training images: %s",
            is_duplicate.sum(),
            len(samples),
            format_truncated_list([samples[index].path for index in np.flatnonzero(is_duplicate)]),
        )
    grouped = assign_duplicate_groups(samples, embeddings, "validation scene")
    return [grouped[index] for index in np.flatnonzero(~is_duplicate)]
