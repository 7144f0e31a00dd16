"""`distill run`, with real video files, Mosquitto, MediaMTX and Chromium."""

import json
import re
import shutil
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers.browser import browser, page  # noqa: F401
from helpers.cameras import find_free_port, requires_mediamtx, serve_rtsp_camera
from helpers.commands import run_distill
from helpers.mqtt import requires_mosquitto, run_broker, subscribe
from helpers.service import connect_client, list_payloads, start_service, write_config
from helpers.shapes import write_classes
from helpers.videos import DISC, LINE, MODEL, SQUARE, get_image_path, read_frame, write_video
from helpers.waiting import wait_until
from kenlet.core.errors import KenletError, UsageError
from kenlet.export import calibrate
from kenlet.runtime import Classifier, predict_video
from kenlet.runtime.service import run

LABELS = [DISC, SQUARE, None, LINE]
MODEL_SETTING = f"model = '{MODEL}'\n"
CLIP_CAMERA = f"[cameras.yard]\nsource = 'clip.mp4'\n{MODEL_SETTING}"


@pytest.fixture
def directory(tmp_path):
    """Has clip.mp4, which shows each of `LABELS` for 3 s, with an interruption too short to be an event."""
    frames = [label for label in LABELS for _ in range(30)]
    frames[20:23] = [LINE] * 3
    write_video(tmp_path / "clip.mp4", frames)
    return tmp_path


def test_each_region_of_each_file_gives_the_events_of_predict(directory):
    frames = [(DISC, None)] * 8 + [(DISC, LINE)] * 8 + [(SQUARE, LINE)] * 8
    write_video(directory / "two.mp4", [np.hstack(list(map(read_frame, pair))) for pair in frames])
    regions = "regions = { left = [0, 0, 0.5, 1], right = [96, 0, 192, 96] }"
    config = write_config(directory, f"{CLIP_CAMERA}[cameras.gate]\nsource = 'two.mp4'\n{MODEL_SETTING}{regions}")
    result = run_distill("run", config, setup_code="import sys; sys.modules['torch'] = None")
    assert result.returncode == 0, result.stderr
    events = list(map(json.loads, result.stdout.splitlines()))
    gate_events = [
        (event["region"], event["previous_label"], event["label"]) for event in events if event["camera"] == "gate"
    ]
    assert gate_events == [("left", None, DISC), ("right", None, None), ("right", None, LINE), ("left", DISC, SQUARE)]

    classifier = Classifier.load(MODEL)
    yard_events = [event for event in events if event["camera"] == "yard"]
    expected = list(predict_video(classifier, directory / "clip.mp4", changes=True))
    assert [event["label"] for event in yard_events] == LABELS
    assert [event["frame"] for event in yard_events] == [prediction.frame for prediction in expected]
    assert [event["score"] for event in yard_events] == pytest.approx(
        [prediction.score for prediction in expected], abs=0.01
    )
    assert {event["model_id"] for event in events} == {classifier.manifest.model_id}


def test_a_failed_camera_does_not_stop_the_others(directory, caplog):
    outside = f"[cameras.gate]\nsource = 'clip.mp4'\n{MODEL_SETTING}regions = {{ bay = [500, 500, 600, 600] }}"
    events = []
    with pytest.raises(KenletError, match=r"stopped with an error: gate$"):
        run(write_config(directory, CLIP_CAMERA + outside), events.append)
    assert [event.label for event in events] == LABELS and re.search("cameras.gate has stopped: .*outside", caplog.text)
    with pytest.raises(UsageError, match=r"cameras\.yard\.source"):
        run(write_config(directory, CLIP_CAMERA.replace("clip", "missing")))
    with pytest.raises(KenletError, match=r"cameras\.yard\.model"):
        run(write_config(directory, CLIP_CAMERA.replace("openvino", "missing")))


def test_a_failing_webhook_stalls_nothing_and_then_gets_every_event_in_order(directory, monkeypatch):
    statuses, requests, is_released = [500, 302], [], threading.Event()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            is_released.wait()
            status = statuses.pop(0) if statuses else 204
            requests.append((status, self.headers["Authorization"], body))
            self.send_response(status)
            self.send_header("Location", "/")
            self.end_headers()

    monkeypatch.setenv("TOKEN", "SECRET")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Receiver) as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        webhook = f"[webhook]\nurl = 'http://127.0.0.1:{receiver.server_port}/${{TOKEN}}'\n"
        with start_service(directory, f"{CLIP_CAMERA}{webhook}headers.Authorization = 'Bearer ${{TOKEN}}'") as service:
            wait_until(lambda: len(service.events) == len(LABELS))
            is_released.set()
            assert service.process.wait() == 0
        receiver.shutdown()
    assert requests[2:] == [(204, "Bearer SECRET", event) for event in service.events]


