"""Synthetic predictions, results and timings for tests of the reports."""

import numpy as np
from msgspec.structs import replace

from helpers.released import RELEASED
from helpers.shapes import CLASSES
from kenlet.core.data.samples import Sample
from kenlet.core.model_directory import read_manifest
from kenlet.evaluation.report.results import Speed
from kenlet.evaluation.report.scoring import score_model
from kenlet.runtime.backends.engine import Outputs

MODEL_DIRECTORY, IMAGE_PATH = RELEASED / "onnx", RELEASED / "photos/red disc/0.jpg"
THRESHOLD = 0.5


def build_manifest(classes=CLASSES, **changes):
    manifest = read_manifest(MODEL_DIRECTORY)
    return replace(manifest, classes=classes, threshold=replace(manifest.threshold, value=THRESHOLD), **changes)


def build_samples(labels, path=IMAGE_PATH):
    return [Sample(str(path), f"{index:064x}", int(label)) for index, label in enumerate(labels)]


def build_speed(milliseconds, is_noisy=False):
    percentiles = dict.fromkeys(("p50", "p95", "p99"), milliseconds)
    stages = dict.fromkeys(("decode", "network", "total"), percentiles)
    throughput = dict.fromkeys((1, 4, 16), 1000 / milliseconds)
    return Speed(0.1, 70.0, stages, throughput, (0.98 * milliseconds, 1.02 * milliseconds), is_noisy)


def generate_outputs(seed, class_count, sample_count):
    """Return labels, some of them unknown, and the outputs of a model that is mostly correct."""
    rng = np.random.default_rng(seed)
    labels = np.r_[-1, 0, rng.integers(-max(1, class_count // 5), class_count, sample_count - 2).clip(-1)]
    odds = np.exp(rng.normal(size=(sample_count, class_count)) + 3 * (labels[:, None] == np.arange(class_count)))
    scores = rng.normal(2.0 * (labels >= 0)).round(1)
    return labels, Outputs(odds / odds.sum(1, keepdims=True), scores, labels).apply_threshold(THRESHOLD)


def build_outputs(predicted_labels, class_count, is_accepted=True):
    """Return outputs whose most probable classes are `predicted_labels`, accepted where `is_accepted`."""
    scores = np.broadcast_to(np.asarray(is_accepted, float), len(predicted_labels))
    return Outputs(np.eye(class_count)[predicted_labels], scores, predicted_labels).apply_threshold(THRESHOLD)


def generate_result(name="model", classes=CLASSES, sample_count=60, seed=0, path=IMAGE_PATH, **manifest_changes):
    labels, outputs = generate_outputs(seed, len(classes), sample_count)
    return score_model(name, build_manifest(classes, **manifest_changes), 4.2, build_samples(labels, path), outputs)
