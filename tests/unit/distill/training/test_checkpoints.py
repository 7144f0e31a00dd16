import os

from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.training.checkpoints import Checkpoint


def test_only_the_eight_most_recent_checkpoints_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path))
    checkpoints = [Checkpoint(str(index), Hardware("cpu")) for index in range(10)]
    for index, checkpoint in enumerate(checkpoints):
        checkpoint.save({"step": index})
        os.utime(tmp_path / f"checkpoint-{index}.pt", (index, index))
    assert [checkpoint.load() for checkpoint in checkpoints] == [None] * 2 + [{"step": step} for step in range(2, 10)]
