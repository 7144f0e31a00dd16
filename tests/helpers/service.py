"""Runs `distill run` for tests."""

import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from helpers.waiting import wait_until


def write_config(directory, text):
    (path := directory / "service.toml").write_text(text, "utf-8")
    return path


@contextmanager
def start_service(directory, text):
    """Yield `distill run` as a process, with its growing lists of `events` and `log` lines."""
    command = [sys.executable, "-m", "kenlet.cli", "run", write_config(directory, text)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        service = SimpleNamespace(process=process, events=[], log=[])
        readers = [
            threading.Thread(target=service.events.extend, args=[map(json.loads, process.stdout)]),
            threading.Thread(target=service.log.extend, args=[process.stderr]),
        ]
        for reader in readers:
            reader.start()
        try:
            yield service
        finally:
            process.terminate()
            for reader in readers:
                reader.join()
    assert not re.search("Traceback|SECRET", "".join(service.log))


def connect_client(service):
    url = wait_until(lambda: re.search(r"status page is at (\S+)", "".join(service.log)))[1]
    return httpx.Client(base_url=url, trust_env=False, timeout=30)


def list_payloads(messages, topic):
    return [payload for message_topic, payload in messages if message_topic == topic]
