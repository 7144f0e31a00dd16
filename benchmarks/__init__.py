"""Compares model directories on labelled images, and reproduces the papers' protocols."""

from pathlib import Path

from kenlet.benchmarks.compare.options import BenchmarkJob, BenchmarkOptions
from kenlet.core.data.directories import to_path_list
from kenlet.core.errors import require_extra
from kenlet.core.options import use_signature_of, validate_conditions
from kenlet.evaluation.report.results import Report

__all__ = ["BenchmarkOptions", "Report", "benchmark"]


@use_signature_of(BenchmarkJob)
def benchmark(job: BenchmarkJob) -> Report:
    """Evaluate `models` on the labelled images of `data`, and write report.html, report.md and report.json to `out`.

    The keyword arguments are the fields of `BenchmarkOptions`.

    Returns:
        The report. A violated limit is listed in its `failures`, and raises no exception.

    Raises:
        UsageError: If `models` or `data` is empty, or `out` is a file.
        KenletError: If a model or a data source cannot be read.
    """
    require_extra("report")
    from kenlet.benchmarks.compare.pipeline import compare_models
    from kenlet.benchmarks.compare.writing import write_report_files
    from kenlet.runtime import Classifier

    model_directories, sources, output_directory = to_path_list(job.models), to_path_list(job.data), Path(job.out)
    validate_conditions(
        {
            "models is empty: give at least one model directory": not model_directories,
            "data is empty: give at least one source of labelled images": not sources,
            f"--out {job.out} is a file: give a directory for the report": output_directory.is_file(),
        }
    )
    output_directory.mkdir(parents=True, exist_ok=True)  # an unwritable path fails before the evaluation
    report = compare_models(model_directories, sources, output_directory, job)
    write_report_files(
        report, output_directory, lambda index: Classifier.load(model_directories[index], job.device, job.threads)
    )
    return report
