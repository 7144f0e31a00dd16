"""Inference on a model directory, without torch."""

from kenlet.core.errors import KenletError, UnreadableImage, UsageError
from kenlet.runtime.classifier import Classifier
from kenlet.runtime.drift import Drift
from kenlet.runtime.heatmaps import Heatmap
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.video import predict_video

__all__ = [
    "Classifier",
    "Drift",
    "Heatmap",
    "KenletError",
    "Prediction",
    "UnreadableImage",
    "UsageError",
    "predict_video",
]
