"""The sources and declared licences of pretrained weights, for the manifest."""

from pathlib import Path

import open_clip
import timm

from kenlet.core.model_directory.manifest import PretrainedWeights
from kenlet.distill.models.clip_teacher import ClipTeacher
from kenlet.distill.models.registry import BackboneSpec, get_backbone_spec
from kenlet.distill.models.teacher import Teacher


def describe_backbone_weights(role: str, spec: BackboneSpec) -> PretrainedWeights:
    """Describe the weights of `spec`, which has `role` in the model, from timm's metadata."""
    if described := _describe_by_name(role, spec.timm_name):
        return described
    config = timm.get_pretrained_cfg(spec.timm_name)
    return PretrainedWeights(role, spec.timm_name, config.hf_hub_id or str(config.url), config.license)


def describe_teacher_weights(teacher: Teacher) -> PretrainedWeights:
    """Describe the weights of `teacher`. open_clip's metadata has no licences."""
    if not isinstance(teacher, ClipTeacher):
        return describe_backbone_weights("teacher", get_backbone_spec(teacher.name))
    if described := _describe_by_name("teacher", teacher.name):
        return described
    config = open_clip.get_pretrained_cfg(*teacher.name.split("/", 1))
    return PretrainedWeights("teacher", teacher.name, config.get("hf_hub", "").rpartition("/")[0] or config["url"])


def _describe_by_name(role: str, name: str) -> PretrainedWeights | None:
    """Describe a `name` that is itself a Hugging Face repository or a directory. A path is never stored."""
    if name.startswith("hf-hub:"):
        return PretrainedWeights(role, name, name.removeprefix("hf-hub:"))
    directory = Path(name.removeprefix("local-dir:"))
    if directory.is_dir() and not timm.is_model(name):
        return PretrainedWeights(role, directory.resolve().name, "local")
    return None
