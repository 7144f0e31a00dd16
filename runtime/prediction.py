"""The prediction for one image."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from kenlet.core.options import validate_positive
from kenlet.runtime.heatmaps import Heatmap


class Candidate(NamedTuple):
    """A known class, `label`, and its `probability`."""

    label: str
    probability: float


@dataclass(frozen=True)
class Prediction:
    """The prediction for one image or region.

    Attributes:
        label: The class name, or None for "unknown".
        closest: The most probable known class, also when `label` is None.
        probability: The probability of `closest` among the known classes.
        score: Higher means more likely known. Below the model's threshold, `label` is None.
    """

    # The distribution and the heatmap are in slots, so that `vars`, `asdict`, `==` and `repr` cover only the fields.
    __slots__ = ("__dict__", "__weakref__", "_distribution", "_heatmap")

    label: str | None
    closest: str
    probability: float
    score: float

    @property
    def heatmap(self) -> Heatmap | None:
        """Where the evidence for the prediction is. None unless it was requested with `heatmap=True`."""
        return getattr(self, "_heatmap", None)

    def top(self, k: int) -> list[Candidate]:
        """Return the `k` most probable classes, or all if there are fewer, in descending order."""
        validate_positive(top=k)
        candidates = map(Candidate, *self._get_distribution())
        return sorted(candidates, key=lambda candidate: -candidate.probability)[:k]

    def row(self, top: int | None = None) -> dict[str, Any]:
        """Return the JSON object of `distill predict --json`, with the `top` most probable classes if given."""
        ranking = {} if top is None else {"top": [candidate._asdict() for candidate in self.top(top)]}
        return vars(self) | ranking | ({"peak": list(self.heatmap.peak)} if self.heatmap else {})

    def to_subclass[P: Prediction](self, subclass: type[P], **extra_fields: Any) -> P:
        """Return a copy of type `subclass`, with its `extra_fields` and the same class distribution."""
        return _create_prediction(subclass, vars(self) | extra_fields, *self._get_distribution(), self.heatmap)

    def with_heatmap(self, heatmap: Heatmap) -> Self:
        """Return a copy that has `heatmap`."""
        return _create_prediction(type(self), vars(self), *self._get_distribution(), heatmap)

    @classmethod
    def from_outputs(cls, classes: Sequence[str], probabilities: list[float], score: float, label: int) -> "Prediction":
        """Convert one row of the graph's `probabilities`, `score` and `label` (an index into `classes`, or -1)."""
        max_probability = max(probabilities)
        fields = {
            "label": classes[label] if label >= 0 else None,
            "closest": classes[probabilities.index(max_probability)],
            "probability": max_probability,
            "score": score,
        }
        return _create_prediction(cls, fields, classes, probabilities)

    def _get_distribution(self) -> tuple[Sequence[str], Sequence[float]]:
        """Return the classes and their probabilities. An instance constructed from its fields has only `closest`."""
        return getattr(self, "_distribution", ([self.closest], [self.probability]))

    def __reduce__(self) -> tuple[Any, ...]:
        """Support pickle and copy, which cannot set the slot of a frozen class."""
        return _create_prediction, (type(self), vars(self), *self._get_distribution(), self.heatmap)


def _create_prediction[P: Prediction](
    prediction_type: type[P],
    fields: dict[str, Any],
    classes: Sequence[str],
    probabilities: Sequence[float],
    heatmap: Heatmap | None = None,
) -> P:
    prediction = prediction_type(**fields)
    object.__setattr__(prediction, "_distribution", (classes, probabilities))
    if heatmap:
        object.__setattr__(prediction, "_heatmap", heatmap)
    return prediction
