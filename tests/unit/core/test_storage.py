import stat
import sys

import pytest

from kenlet.core.storage import stage_directory, stage_file


@pytest.mark.skipif(sys.platform == "win32", reason="uses modes and symlinks")
def test_symlinks_and_modes_are_kept(tmp_path):
    (tmp_path / "labels.csv").touch(mode=0o600)
    (tmp_path / "link.csv").symlink_to("labels.csv")
    (tmp_path / "link").symlink_to("real")
    with stage_file(tmp_path / "link.csv") as file, stage_directory(tmp_path / "link") as directory:
        file.write(b"new")
        (directory / "new").touch()
    assert (tmp_path / "labels.csv").read_bytes() == b"new" and (tmp_path / "real/new").exists()
    assert stat.S_IMODE((tmp_path / "labels.csv").stat().st_mode) == 0o600


def test_replaced_directory_is_deleted_by_default(tmp_path):
    for name in ("old", "new"):
        with stage_directory(tmp_path / "out") as directory:
            (directory / name).touch()
    assert [path.name for path in tmp_path.rglob("*")] == ["out", "new"]
