"""Measures the latency, throughput, load time and peak memory of models."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from kenlet.benchmarks.compare.options import BenchmarkOptions
from kenlet.core.data.samples import Sample, decode_samples, sort_by_hash
from kenlet.core.images import Pixels
from kenlet.evaluation.latency import is_noisy, measure_latencies, measure_median_latencies
from kenlet.evaluation.report.results import Speed
from kenlet.runtime import Classifier

_ROUND_COUNT, _CALLS_PER_ROUND = 20, 10
_BATCH_SIZES = (1, 4, 16)


class LoadedModel(NamedTuple):
    """A model with its display `name`, its `directory`, its `classifier` and the `samples` to evaluate it on."""

    name: str
    directory: Path
    classifier: Classifier
    samples: list[Sample]


class _PredictionCall:
    """Predicts the next of `samples` from its file on each call, and records the time that decoding took."""

    def __init__(self, classifier: Classifier, samples: Sequence[Sample]) -> None:
        self.classifier, self.samples = classifier, cycle(sort_by_hash(samples))
        self.decode_milliseconds: list[float] = []

    def __call__(self) -> None:
        start_time = time.perf_counter()
        pixels = _decode_sample(self.classifier, next(self.samples))
        self.decode_milliseconds.append(1000 * (time.perf_counter() - start_time))
        self.classifier.to_predictions(self.classifier.run_batch(pixels))


def measure_speeds(models: Sequence[LoadedModel], options: BenchmarkOptions) -> list[Speed]:
    """Time `models` in interleaved rounds, so that other load affects them equally. `options` selects the device."""
    calls = {index: _PredictionCall(model.classifier, model.samples) for index, model in enumerate(models)}
    total_latencies = measure_latencies(calls, _ROUND_COUNT, _CALLS_PER_ROUND)
    batch_calls = {}
    for index, model in enumerate(models):
        pixels = _decode_sample(model.classifier, model.samples[0])
        for size in _BATCH_SIZES:
            batch_calls[index, size] = partial(model.classifier.engine.run, pixels.repeat(size, 0))
    batch_latencies = measure_median_latencies(batch_calls, round_count=2, calls_per_round=4)

    speeds = []
    for index, model in enumerate(models):
        total = total_latencies[index]
        # Each round begins with warm-up calls, which `total` leaves out.
        decode = np.reshape(calls[index].decode_milliseconds, (_ROUND_COUNT, -1))[:, -_CALLS_PER_ROUND:]
        stages = {"decode": decode, "network": total - decode, "total": total}
        low, high = np.percentile(np.median(total, axis=1), [25, 75]).tolist()
        load_seconds, peak_megabytes = _measure_startup_in_subprocess(model, options)
        speed = Speed(
            load_seconds,
            peak_megabytes,
            milliseconds={
                stage: {f"p{percentile}": float(np.percentile(latencies, percentile)) for percentile in (50, 95, 99)}
                for stage, latencies in stages.items()
            },
            images_a_second={size: 1000 * size / batch_latencies[index, size] for size in _BATCH_SIZES},
            median_interval=(low, high),
            is_noisy=is_noisy(stages["network"]),
        )
        speeds.append(speed)
    return speeds


def read_peak_megabytes(process: int | str = "self") -> float | None:
    """Return the peak resident memory of `process`, a process ID or "self"; None except on Linux.

    getrusage would report the peak that a new process inherits from its parent.
    """
    status_path = Path(f"/proc/{process}/status")
    match = re.search(r"VmHWM:\s*(\d+) kB", status_path.read_text()) if status_path.exists() else None
    return int(match[1]) * 1024 / 1e6 if match else None


def _decode_sample(classifier: Classifier, sample: Sample) -> Pixels:
    """Return a batch of one, read from the file without a cache."""
    return decode_samples([sample], classifier.manifest.preprocessing, None)[0][None]


def _measure_startup_in_subprocess(model: LoadedModel, options: BenchmarkOptions) -> tuple[float, float | None]:
    """A new process has no memory or warm caches from the other models."""
    arguments = [str(model.directory), msgspec.to_builtins(model.samples[0]), options.device, options.threads]
    process = subprocess.run([sys.executable, "-m", __name__, json.dumps(arguments)], capture_output=True, check=True)
    return tuple(json.loads(process.stdout))


def _measure_startup(
    model_directory: str, sample_fields: dict, device: str | None, threads: int | None
) -> tuple[float, float | None]:
    """Return the seconds that loading takes, and this process's peak megabytes after one prediction."""
    start_time = time.perf_counter()
    classifier = Classifier.load(model_directory, device, threads)
    load_seconds = time.perf_counter() - start_time
    classifier.run_batch(_decode_sample(classifier, msgspec.convert(sample_fields, Sample)))
    return load_seconds, read_peak_megabytes()


if __name__ == "__main__":
    print(json.dumps(_measure_startup(*json.loads(sys.argv[1]))))
