"""A real Mosquitto broker on the loopback address, and a subscriber."""

import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

requires_mosquitto = pytest.mark.skipif(not shutil.which("mosquitto"), reason="needs mosquitto on PATH")


@contextmanager
def run_broker(directory, port, settings="allow_anonymous true"):
    """Run Mosquitto on `port`. It saves its sessions in `directory`, so a subscriber survives a restart."""
    (directory / "mosquitto.conf").write_text(f"listener {port} 127.0.0.1\nuser root\npersistence true\n{settings}\n")
    command = ["mosquitto", "-c", "mosquitto.conf"]
    with subprocess.Popen(command, cwd=directory, stderr=subprocess.PIPE, text=True) as broker:
        try:
            assert any("running" in line for line in broker.stderr)
            yield
        finally:
            while broker.poll() is None:  # it ignores a signal that arrives just after its start
                broker.terminate()
                time.sleep(0.1)


@contextmanager
def subscribe(port, client_id="", credentials=None):
    """Yield the growing list of (topic, payload) on every topic. A `client_id` makes the session persistent."""
    messages, subscribed = [], threading.Event()
    client = Client(CallbackAPIVersion.VERSION2, client_id, clean_session=not client_id)
    if credentials:
        client.username_pw_set(*credentials)
    client.on_connect = lambda *_: client.subscribe("#", qos=1)
    client.on_subscribe = lambda *_: subscribed.set()
    client.on_message = lambda _client, _userdata, message: messages.append((message.topic, message.payload.decode()))
    client.reconnect_delay_set(1, 1)
    client.connect("127.0.0.1", port)
    client.loop_start()
    try:
        assert subscribed.wait(30)
        yield messages
    finally:
        client.disconnect()
        client.loop_stop()
