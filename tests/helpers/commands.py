import os
import subprocess
import sys

import pytest

OLDEST_PYTHON = os.environ.get("KENLET_OLDEST_PYTHON")
requires_oldest_python = pytest.mark.skipif(not OLDEST_PYTHON, reason="needs KENLET_OLDEST_PYTHON; .ci/run makes one")


def run_distill(*arguments, setup_code=""):
    """Run the `distill` command in a subprocess, after the Python source `setup_code`."""
    program = f"{setup_code}\nfrom kenlet.cli.app import main\nmain()"
    return subprocess.run([sys.executable, "-c", program, *map(str, arguments)], capture_output=True, text=True)


def run_with_oldest_versions(*arguments):
    result = subprocess.run([OLDEST_PYTHON, "-m", "kenlet.cli", *map(str, arguments)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout
