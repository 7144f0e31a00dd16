"""A real RTSP camera on loopback, served by MediaMTX."""

import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

import av
import pytest

from helpers.videos import write_video

requires_mediamtx = pytest.mark.skipif(not shutil.which("mediamtx"), reason="needs mediamtx; .ci/run installs it")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serve_rtsp_camera(directory, port, name, extra_settings=""):
    """Run MediaMTX on loopback at `port`, and publish frames of the class `name` to it."""
    unused_services = ["api", "metrics", "pprof", "playback", "rtmp", "hls", "webrtc", "srt"]
    disabled_settings = "".join(f"{service}: false\n" for service in unused_services)
    settings = (
        f"{disabled_settings}{extra_settings}rtspAddress: 127.0.0.1:{port}\nrtspTransports: [tcp]\npaths:\n  live:\n"
    )
    (directory / "mediamtx.yml").write_text(settings)
    stop_event = threading.Event()

    def generate_frames():
        while not stop_event.wait(0.02):
            yield name

    def publish_stream():
        with suppress(av.FFmpegError):
            write_video(f"rtsp://127.0.0.1:{port}/live", generate_frames(), "rtsp", options={"rtsp_transport": "tcp"})

    with subprocess.Popen(["mediamtx", "mediamtx.yml"], cwd=directory, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(60, server.kill)
        watchdog.start()
        try:
            assert any("[RTSP]" in line for line in server.stdout)
            threading.Thread(target=publish_stream, daemon=True).start()
            assert any("is publishing" in line for line in server.stdout)
            yield
        finally:
            server.kill()
            watchdog.cancel()
            stop_event.set()
