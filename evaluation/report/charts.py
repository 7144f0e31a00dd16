"""Charts as coordinates. The template renders them as SVG, so that the browser sets their text in any script."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_MAX_INTERVAL_COUNT = 5


class Axis(NamedTuple):
    """A linear axis with a `title`, which runs from the first of its `ticks` to the last."""

    title: str
    ticks: list[float]

    def scale_values(self, values: ArrayLike) -> list[float]:
        """Return the positions of `values` as percentages of the axis length."""
        return np.interp(np.asarray(values, float), [self.ticks[0], self.ticks[-1]], [0, 100]).round(1).tolist()


class Chart(NamedTuple):
    """A line or scatter chart.

    Attributes:
        title: The heading.
        x: The horizontal axis.
        y: The vertical axis.
        series: The x and y values by legend entry. A series of one point is drawn as a marker.
        threshold: The x value of a vertical line that marks the model's current threshold.
    """

    title: str
    x: Axis
    y: Axis
    series: Mapping[str, tuple[ArrayLike, ArrayLike]]
    threshold: float | None = None


def build_axis(title: str, low: float, high: float) -> Axis:
    """Return an axis named `title` whose round-numbered ticks span `low` to `high`."""
    span = high - low or 1
    unit = 10 ** np.floor(np.log10(span / _MAX_INTERVAL_COUNT))
    step = next(factor * unit for factor in (1, 2, 5, 10, 20) if span / (factor * unit) <= _MAX_INTERVAL_COUNT + 1e-9)
    first_tick, last_tick = int(np.floor(low / step + 1e-9)), int(np.ceil((low + span) / step - 1e-9))
    return Axis(title, [float(step * tick) for tick in range(first_tick, last_tick + 1)])
