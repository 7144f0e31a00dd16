"""Latency measurement that interleaves its subjects, so that background load affects all of them equally."""

import time
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from kenlet.core.images import InputSize, to_shape
from kenlet.runtime.backends.engine import Engine

_WARM_UP_CALLS = 2  # per round: they refill the CPU caches that the previous subject evicted
_MAX_MEAN_SLOWDOWN = 1.5


def measure_latencies[Name](
    calls: Mapping[Name, Callable[[], object]], round_count: int, calls_per_round: int
) -> dict[Name, np.ndarray]:
    """Time each of `calls` in round-robin order.

    Args:
        calls: The functions to time, by name.
        round_count: How many turns each function gets.
        calls_per_round: The timed calls in one turn, after its warm-up calls.

    Returns:
        For each name, milliseconds in an array of shape (`round_count`, `calls_per_round`).
    """
    latencies = {name: np.empty((round_count, calls_per_round)) for name in calls}
    for round_index in range(round_count):
        for name, call in calls.items():
            for _ in range(_WARM_UP_CALLS):
                call()
            for call_index in range(calls_per_round):
                start_time = time.perf_counter()
                call()
                latencies[name][round_index, call_index] = 1000 * (time.perf_counter() - start_time)
    return latencies


def measure_median_latencies[Name](
    calls: Mapping[Name, Callable[[], object]], round_count: int = 5, calls_per_round: int = 8
) -> dict[Name, float]:
    """Return the median milliseconds of each of `calls`, over `round_count` turns of `calls_per_round` calls."""
    latencies = measure_latencies(calls, round_count, calls_per_round)
    return {name: float(np.median(values)) for name, values in latencies.items()}


def is_noisy(latencies: np.ndarray) -> bool:
    """Return whether `latencies`, of calls that all do the same work, show interference from other load.

    Interference only adds time, so the fastest calls approximate the undisturbed latency (Chen and Revels, "Robust
    benchmarking in noisy environments", 2016). The mean is compared with their 5th percentile, because the median
    misses load that interrupts only a minority of short calls.
    """
    return bool(latencies.mean() > _MAX_MEAN_SLOWDOWN * np.percentile(latencies, 5))


def make_inference_call(engine: Engine, size: InputSize) -> Callable[[], object]:
    """Return a function that runs `engine` on one random image of `size`, without decoding."""
    return partial(engine.run, np.random.default_rng(0).integers(0, 256, (1, *to_shape(size), 3), dtype=np.uint8))
