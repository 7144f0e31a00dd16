import numpy as np
import pytest
from msgspec.structs import replace

from helpers.released import RELEASED
from kenlet.core.model_directory import read_manifest
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold
from kenlet.evaluation.calibration.mixture import estimate_threshold
from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.drift import build_drift_reference


def simulate_target_domain(shift, unknown_mean, unknown_fraction):
    """Return known test scores, 300 unlabelled scores, and the manifest of a model from the unshifted domain."""
    rng = np.random.default_rng(0)
    source_scores = -rng.gumbel(size=400)
    manifest = replace(
        read_manifest(RELEASED / "format2/trained"),
        reference=build_drift_reference(Outputs(np.ones((400, 1)), source_scores, np.zeros(400)), -3),
        threshold=compute_conformal_threshold(source_scores, 0.95, ""),
    )
    unknown_scores = rng.normal(unknown_mean, 1.3, round(300 * unknown_fraction))
    test_scores = shift - rng.gumbel(size=9999)
    return test_scores, np.r_[shift - rng.gumbel(size=300 - len(unknown_scores)), unknown_scores], manifest


@pytest.mark.parametrize("unknown_fraction", [0, 0.05, 0.5])
@pytest.mark.parametrize("shift", [-2, 0, 1])
def test_estimated_threshold_has_the_requested_coverage(unknown_fraction, shift):
    test_scores, scores, manifest = simulate_target_domain(shift, shift - 7, unknown_fraction)
    threshold, estimated_fraction = estimate_threshold(scores, 0.95, manifest)
    assert (test_scores >= threshold.value).mean() == pytest.approx(0.95, abs=0.035)
    assert estimated_fraction == pytest.approx(unknown_fraction, abs=0.15)


def test_near_ood_samples_do_not_lower_the_threshold():
    _, scores, manifest = simulate_target_domain(0, -3, 0.5)
    assert estimate_threshold(scores, 0.95, manifest)[0].value >= manifest.threshold.value
