"""The mutable state of a review: the labels, and each browser tab's undo history."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.errors import KenletError
from kenlet.review.analysis import Analysis
from kenlet.review.label_table import Decision, LabelTable
from kenlet.review.propagation import LabelPropagator

Direction = Literal["undo", "redo"]
_UNLABELED = Decision(None, reviewed=False)


class ConflictError(KenletError):
    """A write would overwrite labels that its sender has not seen."""


class SessionState(msgspec.Struct, rename="camel"):
    """Everything on the page that an action can change."""

    revision: str
    decisions: list[Decision]  # by sample index
    suggestions: list[str | None]  # by sample index; None for unknown
    propagated_groups: list[list[int]]  # per class, the unlabelled samples that resemble its examples in this review
    class_names: list[str]
    can_undo: bool
    can_redo: bool


@dataclass(frozen=True)
class _Edit:
    """The decisions of some table rows, by row index, before and after one action."""

    before: dict[int, Decision]
    after: dict[int, Decision]


@dataclass
class _History:
    undo_stack: list[_Edit] = field(default_factory=list)
    redo_stack: list[_Edit] = field(default_factory=list)


class ReviewSession:
    """Applies actions on the samples of `analysis` to `table`, with optimistic concurrency control. Not thread-safe.

    Every write names its browser tab, and the revision of the labels that the tab displays.
    """

    def __init__(self, analysis: Analysis, table: LabelTable) -> None:
        self._analysis, self._table = analysis, table
        self._row_indices = table.find_row_indices(analysis.entries)
        self._histories: dict[str, _History] = defaultdict(_History)
        is_accepted = analysis.predictions.scores >= analysis.model.manifest.threshold.value
        candidates = [index for index, entry in enumerate(analysis.entries) if entry.is_unlabeled]
        self._propagator = LabelPropagator(
            analysis.model.head, analysis.embeddings, analysis.features, is_accepted, candidates
        )

    def get_state(self, tab_id: str) -> SessionState:
        """Return the current labels and suggestions, and whether the tab `tab_id` can undo and redo."""
        spellings, history = self._get_spellings(), self._histories.get(tab_id, _History())
        table_decisions = self._table.decisions
        decisions = [table_decisions[row_index] for row_index in self._row_indices]
        suggestions = [name and spellings[normalize_class_name(name)] for name, _ in self._analysis.suggestions]
        propagated_groups = defaultdict(list)
        for index, class_key in self._propagate_labels(decisions).items():
            suggestions[index] = spellings[class_key]
            propagated_groups[class_key].append(index)
        return SessionState(
            revision=self._compute_revision(),
            decisions=decisions,
            suggestions=suggestions,
            propagated_groups=sorted(propagated_groups.values(), key=len, reverse=True),
            class_names=list(spellings.values()),
            can_undo=bool(history.undo_stack),
            can_redo=bool(history.redo_stack),
        )

    def apply_decisions(
        self, tab_id: str, revision: str, decisions: Mapping[int, Decision], allow_respelling: bool = False
    ) -> None:
        """Save decisions as one undoable action. A label takes the existing spelling of its class.

        Args:
            tab_id: The tab whose history records the action.
            revision: The revision that the tab displays.
            decisions: The new decisions, by sample index.
            allow_respelling: If the samples already have the class, apply the label's spelling to the whole class.

        Raises:
            ConflictError: `revision` is stale.
            KenletError: The table cannot be written.
        """
        self._validate_revision(revision)
        current, spellings = self._table.decisions, self._get_spellings()
        updates = {self._row_indices[index]: decision for index, decision in decisions.items()}
        if allow_respelling and all(current[row].class_key == update.class_key for row, update in updates.items()):
            respelled = {update.class_key: update.label for update in updates.values() if update.label}
            spellings |= respelled
            updates = {
                row: decision for row, decision in enumerate(current) if decision.class_key in respelled
            } | updates
        after = {
            row: msgspec.structs.replace(
                update, label=update.label and spellings.setdefault(update.class_key, update.label)
            )
            for row, update in updates.items()
        }
        self._table.update_decisions(after)
        history = self._histories[tab_id]
        history.undo_stack.append(_Edit({row: current[row] for row in after}, after))
        history.redo_stack.clear()

    def step_history(self, tab_id: str, revision: str, direction: Direction) -> list[int]:
        """Undo or redo one action of a tab.

        Args:
            tab_id: The tab whose history is used.
            revision: The revision that the tab displays.
            direction: "undo" or "redo".

        Returns:
            The indices of the samples that the action labelled. Empty if there is no such action.

        Raises:
            ConflictError: `revision` is stale, or another tab has relabelled the samples, which discards the action.
            KenletError: The table cannot be written.
        """
        self._validate_revision(revision)
        history, current = self._histories[tab_id], self._table.decisions
        source, destination = history.undo_stack, history.redo_stack
        if direction == "redo":
            source, destination = destination, source
        if not source:
            return []
        edit = source[-1]
        if any(current[row] != decision for row, decision in edit.after.items()):
            source.pop()
            raise ConflictError(f"Cannot {direction} that action: another tab has relabelled its images since.")
        self._table.update_decisions(edit.before)
        source.pop()
        destination.append(_Edit(before=edit.after, after=edit.before))
        return [index for index, row in enumerate(self._row_indices) if row in edit.after]

    def _compute_revision(self) -> str:
        """Digest the labels. Unlike a counter, the digest stays valid when the server restarts."""
        return hashlib.sha256(msgspec.json.encode(self._table.decisions)).hexdigest()[:16]

    def _validate_revision(self, revision: str) -> None:
        if revision != self._compute_revision():
            raise ConflictError("Not saved: the labels were changed in another tab. Check them and try again.")

    def _get_spellings(self) -> dict[str, str]:
        """Return each class's name by normalized name. Reviewed rows override the model's and the given spelling."""
        reviewed = (decision for decision in self._table.decisions if decision.reviewed)
        return self._analysis.class_names | {
            decision.class_key: decision.label for decision in reviewed if decision.label
        }

    def _propagate_labels(self, decisions: list[Decision]) -> dict[int, str]:
        """Return the normalized class name to suggest, by sample index, from the labels that the model has not seen."""
        model_keys = set(map(normalize_class_name, self._analysis.model.manifest.classes))
        examples = defaultdict(list)
        for index, decision in enumerate(decisions):
            if decision.label and not decision.unknown and (decision.reviewed or decision.class_key not in model_keys):
                examples[decision.class_key].append(index)
        suggestions = self._propagator.propagate_labels(examples)
        return {index: class_key for index, class_key in suggestions.items() if decisions[index] == _UNLABELED}
