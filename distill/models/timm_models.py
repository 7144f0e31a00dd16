"""Builds timm models, from cached weights where there are any."""

from pathlib import Path
from typing import Any

import timm
import torch

from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import MANIFEST_FILE
from kenlet.distill.models.hub import CLIP_WEIGHTS, TIMM_WEIGHTS, fetch_hub_file
from kenlet.distill.models.registry import AUTO, STUDENTS, TOWERS, BackboneSpec


def validate_student(name: str) -> None:
    """Raise a UsageError unless `name` is a named student, a timm model, hf-hub:ORG/REPO or local-dir:DIRECTORY."""
    if name in STUDENTS | TOWERS or name == AUTO or timm.is_model(name) or name.startswith("hf-hub:"):
        return
    if Path(name.removeprefix("local-dir:"), MANIFEST_FILE).is_file():
        raise UsageError(
            f"--student {name} is a Kenlet model, and training always starts from pretrained weights: "
            "add classes or images to it with distill teach, or give a student's name"
        )
    if not name.startswith("local-dir:"):
        raise UsageError(
            f"there is no student {name!r}: choose from {', '.join(STUDENTS)}, or give a timm model's name, "
            "hf-hub:ORG/REPO or local-dir:DIRECTORY"
        )


def fetch_weights_file(spec: BackboneSpec) -> Path | None:
    """Return the pretrained weights file of `spec`, or None if timm loads them itself from a directory or a URL."""
    source, name = timm.models.parse_model_name(spec.timm_name)
    if source == "hf-hub":
        fetch_hub_file(name, "config.json")
        return fetch_hub_file(name, *TIMM_WEIGHTS)
    config = None if source else timm.get_pretrained_cfg(name)
    if not (config and config.hf_hub_id):
        return None
    # A CLIP encoder is read from the teacher's file, which avoids a second download.
    custom_names = (config.hf_hub_filename,) if config.hf_hub_filename else ()
    return fetch_hub_file(config.hf_hub_id, *(CLIP_WEIGHTS if spec.clip_model else (*TIMM_WEIGHTS, *custom_names)))


def get_native_size(spec: BackboneSpec) -> int:
    """Return the default input size of `spec` in pixels."""
    return spec.size or _create_meta_model(spec).pretrained_cfg["input_size"][-1]


def list_feature_strides(spec: BackboneSpec) -> list[int]:
    """Return the stride of each intermediate feature map of `spec`, or none if its model cannot be truncated."""
    model = _create_meta_model(spec)
    is_resizable = hasattr(model, "set_input_size") or not model.pretrained_cfg.get("fixed_input_size")
    if not (is_resizable and hasattr(model, "prune_intermediate_layers")):
        return []
    return [stage["reduction"] for stage in model.feature_info]


def create_model(spec: BackboneSpec, size: int, pretrained: bool) -> Any:
    """Build the timm model of `spec` for inputs of `size` px, with `pretrained` or random weights."""
    has_fixed_size = _create_meta_model(spec).pretrained_cfg.get("fixed_input_size") and not spec.is_clip_resnet
    return _create_timm_model(spec, pretrained, **{"img_size": size} if has_fixed_size else {})


def _create_meta_model(spec: BackboneSpec) -> Any:
    with torch.device("meta"):
        return _create_timm_model(spec, pretrained=False)


def _create_timm_model(spec: BackboneSpec, pretrained: bool, **options: Any) -> Any:
    try:
        source, name = timm.models.parse_model_name(spec.timm_name)
        if (pretrained or source) and (file := fetch_weights_file(spec)):
            options["pretrained_cfg_overlay"] = {"file": str(file), "custom_load": False}
            name = f"local-dir:{file.parent}" if source else name
        elif source:
            name = spec.timm_name
        return timm.create_model(name, pretrained=pretrained, exportable=True, **options)
    except Exception as error:  # timm raises many types
        cause = str(error).splitlines()[0]
        raise KenletError(f"cannot load pretrained weights for {spec.timm_name}: {cause}") from error
