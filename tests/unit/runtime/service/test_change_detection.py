import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kenlet.runtime.service.change_detection import SAMPLE_SIZE, compute_signature, has_changed


def add_noise(samples, rng):
    return (samples + rng.normal(0, 3, samples.shape)).clip(0, 255).astype(np.uint8)


@given(st.integers(0, 2), st.integers(0, SAMPLE_SIZE - 4), st.integers(0, SAMPLE_SIZE - 4))
def test_a_small_object_in_any_channel_is_a_change_and_sensor_noise_is_not(channel, x, y):
    rng = np.random.default_rng([channel, x, y])
    background = rng.integers(20, 180, (3, SAMPLE_SIZE, SAMPLE_SIZE))
    reference = compute_signature(add_noise(background, rng))
    assert not has_changed(compute_signature(add_noise(background, rng)), reference)
    background[channel, y : y + 4, x : x + 4] += 50
    assert has_changed(compute_signature(add_noise(background, rng)), reference)
