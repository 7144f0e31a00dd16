"""The script that checks the CUDA path, run small on the CPU."""

import re

from helpers.shapes import write_classes
from helpers.training import TINY_STUDENT
from kenlet.benchmarks.scripts.gpu_check import CheckConfig, run_checks

PACS_CLASSES = ["dog", "elephant", "giraffe", "guitar", "horse", "house", "person"]


def test_every_check_reports_its_measurements(tmp_path, teacher):
    for seed, split in enumerate(("train", "test")):
        write_classes(tmp_path / "job" / split, 12, seed)
    for seed, domain in enumerate(("art_painting", "cartoon", "photo", "sketch")):
        write_classes(tmp_path / "PACS" / domain, 10, seed, PACS_CLASSES)
    overrides = {"device": "cpu", "teacher": teacher, "student": TINY_STUDENT, "size": 32, "passes": 128}
    config = CheckConfig(tmp_path / "job", tmp_path / "PACS", tmp_path / "out", overrides, True, 128)
    table = run_checks(config)
    assert len(re.findall(r"Its training loop \| 4 steps of 32, \d+ images/s", table)) == 2 and "not run" not in table
    assert "Training small" in table and len(re.findall(r"Its test images \| accuracy \d", table)) == 2
    assert len(re.findall(r"ms, 0 of 36 labels differ", table)) == 4
    assert len(re.findall(r"method (erm|clipbase|scipd).*oracle H \d", table)) == 3 and "zero-shot" in table
