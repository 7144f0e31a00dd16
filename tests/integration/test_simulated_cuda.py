"""Whole runs for a CUDA device, simulated on the CPU, keep each tensor on the device that its operation requires."""

import pytest
import torch

from helpers.shapes import write_classes
from helpers.simulated_cuda import simulate_cuda
from helpers.training import TINY_STUDENT
from kenlet.distill import adapt, train
from kenlet.distill.models.registry import STUDENTS, BackboneSpec, StudentSpec


@pytest.fixture
def options(teacher):
    return {
        "teacher": teacher,
        "student": TINY_STUDENT,
        "size": 32,
        "passes": 32,
        "batch": 16,
        "mixed_precision": False,
    }


def test_the_simulation_rejects_what_cuda_rejects(monkeypatch):
    with simulate_cuda(monkeypatch):
        host = torch.ones(2)
        device = host.to("cuda")
        assert (device * 2).cpu().numpy().sum() == 4 and device.device.type == "cuda" and not host.is_cuda
        for invalid_call in (lambda: device + host, device[:1].numpy, lambda: host[device.long()]):
            with pytest.raises(AssertionError):
                invalid_call()


def test_train_finds_the_gpu_and_runs_the_long_recipe(tmp_path, options, teacher, tiny_clip_tower, monkeypatch):
    tower = BackboneSpec(tiny_clip_tower, 32, is_transformer=True, clip_model=teacher, prune_fraction=0.25)
    monkeypatch.setitem(STUDENTS, "ensemble", StudentSpec("ensemble", BackboneSpec(TINY_STUDENT, 32), (tower,)))
    source, unknown = write_classes(tmp_path / "source", 10), write_classes(tmp_path / "unknown", 3, seed=5)
    options |= {"student": "ensemble", "second_teacher": TINY_STUDENT, "unknown": unknown}
    with simulate_cuda(monkeypatch):
        recipe = train(source, tmp_path / "model", **options).manifest.recipe
    assert recipe["teachers"]["is_online"] and recipe["augmentation"]["mixup_probability"]


def test_adapt_runs_on_the_gpu(tmp_path, options, monkeypatch, caplog):
    source, target = write_classes(tmp_path / "source", 10), write_classes(tmp_path / "target", 17, seed=2)
    with simulate_cuda(monkeypatch), caplog.at_level("INFO", "kenlet"):
        adapt(source, tmp_path / "model", target, **options)
    assert "on cuda" in caplog.text
