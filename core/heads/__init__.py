"""Heads map an embedding to class probabilities and an acceptance score. None of them needs torch.

To add a head, write its class here and its fitter in `distill/head_fitting/`, and add a row to `HEADS`.
"""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from kenlet.core.data.directories import StrPath
from kenlet.core.heads.base import Head, StoredHead
from kenlet.core.heads.gaussian import ClassStatistics, GaussianHead, Signals, SignalWeights
from kenlet.core.heads.negative_labels import NegativeLabels
from kenlet.core.heads.patch import PatchHead
from kenlet.core.heads.softmax import SoftmaxHead
from kenlet.core.heads.whitening import Whitening
from kenlet.core.model_directory import HEAD_FILE, verify_file
from kenlet.core.model_directory.manifest import (
    DISTANCE_AND_LABELS,
    MAX_SOFTMAX,
    NEGATIVE_LABEL_ODDS,
    PATCH_DISTANCE,
    Manifest,
)

__all__ = [
    "HEADS",
    "ClassStatistics",
    "GaussianHead",
    "Head",
    "HeadSpec",
    "NegativeLabels",
    "PatchHead",
    "SignalWeights",
    "Signals",
    "SoftmaxHead",
    "StoredHead",
    "Whitening",
    "create_head_config",
    "read_head",
]


class HeadSpec(NamedTuple):
    """One row of `HEADS`. The training side needs torch, so it is named as "module:attribute" and imported on use.

    Attributes:
        score_name: The value of the manifest's `score` field.
        stored_type: The class that reads head.npz, or None if only the graph holds the head.
        config: The `HeadConfig` subclass with its hyperparameters, whose tag is the row's key.
        fitter: The function from a training context, a trained network and that config to a `TrainedModel`.
    """

    score_name: str
    stored_type: type[StoredHead] | None
    config: str
    fitter: str


_FITTING = "kenlet.distill.head_fitting"
HEADS = {
    "gaussian": HeadSpec(
        DISTANCE_AND_LABELS,
        GaussianHead,
        f"{_FITTING}.gaussian:GaussianHeadConfig",
        f"{_FITTING}.gaussian:fit_gaussian_model",
    ),
    "linear": HeadSpec(
        NEGATIVE_LABEL_ODDS, GaussianHead, f"{_FITTING}.linear:LinearHeadConfig", f"{_FITTING}.linear:fit_linear_model"
    ),
    "softmax": HeadSpec(
        MAX_SOFTMAX, None, f"{_FITTING}.softmax:SoftmaxHeadConfig", f"{_FITTING}.softmax:fit_softmax_model"
    ),
    "patch": HeadSpec(
        PATCH_DISTANCE, PatchHead, f"{_FITTING}.patch:PatchHeadConfig", f"{_FITTING}.patch:fit_patch_model"
    ),
}


def create_head_config(name: str) -> Any:
    """Return the default `HeadConfig` of the row `name` of `HEADS`."""
    return resolve_name(HEADS[name].config)()


def read_head(model_directory: StrPath, manifest: Manifest) -> StoredHead | None:
    """Load the head of `model_directory`, whose manifest is `manifest`. Return None if only its graph holds it."""
    stored_type = next((spec.stored_type for spec in HEADS.values() if spec.score_name == manifest.score), None)
    if HEAD_FILE not in manifest.files or stored_type is None:
        return None
    return stored_type.load(verify_file(model_directory, manifest, HEAD_FILE))
