"""Charts and tables of three trade-offs: the threshold, abstention by probability, and quality against latency."""

from collections.abc import Sequence

import numpy as np

from kenlet.evaluation.metrics import compute_quantile_threshold
from kenlet.evaluation.report.charts import Chart, build_axis
from kenlet.evaluation.report.results import ModelResult
from kenlet.evaluation.report.tables import METRIC_TITLES, Table

_QUALITY_METRICS = ("balanced_accuracy", "kept_and_right", "shipped_h")
_ABSTENTION_FRACTIONS = (0, 0.05, 0.1, 0.2, 0.3)
_CURVE_POINT_COUNT = 120


def build_threshold_chart(model: ModelResult) -> Chart:
    """Return the acceptance and rejection rates of `model` as functions of its threshold."""
    scores = [model.threshold, *(decision.score for decision in model.decisions)]
    thresholds = np.sort([model.threshold, *np.linspace(min(scores), max(scores), _CURVE_POINT_COUNT)])
    series = {name: (thresholds, rates) for name, rates in _compute_rates(model, thresholds).items()}
    x_axis, y_axis = build_axis("Threshold", thresholds[0], thresholds[-1]), build_axis("Images (%)", 0, 100)
    return Chart("Moving the threshold", x_axis, y_axis, series, model.threshold)


def build_threshold_table(model: ModelResult) -> Table:
    """Return the acceptance and rejection rates of `model` at its own threshold and at its `threshold_options`."""
    thresholds = {"Current": model.threshold}
    thresholds |= {f"--keep {option.keep}": option.threshold for option in model.threshold_options}
    rates = _compute_rates(model, np.array(list(thresholds.values())))
    rows = [
        [name, f"{threshold:.3f}", *(float(values[index]) for values in rates.values())]
        for index, (name, threshold) in enumerate(thresholds.items())
    ]
    return Table("", ["", "Threshold", *(f"{name}, %" for name in rates)], rows)


def build_abstention_chart(model: ModelResult) -> Chart:
    """Return the risk-coverage curve of `model` (Geifman and El-Yaniv, "Selective classification", 2017)."""
    _, abstention_rates, error_rates = _compute_risk_coverage(model, np.linspace(0, 0.6, _CURVE_POINT_COUNT).tolist())
    x_axis = build_axis("Predictions discarded (%)", 0, 60)
    y_axis = build_axis("Errors among the rest (%)", 0, max(*error_rates, 5))
    return Chart("Discarding low-probability predictions", x_axis, y_axis, {"Errors": (abstention_rates, error_rates)})


def build_abstention_table(model: ModelResult) -> Table:
    """Return points of the risk-coverage curve of `model`, each with the minimum probability that gives it."""
    points = zip(*_compute_risk_coverage(model, _ABSTENTION_FRACTIONS), strict=True)
    rows = [
        [f"{probability:.6g}" if abstention_rate else "None", abstention_rate, error_rate]
        for probability, abstention_rate, error_rate in points
    ]
    return Table("", ["Minimum probability", "Discarded, %", "Errors among the rest, %"], rows)


def build_latency_chart(models: Sequence[ModelResult]) -> Chart | None:
    """Return a scatter chart of the quality of `models` against their median latency, if both can be compared."""
    metrics = select_quality_metrics(models)
    series = {
        model.name: ([model.speed.milliseconds["total"]["p50"]], [compute_quality(model, metrics)])
        for model in models
        if metrics and model.speed and not model.speed.is_noisy
    }
    if not 1 < len(series) == len(models):
        return None
    latencies, qualities = np.hstack(list(series.values()))
    x_axis = build_axis("ms from file to prediction (median)", 0, 1.1 * max(latencies))
    y_axis = build_axis("Quality (%)", max(min(qualities) - 5, 0), min(max(qualities) + 5, 100))
    return Chart("Up and to the left is better", x_axis, y_axis, series)


def select_quality_metrics(models: Sequence[ModelResult]) -> list[str]:
    """Return the metrics whose mean ranks `models`, or an empty list if they have none in common.

    Shipped H alone would not do: it is near 0 for any model that rejects almost nothing, whatever its accuracy.
    """

    def select_shared(names: Sequence[str]) -> list[str]:
        return [name for name in names if all(name in model.figures for model in models)]

    return select_shared(_QUALITY_METRICS) or select_shared(["unknown_rejected"])


def compute_quality(model: ModelResult, metrics: Sequence[str]) -> float:
    """Return the mean of the `metrics` of `model`, in percent."""
    return float(np.mean([model.figures[name] for name in metrics]))


def describe_quality(metrics: Sequence[str]) -> str:
    """Return the definition of the quality that is computed from `metrics`, for use in a sentence."""
    titles = [f"“{METRIC_TITLES[name]}”" for name in metrics]
    return f"the mean of {', '.join(titles[:-1])} and {titles[-1]}" if len(titles) > 1 else titles[0]


def _compute_rates(model: ModelResult, thresholds: np.ndarray) -> dict[str, np.ndarray]:
    """Return, by title, the percentages of known samples accepted and of unknown samples rejected at `thresholds`."""
    rates = {}
    if scores := sorted(decision.score for decision in model.decisions if decision.known):
        rates[METRIC_TITLES["known_kept"]] = 100 - 100 * np.searchsorted(scores, thresholds) / len(scores)
    if scores := sorted(decision.score for decision in model.decisions if not decision.known):
        rates[METRIC_TITLES["unknown_rejected"]] = 100 * np.searchsorted(scores, thresholds) / len(scores)
    return rates


def _compute_risk_coverage(
    model: ModelResult, abstention_fractions: Sequence[float]
) -> tuple[list[float], list[float], list[float]]:
    """Discard about each of `abstention_fractions` of the accepted predictions, least probable first.

    Returns:
        The distinct minimum probabilities, the percentage that each discards, and the error percentage of the rest.
    """
    accepted = [decision for decision in model.decisions if decision.label is not None]
    accepted.sort(key=lambda decision: decision.probability)
    probabilities = np.array([decision.probability for decision in accepted])
    is_error = np.array([not decision.is_correct for decision in accepted])
    minimums = np.unique([compute_quantile_threshold(probabilities, 1 - fraction) for fraction in abstention_fractions])
    discarded_counts = probabilities.searchsorted(minimums)
    error_rates = [100 * float(is_error[count:].mean()) for count in discarded_counts]
    return minimums.tolist(), (100 * discarded_counts / len(accepted)).tolist(), error_rates
