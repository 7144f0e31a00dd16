import numpy as np

from kenlet.core.data.directories import list_images
from kenlet.core.model_directory import read_manifest
from kenlet.runtime import Classifier

TINY_STUDENT = "test_resnet.r160_in1k"  # timm's smallest pretrained network
QUICK_OPTIONS = {"student": TINY_STUDENT, "size": 48, "passes": 192}


def read_weights_digest(model_directory):
    return read_manifest(model_directory).files["weights.safetensors"]


def compute_accuracy(model_directory, image_directory):
    paths = list_images(image_directory)
    predictions = Classifier.load(model_directory).predict_many(paths)
    return np.mean(
        [prediction.closest == path.parent.name for prediction, path in zip(predictions, paths, strict=True)]
    )
