"""What `teach` changed, how well the taught samples are predicted, and what the user should know."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kenlet.core.data.duplicates import group_near_duplicates
from kenlet.core.data.samples import UNKNOWN
from kenlet.core.text import format_count, format_truncated_list
from kenlet.export.incremental.head_update import find_closest_rows
from kenlet.export.incremental.state import Example, TeachingState, stack_embeddings
from kenlet.export.results import ClassChange, LabelConflict

_FOLD_COUNT = 5
_MIN_EFFECTIVE_COUNT = 5
_RECOMMENDED_COUNT = 10
_MIN_RECALL = 0.7
_MAX_SCORE_OFFSET = 3.0  # about one standard deviation of the score
_COLLISION_MARGIN = 3.0  # the minimum log odds of a class over any other, at its own mean


class CrossValidation(NamedTuple):
    """The result for each example in a head that lacks its near-duplicate group.

    Attributes:
        is_correct: Whether the prediction equals the label.
        is_held_out: False if the example's class has a single group, which then stays in the head.
        is_unknown_like: Whether it is rejected, and an unknown cluster is closer to it than any class.
    """

    is_correct: np.ndarray
    is_held_out: np.ndarray
    is_unknown_like: np.ndarray


def cross_validate(state: TeachingState, examples: Sequence[Example], threshold: float) -> CrossValidation:
    """Predict `examples`, which `state` holds, at `threshold`, in up to five folds."""
    folds = np.full(len(examples), -1)
    for indices in _index_by_class(examples).values():
        groups = group_near_duplicates([examples[index].sample for index in indices])
        folds[indices] = groups % _FOLD_COUNT if groups.any() else -1
    is_correct, is_unknown_like = np.zeros((2, len(examples)), bool)
    for fold in np.unique(folds):
        queries = [examples[index] for index in np.flatnonzero(folds == fold).tolist()]
        fold_state = state.without_examples({query.sample.key for query in queries}) if fold >= 0 else state
        embeddings = stack_embeddings(queries)
        predictions = fold_state.predict(embeddings, threshold)
        is_correct[folds == fold] = predictions == [fold_state.get_label(query.class_name) for query in queries]
        is_closest_to_cluster = find_closest_rows(fold_state.head, embeddings) >= fold_state.head.class_count
        is_unknown_like[folds == fold] = is_closest_to_cluster & (predictions == UNKNOWN)
    return CrossValidation(is_correct, folds >= 0, is_unknown_like)


def list_changes(
    parent: TeachingState,
    retained: TeachingState,
    added: Sequence[Example],
    validation: CrossValidation,
    threshold: float,
) -> Iterator[ClassChange]:
    """Yield one change for each class that gained examples.

    Args:
        parent: The state before the command.
        retained: `parent` without whatever the command removed or relabelled.
        added: The examples that are new or have a new label.
        validation: Their cross-validated results.
        threshold: The model's threshold.
    """
    for name, indices in _index_by_class(added).items():
        predictions = parent.predict(stack_embeddings(added[index] for index in indices), threshold)
        could_predict = name is None or name in parent.classes
        yield ClassChange(
            name,
            "more images" if name is None or name in retained.classes else "new",
            len(indices),
            recall_before=float((predictions == parent.get_label(name)).mean()) if could_predict else 0.0,
            recall_after=float(validation.is_correct[indices].mean()) if validation.is_held_out[indices[0]] else None,
        )


def find_conflicts(added: Sequence[Example], validation: CrossValidation) -> list[LabelConflict]:
    """Return the `added` examples of a class that, by `validation`, the unknown examples cause to be rejected."""
    return [
        LabelConflict(example.sample.path, example.sample.box, example.class_name)
        for example, is_unknown_like in zip(added, validation.is_unknown_like, strict=True)
        if is_unknown_like and example.class_name is not None
    ]


def find_collisions(state: TeachingState, class_names: Sequence[str]) -> list[tuple[str, str]]:
    """Return pairs of one of `class_names` and a class that `state` can hardly distinguish from it, closest first."""
    head = state.head
    logits = head.combine_signals(head.compute_signals(head.statistics.means[: head.class_count]))[0]
    margins = logits.diagonal()[:, None] - logits
    margins = np.minimum(margins, margins.T)
    np.fill_diagonal(margins, np.inf)
    pair_margins: dict[tuple[int, int], float] = {}
    for label in map(state.classes.index, class_names):
        closest = int(margins[label].argmin())
        if margins[label, closest] < _COLLISION_MARGIN and (closest, label) not in pair_margins:
            pair_margins[label, closest] = margins[label, closest]
    pairs = sorted(pair_margins, key=pair_margins.__getitem__)
    return [(state.classes[label], state.classes[closest]) for label, closest in pairs]


def generate_advice(
    state: TeachingState,
    changes: Sequence[ClassChange],
    collisions: Sequence[tuple[str, str]],
    conflicts: Sequence[LabelConflict],
) -> Iterator[str]:
    """Yield the warnings about the new `state`, given its `changes`, `collisions` and `conflicts`."""
    if conflicts:
        yield (
            f"Conflict with the unknown examples, which reject {format_count(len(conflicts), 'labelled image')}: "
            f"{format_truncated_list(conflicts, 3)}. Check those labels. If they are correct, remove the unknown "
            "examples that resemble them with --forget-unknown."
        )
    statistics, extended = state.head.statistics, {c.name: c for c in changes if c.name is not None and c.sample_count}
    rare = [name for name in extended if round(statistics.counts[state.get_label(name)]) < _MIN_EFFECTIVE_COUNT]
    if rare:
        yield (
            f"Too few images, or too similar: {format_truncated_list(rare)}. Recall will be low: "
            f"teach {_RECOMMENDED_COUNT} images of each, from different angles and in different places."
        )
    if collisions:
        pairs = format_truncated_list(f"{name} collides with {other}" for name, other in collisions)
        yield f"{pairs}. The model will confuse them. If they are one class, use one name. If not, train again."
    recalls = {name: change.recall_after for name, change in extended.items() if name not in rare}
    if weak := [name for name, recall in recalls.items() if recall is not None and recall < _MIN_RECALL]:
        yield f"Low recall: {format_truncated_list(weak)}. If more images do not help, train again with them."
    if varied := [name for name in extended if statistics.offsets[state.get_label(name)] > _MAX_SCORE_OFFSET]:
        yield (
            f"More varied than the trained classes: {format_truncated_list(varied)}. "
            "More unknown objects may be accepted as these."
        )
    if any(change.change == "new" for change in changes) and len(state.classes) > 2 * len(state.trained_classes):
        yield "Most of the classes are now taught ones, which the backbone never saw: train again with all of them."


def _index_by_class(examples: Sequence[Example]) -> dict[str | None, list[int]]:
    indices: dict[str | None, list[int]] = {}
    for index, example in enumerate(examples):
        indices.setdefault(example.class_name, []).append(index)
    return indices
