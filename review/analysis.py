"""Everything that a review derives from the model and the given labels, computed once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.duplicates import group_near_duplicates
from kenlet.core.data.entries import Entry
from kenlet.core.data.samples import Sample
from kenlet.core.errors import KenletError
from kenlet.core.images.cache import ImageCache
from kenlet.evaluation.label_issues import read_label_issues
from kenlet.review.clustering import cluster_features
from kenlet.review.label_scoring import score_labels, score_one_class_labels
from kenlet.review.loading import ReviewedModel, embed_samples, read_samples
from kenlet.review.options import AnalysisJob
from kenlet.review.patch_summary import PatchSummaryHead
from kenlet.review.predictions import Predictions, compute_predictions, compute_similarity_features


class Suggestion(NamedTuple):
    """The label that the evidence supports for one sample."""

    class_name: str | None  # None for unknown
    margin: float  # of the given label, or of the score over the threshold; the lowest is reviewed first


@dataclass(frozen=True)
class Analysis:
    """The readable samples of a review. An index into `entries`, `samples` and `embeddings` identifies a sample."""

    model: ReviewedModel
    entries: list[Entry]
    samples: list[Sample]
    embeddings: np.ndarray

    @cached_property
    def predictions(self) -> Predictions:
        """The model's probabilities and scores."""
        return compute_predictions(self.model.head, self.embeddings)

    @cached_property
    def features(self) -> np.ndarray:
        """The unit vectors that clustering and similarity search compare."""
        return compute_similarity_features(self.model.head, self.embeddings)

    @cached_property
    def class_names(self) -> dict[str, str]:
        """The model's classes, then the other given classes, keyed by normalized name."""
        given_names = (str(entry.class_name) for entry in self.entries if entry.has_class)
        class_names: dict[str, str] = {}
        for name in (*self.model.manifest.classes, *given_names):
            class_names.setdefault(normalize_class_name(name), name)
        return class_names

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        """One suggestion per sample: from label scoring if it has a class, otherwise from the model's prediction."""
        class_names, class_keys = list(self.class_names.values()), list(self.class_names)
        probabilities, scores = self.predictions
        suggestions = []
        for entry, class_index, score in zip(self.entries, probabilities.argmax(1), scores.tolist(), strict=True):
            margin = score - self.model.manifest.threshold.value
            class_name = class_names[class_index] if margin >= 0 else None
            suggestions.append(Suggestion(class_name, -margin if entry.is_unknown else margin))

        indices = [index for index, entry in enumerate(self.entries) if entry.has_class]
        class_indices = {key: class_index for class_index, key in enumerate(class_keys)}
        labels = np.array([class_indices[self.entries[index].class_key] for index in indices], int)
        issues_by_key = read_label_issues(self.model.directory, self.model.manifest)
        stored_issues = [issues_by_key.get(self.samples[index].key) for index in indices]
        if isinstance(self.model.head, PatchSummaryHead):
            margins = scores[indices] - self.model.manifest.threshold.value
            issues = score_one_class_labels(margins, labels, stored_issues)
        else:
            issues = score_labels(self.embeddings[indices], labels, probabilities[indices], stored_issues)
        for index, issue in zip(indices, issues, strict=True):
            suggestions[index] = Suggestion(
                class_names[issue.suggested] if issue.suggested >= 0 else None, issue.margin
            )
        return suggestions

    @cached_property
    def review_order(self) -> list[int]:
        """The sample indices: label issues, then unlabelled samples from the lowest score, then the other labels."""

        def get_sort_key(index: int) -> tuple[int, float]:
            priority = 0 if self.has_label_issue(index) else 1 if self.entries[index].is_unlabeled else 2
            return priority, self.suggestions[index].margin

        return sorted(range(len(self.entries)), key=get_sort_key)

    @cached_property
    def clusters(self) -> list[list[int]]:
        """Clusters of the samples not labelled with a class of the model: the largest first, each from its outliers."""
        model_keys = set(map(normalize_class_name, self.model.manifest.classes))
        indices = [
            index for index, entry in enumerate(self.entries) if not (entry.has_class and entry.class_key in model_keys)
        ]
        clusters = []
        for members in _group_indices(indices, cluster_features(self.features[indices])):
            features = self.features[members]
            clusters.append([members[row] for row in np.argsort(features @ features.mean(0))])
        return clusters

    @cached_property
    def near_duplicate_groups(self) -> list[list[int]]:
        """The groups of two or more near duplicates. Groups with conflicting labels come first."""
        # Different boxes of one image are not duplicates, so each is presented as a separate file.
        samples = [Sample("", sample.key, perceptual_hash=sample.perceptual_hash) for sample in self.samples]
        groups = _group_indices(range(len(samples)), group_near_duplicates(samples))

        def count_labels(group: list[int]) -> int:
            return len({(self.entries[index].class_key, self.entries[index].is_unknown) for index in group})

        duplicate_groups = (group for group in groups if len(group) > 1)
        return sorted(duplicate_groups, key=lambda group: (-count_labels(group), -len(group)))

    def has_label_issue(self, index: int) -> bool:
        """Return whether the evidence contradicts the given label of sample `index`."""
        return not self.entries[index].is_unlabeled and self.suggestions[index].margin < 0


def analyze_entries(model: ReviewedModel, entries: Sequence[Entry], job: AnalysisJob) -> Analysis:
    """Read and embed `entries` with `model` on the device of `job`. Raise `KenletError` if none is readable."""
    image_cache = ImageCache()
    if not (readable_pairs := read_samples(model, entries, image_cache)):
        raise KenletError(f"{job.data} contains no readable image: see the warnings above")
    samples = [sample for _, sample in readable_pairs]
    embeddings = embed_samples(model, samples, job, image_cache)
    return Analysis(model, [entry for entry, _ in readable_pairs], samples, embeddings)


def _group_indices(indices: Iterable[int], group_ids: np.ndarray) -> list[list[int]]:
    groups = defaultdict(list)
    for index, group_id in zip(indices, group_ids.tolist(), strict=True):
        groups[group_id].append(index)
    return [groups[group_id] for group_id in sorted(groups)]
