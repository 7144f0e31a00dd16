"""The target domain's samples, their pseudo-labels, and the splits that they give."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np
import torch
from torch import Tensor

from kenlet.core.data.samples import UNKNOWN, Sample, get_labels
from kenlet.core.data.splits import split_held_out
from kenlet.core.errors import KenletError
from kenlet.distill.adaptation.negative_transfer import detect_negative_transfer
from kenlet.distill.adaptation.pseudo_labels import compute_pseudo_labels
from kenlet.distill.config.recipe import AdaptationConfig
from kenlet.distill.data.duplicate_groups import assign_duplicate_groups
from kenlet.distill.data.samplers import TARGET_DOMAIN
from kenlet.distill.data.splits import DataSplits
from kenlet.distill.losses.linear_probe import compute_zero_shot_error
from kenlet.distill.methods.initialization import fit_teacher_probe
from kenlet.distill.models.teacher import Teacher
from kenlet.export.calibration import MIN_ACCEPTED_FRACTION


def split_target_samples(samples: list[Sample], teacher: Teacher, seed: int) -> tuple[list[Sample], list[Sample]]:
    """Split `samples` with `seed` into training and held-out ones, by near-duplicate group in `teacher`'s embedding.

    Raises:
        KenletError: If they form one group.
    """
    grouped = assign_duplicate_groups(samples, teacher.embed_samples(samples).cpu().numpy(), "site scene")
    train, held_out = split_held_out(grouped, seed)
    if not held_out:
        raise KenletError(
            f"--unlabeled: all {len(samples)} images are near duplicates of one another, so none can be held out. "
            "Collect images at other times, or of other objects."
        )
    return train, held_out


class TargetDomain:
    """Pseudo-labels the target samples with the adapted teacher.

    Args:
        teacher: The primary teacher.
        class_text: Its text embedding of each class.
        source: The labelled source domains.
        train: The target samples that may train.
        held_out: The target samples that set the threshold.
        config: The pseudo-labelling settings.

    Attributes:
        probe: The teacher's linear probe on `source`.
        train: With their pseudo-labels.
        held_out: With their pseudo-labels.
        known: The samples of both whose pseudo-label is a class.
        unknown_fraction: The fraction of the others.

    Raises:
        KenletError: If too few target samples resemble the classes.
    """

    def __init__(
        self,
        teacher: Teacher,
        class_text: Tensor,
        source: DataSplits,
        train: list[Sample],
        held_out: list[Sample],
        config: AdaptationConfig,
    ) -> None:
        self._teacher, self._class_text, self._config, self.source = teacher, class_text, config, source
        source_embeddings = teacher.embed_samples(source.train)
        source_labels = torch.from_numpy(get_labels(source.train)).to(source_embeddings.device)
        self.probe = fit_teacher_probe(teacher, class_text, source, config.probe)
        probabilities, is_known = compute_pseudo_labels(
            self.probe,
            teacher.logit_scale * class_text,
            1 - compute_zero_shot_error(source_embeddings, source_labels, class_text),
            source_embeddings,
            source_labels,
            teacher.embed_samples(train + held_out),
            len(train),
            config,
        )
        self.unknown_fraction = float((~is_known).float().mean())
        if 1 - self.unknown_fraction < MIN_ACCEPTED_FRACTION or not is_known[len(train) :].any():
            raise KenletError(
                f"--unlabeled: the teacher assigns only {1 - self.unknown_fraction:.0%} of the images to a class. "
                "Check the directory; images of other objects belong in train --unlabeled."
            )
        labels = probabilities.argmax(1).where(is_known, UNKNOWN).tolist()
        samples = list(map(_assign_pseudo_label, train + held_out, labels))
        self.train, self.held_out = samples[: len(train)], samples[len(train) :]
        self.known = [sample for sample in samples if sample.label != UNKNOWN]
        self._confidences = probabilities.amax(1)[: len(train)].tolist()

    def detect_negative_transfer(self, predicted_labels: np.ndarray, accuracy_gain: float) -> str | None:
        """Apply `detect_negative_transfer` to a model's `predicted_labels` for `known`, with its `accuracy_gain`."""
        target, source = self._predict_zero_shot(self.known), self._predict_zero_shot(self.source.train)
        return detect_negative_transfer(
            torch.tensor(predicted_labels, device=target.device),
            target,
            source,
            accuracy_gain,
            self._config.negative_transfer,
        )

    def build_adapted_splits(self) -> DataSplits:
        """Add the target samples to the source's, by their pseudo-labels, and calibrate on the held-out ones."""
        train, ood, unlabeled = list(self.source.train), list(self.source.ood), []
        source_keys = {sample.key for sample in train}  # with --classes, the source is a subset of the target
        for sample, confidence in zip(self.train, self._confidences, strict=True):
            if sample.key in source_keys:
                continue
            if sample.label == UNKNOWN:
                ood.append(sample)
            elif confidence >= self._config.min_confidence:
                train.append(sample)
            else:
                unlabeled.append(_assign_pseudo_label(sample, UNKNOWN))
        return DataSplits(
            classes=self.source.classes, train=train, calibration=self.held_out, unlabeled=unlabeled, ood=ood
        )

    def build_zero_shot_splits(self) -> DataSplits:
        """Return the splits for a student of the zero-shot teacher, whose labels replace the user's."""
        labels = self._predict_zero_shot(self.source.train).argmax(1).tolist()
        train = [
            msgspec.structs.replace(sample, label=label)
            for sample, label in zip(self.source.train, labels, strict=True)
        ]
        source = replace(self.source, train=train)
        relabeled = TargetDomain(self._teacher, self._class_text, source, self.train, self.held_out, self._config)
        unlabeled = [_assign_pseudo_label(sample, UNKNOWN) for sample in self.train]
        return replace(source, calibration=relabeled.held_out, cross_fitted=[], unlabeled=unlabeled)

    def _predict_zero_shot(self, samples: Sequence[Sample]) -> Tensor:
        return (self._teacher.logit_scale * self._teacher.embed_samples(samples) @ self._class_text.T).softmax(1)


def _assign_pseudo_label(sample: Sample, label: int) -> Sample:
    return msgspec.structs.replace(sample, label=label, domain=TARGET_DOMAIN)
