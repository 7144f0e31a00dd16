from unittest.mock import Mock

import pytest
import torch

from kenlet.core.errors import KenletError
from kenlet.distill.devices.hardware import Hardware


@pytest.mark.parametrize(
    ("failing_call", "cause"),
    [("torch.cuda.init", "driver is too old"), ("torch.ones", "no kernel image is available")],
)
def test_an_unusable_gpu_is_an_error_and_never_a_cpu_run(failing_call, cause, monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "init", Mock())
    monkeypatch.setattr(failing_call, Mock(side_effect=RuntimeError(cause)))
    with pytest.raises(KenletError, match=f"{cause}.*--device cpu"):
        Hardware("auto")


@pytest.mark.parametrize(("cpu_quota", "expected"), [(2, 2), (64, 8)])
def test_the_thread_count_is_lowered_to_the_cpu_quota_and_never_raised(cpu_quota, expected, monkeypatch):
    monkeypatch.setattr("kenlet.distill.devices.hardware.get_cpu_count", lambda: cpu_quota)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 8)
    monkeypatch.setattr(torch, "set_num_threads", set_num_threads := Mock())
    Hardware("cpu")
    set_num_threads.assert_called_once_with(expected)
