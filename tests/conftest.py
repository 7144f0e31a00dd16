import json
import os

import numpy as np
import pytest
from hypothesis import settings

from helpers.shapes import write_classes
from helpers.training import QUICK_OPTIONS
from kenlet.distill import train
from kenlet.export import export

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    if config.getoption("numprocesses"):  # the workers, which start later, share the cores
        os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_collection_modifyitems(items):
    """Mark the tests that train: they download pretrained weights, and take seconds."""
    for item in items:
        if "teacher" in item.fixturenames:
            item.add_marker(pytest.mark.network)
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def cache_directory(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KENLET_CACHE", str(directory := tmp_path_factory.mktemp("cache")))
        yield directory


@pytest.fixture(scope="session")
def teacher(tmp_path_factory):
    """A real open_clip directory, tiny and untrained: its predictions are at chance."""
    import open_clip
    import safetensors.torch
    import torch

    config = {
        "embed_dim": 32,
        "vision_cfg": {"image_size": 32, "layers": 1, "width": 64, "patch_size": 8},
        "text_cfg": {"context_length": 77, "vocab_size": 49408, "width": 32, "heads": 1, "layers": 1},
    }
    directory = tmp_path_factory.mktemp("tiny-teacher")
    torch.manual_seed(0)
    safetensors.torch.save_model(open_clip.CLIP(**config), directory / "open_clip_model.safetensors")
    (directory / "open_clip_config.json").write_text(json.dumps({"model_cfg": config}))
    return str(directory)


@pytest.fixture(scope="session")
def tiny_clip_tower(tmp_path_factory):
    """A timm directory with CLIP's architecture and seeded weights, whose output has the tiny teacher's width."""
    import safetensors.torch
    import timm
    import torch

    config = {
        "architecture": "vit_base_patch32_clip_quickgelu_224",
        "num_classes": 32,
        "model_args": {"embed_dim": 128, "depth": 2, "num_heads": 2, "patch_size": 16, "img_size": 32},
        "pretrained_cfg": {"num_classes": 32, "input_size": [3, 32, 32], "mean": [0.5] * 3, "std": [0.25] * 3},
    }
    weights = timm.create_model(config["architecture"], num_classes=32, **config["model_args"]).state_dict()
    rng, directory = np.random.RandomState(0), tmp_path_factory.mktemp("tiny-clip-tower")
    for name, tensor in sorted(weights.items()):
        tensor.copy_(torch.from_numpy(rng.normal("norm" in name and "weight" in name, 0.05, tensor.shape)))
    safetensors.torch.save_file(weights, directory / "model.safetensors")
    (directory / "config.json").write_text(json.dumps(config))
    return f"local-dir:{directory}"


@pytest.fixture(scope="session")
def train_directory(tmp_path_factory):
    return write_classes(tmp_path_factory.mktemp("fotos mit Leerzeichen ä"), 45)


@pytest.fixture(scope="session")
def test_directory(tmp_path_factory):
    """Images of the same classes that are in no model's training set."""
    return write_classes(tmp_path_factory.mktemp("test"), 25, seed=1)


@pytest.fixture(scope="session")
def trained_model(tmp_path_factory, train_directory, teacher):
    train(
        train_directory, directory := tmp_path_factory.mktemp("models ü") / "trained", teacher=teacher, **QUICK_OPTIONS
    )
    return directory


@pytest.fixture(scope="session", params=["onnx", "openvino"])
def exported_model(request, trained_model):
    if not (directory := trained_model.with_name(request.param)).exists():  # a worker requests it again for each file
        export(trained_model, directory, target=request.param, precision="fp32")
    return directory
