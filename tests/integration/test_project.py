"""The wheel, and the settings that apply on import."""

import shutil
import subprocess
import sys
import zipfile

from helpers.project import PACKAGES, PROJECT_DIRECTORY


def test_the_wheel_contains_every_source_file(tmp_path):
    source = shutil.copytree(
        PROJECT_DIRECTORY, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "demo", "*.egg-info")
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source],
        check=True,
        capture_output=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    paths = (
        path
        for package in PACKAGES
        for path in (PROJECT_DIRECTORY / package).rglob("*.*")
        if path.suffix != ".pyc" and "scripts" not in path.parts
    )
    expected_names = {f"kenlet/{path.relative_to(PROJECT_DIRECTORY).as_posix()}" for path in paths}
    assert expected_names == {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}


def test_telemetry_is_off_before_an_engine_loads():
    program = """
import os, sys
class ImportRecorder:
    def find_spec(self, name, *_):
        if name in ("onnxruntime", "openvino"):
            print(name, os.environ["ORT_DISABLE_TELEMETRY"], os.environ["OPENVINO_TELEMETRY_OPTOUT"])
sys.meta_path.insert(0, ImportRecorder())
import kenlet.runtime.backends.onnx_engine, kenlet.export.targets.openvino_target
"""
    result = subprocess.run([sys.executable, "-c", program], env={}, capture_output=True, text=True, check=True)
    assert result.stdout.splitlines() == ["onnxruntime 1 1", "openvino 1 1"]
