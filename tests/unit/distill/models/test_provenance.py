from unittest.mock import Mock

from kenlet.distill.models.clip_teacher import ClipTeacher
from kenlet.distill.models.provenance import describe_backbone_weights, describe_teacher_weights
from kenlet.distill.models.registry import CLIP_B32, DINOV2, BackboneSpec, get_backbone_spec


def test_a_timm_backbone_has_its_repository_and_declared_license():
    weights = describe_backbone_weights("student", get_backbone_spec(DINOV2))
    assert (weights.source, weights.license) == ("timm/vit_small_patch14_dinov2.lvd142m", "apache-2.0")


def test_an_open_clip_teacher_has_its_repository():
    (teacher := Mock(ClipTeacher)).name = CLIP_B32
    assert describe_teacher_weights(teacher).source == "timm/vit_base_patch32_clip_224.openai"


def test_a_directory_is_described_without_its_path(tmp_path):
    weights = describe_backbone_weights("student", BackboneSpec(f"local-dir:{tmp_path}"))
    assert (weights.name, weights.source) == (tmp_path.name, "local")
