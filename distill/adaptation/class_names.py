"""`adapt --classes`: the samples that best match each class name substitute for labelled ones."""

import numpy as np
from msgspec.structs import replace
from torch import Tensor

from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.errors import KenletError
from kenlet.core.heads.fitting import cross_validate_probabilities
from kenlet.core.heads.linear_algebra import logsumexp
from kenlet.core.text import format_truncated_list
from kenlet.distill.adaptation.negative_transfer import compute_mutual_information
from kenlet.distill.config.recipe import ClassNameConfig
from kenlet.distill.data.prompts import STYLE_TEMPLATES, read_negative_labels
from kenlet.distill.models.teacher import Teacher

_REMEDY = "Add --describe, or label some images and use train."


def select_class_examples(
    teacher: Teacher,
    class_text: Tensor,
    classes: list[str],
    samples: list[Sample],
    features: np.ndarray,
    config: ClassNameConfig,
) -> list[Sample]:
    """Pseudo-label the most confident of the samples that match a class name about as well as any negative label.

    Args:
        teacher: The zero-shot classifier.
        class_text: Its text embedding of each class.
        classes: The class names.
        samples: Unlabelled samples.
        features: Their concatenated embeddings from all teachers, for self-training.
        config: The thresholds.

    Raises:
        KenletError: If too few samples match a class, or the names do not separate the samples.
    """
    embeddings = teacher.embed_samples(samples)
    negative_text = teacher.embed_names(read_negative_labels(), STYLE_TEMPLATES)
    negative_text = negative_text[(negative_text @ class_text.T).amax(1) < config.synonym_similarity]
    logits = teacher.logit_scale * embeddings @ class_text.T
    log_odds = logits.amax(1) - (teacher.logit_scale * embeddings @ negative_text.T).logsumexp(1)
    is_match = log_odds > config.min_log_odds
    logits, indices = logits[is_match], np.flatnonzero(is_match.cpu().numpy())
    _validate_class_counts(classes, logits.argmax(1).cpu().numpy(), config.min_example_count)
    if (information := compute_mutual_information(logits.softmax(1))) < config.min_mutual_information:
        raise KenletError(
            f"--classes {','.join(classes)}: zero-shot mutual information is {information:.2f}, "
            f"below the minimum {config.min_mutual_information:.2f}. {_REMEDY}"
        )
    log_probabilities, examples = refine_by_self_training(logits.cpu().numpy(), features[indices], config), []
    for label in range(len(classes)):
        members = np.flatnonzero(log_probabilities.argmax(1) == label)
        ranked = members[np.argsort(-log_probabilities[members, label])]
        selected = indices[ranked[: round(config.example_fraction * len(members))]]
        examples += [replace(samples[index], label=label) for index in selected]
    _validate_class_counts(classes, get_labels(examples), config.min_example_count)
    return examples


def refine_by_self_training(logits: np.ndarray, features: np.ndarray, config: ClassNameConfig) -> np.ndarray:
    """Return log probabilities that combine the zero-shot `logits` with a head on `features`, in `config`'s rounds.

    Each sample's head is fitted to the other samples' pseudo-labels (Yarowsky, "Unsupervised word sense disambiguation
    rivaling supervised methods", ACL 1995).
    """
    combined, (sample_count, class_count) = logits, logits.shape
    centered = logits - logits.mean(0)  # CLIP has a bias toward some names
    for round_index in range(config.round_count):
        folds = np.random.default_rng(round_index).permutation(sample_count) % config.fold_count
        probabilities = cross_validate_probabilities(features, combined.argmax(1), class_count, folds)
        combined = np.log(probabilities + 1e-9) + config.zero_shot_weight * centered
    return combined - logsumexp(combined)


def _validate_class_counts(classes: list[str], labels: np.ndarray, min_count: int) -> None:
    counts = np.bincount(labels, minlength=len(classes))
    if missing := [name for name, count in zip(classes, counts, strict=True) if count < min_count]:
        raise KenletError(f"--classes: fewer than {min_count} images match {format_truncated_list(missing)}. {_REMEDY}")
