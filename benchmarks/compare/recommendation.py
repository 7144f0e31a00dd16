"""Interprets a benchmark: the limits that a model violates, misleading metrics, and the model to deploy."""

from collections.abc import Iterator, Sequence

from kenlet.benchmarks.compare.options import BenchmarkOptions
from kenlet.evaluation.report.results import ModelResult, Speed
from kenlet.evaluation.report.trade_offs import compute_quality, describe_quality, select_quality_metrics

_QUALITY_TOLERANCE = 1.0  # percentage points
_MIN_REJECTED_PERCENT = 10


def find_limit_violations(model: ModelResult, options: BenchmarkOptions) -> Iterator[str]:
    """Yield a message for each limit in `options` that the timed `model` violates."""
    flipped, accuracy = model.drift.get("flipped", 0), model.figures.get("accuracy")
    latency = _get_speed(model).milliseconds["total"]["p95"]
    if options.max_drift is not None and flipped > options.max_drift:
        yield f"{model.name} flips {flipped:.1f}% of the predictions; the limit is {options.max_drift:g}%"
    if options.min_accuracy is not None and accuracy is None:
        yield f"{model.name} has no accuracy to check, as no image belongs to one of its classes"
    if options.min_accuracy is not None and accuracy is not None and accuracy < options.min_accuracy:
        yield f"{model.name} has {accuracy:.1f}% accuracy; the limit is {options.min_accuracy:g}%"
    if options.max_latency is not None and latency > options.max_latency:
        yield f"{model.name} takes {latency:.1f} ms at p95; the limit is {options.max_latency:g} ms"


def find_warnings(models: Sequence[ModelResult]) -> Iterator[str]:
    """Yield the reasons why the metrics of the timed `models` may mislead."""
    for model in models:
        if "accuracy" not in model.figures:
            yield f"No image belongs to a class of {model.name}: check that the labels match its class names."
    if rejection_counts := [
        _describe_rejections(model)
        for model in models
        if model.figures.get("unknown_rejected", 100) < _MIN_REJECTED_PERCENT
    ]:
        yield (
            f"Few or no unknown images are rejected ({'; '.join(rejection_counts)}), which makes shipped H low at any "
            "accuracy. See “Moving the threshold”, or teach examples of such images with --unknown."
        )
    if any(_get_speed(model).is_noisy for model in models):
        yield "The timings are noisy, so they are not ranked: repeat the benchmark with nothing else running."


def build_advice(models: Sequence[ModelResult], options: BenchmarkOptions, uses_training_samples: bool) -> list[str]:
    """Return the recommendation among several models, followed by other advice.

    Args:
        models: The timed results.
        options: The limits that the recommended model must meet.
        uses_training_samples: Whether the results include samples that trained one of the models.
    """
    advice = [_recommend_model(models, options, uses_training_samples)] if len(models) > 1 else []
    if not any("unknown_rejected" in model.figures for model in models):
        advice.append("No image here is unknown, so rejection is untested: add a directory of objects of no class.")
    return advice


def _recommend_model(models: Sequence[ModelResult], options: BenchmarkOptions, uses_training_samples: bool) -> str:
    metrics = select_quality_metrics(models)
    if not metrics or len({frozenset(model.classes) for model in models}) > 1:
        return "These models have different classes, so their metrics do not say which to ship."
    if uses_training_samples:
        return "To choose between these models, test them on images that trained none of them."
    if not (candidates := [model for model in models if not any(find_limit_violations(model, options))]):
        return "Ship none of these: each violates a limit."
    if len(candidates) == 1:
        return f"Ship {candidates[0].name}: it alone meets your limits."

    min_quality = max(compute_quality(model, metrics) for model in candidates) - _QUALITY_TOLERANCE
    best = [model for model in candidates if compute_quality(model, metrics) >= min_quality]
    speeds = list(map(_get_speed, best))
    fastest = [model for model in best if not any(speed.is_faster_than(_get_speed(model)) for speed in speeds)]
    chosen = min(fastest, key=lambda model: (round(model.megabytes, 1), -compute_quality(model, metrics)))

    scope = "" if len(candidates) == len(models) else "of the models that meet your limits, "
    quality = f"quality ({compute_quality(chosen, metrics):.1f}, {describe_quality(metrics)})"
    if len(best) == 1:
        return f"Ship {chosen.name}: {scope}it has the highest {quality}."
    if len(fastest) == 1:
        reason = f"it is the fastest, at {_get_speed(chosen).milliseconds['total']['p50']:.1f} ms an image"
    else:
        reason = f"none is measurably faster, and at {chosen.megabytes:.1f} MB it is the smallest of that speed"
    return (
        f"Ship {chosen.name}: {scope}its {quality} is within a point of the highest. "
        f"Of the {len(best)} such models {reason}."
    )


def _describe_rejections(model: ModelResult) -> str:
    is_rejected = [decision.label is None for decision in model.decisions if not decision.known]
    return f"{model.name}: {sum(is_rejected)} of {len(is_rejected)}"


def _get_speed(model: ModelResult) -> Speed:
    assert model.speed
    return model.speed
