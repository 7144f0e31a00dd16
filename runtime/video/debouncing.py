"""Debouncing: a label is reported only when it has changed and is stable."""

from collections.abc import Hashable

from kenlet.core.options import validate_positive

DEFAULT_HOLD = 5


class Debouncer:
    """Tracks each region's label across frames. A label is stable after `hold` consecutive frames."""

    def __init__(self, hold: int = DEFAULT_HOLD) -> None:
        validate_positive(hold=hold)
        self._hold = hold
        self._reported_labels: dict[Hashable, str | None] = {}
        self._runs: dict[Hashable, tuple[str | None, int]] = {}

    def update(self, region: Hashable, label: str | None) -> bool:
        """Record the `label` of `region`, and return whether it is stable and differs from the last one reported."""
        previous_label, run_length = self._runs.get(region, (None, 0))
        run_length = run_length + 1 if label == previous_label else 1
        self._runs[region] = label, run_length
        is_reported = region in self._reported_labels and self._reported_labels[region] == label
        if run_length < self._hold or is_reported:
            return False
        self._reported_labels[region] = label
        return True
