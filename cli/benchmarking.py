"""The `benchmark` and `reproduce` commands."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kenlet import benchmarks
from kenlet.benchmarks.reproduce.options import MAX_ROTATIONS, AdaptationTaskOptions
from kenlet.cli import terminal
from kenlet.cli.flags import GroupedCommand, ThreadsOption, add_flags
from kenlet.core.errors import KenletError, UsageError, require_extra
from kenlet.core.options import validate_conditions, validate_positive
from kenlet.distill import AdaptOptions, TrainOptions
from kenlet.export import ExportOptions

reproduce = typer.Typer(help="Train and score a grid of runs, resumably.", no_args_is_help=True, rich_markup_mode=None)

ResultsOption = Annotated[Path, typer.Option(help="The results directory. Runs that it contains are not repeated.")]
SeedsOption = Annotated[list[int] | None, typer.Option(help="Repeat it for more seeds. Default: 0.")]
SweepsOption = Annotated[list[str] | None, typer.Option(help="Values to try, such as tau=0.25,0.5,1.")]
PrecisionOption = Annotated[str, typer.Option(help="The precision of the ONNX export that is scored.")]
JobsOption = Annotated[list[str] | None, typer.Option(help="A job to run. Default: each.")]
LatencyOption = Annotated[bool, typer.Option("--latency", help="Train nothing, and time the finished runs.")]
FarOption = Annotated[Path | None, typer.Option(help="A directory of far-OOD images: things unrelated to the classes.")]

_SWEEP_NAMES = ("tau", "alpha", "beta")


@add_flags(benchmarks.BenchmarkOptions)
def benchmark(
    models: Annotated[list[Path], typer.Argument(help="Model directories. Drift is measured from the first.")],
    data: Annotated[list[Path], typer.Option(help="Labelled images, in any layout that train reads; repeatable.")],
    out: Annotated[Path, typer.Option(help="The directory for report.html, report.md and report.json.")],
    **options: Any,
) -> None:
    """Measure models on labelled images."""
    report = benchmarks.benchmark(models, data, out, **options)
    from kenlet.evaluation.report.tables import build_overview_tables

    for table in build_overview_tables(report):
        terminal.print_message(table.title)
        terminal.print_table(table.header, table.rows)
    for line in (*report.warnings, *report.advice):
        terminal.print_message(line)
    terminal.print_message(f"Wrote {out / 'report.html'}")
    if report.failures:
        raise KenletError("; ".join(report.failures))


@reproduce.command(cls=GroupedCommand)
@add_flags(TrainOptions, exclude=("seed", "overwrite"))
def jobs(
    data: Annotated[Path, typer.Argument(help="A directory of jobs, each with train and test splits.")],
    out: ResultsOption,
    job: JobsOption = None,
    baseline: Annotated[list[str] | None, typer.Option(help="Also run mobilenet, dinov2 or, repeated, both.")] = None,
    kenlet: Annotated[bool, typer.Option(help="Run Kenlet itself.")] = True,
    latency: LatencyOption = False,
    rotations: Annotated[
        int, typer.Option(min=0, max=MAX_ROTATIONS, help="Further runs a job, each without other training classes.")
    ] = 0,
    far: FarOption = None,
    seed: SeedsOption = None,
    sweep: SweepsOption = None,
    precision: PrecisionOption = ExportOptions.precision,
    threads: ThreadsOption = None,
    **options: Any,
) -> None:
    """Compare Kenlet with fine-tuning and a linear probe on your own jobs."""
    from kenlet.benchmarks.reproduce.job_tables import measure_job_latencies

    validate_positive(threads=threads)
    if latency:
        return terminal.print_message(f"Wrote {measure_job_latencies(out, threads)}")
    validate_conditions({"--no-kenlet leaves nothing to run: add --baseline": not (kenlet or baseline)})
    settings = _expand_settings(options, seed, sweep, precision)
    from kenlet.benchmarks.reproduce.jobs import find_jobs, reproduce_jobs

    systems = [*([None] if kenlet else []), *(baseline or [])]
    report = reproduce_jobs(find_jobs(data, job or []), out, settings, systems, far, precision, threads, rotations)
    terminal.print_message(f"Wrote {report}")


@reproduce.command(cls=GroupedCommand)
@add_flags(TrainOptions, exclude=("seed", "overwrite"))
def inspection(
    data: Annotated[Path, typer.Argument(help="A directory of jobs, each with train, test and masks directories.")],
    out: ResultsOption,
    job: JobsOption = None,
    latency: LatencyOption = False,
    seed: SeedsOption = None,
    precision: PrecisionOption = ExportOptions.precision,
    threads: ThreadsOption = None,
    **options: Any,
) -> None:
    """Train on good images alone, and measure how many defects are detected and located."""
    validate_positive(threads=threads)
    settings = _expand_settings(options, seed, None, precision)
    from kenlet.benchmarks.reproduce.inspection import measure_inspection_latencies, reproduce_inspection
    from kenlet.benchmarks.reproduce.jobs import find_jobs

    job_directories = find_jobs(data, job or [])
    if latency:
        return terminal.print_message(f"Wrote {measure_inspection_latencies(job_directories, out, threads)}")
    terminal.print_message(f"Wrote {reproduce_inspection(job_directories, out, settings, precision, threads)}")


@reproduce.command(cls=GroupedCommand)
@add_flags(TrainOptions, exclude=("seed", "overwrite"))
def hdg(
    data: Annotated[Path, typer.Argument(help="A directory of domains, each with class directories.")],
    out: ResultsOption,
    target: Annotated[list[str] | None, typer.Option(help="A domain to leave out. Default: each.")] = None,
    hybridness: Annotated[list[str] | None, typer.Option(help="A level, such as 1/6. Default: each.")] = None,
    seed: SeedsOption = None,
    sweep: SweepsOption = None,
    precision: PrecisionOption = ExportOptions.precision,
    **options: Any,
) -> None:
    """Hybrid domain generalisation: leave one domain out, with an unknown class in the target."""
    settings = _expand_settings(options, seed, sweep, precision)
    from kenlet.benchmarks.reproduce.hdg import reproduce_hdg

    terminal.print_message(f"Wrote {reproduce_hdg(data, out, settings, target or [], hybridness or [], precision)}")


@reproduce.command(cls=GroupedCommand)
@add_flags(TrainOptions, exclude=("seed", "overwrite"))
def holdout(
    data: Annotated[Path, typer.Argument(help="A directory with train and test splits.")],
    out: ResultsOption,
    without: Annotated[list[str] | None, typer.Option(help="A class to leave out: it is near-OOD.")] = None,
    per_class: Annotated[int | None, typer.Option(help="Use only this many images a class.")] = None,
    far: FarOption = None,
    seed: SeedsOption = None,
    sweep: SweepsOption = None,
    precision: PrecisionOption = ExportOptions.precision,
    **options: Any,
) -> None:
    """Measure near-OOD and far-OOD rejection in one domain."""
    settings = _expand_settings(options, seed, sweep, precision)
    from kenlet.benchmarks.reproduce.holdout import HoldoutJob, reproduce_holdout

    terminal.print_message(
        f"Wrote {reproduce_holdout(HoldoutJob(data, without or (), per_class, far), out, settings, precision)}"
    )


@reproduce.command(cls=GroupedCommand)
@add_flags(AdaptationTaskOptions)
@add_flags(AdaptOptions, exclude=("seed", "overwrite"))
def skd(
    data: Annotated[Path, typer.Argument(help="A directory of domains, each with class directories.")],
    out: ResultsOption,
    ablation: Annotated[bool, typer.Option("--ablation", help="Run published SKD, and its parts alone.")] = False,
    seed: SeedsOption = None,
    precision: PrecisionOption = ExportOptions.precision,
    **options: Any,
) -> None:
    """Adaptation: from each domain to each other, with the target's images unlabelled."""
    ExportOptions(precision=precision)
    task_options = AdaptationTaskOptions(
        **{field.name: options.pop(field.name) for field in fields(AdaptationTaskOptions)}
    )
    adapt_options = AdaptOptions(**{**options, "method": "skd" if ablation else options["method"]})
    require_extra("train")
    from kenlet.benchmarks.reproduce.skd import build_ablation_settings, reproduce_skd

    variants = build_ablation_settings(adapt_options) if ablation else [adapt_options]
    settings = [replace(variant, seed=value) for variant in variants for value in seed or [AdaptOptions.seed]]
    terminal.print_message(f"Wrote {reproduce_skd(data, out, task_options, settings, precision)}")


def _expand_settings(
    options: dict[str, Any], seeds: list[int] | None, sweeps: list[str] | None, precision: str
) -> list[TrainOptions]:
    ExportOptions(precision=precision)  # validates `precision` before the first run
    settings = [TrainOptions(**options)]
    for name, values in [*map(_parse_sweep, sweeps or ()), ("seed", seeds or [TrainOptions.seed])]:
        settings = [replace(setting, **{name: value}) for setting in settings for value in values]
    require_extra("train")
    return settings


def _parse_sweep(text: str) -> tuple[str, list[Any]]:
    name, _, values = text.partition("=")
    try:
        return _SWEEP_NAMES[_SWEEP_NAMES.index(name)], [float(value) for value in values.split(",")]
    except ValueError:
        raise UsageError(
            f"--sweep {text} is invalid: give one of {', '.join(_SWEEP_NAMES)} and numbers, such as tau=0.25,0.5"
        ) from None
