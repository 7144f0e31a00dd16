"""`serve` replaces its model without a failed request."""

import shutil
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from helpers.commands import run_distill
from helpers.released import RELEASED
from helpers.server import IMAGE_DIRECTORY, run_server
from kenlet.core.model_directory import read_manifest, rollback_model

SHORT_POLL_INTERVAL = "from kenlet.runtime import reloading; reloading.POLL_SECONDS = 0.05"
IMAGE = (IMAGE_DIRECTORY / "red disc/0.jpg").read_bytes()


def write_new_class(directory):
    (directory / "stripes").mkdir(parents=True)
    rng = np.random.default_rng(0)
    for index in range(10):
        stripes = (np.arange(96) // rng.integers(4, 9) % 2)[:, None] * [200, 180, 0]
        pixels = stripes + rng.integers(0, 50, (72, 96, 3))
        Image.fromarray(pixels.astype(np.uint8)).save(directory / f"stripes/{index}.png")
    return directory


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGHUP")
def test_no_request_fails_across_teach_sighup_rollback_and_a_corrupt_directory(tmp_path):
    model = shutil.copytree(RELEASED / "format2/onnx", tmp_path / "model")
    original, stop_event = read_manifest(model), threading.Event()

    def post_until_stopped():
        responses = []
        while not stop_event.wait(0.01):
            responses.append(client.post("/predict", content=IMAGE, params={"top": 99}))
        return responses

    def wait_for_log(text):
        assert any(text in line for line in process.stderr)
        time.sleep(0.2)  # lets requests run on the new state
        return client.get("/model").json()

    with run_server(model, setup_code=SHORT_POLL_INTERVAL) as (client, process), ThreadPoolExecutor(3) as pool:
        (watchdog := threading.Timer(200, process.kill)).start()
        futures = [pool.submit(post_until_stopped) for _ in range(3)]
        try:
            assert client.get("/model").json()["model_id"] == original.model_id
            result = run_distill("teach", model, write_new_class(tmp_path / "new"), "--out", model, "--overwrite")
            assert result.returncode == 0, result.stderr
            taught = wait_for_log(f"model {read_manifest(model).model_id}")
            assert taught["model_id"] != original.model_id and set(taught["classes"]) == {*original.classes, "stripes"}

            process.send_signal(signal.SIGHUP)
            assert wait_for_log("Reloaded") == taught

            rollback_model(model)
            assert wait_for_log(f"model {original.model_id}")["classes"] == original.classes

            graph = (model / "model.onnx").read_bytes()
            (model / "model.onnx").write_bytes(graph[:1000])
            corrupt = wait_for_log("Cannot reload")
            assert corrupt["model_id"] == original.model_id and "model.onnx" in corrupt["reload_error"]
            assert 'kenlet_reload_failed{model="model"} 1.0' in client.get("/metrics").text

            (model / "model.onnx").write_bytes(graph)
            assert wait_for_log("Reloaded")["reload_error"] is None
        finally:
            stop_event.set()
            watchdog.cancel()
        responses = [response for future in futures for response in future.result()]
        metrics = client.get("/metrics").text

    assert {response.status_code for response in responses} == {200}
    assert {(response.json()["closest"], len(response.json()["top"])) for response in responses} == {
        ("red disc", len(original.classes)),
        ("red disc", len(original.classes) + 1),
    }
    assert f"kenlet_request_seconds_count {len(responses)}.0" in metrics
