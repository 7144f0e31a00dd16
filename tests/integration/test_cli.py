import json
import shlex

import pytest

from helpers.commands import run_distill
from helpers.training import TINY_STUDENT
from kenlet.cli.terminal import escape_control_characters
from kenlet.runtime import Classifier

WITHOUT_TORCH_OR_NETWORK = """
import os, sys
sys.modules["torch"] = None
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(77))
"""


def test_each_command_prints_the_next_command(tmp_path, train_directory, test_directory, teacher):
    options = ["--student", TINY_STUDENT, "--size", 48, "--passes", 96, "--describe", "red disc=a red ball"]
    result = run_distill("train", train_directory, "--out", tmp_path / "my model", "--teacher", teacher, *options)
    assert result.returncode == 0, result.stderr
    assert all(row in result.stdout for row in ("teacher, zero-shot", "teacher, fitted", "student", "Threshold"))
    for _ in ("export", "predict"):
        _, *arguments = shlex.split(result.stdout.splitlines()[-1])
        result = run_distill(
            *(test_directory if argument == "IMAGES" else argument for argument in arguments),
            setup_code=WITHOUT_TORCH_OR_NETWORK,
        )
        assert result.returncode == 0, result.stderr
    assert len(result.stdout.splitlines()) == 75 and "No drift in 75 images" in result.stderr


def test_json_rows_are_in_input_order_with_an_error_row_for_each_bad_file(exported_model, test_directory, tmp_path):
    (bad := tmp_path / "bad.jpg").write_text("<html>")
    inputs = [test_directory / "red disc/1.jpg", bad, tmp_path / "missing.png", test_directory / "grüne Linie/1.jpg"]
    result = run_distill("predict", exported_model, *inputs, "--json", setup_code=WITHOUT_TORCH_OR_NETWORK)
    rows = list(map(json.loads, result.stdout.splitlines()))
    assert result.returncode == 1 and [row["path"] for row in rows] == list(map(str, inputs))
    assert list(rows[0]) == ["path", "label", "closest", "probability", "score"]
    assert list(rows[1]) == list(rows[2]) == ["path", "error"]
    assert rows[3]["score"] == pytest.approx(Classifier.load(exported_model).predict(inputs[3]).score, abs=1e-3)


def test_calibrate_and_benchmark_need_no_torch(exported_model, test_directory, tmp_path):
    strict = tmp_path / "strict"
    result = run_distill(
        "calibrate", exported_model, test_directory, "--keep", 0.5, "--out", strict, setup_code=WITHOUT_TORCH_OR_NETWORK
    )
    assert result.returncode == 0 and "75 labelled calibration images" in result.stdout, result.stderr
    options = ["--data", test_directory, "--out", tmp_path / "r", "--max-drift", 2]
    result = run_distill("benchmark", exported_model, strict, *options, setup_code=WITHOUT_TORCH_OR_NETWORK)
    assert result.returncode == 1 and "strict flips" in result.stderr
    _, second = json.loads((tmp_path / "r/report.json").read_text("utf-8"))["models"]
    assert second["figures"]["known_kept"] == pytest.approx(100 * 38 / 75, abs=0.01)


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("train . --out m --method best", 2, "choose from kenlet, scipd"),
        ("train . --out m --keep 95", 2, "between 0 and 1"),
        ("train . --out m --describe cat", 2, "CLASS=TEXT"),
        ("train . --out m", 1, 'pip install ".[train]"'),
        ("export m --out n --target coreml", 2, "choose from onnx, openvino"),
        ("predict nothing a.jpg", 1, "not a model directory"),
        ("predict nothing .", 1, "contains no images"),
        ("reproduce hdg . --out r --sweep gamma=1", 2, "tau, alpha, beta"),
    ],
)
def test_a_user_error_prints_one_line(command, code, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run_distill(*command.split(), setup_code=WITHOUT_TORCH_OR_NETWORK)
    assert result.returncode == code and cause in result.stderr and result.stderr.count("\n") == 1


def test_control_characters_are_escaped():
    assert escape_control_characters("Hund \x1b[2J\n犬") == "Hund \\x1b[2J\\n犬"
