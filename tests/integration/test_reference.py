"""The reference pages agree with the code."""

import re
import runpy
from pathlib import Path

import numpy as np
import typer
from PIL import Image

from helpers.project import PROJECT_DIRECTORY
from kenlet.cli.app import app
from kenlet.distill import train
from kenlet.runtime import Classifier

DOCS_DIRECTORY = PROJECT_DIRECTORY / "docs"


def list_flags(command):
    """Yield the first name of each visible flag of `command` and of its subcommands."""
    yield from (flag.opts[0] for flag in command.params if flag.param_type_name == "option" and not flag.hidden)
    for subcommand in getattr(command, "commands", {}).values():
        yield from list_flags(subcommand)


def test_the_reference_lists_every_flag():
    documented = set(re.findall(r"--[\w-]+", (DOCS_DIRECTORY / "reference.md").read_text("utf-8")))
    flags = set(list_flags(typer.main.get_command(app)))
    assert "--student" in flags and flags - documented == set()


def test_the_api_reference_is_current():
    generate_reference = runpy.run_path(str(DOCS_DIRECTORY / "generate_api.py"))["generate_reference"]
    assert (DOCS_DIRECTORY / "api.md").read_text("utf-8") == generate_reference() + "\n"


def test_the_documented_onnxruntime_example(train_directory, test_directory, teacher, tmp_path, monkeypatch):
    train(
        train_directory, model_directory := tmp_path / "model", teacher=teacher, student="resnet18", size=48, passes=192
    )
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS_DIRECTORY / "model-folder.md").read_text("utf-8"), re.S)
    monkeypatch.chdir(tmp_path)
    Path("model-onnx").symlink_to(model_directory)
    Image.open(test_directory / "red disc/0.jpg").resize((900, 400)).save("photo.jpg")
    exec(example, namespace := {})
    classifier = Classifier.load(model_directory)
    assert np.isclose(namespace["score"][0], classifier.predict(namespace["image"]).score, atol=1e-4)
    expected = classifier.predict("photo.jpg")  # Pillow rounds the pixels between its two passes, and Kenlet does not
    assert namespace["class_name"] == expected.label and np.isclose(namespace["score"][0], expected.score, atol=0.2)
