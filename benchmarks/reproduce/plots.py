"""The plots of the `reproduce` reports."""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def plot_hybridness(levels: list[str], curves: Mapping[str, Sequence[tuple[float, float] | None]], path: Path) -> None:
    """Plot oracle H against `levels` to `path`. `curves` has (accuracy, oracle H) for each level, by setting."""
    figure, axes = _create_figure()
    for name, pairs in curves.items():
        if all(pairs):
            style = "o--" if name.endswith("(published)") else "o-"
            axes.plot(levels, [pair[1] for pair in pairs if pair], style, label=_escape_mathtext(name))
    axes.set(xlabel="Hybridness", ylabel="Oracle H-score (%)", ylim=(0, 100))
    axes.grid(alpha=0.3)
    _save_figure(figure, axes, path)


def plot_trade_off(scores_by_run: Mapping[str, Mapping[str, np.ndarray]], path: Path) -> None:
    """Plot rejection against acceptance to `path`. `scores_by_run` has "known", "near" and "far" scores."""
    figure, axes = _create_figure()
    accepted_fractions = np.linspace(0.7, 0.995, 60)
    for index, (name, scores) in enumerate(scores_by_run.items()):
        thresholds = np.quantile(scores["known"], 1 - accepted_fractions)
        for kind, style in (("near", "-"), ("far", ":")):
            if len(scores.get(kind, ())):
                rejected_fractions = (scores[kind][:, None] < thresholds).mean(0)
                label = _escape_mathtext(textwrap.shorten(name, 44, placeholder="...")) + f": {kind}"
                axes.plot(
                    100 * accepted_fractions, 100 * rejected_fractions, style, color=f"C{index % 10}", label=label
                )
    axes.set(xlabel="Known test images accepted (%)", ylabel="Unknown images rejected (%)", ylim=(0, 101))
    axes.grid(alpha=0.3)
    _save_figure(figure, axes, path)


def _create_figure() -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    return figure, figure.subplots()


def _save_figure(figure: Figure, axes: Axes, path: Path) -> None:
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside right upper", fontsize=8)
    figure.savefig(path, dpi=100)


def _escape_mathtext(text: str) -> str:
    return text.replace("$", r"\$")  # matplotlib reads $...$ as a formula
