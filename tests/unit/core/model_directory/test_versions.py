"""Replacing a model directory loses neither the old version nor the new one."""

import itertools
import os
import shutil
import stat
import sys

import pytest

from helpers.released import RELEASED
from kenlet.core import storage
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import (
    WEIGHTS_FILE,
    read_manifest,
    rollback_model,
    stage_model_directory,
    write_manifest,
)

requires_posix = pytest.mark.skipif(sys.platform == "win32", reason="uses modes, symlinks and fork")


@pytest.fixture(autouse=True)
def no_retry_delay(monkeypatch):
    monkeypatch.setattr(storage, "_RETRY_DELAYS", (0, 0, 0))


@pytest.fixture
def no_atomic_exchange(monkeypatch):
    monkeypatch.setattr(storage, "_exchange_atomically", lambda *_: False)


def write_model(out, name="onnx", before_commit=lambda: None):
    with stage_model_directory(out, overwrite=True) as staging:
        for path in (RELEASED / name).iterdir():
            shutil.copyfile(path, staging / path.name)
        before_commit()


def list_names(directory):
    return sorted(path.name for path in directory.iterdir())


def run_until_killed(function, step):
    """Run `function` in a child that exits before its `step`th rename, deletion or exchange. Return whether it did."""
    if not (child := os.fork()):
        steps, events = itertools.count(1), ("os.rename", "os.remove", "ctypes.dlopen")
        sys.addaudithook(lambda event, _: event in events and next(steps) == step and os._exit(9))
        try:
            function()
            os._exit(0)
        finally:
            os._exit(1)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert exit_code in (0, 9)
    return exit_code == 9


def test_trained_weights_are_replaced_only_by_trained_weights(tmp_path):
    write_model(out := tmp_path / "m", "trained")
    with (
        pytest.raises(KenletError, match="weights would be lost"),
        stage_model_directory(out, True, with_weights=False),
    ):
        pytest.fail("the block ran")
    with pytest.raises(KenletError, match="weights would be lost"):
        write_model(out, "openvino")
    assert (out / WEIGHTS_FILE).exists()
    write_model(out, "trained")


def test_only_files_in_the_manifest_may_be_replaced(tmp_path):
    write_model(out := tmp_path / "m")
    (out / "report.html").touch()
    with pytest.raises(KenletError, match=r"did not write \(report.html\)"):
        write_model(out)
    write_manifest(out, read_manifest(out))
    (out / "Thumbs.db").touch()
    write_model(out, "openvino")
    assert list_names(out) == list_names(RELEASED / "openvino") and list_names(tmp_path) == [".m.previous", "m"]


def test_file_created_during_the_run_and_the_result_are_both_kept(tmp_path):
    (out := tmp_path / "m").mkdir()
    (tmp_path / "m-2").touch()
    with pytest.raises(KenletError, match=r"notes.txt.*the result is in .*m-3$"):
        write_model(out, before_commit=(out / "notes.txt").touch)
    assert list_names(out) == ["notes.txt"] and read_manifest(tmp_path / "m-3").target == "onnx"


@pytest.mark.parametrize("first_denied", range(1, 5))
@pytest.mark.parametrize("denied_count", [2, 1000])
def test_denied_renames_lose_neither_model(tmp_path, monkeypatch, no_atomic_exchange, first_denied, denied_count):
    write_model(out := tmp_path / "m")
    call_numbers, rename = itertools.count(1), os.replace

    def rename_unless_denied(source, destination):
        if first_denied <= next(call_numbers) < first_denied + denied_count:
            raise PermissionError(13, "Access is denied")
        rename(source, destination)

    monkeypatch.setattr(os, "replace", rename_unless_denied)
    monkeypatch.setattr(os, "rename", rename_unless_denied)
    if denied_count > 2 and first_denied <= 3:
        with pytest.raises(KenletError, match=r"Access is denied.*m-2$"):
            write_model(out, "openvino")
        expected = {"m": "onnx", "m-2": "openvino"}
    else:
        write_model(out, "openvino")
        expected = {"m": "openvino", ".m.previous": "onnx"}
    assert {directory.name: read_manifest(directory).target for directory in tmp_path.iterdir()} == expected


