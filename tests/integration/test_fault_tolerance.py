"""Commands that are killed, run out of space, share a cache or have no network."""

import json
import random
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import onnx
import pytest

from helpers.commands import run_distill
from helpers.training import QUICK_OPTIONS, TINY_STUDENT, read_weights_digest
from kenlet.core.errors import KenletError
from kenlet.core.onnx_graph import read_graph
from kenlet.core.storage import stage_directory
from kenlet.distill import adapt, train
from kenlet.export import calibrate, export

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and resource limits")

# Imports the libraries once, then runs the command in a forked process for each fault. A fault n > 0 kills it before
# its n-th write, rename or deletion. A fault of n < 0 limits each file to -n bytes, as a full disk would.
FAULT_INJECTOR = """
import importlib, json, os, resource, signal, sys
from pathlib import Path
from kenlet.cli.app import main
from kenlet.core.model_directory import read_manifest

root, faults, sys.argv[1:] = sys.argv[1], json.loads(sys.argv[2]), sys.argv[3:]
if sys.argv[1] in ("train", "adapt"):
    importlib.import_module("kenlet.distill.adaptation.pipeline")
    sys.modules["kenlet.distill.training.loop"].CHECKPOINT_INTERVAL_SECONDS = 0

def inject_fault(event, arguments):
    global fault
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (is_write or event in ("os.rename", "shutil.rmtree", "sqlite3.connect")) and root in str(arguments[0]):
        if (fault := fault - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)

for fault in faults:
    if not (child := os.fork()):
        os.dup2(2, 1)
        if fault < 0:
            resource.setrlimit(resource.RLIMIT_FSIZE, (-fault, -fault))
        sys.addaudithook(inject_fault)
        main()
    exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    print(json.dumps([exit_code, read_manifest(Path(root, "out")).files]), flush=True)
"""


def remove_report(file_digests):
    """The report holds the date and the output path."""
    return {name: digest for name, digest in file_digests.items() if name != "report.html"}


@pytest.mark.parametrize(("command", "write_count"), [("train", 40), ("adapt", 40), ("export", 12), ("calibrate", 10)])
def test_kills_and_a_full_disk_lose_nothing(
    command, write_count, tmp_path, trained_model, train_directory, test_directory, teacher, monkeypatch
):
    options = {"teacher": teacher, "student": TINY_STUDENT, "size": 32, "passes": 96}
    function, inputs, options = {
        "train": (train, [train_directory], options),
        "adapt": (adapt, [train_directory], options | {"unlabeled": test_directory}),
        "export": (export, [trained_model], {"precision": "fp16"}),
        "calibrate": (calibrate, [trained_model, test_directory], {}),
    }[command]
    # An embedding's rounding depends on its batch, so the reference run starts with an empty cache too.
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path / "cache"))
    new_files = remove_report(function(*inputs, out=tmp_path / "reference", **options).manifest.files)
    old_files = export(trained_model, (root := tmp_path / "work") / "out", precision="fp32").manifest.files
    monkeypatch.setenv("KENLET_CACHE", str(root / "cache"))
    faults = [-20_000, *sorted(random.Random(0).sample(range(1, write_count), 4)), -500_000, 0]
    flags = [f"--{name}={value}" for name, value in options.items()]
    arguments = [root, json.dumps(faults), command, *inputs, "--out", root / "out", "--overwrite", *flags]
    result = subprocess.run([sys.executable, "-c", FAULT_INJECTOR, *arguments], capture_output=True, text=True)
    assert "Traceback" not in result.stderr, result.stderr
    exit_codes, outputs = zip(*map(json.loads, result.stdout.splitlines()), strict=True)
    assert (exit_codes[:2], exit_codes[-2:]) == ((1, -signal.SIGKILL), (1, 0)), result.stderr
    assert all(remove_report(files) in (old_files, new_files) for files in outputs)
    assert remove_report(outputs[-1]) == new_files
    assert {path.name for path in root.iterdir()} <= {"out", ".out.previous", "cache"}
    assert not list(root.glob("cache/*checkpoint*"))


