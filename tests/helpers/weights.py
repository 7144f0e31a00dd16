"""Reads weights.safetensors back into torch, to check it against the graph."""

import safetensors.torch
from torch import nn

from kenlet.core.model_directory import WEIGHTS_FILE, read_manifest
from kenlet.core.model_directory.manifest import MAX_SOFTMAX
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.embedder import Embedder, EnsembleEmbedder
from kenlet.distill.models.registry import get_student_spec
from kenlet.distill.models.weights import get_stored_key
from kenlet.export.quantization.blocks import BLOCK_SIZE


def load_embedder(model_directory):
    manifest, tensors = read_manifest(model_directory), safetensors.torch.load_file(model_directory / WEIGHTS_FILE)
    student = get_student_spec(manifest.student)
    backbone = Backbone(student.trainable, manifest.preprocessing.size, pretrained=False)
    if "backbone.projection.weight" in tensors:
        backbone.projection = nn.Linear(backbone.width, len(tensors["backbone.projection.weight"]))
    if any(key.startswith("backbone.covariance_pooling") for key in tensors):
        backbone.add_covariance_pooling()
    frozen_backbones = [Backbone(spec, pretrained=False) for spec in student.frozen]
    embedder = Embedder(backbone) if manifest.score == MAX_SOFTMAX else EnsembleEmbedder(backbone, frozen_backbones)
    for name, tensor in embedder.state_dict(keep_vars=True).items():
        key = get_stored_key(name)
        scales = tensors.get(f"{key}.scales")
        tensor.data = tensors[key] if scales is None else tensors[key] * scales.repeat_interleave(BLOCK_SIZE, 1)
    return embedder.eval().requires_grad_(False)
