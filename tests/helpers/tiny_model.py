"""A trained model directory that takes no training to create."""

import shutil

import msgspec
import numpy as np
import onnx

from helpers.released import RELEASED
from helpers.shapes import CLASSES
from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.model_directory import (
    FINGERPRINTS_FILE,
    OPTIMISM_FILE,
    SPLIT_FILE,
    StoredSplit,
    read_manifest,
    write_manifest,
)
from kenlet.export.graph.migration import name_embedding
from kenlet.runtime import Classifier
from kenlet.runtime.backends import open_engine
from kenlet.runtime.backends.reference_outputs import write_reference_outputs


def write_tiny_model(directory, train_directory, held_out_directory, optimism=None):
    """Write the released format 1 network in the current format, with node names that carry no information.

    With `optimism`, the held-out images are recorded as part of the head's fit, each with that score optimism.
    """
    manifest = read_manifest(shutil.copytree(RELEASED / "trained", directory))
    graph = onnx.load(directory / "model.onnx")
    name_embedding(graph)
    for index, node in enumerate(graph.graph.node):
        node.name = f"node {index}"
    onnx.save(graph, directory / "model.onnx")
    train = read_labeled_samples(train_directory, CLASSES, manifest.preprocessing)
    held_out = read_labeled_samples(held_out_directory, CLASSES, manifest.preprocessing)
    (directory / SPLIT_FILE).write_bytes(msgspec.json.encode(StoredSplit(train, held_out)))
    Fingerprints.from_samples(train + held_out if optimism else train).save(directory / FINGERPRINTS_FILE)
    if optimism:
        (directory / OPTIMISM_FILE).write_bytes(msgspec.json.encode({sample.key: optimism for sample in held_out}))
    write_reference_outputs(directory, open_engine(directory, "onnx", "fp32"), manifest.preprocessing)
    write_manifest(directory, manifest)
    return directory


def predict_scores(model_directory, images):
    """Return the score of each of `images`."""
    return np.array([prediction.score for prediction in Classifier.load(model_directory).predict_many(images)])
