"""Soaks `distill run` while its cameras, broker and model change. KENLET_SOAK_MINUTES sets the duration."""

import json
import os
import random
import re
import shutil
import signal
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from helpers.cameras import find_free_port, serve_rtsp_camera
from helpers.mqtt import run_broker, subscribe
from helpers.service import connect_client, list_payloads, start_service
from helpers.shapes import write_classes
from helpers.videos import DISC, MODEL, NAMES, get_image_path
from helpers.waiting import wait_until
from kenlet.core.model_directory import rollback_model
from kenlet.export import calibrate

SOAK_MINUTES = float(os.environ.get("KENLET_SOAK_MINUTES", 0))
CAMERAS = ["yard", "gate"]


def read_resident_megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


@pytest.mark.skipif(not SOAK_MINUTES, reason="set KENLET_SOAK_MINUTES")
def test_no_event_is_missed_or_duplicated_and_memory_is_flat(tmp_path):
    model, rng = shutil.copytree(MODEL, tmp_path / "model"), random.Random(0)
    calibrate(model, write_classes(tmp_path / "images", 20), model, keep=0.98, overwrite=True)  # the second version
    ports = {name: find_free_port() for name in [*CAMERAS, "broker"]}
    config = f"[server]\nport = 0\n[mqtt]\nurl = 'mqtt://127.0.0.1:{ports['broker']}'\n"
    for name in CAMERAS:
        config += f"[cameras.{name}]\nsource = 'rtsp://127.0.0.1:{ports[name]}/live'\nmodel = 'model'\n"
        (tmp_path / name).mkdir()
    expected_labels, megabytes = {name: [] for name in CAMERAS}, []

    def list_events(name):
        return [event for event in service.events if event["camera"] == name]

    def wait_for_events():
        wait_until(lambda: all(len(list_events(name)) >= len(expected_labels[name]) for name in CAMERAS))

    def wait_for_broker():
        wait_until(
            lambda: len({message for message in messages[:] if message[0].endswith("/event")}) >= len(service.events)
        )

    with ExitStack() as broker, ExitStack() as exit_stack:
        broker.enter_context(run_broker(tmp_path, ports["broker"]))
        messages = exit_stack.enter_context(subscribe(ports["broker"], "consumer"))
        service = exit_stack.enter_context(start_service(tmp_path, config))
        client = exit_stack.enter_context(connect_client(service))
        deadline = time.monotonic() + 60 * SOAK_MINUTES
        while time.monotonic() < deadline:
            if is_broker_down := rng.random() < 0.4:
                broker.close()
            with ExitStack() as cameras:  # each round restarts the cameras with a new scene
                for name, labels in expected_labels.items():
                    labels.append(rng.choice([label for label in NAMES if [label] != labels[-1:]]))
                    cameras.enter_context(serve_rtsp_camera(tmp_path / name, ports[name], labels[-1]))
                rollback_model(model) if rng.random() < 0.7 else service.process.send_signal(signal.SIGHUP)
                wait_for_events()
                for _ in range(40):
                    assert client.post("/predict", content=get_image_path(DISC).read_bytes()).json()["label"] == DISC
                    time.sleep(0.1)
                assert client.get("/frame?camera=yard&region=default").status_code == 200
                megabytes.append(read_resident_megabytes(service.process.pid))
            if is_broker_down:
                broker.enter_context(run_broker(tmp_path, ports["broker"]))
            wait_for_broker()

    quarters = [round(float(np.median(quarter)), 1) for quarter in np.array_split(megabytes, 4)]
    reload_count = "".join(service.log).count("Reloaded")
    print(f"{len(service.events)} events, {reload_count} reloads; median MB in each quarter: {quarters}")
    for name in CAMERAS:
        assert [event["label"] for event in list_events(name)] == expected_labels[name]
        payloads = list_payloads(messages, f"kenlet/{name}/default/event")
        print(f"{name}: MQTT redelivered {len(payloads) - len(set(payloads))} events")
        assert list(map(json.loads, dict.fromkeys(payloads))) == list_events(name)
    assert quarters[3] < 1.05 * quarters[1]
