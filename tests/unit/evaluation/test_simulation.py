import time
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from helpers.released import RELEASED
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import add_unknown_clusters, fit_gaussian_head, fit_signal_weights
from kenlet.core.heads.linear_algebra import l2_normalize
from kenlet.core.model_directory import read_manifest
from kenlet.evaluation import simulation
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold
from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.drift import build_drift_reference


def create_model(class_count, width, text_width, label_count):
    """Return a head of overlapping classes, its manifest, and a function that samples embeddings of labels."""
    rng = np.random.default_rng(0)
    centers = rng.normal(0, 0.35, (class_count, width))

    def sample_embeddings(labels):
        return (centers[labels] + rng.normal(size=(len(labels), width))).astype(np.float32)

    label_weights = l2_normalize(rng.normal(size=(label_count, text_width))).astype(np.float32)
    negative_labels = NegativeLabels(np.arange(label_count), label_weights, np.zeros(label_count, np.float32))
    labels = np.arange(600) % class_count
    head = fit_gaussian_head(sample_embeddings(labels), labels, class_count, negative_labels)
    held_out = sample_embeddings(labels)
    head = replace(head, weights=fit_signal_weights(head.compute_signals(held_out), labels, class_count))
    outputs = Outputs(*head(held_out), labels)
    threshold = compute_conformal_threshold(outputs.score, 0.95, "images")
    manifest = msgspec.structs.replace(
        read_manifest(RELEASED / "format2/onnx"),
        threshold=threshold,
        reference=build_drift_reference(outputs, threshold.value),
    )
    return head, manifest, sample_embeddings


@pytest.fixture(scope="module")
def small_model():
    return create_model(4, 128, 32, 50)


def test_factorized_signals_equal_those_of_explicit_samples(small_model):
    head, rng = small_model[0], np.random.default_rng(1)
    centers, noise = (rng.normal(size=(count, 128)).astype(np.float32) for count in (3, 5))
    for center, signals in zip(centers, simulation._iterate_signals(head, centers, noise), strict=True):
        embeddings = head.whitening.unwhiten(center + noise) + head.whitening.center
        assert np.allclose(signals, head.compute_signals(embeddings), atol=1e-3)


def test_variance_is_recovered_from_a_head_that_stores_too_low_a_value(small_model):
    head = small_model[0]
    expected = head.whitening.within_class_variance
    understated = replace(head, whitening=head.whitening._replace(within_class_variance=expected / 20))
    assert simulation._estimate_variance(understated) == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize("threshold_quantile", [0.05, 0.3])
@pytest.mark.parametrize("unknown_count", [0, 9, 60])
def test_estimated_loss_is_within_ten_points(small_model, unknown_count, threshold_quantile):
    """Samples of class 0 become unknown examples, and the threshold moves to a quantile of the known scores."""
    head, manifest, sample_embeddings = small_model
    updated = add_unknown_clusters(head, sample_embeddings(np.zeros(unknown_count, int)))
    embeddings = sample_embeddings(labels := np.arange(4000) % 4)
    thresholds = manifest.threshold.value, np.quantile(head(embeddings)[1], threshold_quantile)
    simulated = simulation.simulate_outputs(head, [head, updated], manifest)
    estimated, measured = [], []
    for compared_head, threshold, (closest, scores) in zip((head, updated), thresholds, simulated, strict=True):
        estimated.append(((closest == np.arange(4)[:, None]) & (scores >= threshold)).mean(1))
        probabilities, scores = compared_head(embeddings)
        measured.append(((probabilities.argmax(1) == labels) & (scores >= threshold)).reshape(-1, 4).mean(0))
    assert estimated[0] - estimated[1] == pytest.approx(measured[0] - measured[1], abs=0.1)


def test_simulation_takes_under_a_second_at_the_size_of_the_default_student():
    head, manifest, sample_embeddings = create_model(60, 1792, 512, 1400)
    updated = add_unknown_clusters(head, sample_embeddings(np.arange(100) % 60))
    start = time.thread_time()  # unlike wall time, this does not depend on the machine's load
    simulation.simulate_outputs(head, [head, updated], manifest)
    assert time.thread_time() - start < 1
