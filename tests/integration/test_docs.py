"""The manual's commands and examples run as printed, with a tiny teacher and student in place of the named ones."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import msgspec
import numpy as np
import pytest
import typer
import uvicorn
from PIL import Image

from helpers.inspection import write_plates
from helpers.project import PROJECT_DIRECTORY
from helpers.shapes import CLASSES, write_classes
from helpers.training import TINY_STUDENT
from helpers.videos import write_video
from kenlet.benchmarks.reproduce import baselines
from kenlet.cli.app import app
from kenlet.core.data.spreadsheets import write_table
from kenlet.distill import train
from kenlet.distill.adaptation import pipeline
from kenlet.distill.config import resolution
from kenlet.distill.models import registry
from kenlet.export import export
from kenlet.runtime import Classifier
from kenlet.runtime.service.config import read_config

PAGES = [
    PROJECT_DIRECTORY / "README.md",
    PROJECT_DIRECTORY / "CONTRIBUTING.md",
    *sorted(PROJECT_DIRECTORY.glob("docs/*.md")),
]
RELEASED_PAGE = PROJECT_DIRECTORY / "tests/compatibility/released/examples.md"
FIGURES_PAGE = (
    PROJECT_DIRECTORY / "docs/figures.md"
)  # its commands take hours, on data sets that are not in the repository
REFERENCE_PAGE = PROJECT_DIRECTORY / "docs/reference.md"  # its commands are synopses
FRAME_SIZE = (1280, 960)
BAY_2 = (640, 400, 1160, 900)


def read_examples(page):
    """Return ("python", program), ("toml", configuration) or ("sh", command) for each example of `page`, in order."""
    examples = []
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        if language in ("python", "toml"):
            examples.append((language, block))
        elif language in ("", "sh") and page != REFERENCE_PAGE:
            commands = re.findall(r"^(?:\w+=\S+ )?(?:distill|curl) .*", block.replace("\\\n", ""), re.M)
            examples += [("sh", command) for command in commands]
    return examples


def label_by_directory(teacher, text, classes, samples, features, config):
    return [msgspec.structs.replace(sample, label=int("red disc" in sample.path)) for sample in samples]


@pytest.fixture(scope="module")
def tiny_networks(teacher):
    tiny = registry.BackboneSpec(TINY_STUDENT, 32, pass_budget=4)

    def resolve_short_recipe(options, *arguments):
        return resolution.resolve_recipe(replace(options, passes=8, batch=4), *arguments)

    with pytest.MonkeyPatch.context() as patch:
        for table in (registry.STUDENTS, registry.TOWERS):
            for name, student in table.items():
                patch.setitem(table, name, replace(student, trainable=tiny, frozen=()))
        for constant in ("CLIP_B32", "CLIP_B16"):
            patch.setattr(resolution, constant, teacher)
        patch.setattr(pipeline, "resolve_recipe", resolve_short_recipe)
        patch.setattr(pipeline, "select_class_examples", label_by_directory)  # the tiny teacher knows no class names
        patch.setattr("kenlet.distill.selection.measure_median_latencies", lambda calls: dict.fromkeys(calls, 1.0))
        for constant, value in (("SIZE", 28), ("_PASSES", 128), ("_BATCH", 8)):
            patch.setattr(baselines, constant, value)
        yield


def write_label_files():
    rows = [(str(path), path.parent.name) for path in sorted(Path("photos").glob("*/*.jpg"))]
    write_table("labels.csv", ["path", "label"], rows)
    coco = {
        "images": [{"id": path, "file_name": path} for path, _ in rows],
        "categories": [{"id": name, "name": name} for name in {name for _, name in rows}],
        "annotations": [{"image_id": path, "category_id": name, "bbox": [2, 2, 90, 66]} for path, name in rows],
    }
    Path("annotations.json").write_text(json.dumps(coco))


@pytest.fixture(scope="module")
def example_files(tmp_path_factory, tiny_networks):
    """A directory with every file and model that the manual refers to."""
    with chdir(directory := tmp_path_factory.mktemp("examples")):
        for seed, name in enumerate(("photos", "site-photos", "bay2-photos"), 10):
            write_classes(Path(name), 20, seed)
            Path(name, "blue square").rename(Path(name, "hat"))
        for path in Path("photos").glob("*/*.jpg"):
            Image.open(path).resize((480, 360)).save(path)
        for path in Path("bay2-photos").glob("*/*.jpg"):
            (frame := Image.new("RGB", FRAME_SIZE)).paste(Image.open(path).resize((520, 500)), BAY_2)
            frame.save(path)
        for seed, name in enumerate(("day", "night", "leaves"), 20):
            write_classes(Path(name), 12, seed, classes=["rust", *CLASSES[::2]])
        for name in ("new-photos", "more-photos", "test-photos", "unrelated-photos", "JOBS/shapes/test"):
            shutil.copytree("site-photos", name)
        shutil.copytree("photos", "JOBS/shapes/train")
        for index in range(5):
            Path("new-classes/tissue").mkdir(parents=True, exist_ok=True)
            Image.effect_noise((64, 64), 20 + 10 * index).save(f"new-classes/tissue/{index}.png")
        for name in ("photo.jpg", "frame.jpg"):
            Image.open("site-photos/red disc/0.jpg").resize(FRAME_SIZE).save(name)
        for name in ("clip.mp4", "yard.mp4"):
            write_video(name, [np.zeros((*FRAME_SIZE[::-1], 3), np.uint8)] * 6)
        for seed, name in enumerate(("parts/good", "test-parts/good", "more-parts")):
            write_plates(Path(name), 20, seed, size=(48, 32))
        write_plates(Path("test-parts/defect"), 2, 3, size=(48, 32), defect=(24, 16))
        write_label_files()
        train("photos", "model")
        for target in ("onnx", "openvino"):
            export("model", f"model-{target}", target=target, precision="fp32")
    return directory


@contextmanager
def start_server(arguments):
    """Yield the port of `distill serve` or `distill review`, which listens on a free port of the loopback address."""
    command = [sys.executable, "-m", "kenlet.cli", *arguments, "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            addresses = (re.search(r"http://127.0.0.1:(\d+)", line) for line in process.stderr)
            yield next(filter(None, addresses))[1]
        finally:
            process.terminate()


def fill_empty_labels(path):
    """Label the unlabelled rows of the table `path`, as a user does on the review page."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    write_table(path, ["path", "label"], [(row["path"], row["label"] or "new class") for row in rows])


