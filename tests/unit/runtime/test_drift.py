import numpy as np
import pytest

from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.drift import DRIFT_WINDOW_SIZE, DriftMonitor, build_drift_reference


def generate_outputs(rng, count, shift=0.0, class_mix=(0.5, 0.3, 0.2), ood_fraction=0.0):
    score = rng.normal(shift, 1, count) - 9 * (rng.random(count) < ood_fraction)
    closest = rng.choice(3, count, p=class_mix)
    return Outputs(np.eye(3)[closest], score, np.where(score >= -1.64, closest, -1))


@pytest.mark.parametrize(
    ("change", "signal"),
    [
        ({"shift": 0.8}, "scores"),
        ({"class_mix": (0.1, 0.3, 0.6)}, "class mix"),
        ({"ood_fraction": 0.25}, "unknown rate"),
    ],
)
def test_drift_names_the_shifted_distribution_and_recovers(change, signal):
    rng = np.random.default_rng(0)
    monitor = DriftMonitor(build_drift_reference(generate_outputs(rng, 300), -1.64))
    assert not monitor.recent().alarm
    monitor.observe(generate_outputs(rng, 5000))
    monitor.observe(generate_outputs(rng, DRIFT_WINDOW_SIZE, **change))
    assert signal in monitor.recent().moved and not monitor.overall().alarm
    monitor.observe(generate_outputs(rng, DRIFT_WINDOW_SIZE))
    assert not monitor.recent().alarm and monitor.recent().images == DRIFT_WINDOW_SIZE


def test_false_alarms_are_rare_on_stationary_streams():
    rng, alarm_count = np.random.default_rng(0), 0
    for _ in range(40):
        monitor = DriftMonitor(build_drift_reference(generate_outputs(rng, 100), -1.64))
        alarm_count += any(monitor.observe(generate_outputs(rng, 20)) or monitor.recent().alarm for _ in range(100))
    assert alarm_count <= 2
