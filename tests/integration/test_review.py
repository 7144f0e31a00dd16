"""`distill review`: the command, its caches and its routes."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import httpx
import numpy as np
import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from starlette.testclient import TestClient
from typer.testing import CliRunner

from helpers.released import RELEASED
from helpers.review import BLUE, GREEN, MODEL, RED, build_review_command, read_entries, run_review, write_dark_images
from helpers.shapes import CLASSES, write_classes
from kenlet.cli import reviewing
from kenlet.core.data.datasets import read_labeled_samples, read_training_set
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing
from kenlet.review import loading, review, review_rows
from kenlet.runtime import Classifier
from kenlet.runtime.collecting import Collector

SERVE_APP = "kenlet.runtime.server.web.listening.serve_app"


class Tab:
    """Sends the requests of one browser tab."""

    def __init__(self, client, tab_id="first"):
        self.client, self.tab_id = client, tab_id
        self.overview = client.get("/overview").json()
        self.url = f"/{self.overview['reviewId']}"
        self.refresh_state()

    @property
    def labels(self):
        return [decision["label"] for decision in self.state["decisions"]]

    def refresh_state(self):
        self.state = self.client.get(f"{self.url}/state", params={"tab_id": self.tab_id}).json()

    def post_action(self, route, body=None, **parameters):
        parameters |= {"tab_id": self.tab_id, "revision": self.state["revision"]}
        response = self.client.post(f"{self.url}/{route}", params=parameters, json=body)
        self.state = response.json().get("state", self.state)
        return response.status_code

    def save_label(self, indices, label, unknown=False, **parameters):
        changes = [{"index": index, "label": label, "unknown": unknown} for index in indices]
        return self.post_action("decisions", changes, **parameters)


@contextmanager
def open_tab(data, **options):
    """Yield a tab on the app that `review` would serve."""
    with mock.patch(SERVE_APP) as serve_app:
        review(MODEL, data, port=0, **options)
    with TestClient(serve_app.call_args[0][0], base_url="http://localhost") as client:
        yield Tab(client)


def invoke_command(*arguments):
    (app := typer.Typer()).command()(reviewing.review)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def directory(tmp_path):
    """Samples 0 to 7 are BLUE, 8 to 15 GREEN, and 16 to 23 RED."""
    return write_classes(tmp_path / "images", 8, seed=5)


@pytest.fixture
def table_path(directory):
    return directory.with_name("images-reviewed.csv")


def test_format_1_model_is_rejected(directory):
    with pytest.raises(KenletError, match="earlier Kenlet"):
        review_rows(RELEASED / "onnx", directory)


def test_json_lists_the_wrong_label_first_and_writes_nothing(trained_model, directory):
    mislabeled_path = shutil.move(directory / RED / "0.jpg", directory / BLUE / "wrong.jpg")
    unlabeled_path = shutil.move(directory / GREEN / "0.jpg", directory / "unlabeled.jpg")
    rows = list(map(json.loads, invoke_command(trained_model, directory, "--json").splitlines()))
    assert rows[0] == {"path": str(mislabeled_path), "label": BLUE, "suggested": RED, "cluster": None}
    prediction = Classifier.load(trained_model).predict(unlabeled_path)
    assert rows[1] == {"path": str(unlabeled_path), "label": None, "suggested": prediction.label, "cluster": 0}
    assert len(rows) == 24 and list(directory.parent.iterdir()) == [directory]


@pytest.mark.parametrize(("options", "expected"), [([], "distill train"), (["--ignore-labels"], "distill teach")])
def test_next_command_is_train_only_for_a_training_set(directory, table_path, options, expected):
    with mock.patch(SERVE_APP):
        command = invoke_command(MODEL, directory, "--port", 0, *options).splitlines()[-1].strip()
    assert command.startswith(expected) and str(table_path) in command


def test_restart_decodes_only_changed_images(directory):
    rows = review_rows(MODEL, directory, ignore_labels=True)
    with mock.patch("PIL.Image.open") as open_image:
        assert review_rows(MODEL, directory, ignore_labels=True) == rows
    assert not open_image.called
    shutil.copyfile(directory / RED / "0.jpg", directory / BLUE / "0.jpg")
    assert review_rows(MODEL, directory)[0].path == str(directory / BLUE / "0.jpg")


def test_cache_is_keyed_by_backbone_and_reveals_no_path(directory, tmp_path, monkeypatch):
    def embeds_images(model_name):
        with mock.patch.object(loading, "iterate_pixel_batches", wraps=loading.iterate_pixel_batches) as iterate:
            review_rows(RELEASED / "format2" / model_name, directory)
        return iterate.called

    monkeypatch.setenv("KENLET_CACHE", str(cache_directory := tmp_path / "cache"))
    assert [embeds_images(name) for name in ("onnx", "taught", "trained-shift")] == [True, False, True]
    (database_path,) = filter(lambda path: path.is_file(), cache_directory.rglob("*"))
    assert directory.name.encode() not in database_path.read_bytes()


def test_collected_directory_lists_its_regions_and_copied_images(directory, tmp_path, caplog):
    frame, boxes = np.random.default_rng(0).integers(0, 256, (90, 160, 3), np.uint8), [(0, 0, 80, 90), (80, 0, 160, 90)]
    rejection = replace(Classifier.load(MODEL).predict(frame), label=None)
    Collector(collected := tmp_path / "collected").add(frame, [(box, rejection) for box in boxes])
    shutil.copytree(directory / GREEN, collected, dirs_exist_ok=True)
    with open_tab(collected) as tab:
        assert len(tab.labels) == 10 and not tab.overview["duplicateGroups"]
        entries = read_entries(tmp_path / "collected-reviewed.csv")
        region_index = [entry.box for entry in entries].index(boxes[1])
        for size in ("small", "large"):
            assert (
                tab.client.get(f"{tab.url}/samples/{region_index}/preview?size={size}")
                .json()
                .startswith("data:image/jpeg")
            )
    assert [entry.box for entry in entries if entry.box] == boxes
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_other_commands_read_the_decisions(directory, table_path):
    Image.open(directory / RED / "0.jpg").save(directory / BLUE / "copy.png")
    with open_tab(directory) as tab:
        assert tab.overview["duplicateGroups"][0] == [8, 17]
        tab.save_label([8], "  RED  disc ", allow_respelling=True)
        tab.save_label([0], None, unknown=True)
        tab.save_label([1], "unknown")
    dataset = read_training_set(table_path, Preprocessing(32))
    assert dataset.classes == [*CLASSES, "unknown"] and len(dataset.unknown) == 1
    samples = read_labeled_samples(table_path, CLASSES, Preprocessing(32))
    assert [sample.label for sample in samples[:9]] == [-1, -1, *[0] * 6, 2]
    with open_tab(table_path) as tab:  # its own table resumes in place
        assert tab.overview["tableName"] == table_path.name and tab.labels[8] == RED


def test_rows_of_missing_images_survive_a_review_in_place(directory, table_path):
    with open_tab(directory):
        original = table_path.read_bytes()
    shutil.rmtree(directory / BLUE)
    with open_tab(table_path) as tab:
        assert len(tab.labels) == 16 and table_path.read_bytes() == original
        tab.save_label([0], "night")
    assert [entry.class_name for entry in read_entries(table_path)] == [BLUE] * 8 + ["night"] + [GREEN] * 7 + [RED] * 8


def test_invalid_requests_change_nothing(directory, table_path):
    with open_tab(directory) as tab:
        original = table_path.read_bytes()
        for index, label, status_code in [(-1, "a", 404), (24, "a", 404), (0, "a\nb", 400), (0, "a" * 256, 400)]:
            assert tab.save_label([index], label) == status_code
        (directory / BLUE / "0.jpg").unlink()
        assert "no longer be read" in tab.client.get(f"{tab.url}/samples/0/preview").json()["error"]
        tab.url = "/earlier"
        assert tab.save_label([0], "a") == 410
        assert table_path.read_bytes() == original


def test_stale_write_is_rejected_and_undo_is_per_tab(directory):
    with open_tab(directory, ignore_labels=True) as first:
        second = Tab(first.client, "second")
        assert (first.save_label([0, 1], "a"), second.save_label([0], "b")) == (200, 409)
        second.refresh_state()
        assert not second.state["canUndo"] and second.post_action("history/undo") == 200
        assert second.save_label([2], "b") == 200 and first.post_action("history/undo") == 409
        first.refresh_state()
        assert first.post_action("history/undo") == 200 and first.labels[:3] == [None, None, "b"]

        first.save_label([2], "c")
        second.refresh_state()
        assert second.post_action("history/undo") == 409  # it would revert the first tab's later label
        second.refresh_state()
        assert second.labels[2] == "c" and not second.state["canUndo"]


def test_undo_and_redo_restore_every_revision(directory, table_path):
    actions = st.tuples(st.sets(st.integers(0, 23), min_size=1), st.sampled_from([None, "a", "A", RED.upper()]))
    with open_tab(directory) as tab:

        @settings(max_examples=6)
        @given(st.lists(actions, min_size=1, max_size=4))
        def check_round_trip(actions):
            contents = [table_path.read_bytes()]
            for indices, label in actions:
                assert tab.save_label(indices, label, allow_respelling=True) == 200
                contents.append(table_path.read_bytes())
            for direction, expected_contents in (("undo", contents[-2::-1]), ("redo", contents[1:])):
                for expected in expected_contents:
                    assert tab.post_action(f"history/{direction}") == 200 and table_path.read_bytes() == expected
            assert not tab.state["canRedo"]

        check_round_trip()


def test_retyping_a_name_respells_the_whole_class_and_survives_a_restart(directory):
    with open_tab(directory) as tab:
        tab.save_label([0], RED.upper(), allow_respelling=True)  # another class: the existing spelling applies
        assert tab.labels[0] == RED
        tab.save_label([0], "Red Disc", allow_respelling=True)
        tab.save_label([1], RED)  # a suggestion or a top class carries the model's spelling
    with open_tab(directory) as tab:
        assert {*tab.labels[:2], *tab.labels[16:]} == {"Red Disc"} and RED not in tab.state["classNames"]
        assert not tab.state["decisions"][16]["reviewed"]


def test_class_named_in_this_review_is_suggested(directory):
    write_dark_images(directory, 8)  # samples 8 to 15
    with open_tab(directory, ignore_labels=True) as tab:
        tab.save_label(range(8, 12), "night")
        (group,) = tab.state["propagatedGroups"]
        # The barely trained model may add a false suggestion, which must come first.
        assert sorted(group[-4:]) == [12, 13, 14, 15] and tab.state["suggestions"].count("night") == len(group) <= 5
        tab.post_action("history/undo")
        assert "night" not in tab.state["suggestions"]


@pytest.mark.slow
def test_second_review_of_a_table_fails_and_the_first_still_saves(directory, table_path):
    with run_review(directory) as url, httpx.Client(base_url=url) as client:
        command = build_review_command(directory, "--ignore-labels", "--port", 0)
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert result.returncode == 1 and "another run is writing" in result.stderr
        assert Tab(client).save_label([0], "saved") == 200
    assert [entry.class_name for entry in read_entries(table_path)[:2]] == ["saved", BLUE]


def test_busy_port_fails_before_anything_is_written(directory):
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(KenletError, match="--port"):
        review(MODEL, directory, port=listener.getsockname()[1])
    assert list(directory.parent.iterdir()) == [directory]
