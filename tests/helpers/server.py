"""Runs `distill serve` for tests."""

import io
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
from PIL import Image

from helpers.released import RELEASED

MODEL = RELEASED / "trained"
IMAGE_DIRECTORY = MODEL.with_name("photos")


@contextmanager
def run_server(model, *options, python=sys.executable, setup_code=""):
    """Yield an HTTP client and the process of `distill serve`, which first executes the Python `setup_code`."""
    program = f"{setup_code}\nfrom kenlet.cli.app import main\nmain()"
    command = [python, "-c", program, "serve", model, "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            base_url = re.search(r"http://\S+", process.stderr.readline())[0]
            with httpx.Client(base_url=base_url, trust_env=False, timeout=30) as client:
                yield client, process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def encode_png(size, color="black"):
    Image.new("RGB", size, color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