@requires_mosquitto
def test_mqtt_delivers_in_order_after_an_outage_and_retains_the_state(directory, monkeypatch):
    port, credentials = find_free_port(), ("me", "SECRET:/@")
    monkeypatch.setenv("PASSWORD", credentials[1])
    subprocess.run(["mosquitto_passwd", "-b", "-c", directory / "passwords", *credentials], check=True)
    config = f"{CLIP_CAMERA}[server]\nport = 0\n[mqtt]\nurl = 'mqtt://me:${{PASSWORD}}@127.0.0.1:{port}'"
    with run_broker(directory, port, "password_file passwords"), subscribe(port, "consumer", credentials):
        pass
    with start_service(directory, config) as service:
        wait_until(lambda: len(service.events) == len(LABELS))
        with run_broker(directory, port, "password_file passwords"):
            with subscribe(port, "consumer", credentials) as messages:
                wait_until(lambda: len(list_payloads(messages, "kenlet/yard/default/event")) == len(LABELS))
            with subscribe(port, credentials=credentials) as retained_messages:
                wait_until(lambda: len(retained_messages) == 3)
    assert list(map(json.loads, list_payloads(messages, "kenlet/yard/default/event"))) == service.events
    retained = dict(retained_messages)
    (discovery_topic,) = (topic for topic in retained if re.fullmatch(r"homeassistant/sensor/\w+/config", topic))
    sensor = json.loads(retained[discovery_topic])
    assert (retained[sensor["state_topic"]], retained[sensor["availability_topic"]]) == (LINE, "offline")
    assert sensor["state_topic"] == "kenlet/yard/default/state" and "SECRET" not in str(messages)


@requires_mosquitto
@requires_mediamtx
def test_availability_follows_a_live_camera_and_the_process(directory):
    camera_port, broker_port = find_free_port(), find_free_port()
    model = shutil.copytree(MODEL, directory / "model")
    camera = f"[cameras.yard]\nsource = 'rtsp://me:SECRET@127.0.0.1:{camera_port}/live'\nmodel = 'model'\n"
    config = f"{camera}[server]\nport = 0\n[mqtt]\nurl = 'mqtt://127.0.0.1:{broker_port}'"

    def wait_for_availability(*expected):
        wait_until(lambda: list_payloads(messages, "kenlet/yard/availability") == list(expected))

    with (
        run_broker(directory, broker_port),
        subscribe(broker_port) as messages,
        start_service(directory, config) as service,
        connect_client(service) as client,
    ):
        wait_for_availability("offline")
        assert client.get("/health").status_code == client.get("/health/yard").status_code == 503
        with serve_rtsp_camera(directory, camera_port, DISC):
            wait_until(lambda: service.events)
            assert client.get("/health").json() == {"cameras": 1, "online": 1}
            assert 'kenlet_camera_online{camera="yard"} 1.0' in client.get("/metrics").text
            new_id = calibrate(
                model, write_classes(directory / "images", 20), model, keep=0.98, overwrite=True
            ).manifest.model_id
            wait_until(lambda: client.get("/health/yard").json()["model_id"] == new_id)
            service.process.send_signal(signal.SIGHUP)
            wait_until(lambda: "".join(service.log).count("Reloaded") == 2)
        wait_for_availability("offline", "online", "offline")
        assert "SECRET" not in client.get("/status").text
        with serve_rtsp_camera(directory, camera_port, SQUARE):
            wait_until(
                lambda: list_payloads(messages, "kenlet/yard/default/state")[-1] == SQUARE and service.events[1:]
            )
            service.process.kill()
            wait_for_availability("offline", "online", "offline", "online", "offline")  # the last will
    assert [(event["previous_label"], event["label"]) for event in service.events] == [(None, DISC), (DISC, SQUARE)]
    assert service.events[0]["model_id"] != new_id == service.events[1]["model_id"]


def test_signals_are_handled_after_an_openvino_model_is_replaced(directory):
    with start_service(directory, f"{CLIP_CAMERA}[server]\nport = 0") as service, connect_client(service):
        for reload_count in (1, 2, 3):
            service.process.send_signal(signal.SIGHUP)
            wait_until(
                lambda count=reload_count: "".join(service.log).count("Reloaded") == count or service.process.poll()
            )
    assert service.process.returncode == 0


def test_the_status_page_shows_each_region_and_unchanged_frames_are_skipped(directory, page):  # noqa: F811
    every_frame = f"[cameras.'<b>all']\nsource = 'clip.mp4'\n{MODEL_SETTING}recheck_seconds = 0\n"
    with (
        start_service(directory, f"{CLIP_CAMERA}{every_frame}[server]\nport = 0\ntoken = 'SECRET'") as service,
        connect_client(service) as client,
    ):
        assert client.get("/status").status_code == client.get("/frame?camera=yard&region=default").status_code == 401
        client.headers["Authorization"] = "Bearer SECRET"
        wait_until(lambda: [camera["frames"] for camera in client.get("/status").json()["cameras"]] == [120, 120])
        skipping_count, full_count = (camera["inferences"] for camera in client.get("/status").json()["cameras"])
        assert full_count == 120 and 4 * 5 + 8 <= skipping_count <= 40  # 5 for each event, and one each second
        assert client.post("/predict", content=get_image_path(DISC).read_bytes()).json()["label"] == DISC

        page.goto(str(client.base_url))
        page.get_by_label("Token").fill("SECRET")
        page.keyboard.press("Enter")
        expect(page.locator("h2 .name")).to_have_text(["yard", "<b>all"])
        expect(page.locator(".label")).to_have_text([LINE, LINE])
        expect(page.locator(".card img").last).to_have_js_property("naturalWidth", 96)
        service.process.terminate()
        assert service.process.wait() == 0
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
