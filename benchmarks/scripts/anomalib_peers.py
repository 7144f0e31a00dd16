"""Adds anomalib's models, at their defaults, to the results of `distill reproduce inspection`.

python -m kenlet.benchmarks.scripts.anomalib_peers JOBS RESULTS PYTHON [--model Patchcore]...

PYTHON is that of an environment with anomalib. A second run repeats only the timing.
"""

import json
import subprocess
from itertools import product
from pathlib import Path

import typer
from PIL import Image

from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.reproduce.inspection_metrics import (
    TIMED_IMAGE_COUNT,
    InspectionResult,
    compute_inspection_metrics,
    read_inspection_job,
    write_inspection_report,
)
from kenlet.benchmarks.reproduce.jobs import find_jobs
from kenlet.benchmarks.reproduce.rows import Row, add_row
from kenlet.benchmarks.scripts import anomalib_worker
from kenlet.core.data.directories import list_images

_DEFAULT_MODELS = ("Patchcore", "Padim")
_PATCHES_PER_SIDE = 32  # PatchCore's grid. The other models get the same tolerance.


def compare_anomalib(jobs: Path, results: Path, python: Path, model: list[str] | None = None) -> None:
    """Run each anomalib class in `model` under `python` on the inspection `jobs`, and add rows to `results`."""
    for model_name, (job_name, job_directory) in product(model or _DEFAULT_MODELS, find_jobs(jobs, []).items()):
        job = read_inspection_job(job_directory)
        (directory := results / "anomalib" / model_name / job_name).mkdir(parents=True, exist_ok=True)
        request = {
            "model": model_name,
            "directory": directory,
            "train": list_images(job_directory / "train"),
            "test": job.good + job.defective,
            "timed": job.good[:TIMED_IMAGE_COUNT],
        }
        # The worker inherits the variables with which `kenlet.core` disables telemetry.
        command = [str(python), "-P", anomalib_worker.__file__]
        subprocess.run(command, input=json.dumps(request, default=str), text=True, check=True)
        outputs = {}
        for path in job.good + job.defective:
            prediction = json.loads(anomalib_worker.get_prediction_path(directory, path).read_bytes())
            with Image.open(path) as image:
                patch_size = (image.width / _PATCHES_PER_SIDE, image.height / _PATCHES_PER_SIDE)
            outputs[path] = InspectionResult(-prediction["anomaly_score"], prediction["peak"], patch_size)
        costs = json.loads((directory / "costs.json").read_bytes())
        row = Row(
            *(job_name, f"anomalib {model_name}", "", "", 0),
            student=costs.pop("backbone"),
            megabytes=costs.pop("megabytes"),
            threads=costs.pop("threads"),
            figures=costs | compute_inspection_metrics(job, outputs),
            precision="fp32",
            passes=0,
            seconds=costs["training_seconds"],
            processor=describe_processor(),
        )
        add_row(results, row)
    print(f"Wrote {write_inspection_report(results)}")


if __name__ == "__main__":
    typer.run(compare_anomalib)