@requires_posix
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("is_atomic", [True, False])
@pytest.mark.parametrize("operation", ["overwrite", "rollback"])
def test_kill_at_any_step_leaves_the_old_or_the_new_model(tmp_path, request, is_atomic, operation):
    if not is_atomic:
        request.getfixturevalue("no_atomic_exchange")
    new_target, targets = "openvino" if operation == "overwrite" else "tensorrt", []
    for step in itertools.count(1):
        write_model(out := tmp_path / str(step) / "m", "tensorrt")
        write_model(out, "onnx")
        function = {
            "overwrite": lambda out=out: write_model(out, "openvino"),
            "rollback": lambda out=out: rollback_model(out),
        }
        was_killed = run_until_killed(function[operation], step)
        assert (out / "manifest.json").is_file() or not is_atomic  # before any recovery
        targets.append(read_manifest(out).target)
        if targets[-1] == new_target:
            assert rollback_model(out).target == "onnx"
        write_model(out)
        assert list_names(out.parent) == [".m.previous", "m"]
        if not was_killed:
            break
    assert [target for target, _ in itertools.groupby(targets)] == ["onnx", new_target]


def test_rollback_restores_the_replaced_version_and_can_be_undone(tmp_path):
    for name in ("tensorrt", "onnx", "openvino"):
        write_model(out := tmp_path / "m", name)
    assert rollback_model(out) == read_manifest(out) == read_manifest(RELEASED / "onnx")
    assert rollback_model(out) == read_manifest(out) == read_manifest(RELEASED / "openvino")
    (out / "model.bin").write_bytes(b"damaged")
    assert rollback_model(out).target == "onnx"
    with pytest.raises(KenletError, match=r"model.bin is missing, damaged"):
        rollback_model(out)
    assert read_manifest(out).target == "onnx"


def test_rollback_rejects_a_missing_version_and_unlisted_files(tmp_path):
    with pytest.raises(KenletError, match="not a model directory"):
        rollback_model(out := tmp_path / "m")
    out.mkdir()
    write_model(out)
    with pytest.raises(KenletError, match="no previous version"):
        rollback_model(out)
    write_model(out, "openvino")
    (out / "notes.txt").touch()
    with pytest.raises(KenletError, match=r"did not write \(notes.txt\)"):
        rollback_model(out)
    shutil.rmtree(out)
    write_model(out)  # an unrelated model does not inherit the previous version
    assert list_names(tmp_path) == ["m"]


def test_concurrent_run_fails_immediately(tmp_path):
    def start_concurrent_runs():
        for _ in range(2):  # the first failure must not remove the lock
            with pytest.raises(KenletError, match="another run is writing"):
                write_model(tmp_path / "m", "openvino")

    write_model(tmp_path / "m", before_commit=start_concurrent_runs)
    assert read_manifest(tmp_path / "m").target == "onnx"


@requires_posix
def test_mode_is_kept_and_the_working_directory_is_not_replaced(tmp_path, monkeypatch):
    (out := tmp_path / "private").mkdir(mode=0o700)
    for name in ("onnx", "openvino"):
        write_model(out, name)
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o700}
    monkeypatch.chdir(out)
    with pytest.raises(KenletError, match="is the working directory"):
        write_model(".", before_commit=lambda: pytest.fail("the block ran"))
    assert read_manifest(".").target == "openvino"


@requires_posix
@pytest.mark.parametrize("out", ["loop", "loop/m", "file", "file/m", "n" * 250, "n" * 300])
def test_invalid_path_raises_a_one_line_error(tmp_path, out):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").write_text("user data")
    with pytest.raises(KenletError, match="choose another"):
        write_model(tmp_path / out)
    assert list_names(tmp_path) == ["file", "loop"] and (tmp_path / "file").read_text() == "user data"
