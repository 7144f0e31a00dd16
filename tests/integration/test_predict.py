"""The `predict` command."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from helpers.commands import run_distill
from helpers.videos import DISC, LINE, MODEL, SQUARE, get_image_path, read_frame, write_video
from kenlet.cli.app import app
from kenlet.core.data.readers import list_entries
from kenlet.core.errors import KenletError, UsageError


@pytest.fixture
def run_predict(capsys, tmp_path, monkeypatch):
    """Return a function that runs `predict` in `tmp_path`, and returns the exit code and the output rows."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments):
        exit_code = app(["predict", str(MODEL), *map(str, arguments)], standalone_mode=False)
        lines = capsys.readouterr().out.splitlines()
        return exit_code, list(map(json.loads, lines)) if "--json" in arguments else lines

    return run_command


def test_rows_follow_input_order_and_an_unreadable_input_gets_an_error_row(run_predict):
    Path("broken.mp4").write_text("<html>")
    exit_code, (first, second, error, last) = run_predict(
        write_video("a.mp4", [SQUARE] * 2), "broken.mp4", get_image_path(DISC), "--json"
    )
    assert list(first) == ["path", "label", "closest", "probability", "score", "frame", "time"]
    assert (
        exit_code == 1 and second["time"] == 0.1 and "cannot read the video" in error["error"] and last["label"] == DISC
    )


@pytest.mark.parametrize("name", ["two.png", "two.mp4"])
def test_each_crop_gets_a_row_with_its_top_classes(run_predict, name):
    frame = np.hstack([read_frame(DISC), read_frame(SQUARE)])
    Image.fromarray(frame).save("two.png"), write_video("two.mp4", [frame])
    crops = ["--crop", "Tür=0,0,96,96", "--crop", "0.5,0,1,1"]
    _, rows = run_predict(name, *crops, "--top", 2, "--json")
    assert [(row["region"], row["label"]) for row in rows] == [("Tür", DISC), ("0.5,0,1,1", SQUARE)]
    assert len(rows[0]["top"]) == 2 and rows[0]["top"][0] == {"label": DISC, "probability": rows[0]["probability"]}
    _, (single_row,) = run_predict(name, "--crop", "0.5,0,1,1", "--json")
    assert single_row["label"] == SQUARE and not {"region", "top"} & set(single_row)
    _, (line, _) = run_predict(name, *crops, "--top", 9)
    assert f"[Tür]: {DISC} (" in line and LINE in line


def test_changes_applies_to_videos_and_image_sequences(run_predict):
    labels = [DISC] * 6 + [LINE] + [DISC] * 5 + [SQUARE] * 5
    for inputs in ([write_video("a.mp4", labels)], map(get_image_path, labels)):
        assert [row["label"] for row in run_predict(*inputs, "--changes", "--json")[1]] == [DISC, SQUARE]


def test_skipped_files_and_unreadable_directories_are_reported(run_predict, caplog, monkeypatch):
    for directory in ("all/lost+found", "all/clips"):
        Path(directory).mkdir(parents=True)
    shutil.copy(get_image_path(DISC), "all/z.jpg"), write_video("all/clips/a.mov", [SQUARE])
    Path("all/1.cr3").touch(), Path("all/2.cr3").touch()
    iterdir = Path.iterdir

    def iterdir_or_deny(directory):  # file permissions do not apply to root
        if directory.name == "lost+found":
            raise PermissionError(13, "Permission denied")
        return iterdir(directory)

    monkeypatch.setattr(Path, "iterdir", iterdir_or_deny)
    exit_code, (error_row, row) = run_predict("all", "--json")
    assert exit_code == 1 and error_row == {
        "path": "all/lost+found",
        "error": "cannot read the directory: Permission denied",
    }
    assert row["label"] == DISC and "all/1.cr3, all/2.cr3" in caplog.text and "all/clips/a.mov" in caplog.text
    assert [row["label"] for row in run_predict("all/clips", "--json")[1]] == [SQUARE]
    Path("all/clips/a.mov").rename("all/clips/a.doc")
    with pytest.raises(KenletError, match=r"no images .* all/clips/a\.doc"):
        run_predict("all/clips")


def test_only_rejected_images_are_saved_and_skips_are_counted(run_predict, caplog):
    caplog.set_level("INFO", "kenlet")
    assert (
        run_predict(get_image_path(DISC), get_image_path(None), get_image_path(None), "--save-unknown", "unknown")[0]
        == 0
    )
    (entry,) = list_entries(Path("unknown/regions.csv"), list).entries
    assert entry.path.read_bytes() == get_image_path(None).read_bytes()
    assert "1 saved, 1 skipped as near duplicates, 0 failed" in caplog.text


@pytest.mark.parametrize(
    "flags",
    [
        "--top 0",
        "--smooth 0",
        "--hold 3",
        "--crop 1,2,3",
        "--crop a=0,0,9,9 --crop a=5,5,9,9",
        "--save-unknown-mb 0",
        "--resolution 720p",
        "--resolution 640x480",
    ],
)
def test_invalid_option_raises_usage_error(run_predict, flags):
    with pytest.raises(UsageError):
        run_predict(get_image_path(DISC), *flags.split())


def test_output_is_utf_8_for_any_code_page(tmp_path):
    shutil.copy(get_image_path(DISC), path := tmp_path / "żółć.jpg")
    result = run_distill("predict", MODEL, path, setup_code="import sys; sys.stdout.reconfigure(encoding='cp1252')")
    assert result.returncode == 0 and "żółć.jpg: red disc" in result.stdout
