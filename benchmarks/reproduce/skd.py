"""`reproduce skd`: unsupervised domain adaptation from each domain to each other."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from kenlet.benchmarks.markdown import escape_markdown, format_markdown_table
from kenlet.benchmarks.reproduce.adaptation_tasks import AdaptationTask, TaskGrid
from kenlet.benchmarks.reproduce.options import AdaptationTaskOptions
from kenlet.benchmarks.reproduce.protocol_metrics import compute_protocol_metrics
from kenlet.benchmarks.reproduce.rows import Row, compute_mean_metric, read_rows
from kenlet.benchmarks.reproduce.runs import Run, claim_run, format_setting_name, list_changed_flags
from kenlet.core.data.samples import Sample, get_labels
from kenlet.distill import AdaptOptions
from kenlet.distill.config.resolution import resolve_teachers
from kenlet.distill.training.context import embed_class_names, open_teachers
from kenlet.evaluation.metrics import compute_accuracy, compute_balanced_accuracy

_METRIC_TITLES = {
    "zero_shot": "Zero-shot, adapted-to",
    "adapted_to": "Accuracy, adapted-to",
    "unseen_zero_shot": "Zero-shot, held-out",
    "unseen": "Accuracy, held-out",
    "balanced_accuracy": "Balanced accuracy, held-out",
    "shipped_h": "Shipped H, held-out",
    "oracle_h": "Oracle H, held-out",
    "harm_found": "Negative transfer",
    "cpu_minutes": "CPU minutes",
}


def build_ablation_settings(full_options: AdaptOptions) -> list[AdaptOptions]:
    """Return single runs of the source alone, CDAN alone, distillation alone and both, and then `full_options`."""
    passes = full_options.passes and max(1, full_options.passes // full_options.runs)
    single_runs = [
        replace(full_options, runs=1, passes=passes, distillation=distillation, adversarial=adversarial)
        for distillation, adversarial in product((False, True), repeat=2)
    ]
    return [*single_runs, full_options]


def reproduce_skd(
    data_directory: Path,
    output_directory: Path,
    task_options: AdaptationTaskOptions,
    settings: Sequence[AdaptOptions],
    precision: str,
) -> Path:
    """Adapt and score each task and setting that has no row yet.

    Args:
        data_directory: Contains one directory a domain, each with class directories.
        output_directory: Receives the rows, the raw outputs and the report.
        task_options: Selects the tasks.
        settings: The adaptation options to compare.
        precision: The precision of the ONNX export that is scored.

    Returns:
        The path of the Markdown report.
    """
    grid = TaskGrid(data_directory, task_options)
    task_flags = list_changed_flags(replace(task_options, source=None, target=None))
    data_name = ", ".join([data_directory.resolve().name, *task_flags])
    for options, (source, target) in product(settings, grid.list_domain_pairs()):
        if options.method == "skd":
            default_names = {
                key for key in grid.published_options if getattr(options, key) == getattr(AdaptOptions, key)
            }
            options = replace(options, **{key: grid.published_options[key] for key in default_names})
        setting = format_setting_name(options, precision)
        key = (data_name, setting, f"{source} to {target}", task_options.hybridness or "", options.seed)
        with claim_run(output_directory, key) as run:
            if not run:
                continue
            task = grid.build_task(source, target, options.seed, options.bit_depth)
            run.train(task.dataset, options, precision)
            run.record_metrics(_score_run(run, task, options, per_class=grid.is_visda))
    return write_skd_report(output_directory)


def _score_run(run: Run, task: AdaptationTask, options: AdaptOptions, per_class: bool) -> dict[str, float]:
    teachers, teacher_config = open_teachers(options, resolve_teachers(options))
    teacher = teachers[teacher_config.primary]
    text = embed_class_names(teachers, teacher_config, task.dataset.classes)

    def compute_percent_correct(samples: list[Sample], predicted_labels: np.ndarray) -> float:
        compute_metric = compute_balanced_accuracy if per_class else compute_accuracy
        return round(100 * compute_metric(get_labels(samples), predicted_labels), 2)

    metrics = {
        "harm_found": 100.0 * bool(getattr(run.report, "negative_transfer", None)),
        "cpu_minutes": run.cpu_minutes,
    }
    for name, baseline, samples in (
        ("adapted_to", "zero_shot", task.adaptation_samples),
        ("unseen", "unseen_zero_shot", task.test_samples),
    ):
        if samples:
            labels, outputs = run.predict(samples, name)
            zero_shot_labels = (teacher.embed_samples(samples) @ text.T).argmax(1).cpu().numpy()
            metrics[baseline] = compute_percent_correct(samples, zero_shot_labels)
            metrics[name] = compute_percent_correct(samples, outputs.closest)
    return metrics | (compute_protocol_metrics(labels, outputs) if task.test_samples else {})


def write_skd_report(directory: Path) -> Path:
    """Write README.md from the rows in `directory`, and return its path."""
    rows, sections = read_rows(directory), ["# Adapting to a target domain from unlabelled images"]
    for data_name in sorted({row.data for row in rows}):
        table_rows = []
        for setting in sorted({row.setting for row in rows if row.data == data_name}):
            runs = [row for row in rows if (row.data, row.setting) == (data_name, setting)]
            tasks = {task: [row for row in runs if row.target == task] for task in sorted({row.target for row in runs})}
            table_rows += [[setting, task, *_compute_means(seeds)] for task, seeds in tasks.items()]
            if len(tasks) > 1:
                table_rows.append([setting, f"Mean of {len(tasks)}", *_compute_means(runs)])
        header = ["Setting", "Task", *_METRIC_TITLES.values()]
        sections += [f"## {escape_markdown(data_name)}", format_markdown_table(header, table_rows)]
    (report_path := directory / "README.md").write_text("\n\n".join(sections) + "\n", "utf-8")
    return report_path


def _compute_means(rows: list[Row]) -> list[float | None]:
    return [compute_mean_metric(rows, metric) for metric in _METRIC_TITLES]
