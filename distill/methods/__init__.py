"""The methods that train a backbone: one module each, and one row in `METHOD_TRAINERS`."""

from collections.abc import Callable
from typing import Any

from kenlet.distill.config import recipe
from kenlet.distill.methods.default import train_default
from kenlet.distill.methods.frozen import prepare_frozen
from kenlet.distill.methods.patch_features import prepare_patch_features
from kenlet.distill.methods.scipd import train_scipd
from kenlet.distill.methods.skd import train_skd
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork

# Each function takes the context and an instance of its key.
METHOD_TRAINERS: dict[type[recipe.MethodConfig], Callable[[TrainingContext, Any], TrainedNetwork]] = {
    recipe.DefaultConfig: train_default,
    recipe.FrozenConfig: prepare_frozen,
    recipe.PatchFeaturesConfig: prepare_patch_features,
    recipe.ErmConfig: train_scipd,
    recipe.ClipBaseConfig: train_scipd,
    recipe.SciPdConfig: train_scipd,
    recipe.SkdConfig: train_skd,
}
