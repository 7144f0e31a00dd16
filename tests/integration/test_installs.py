"""The manual's installs resolve to wheels on machines that the tests cannot run on."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.network]


@pytest.mark.parametrize(
    ("platform", "python", "extra", "expected_package"),
    [
        ("aarch64-manylinux_2_39", "3.12", "tensorrt", "cuda-bindings"),  # JetPack 7
        ("aarch64-manylinux_2_40", "3.13", "cpu", "onnxruntime"),  # Raspberry Pi OS 13
        ("aarch64-manylinux_2_40", "3.13", "litert", "ai-edge-litert"),
        ("aarch64-apple-darwin", "3.14", "test", "torch"),
        ("x86_64-pc-windows-msvc", "3.14", "cuda", "nvidia-cudnn"),
    ],
)
def test_an_extra_resolves(platform, python, extra, expected_package, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "15")
    flags = [f"--extra={extra}", f"--python-platform={platform}", f"--python-version={python}", "--only-binary=:all:"]
    command = [sys.executable, "-m", "uv", "pip", "compile", Path(__file__).parents[2] / "pyproject.toml", *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    assert f"\n{expected_package}" in result.stdout, result.stderr
