import numpy as np
import pytest

from kenlet.export.quantization.rounding import WEIGHT_LIMIT, round_with_feedback


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("is_per_position", [False, True])
def test_feedback_reduces_the_output_error_of_correlated_inputs(seed, is_per_position):
    rng, input_count = np.random.default_rng(seed), 12 if is_per_position else 12 * 9
    factors = rng.normal(size=(input_count, 3))
    covariance = factors @ factors.T + 0.01 * np.eye(input_count)
    weights = rng.uniform(-WEIGHT_LIMIT, WEIGHT_LIMIT, (16, 12, 3, 3))

    def compute_output_error(integers):
        errors = (integers - weights).reshape(16, input_count, -1)
        return np.einsum("oip,ij,ojp", errors, covariance, errors)

    integers = round_with_feedback(weights, covariance)
    assert (integers == np.rint(integers)).all() and np.abs(integers).max() <= WEIGHT_LIMIT
    assert 2 * compute_output_error(integers) < compute_output_error(np.rint(weights))
    assert (round_with_feedback(integers, covariance) == integers).all()
