from functools import partial

import numpy as np
import pytest

from kenlet.evaluation import latency


def test_load_that_starts_halfway_affects_all_calls_equally(monkeypatch):
    durations = []

    def run_call(seconds):
        durations.append(seconds * (2 if len(durations) >= 120 else 1))

    monkeypatch.setattr(latency.time, "perf_counter", lambda: sum(durations))
    calls = {"first": partial(run_call, 0.03), "second": partial(run_call, 0.03)}
    latencies = latency.measure_latencies(calls, round_count=10, calls_per_round=10)
    assert latencies["first"] == pytest.approx(latencies["second"])
    assert set(latencies["first"].round().flat) == {30, 60}


@pytest.mark.parametrize(
    ("slow_count", "slowdown", "expected"),
    [(0, 1, False), (2, 10, False), (120, 2, True), (20, 10, True)],
    ids=["idle", "two outliers", "load for most of the time", "short calls that are sometimes preempted"],
)
def test_noise_is_detected(slow_count, slowdown, expected):
    latencies = np.random.default_rng(0).normal(30, 1.5, 200)
    latencies[:slow_count] *= slowdown
    assert latency.is_noisy(latencies) is expected
