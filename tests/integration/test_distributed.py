import subprocess
import sys

import numpy as np
import pytest
import torch

from helpers.shapes import write_classes
from helpers.training import TINY_STUDENT
from helpers.weights import load_embedder
from kenlet.distill import adapt, train

# The command line, which also writes a marker to stderr for each embedded image, saved model and process group.
INSTRUMENTED_MAIN = """
import os, torch
from kenlet.cli.app import main
from kenlet.distill import saving
from kenlet.distill.models.clip_teacher import ClipTeacher

def instrument(function, format_marker):
    def wrapper(*arguments):
        os.write(2, format_marker(*arguments).encode())
        return function(*arguments)
    return wrapper

ClipTeacher.embed_images = instrument(ClipTeacher.embed_images, lambda _, images: "<embedded>" * len(images))
saving.save_embedder = instrument(saving.save_embedder, lambda *_: "<saved>")
init_process_group = torch.distributed.init_process_group

def log_timeout(*arguments, **options):
    os.write(2, f"<timeout {options.get('timeout')}>".encode())
    return init_process_group(*arguments, **options)

torch.distributed.init_process_group = log_timeout
main()
"""
TORCHRUN = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]


@pytest.mark.parametrize("command", ["train", "adapt"])
def test_two_processes_fill_the_cache_once_match_one_process_and_write_once(command, tmp_path, teacher, monkeypatch):
    source, target = write_classes(tmp_path / "source", 10), write_classes(tmp_path / "target", 17, seed=2)
    options = {"student": TINY_STUDENT, "size": 32, "passes": 32, "batch": 8, "teacher": teacher, "device": "cpu"}
    if command == "adapt":  # batch norms would see only their own shard, so SKD gets a transformer
        options |= {"method": "skd", "student": "dinov2-small", "size": 42, "unlabeled": target, "runs": 2}
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path / "cache"))
    (script := tmp_path / "main.py").write_text(INSTRUMENTED_MAIN)
    flags = [f"--{name}={value}" for name, value in options.items()]
    arguments = [command, source, "--out", tmp_path / "two", "--no-mixed-precision", *flags]
    result = subprocess.run([*TORCHRUN, "--nproc-per-node=2", script, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("Wrote") == result.stderr.count("<saved>") == 1 and "on 2 x cpu" in result.stderr
    assert result.stderr.count("<timeout 12:00:00>") == 2
    assert result.stderr.count("<embedded>") == 30 + (51 if command == "adapt" else 0)

    {"train": train, "adapt": adapt}[command](source, tmp_path / "one", mixed_precision=False, **options)
    pixels = np.random.default_rng(0).integers(0, 256, (4, options["size"], options["size"], 3), np.uint8)
    images = torch.from_numpy(pixels).permute(0, 3, 1, 2) / 255
    expected, actual = (load_embedder(tmp_path / name).backbone(images) for name in ("one", "two"))
    assert torch.allclose(expected, actual, atol=2e-3 * expected.std())
