"""Compares a local server with in-process calls, then soaks it with valid and invalid requests. Needs two cores.

python -m kenlet.benchmarks.scripts.load MODEL IMAGES [--minutes 10]
"""

import os
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, takewhile
from pathlib import Path

import typer

from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.scripts.serving import Post, start_server
from kenlet.core.data.directories import list_images
from kenlet.evaluation.latency import measure_median_latencies
from kenlet.runtime import Classifier

_CLIENT_COUNT, _DURATION_SECONDS, _MAX_IMAGES = 32, 8, 64


def measure_server(model: Path, image_directory: Path, minutes: float = 0) -> None:
    """Print the latency and throughput of `model` on `image_directory`, then soak the server for `minutes`."""
    images = [path.read_bytes() for path in list_images(image_directory)[:_MAX_IMAGES]]
    *server_cores, client_core = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, server_cores)
    classifier = Classifier.load(model)
    with start_server(model) as server:
        calls: dict = {"direct": partial(classifier.predict, images[0]), "http": partial(server.connect(), images[0])}
        latencies = measure_median_latencies(calls, round_count=10, calls_per_round=20)
        print(f"One image: {latencies['direct']:.2f} ms in process, {latencies['http']:.2f} ms over HTTP")
        direct = (
            sum(1 for _ in classifier.predict_many(takewhile(_make_deadline_check(_DURATION_SECONDS), cycle(images))))
            / _DURATION_SECONDS
        )
        expected = [classifier.predict(image) for image in images]

        os.sched_setaffinity(0, [client_core])
        rate = (
            _run_clients(server.connect, _DURATION_SECONDS, lambda post, rng: post(rng.choice(images))[0])[200]
            / _DURATION_SECONDS
        )
        print(
            f"Images per second, with one core reserved: {direct:.0f} in process, {rate:.0f} to {_CLIENT_COUNT} clients"
        )

        def send_mixed_request(post: Post, rng: random.Random) -> object:
            image, prediction = rng.choice(list(zip(images, expected, strict=True)))
            if rng.random() < 0.3:
                return post(rng.choice([b"", b"<html>", image[: len(image) // 2], rng.randbytes(999)]))[0]
            status, response = post(image)
            return (
                status if abs(response.get("score", prediction.score) - prediction.score) < 0.01 else "wrong prediction"
            )

        for _ in range(5 if minutes else 0):
            outcomes = _run_clients(server.connect, 12 * minutes, send_mixed_request)
            memory = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
            print(f"Soak: {dict(outcomes)}, {int(memory) * 1024 / 1e6:.1f} MB", flush=True)
    print(describe_processor())


def _make_deadline_check(seconds: float) -> Callable[[object], bool]:
    end = time.monotonic() + seconds
    return lambda _: time.monotonic() < end


def _run_clients(
    connect: Callable[[], Post], seconds: float, send_request: Callable[[Post, random.Random], object]
) -> Counter:
    is_before_deadline = _make_deadline_check(seconds)

    def run_client(seed: int) -> Counter:
        post, rng = connect(), random.Random(seed)
        return Counter(send_request(post, rng) for _ in takewhile(is_before_deadline, cycle([None])))

    with ThreadPoolExecutor(_CLIENT_COUNT) as pool:
        return sum(pool.map(run_client, range(_CLIENT_COUNT)), Counter())


if __name__ == "__main__":
    typer.run(measure_server)
