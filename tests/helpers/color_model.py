"""A trained model directory that classifies colors. Its backbone is one convolution, so it needs no torch."""

from dataclasses import replace

import msgspec
import numpy as np
from onnx import TensorProto, helper, numpy_helper
from PIL import Image

from kenlet.core.data.datasets import read_training_set
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.samples import get_labels, iterate_pixel_batches
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import fit_gaussian_head, fit_signal_weights
from kenlet.core.images import Preprocessing
from kenlet.core.model_directory import FINGERPRINTS_FILE, HEAD_FILE, SPLIT_FILE, WEIGHTS_FILE, StoredSplit
from kenlet.core.model_directory.manifest import ModelInfo
from kenlet.evaluation.calibration.conformal import ThresholdRule
from kenlet.export.graph.editing import IR_VERSION, OPSET
from kenlet.export.graph.head import attach_head
from kenlet.export.model_writer import ModelWriter
from kenlet.export.targets import onnx_target
from kenlet.runtime import Classifier
from kenlet.runtime.backends.onnx_engine import OnnxEngine
from kenlet.runtime.drift import build_drift_reference

COLORS = {
    "blue": (60, 60, 200),
    "green": (60, 200, 60),
    "red": (200, 60, 60),
    "gelb ä": (200, 200, 60),
    "pink": (200, 60, 200),
}
TRAINED_COLORS = ["blue", "green", "red"]
PREPROCESSING = Preprocessing(16)
_EMBEDDING_WIDTH = 64


def draw_color(color, rng, size=16):
    pixels = color + rng.normal(0, 5, 3) + rng.normal(0, 25, (size, size, 3))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def write_colors(directory, names, count, seed):
    """Write `count` images of each color in `names` into class directories, and return their parent."""
    rng = np.random.default_rng(seed)
    for name in names:
        (directory / name).mkdir(parents=True)
        for index in range(count):
            draw_color(COLORS[name], rng).save(directory / name / f"{index}.png")
    return directory


def _build_backbone():
    rng = np.random.default_rng(0)
    weights = rng.normal(0, 4e-4, (_EMBEDDING_WIDTH, 3, 4, 4)) + rng.normal(0, 4e-4, (_EMBEDDING_WIDTH, 3, 1, 1))
    constants = {"weights": weights, "biases": -128 * weights.sum((1, 2, 3))}
    nodes = [
        helper.make_node("Cast", ["pixels"], ["floats"], "cast", to=TensorProto.FLOAT),
        helper.make_node("Transpose", ["floats"], ["planes"], "transpose", perm=[0, 3, 1, 2]),
        helper.make_node("Conv", ["planes", "weights", "biases"], ["maps"], "conv", strides=[4, 4]),
        helper.make_node("Relu", ["maps"], ["active"], "relu"),
        helper.make_node("GlobalMaxPool", ["active"], ["pooled"], "pool"),
        helper.make_node("Flatten", ["pooled"], ["embedding"], "flatten"),
    ]
    graph = helper.make_graph(
        nodes,
        "backbone",
        [helper.make_tensor_value_info("pixels", TensorProto.UINT8, ["batch", 16, 16, 3])],
        [helper.make_tensor_value_info("embedding", TensorProto.FLOAT, ["batch", _EMBEDDING_WIDTH])],
        [numpy_helper.from_array(array.astype(np.float32), name) for name, array in constants.items()],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)


def write_color_model(model_directory, train_directory):
    """Assemble a trained directory as `train` does. Every second image of `train_directory` is held out."""
    samples, graph = read_training_set(train_directory, PREPROCESSING).train, _build_backbone()
    train, held_out = samples[::2], samples[1::2]
    engine = OnnxEngine(graph.SerializeToString(), "fp32", "cpu", 1, ("embedding",))
    embeddings = engine.infer(next(iterate_pixel_batches(samples, PREPROCESSING, len(samples))))[0]
    label_weights = np.random.default_rng(0).normal(0, 1, (20, 16)).astype(np.float32)
    negative_labels = NegativeLabels(np.arange(20), label_weights, np.zeros(20, np.float32))
    head = fit_gaussian_head(embeddings[::2], get_labels(train), 3, negative_labels)
    weights = fit_signal_weights(head.compute_signals(embeddings[1::2]), get_labels(held_out), 3)
    head = replace(head, weights=weights._replace(logit_cosine=20))
    attach_head(graph, head)
    model_directory.mkdir()
    onnx_target.write_model(graph, model_directory)
    info = ModelInfo(TRAINED_COLORS, PREPROCESSING, head.score_name, "conv", "none", "kenlet", 1, 1, {"seed": 0})
    writer = ModelWriter(model_directory, info, "onnx", "fp32", threads=1)
    rule = ThresholdRule(held_out, PREPROCESSING, 0.97, "images", False)
    threshold, outputs = rule.compute_threshold(writer.engine, "")
    writer.set_threshold(threshold)
    (model_directory / SPLIT_FILE).write_bytes(msgspec.json.encode(StoredSplit(train, held_out)))
    (model_directory / WEIGHTS_FILE).write_bytes(b"only training reads these")
    Fingerprints.from_samples(train).save(model_directory / FINGERPRINTS_FILE)
    head.save(model_directory / HEAD_FILE)
    writer.write_manifest(threshold, build_drift_reference(outputs, threshold.value))
    return model_directory


def predict_images(model_directory, images):
    return list(Classifier.load(model_directory, "cpu", 1).predict_many(images))


def measure_label_fraction(model_directory, images, label):
    """Return the fraction of `images` that the model predicts as `label`. None stands for unknown."""
    return np.mean([prediction.label == label for prediction in predict_images(model_directory, images)])
