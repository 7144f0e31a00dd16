"""Runs exported models on aarch64 Python under emulation, and compares their predictions with this machine's.

python -m kenlet.benchmarks.scripts.arm WORK IMAGES EXPORTED...

It needs Linux with `qemu-aarch64` (Debian's qemu-user), `micromamba` and `uv`. Emulation says nothing of speed:
100 images take about 7 minutes with MobileNetV3, and 25 with the default student.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import typer

from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.samples import Sample, sort_by_hash
from kenlet.core.data.spreadsheets import write_table
from kenlet.core.model_directory import read_manifest
from kenlet.core.targets import TARGETS
from kenlet.export.model_writer import can_rewrite_head
from kenlet.export.parity import MAX_FLIPPED_FRACTION, compute_allowed_count

_PROJECT_DIRECTORY = Path(__file__).resolve().parents[2]
_PYTHON, _GLIBC = "3.12", "2.34"  # JetPack 7 and Raspberry Pi OS 13 have at least these
_CALIBRATION_COUNT, _TAUGHT_COUNT = 20, 10
_COLUMNS = [
    "Student",
    "Target",
    "Precision",
    "Images",
    "Flipped",
    "Limit",
    "Largest score gap",
    "Threshold gap",
    "Taught: flipped",
]


def compare_architectures(
    work_directory: Path, images: Path, exported: list[Path], max_images: int = 100, cpu: str = "cortex-a76"
) -> None:
    """Compare the `exported` models on `max_images` of `images`: unseen class directories, with a class to teach.

    The default `cpu` is a Raspberry Pi 5's; a Pi 4 has a cortex-a72.
    """
    manifests, rows = {model: read_manifest(model) for model in exported}, []
    arm_python = _install_arm_python(
        work_directory, {TARGETS[manifest.target].backend.extra for manifest in manifests.values()}, cpu
    )
    for model, manifest in manifests.items():
        samples = sort_by_hash(read_labeled_samples(images, manifest.classes, manifest.preprocessing))
        compared = samples[:max_images]
        labels = _write_label_table(
            work_directory / "labels.csv", [sample for sample in compared if sample.label >= 0][:_CALIBRATION_COUNT]
        )
        new_labels = _write_label_table(
            work_directory / "new.csv", [sample for sample in samples[max_images:] if sample.label < 0][:_TAUGHT_COUNT]
        )
        predictions, thresholds, taught = [], [], []
        for python in ([sys.executable], arm_python):
            run_distill = partial(_run_command, *python, "-m", "kenlet.cli")
            predictions.append(_predict_samples(run_distill, model, compared))
            run_distill("calibrate", model, labels, "--out", work_directory / "calibrated", "--overwrite")
            thresholds.append(read_manifest(work_directory / "calibrated").threshold.value)
            if can_rewrite_head(manifest.target):
                run_distill("teach", model, new_labels, "--out", work_directory / "taught", "--overwrite")
                taught.append(
                    _predict_samples(
                        partial(_run_command, sys.executable, "-m", "kenlet.cli"), work_directory / "taught", compared
                    )
                )
        score_gap = max(abs(host["score"] - arm["score"]) for host, arm in zip(*predictions, strict=True))
        counts = len(compared), _count_flips(*predictions), compute_allowed_count(len(compared), MAX_FLIPPED_FRACTION)
        gaps = (f"{gap:.2g}" for gap in (score_gap, abs(thresholds[0] - thresholds[1])))
        names = manifest.student, manifest.target, manifest.precision
        rows.append([*names, *counts, *gaps, _count_flips(*taught) if taught else None])
    print(format_markdown_table(_COLUMNS, rows))


def _write_label_table(path: Path, samples: list[Sample]) -> Path:
    write_table(
        path,
        ["path", "label"],
        [(str(Path(sample.path).resolve()), Path(sample.path).parent.name) for sample in samples],
    )
    return path


def _predict_samples(run_distill: Callable[..., str], model: Path, samples: list[Sample]) -> list[dict]:
    return list(
        map(json.loads, run_distill("predict", model, *(sample.path for sample in samples), "--json").splitlines())
    )


def _count_flips(host_rows: list[dict], arm_rows: list[dict]) -> int:
    return sum(host["label"] != arm["label"] for host, arm in zip(host_rows, arm_rows, strict=True))


def _install_arm_python(work_directory: Path, extras: set[str], cpu: str) -> list[str | Path]:
    """Install Kenlet with `extras` into an aarch64 Python, and return the command that starts it on `cpu`."""
    prefix = work_directory.resolve() / "python"
    if not prefix.exists():
        packages = f"python={_PYTHON}", f"sysroot_linux-aarch64={_GLIBC}", "libstdcxx"
        _run_command(
            "micromamba", "create", "-y", "-p", prefix, "--platform=linux-aarch64", "-c", "conda-forge", *packages
        )
    platform = f"--python-platform=aarch64-manylinux_{_GLIBC.replace('.', '_')}", f"--python-version={_PYTHON}"
    target_arguments = "--target", prefix / f"lib/python{_PYTHON}/site-packages", "--reinstall-package=kenlet"
    _run_command(
        "uv", "pip", "install", *platform, *target_arguments, f"{_PROJECT_DIRECTORY}[{','.join(sorted(extras))}]"
    )
    libraries = "-L", prefix / "aarch64-conda-linux-gnu/sysroot", "-E", f"LD_LIBRARY_PATH={prefix / 'lib'}"
    return ["qemu-aarch64", "-cpu", cpu, *libraries, prefix / "bin/python", "-I"]


def _run_command(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    typer.run(compare_architectures)