def test_a_directory_that_a_killed_swap_renamed_is_restored(tmp_path):
    (tmp_path / ".out.replaced").mkdir()
    (tmp_path / ".out.replaced/old").touch()
    with pytest.raises(KeyError), stage_directory(tmp_path / "out"):
        raise KeyError
    assert [path.name for path in tmp_path.rglob("*")] == ["out", "old"]


def test_two_runs_share_an_empty_cache(tmp_path, train_directory, teacher, monkeypatch):
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path / "reference cache"))
    train(train_directory, tmp_path / "reference", teacher=teacher, **QUICK_OPTIONS)
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path / "cache"))
    flags = ["--teacher", teacher, *(f"--{name}={value}" for name, value in QUICK_OPTIONS.items())]
    setup_code = "from kenlet.distill.training import loop; loop.CHECKPOINT_INTERVAL_SECONDS = 0"

    def run_training(name):
        return run_distill("train", train_directory, "--out", tmp_path / name, *flags, setup_code=setup_code)

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(run_training, "ab"))
    assert [result.returncode for result in results] == [0, 0], results
    assert len({read_weights_digest(tmp_path / name) for name in ("a", "b", "reference")}) == 1


def test_a_graph_with_external_data_is_rejected(trained_model, tmp_path):
    onnx.save(
        onnx.load(trained_model / "model.onnx"), tmp_path / "model.onnx", save_as_external_data=True, location="other"
    )
    with pytest.raises(KenletError, match="may name other files"):
        read_graph(tmp_path / "model.onnx")


NETWORK_AUDITOR = """
import json, sys, time
from kenlet.cli.app import app

time.sleep = lambda _: None  # between the hub's retries

def log_network_event(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("opens", command[2], arguments[1] if event in ("socket.connect", "socket.sendto") else arguments[:2])

sys.addaudithook(log_network_event)
for command in json.loads(sys.argv[1]):
    try:
        app(command, standalone_mode=False)
    except Exception as error:
        print("fails", type(error).__name__, error)
"""


def test_only_weights_are_fetched_and_cached_ones_need_no_network(
    tmp_path, trained_model, train_directory, test_directory, teacher, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    tiny_flags = [f"--student={TINY_STUDENT}", "--size=32", "--passes=32", f"--teacher={teacher}"]
    commands = [
        ["train", train_directory, "--out=a", *tiny_flags],
        ["adapt", train_directory, f"--unlabeled={test_directory}", "--out=b", *tiny_flags],
        ["export", trained_model, "--target=openvino", "--out=c"],
        ["calibrate", "c", test_directory, "--out=d"],
        ["predict", "d", test_directory],
        ["benchmark", "a", f"--data={test_directory}", "--out=e"],
        ["train", train_directory, "--out=f", *tiny_flags, "--student=resnet26t"],
        ["train", train_directory, "--out=g", "--teacher=RN50x64/openai"],
    ]
    with socket.socket() as hub:  # bound, but it never listens
        hub.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{(port := hub.getsockname()[1])}")
        monkeypatch.setenv("NO_PROXY", "*")
        monkeypatch.setenv("no_proxy", "*")
        result = subprocess.run(
            [sys.executable, "-c", NETWORK_AUDITOR, json.dumps(commands, default=str)], capture_output=True, text=True
        )
    connections, failures = (
        [line for line in result.stdout.splitlines() if line.startswith(prefix)] for prefix in ("opens", "fails")
    )
    assert {line.split()[1] for line in connections} == {"--out=f", "--out=g"}
    assert all(f"'127.0.0.1', {port}" in line for line in connections)
    assert len(failures) == 2 and all("KenletError" in line and "huggingface.co" in line for line in failures), failures
    assert sorted(path.name for path in tmp_path.iterdir()) == list("abcde")