def run_examples(page, monkeypatch):
    """Run the examples of `page` in order, each without its earlier outputs. A video file replaces each camera."""
    namespace, port = {"classifier": Classifier.load("model-onnx")}, None
    with ExitStack() as servers:
        for language, example in read_examples(page):
            if language == "python":
                for output in re.findall(
                    r'^(?:\w+ = )?(?:train|adapt|export|calibrate|teach)\(.*?, "(model[\w-]*)"', example, re.M
                ):
                    shutil.rmtree(output, ignore_errors=True)
                exec(example, namespace)
                continue
            if language == "toml":
                Path("service.toml").write_text(re.sub(r"\$\{\w+\}", "password", example), "utf-8")
                assert read_config(Path("service.toml")).cameras
                continue
            arguments = shlex.split(re.sub(r"rtsps?://[^\s']+|/dev/video0", "clip.mp4", example), comments=True)
            if "=" in arguments[0]:
                monkeypatch.setenv(*arguments.pop(0).split("="))
            output = arguments[arguments.index("--out") + 1] if "--out" in arguments else None
            if arguments[0] == "curl":
                command = [re.sub(r"//[\w.]+:8000", f"//127.0.0.1:{port}", argument) for argument in arguments]
                assert b'"closest"' in subprocess.check_output([*command, "--silent", "--noproxy", "*"]), example
            elif arguments[1] == "serve":
                port = servers.enter_context(start_server(arguments[1:]))
            elif arguments[1] == "review" and "--json" not in arguments:
                Path(output).unlink()
                with start_server(arguments[1:]):
                    fill_empty_labels(output)
            else:
                if output and arguments[1] != "reproduce" and "--overwrite" not in arguments:
                    shutil.rmtree(output, ignore_errors=True)
                assert not app(arguments[1:], standalone_mode=False), example
                assert output is None or any(Path(output).iterdir())
    return namespace


@pytest.mark.parametrize(
    "page",
    [page for page in [*PAGES, RELEASED_PAGE] if page != FIGURES_PAGE and read_examples(page)],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, example_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(example_files, tmp_path / "examples"))
    monkeypatch.setattr(uvicorn.Server, "run", run_server := Mock())  # for `serve()`; commands start real servers
    namespace = run_examples(page, monkeypatch)
    if "session" in namespace:  # the example for ONNX Runtime alone
        assert (
            namespace["answer" if page == RELEASED_PAGE else "class_name"]
            == Classifier.load("model-onnx").predict("photo.jpg").label
        )
    if page == RELEASED_PAGE:
        assert run_server.called and "session" in namespace
        assert Path("report/report.html").exists() and Path("repository/shapes/config.pbtxt").exists()


def test_the_commands_of_the_figures_parse():
    examples = read_examples(FIGURES_PAGE)
    assert examples
    for _, example in examples:
        command, (_, *arguments) = typer.main.get_command(app), shlex.split(example)
        while hasattr(command, "commands"):
            command = command.commands[arguments.pop(0)]
        assert command.make_context("distill", arguments).params


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_a_target(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
