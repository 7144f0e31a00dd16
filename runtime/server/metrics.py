"""Prometheus metrics."""

import collections
from collections.abc import Callable, Sequence
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.collecting import Collector
from kenlet.runtime.drift import DRIFT_WINDOW_SIZE
from kenlet.runtime.reloading import ReloadableModel

_LATENCY_BUCKETS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)
_WINDOW = f"the last {DRIFT_WINDOW_SIZE} predictions"
_MODEL_GAUGES: dict[str, tuple[str, Callable[[ReloadableModel], float]]] = {
    "kenlet_unknown_rate": (
        f"The unknown fraction of {_WINDOW}.",
        lambda model: model.classifier.drift.recent().unknown_rate,
    ),
    "kenlet_drift_alarm": (f"1 if {_WINDOW} have drifted.", lambda model: model.classifier.drift.recent().alarm),
    "kenlet_reload_failed": (
        "1 if the model directory cannot be loaded.",
        lambda model: model.reload_error is not None,
    ),
}


class Metrics:
    """The Prometheus registry of a server that runs `models`, and saves rejected images with `collector`."""

    def __init__(self, models: Sequence[ReloadableModel], collector: Collector | None) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.latency = Histogram(
            "kenlet_request_seconds", "Queueing, decoding and inference.", buckets=_LATENCY_BUCKETS, registry=registry
        )
        self._errors = Counter("kenlet_refused", "Error responses.", ["status"], registry=registry)
        self._predictions = Counter("kenlet_answers", "Predictions.", ["model", "closest", "known"], registry=registry)
        for name, (description, get_value) in _MODEL_GAUGES.items():
            gauge = Gauge(name, description, ["model"], registry=registry)
            for model in models:
                gauge.labels(model.name).set_function(partial(get_value, model))
        if collector:
            outcomes = Gauge("kenlet_collected", "Rejected images since the start.", ["outcome"], registry=registry)
            for outcome in vars(collector.counts):
                outcomes.labels(outcome).set_function(partial(getattr, collector.counts, outcome))

    def count_predictions(self, model_name: str, classes: Sequence[str], outputs: Outputs) -> None:
        """Count the rows of `outputs` by `model_name`, acceptance and the closest of `classes`."""
        counts = collections.Counter(zip(outputs.closest.tolist(), (outputs.label >= 0).tolist(), strict=True))
        for (class_index, is_known), count in counts.items():
            self._predictions.labels(model_name, classes[class_index], "true" if is_known else "false").inc(count)

    def count_error(self, status: int) -> None:
        """Count an error response with the HTTP `status`."""
        self._errors.labels(status).inc()
