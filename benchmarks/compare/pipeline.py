"""Evaluates model directories on the same labelled samples, without torch."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kenlet.benchmarks.compare.corruptions import measure_corruptions
from kenlet.benchmarks.compare.options import BenchmarkOptions
from kenlet.benchmarks.compare.recommendation import build_advice, find_limit_violations, find_warnings
from kenlet.benchmarks.compare.samples import (
    capture_skip_messages,
    find_domains,
    find_training_samples,
    get_display_names,
    read_samples,
    to_valid_unicode,
)
from kenlet.benchmarks.compare.speed import LoadedModel, measure_speeds
from kenlet.benchmarks.compare.thresholds import prepare_threshold_options
from kenlet.benchmarks.environment import describe_environment
from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory import measure_model_megabytes
from kenlet.core.text import format_count, format_truncated_list
from kenlet.evaluation.report.results import Metrics, ModelResult, Report
from kenlet.evaluation.report.scoring import compute_metrics_by_group, score_model
from kenlet.evaluation.report.tables import format_sample_name
from kenlet.runtime import Classifier
from kenlet.runtime.backends.engine import Outputs, run_samples


def compare_models(
    model_directories: Sequence[Path], sources: Sequence[Path], output_directory: Path, options: BenchmarkOptions
) -> Report:
    """Evaluate and time each model.

    A sample that trained one model is left out for all of them, unless no known sample would remain.

    Args:
        model_directories: The models. Drift is measured from the first.
        sources: The labelled data.
        output_directory: Receives the label tables that the report's `calibrate` commands read.
        options: The limits, the device and how to interpret the labels.
    """
    cache = ImageCache()
    with capture_skip_messages() as skip_messages:
        models, domain_names = _load_models(model_directories, sources, options, cache)
    overlaps = [find_training_samples(model.directory, model.classifier.manifest, model.samples) for model in models]
    overlap_names = {
        sample.key: to_valid_unicode(format_sample_name(sample.path, sample.box))
        for overlap in overlaps
        for sample in overlap
    }
    remaining = [[sample for sample in model.samples if sample.key not in overlap_names] for model in models]
    uses_training_samples = bool(overlap_names) and not all((get_labels(samples) >= 0).any() for samples in remaining)
    if not uses_training_samples:
        models = [model._replace(samples=samples) for model, samples in zip(models, remaining, strict=True)]

    results: list[ModelResult] = []
    for number, (model, overlap) in enumerate(zip(models, overlaps, strict=True), 1):
        result, outputs = _evaluate_model(model, domain_names, cache)
        if overlap:
            result.figures["trained_on"] = len(overlap)
        if overlap and not uses_training_samples:
            result.figures["accuracy_on_the_rest"] = result.figures["accuracy"]
        if not uses_training_samples:
            table_path = output_directory / f"report-samples-{number}.csv"
            result.threshold_options.extend(prepare_threshold_options(model, outputs.score, table_path, options))
        results.append(replace(result, drift=_compute_drift(results[0], result)) if results else result)
    speeds = measure_speeds(models, options)
    results = [replace(result, speed=speed) for result, speed in zip(results, speeds, strict=True)]

    warnings = list(find_warnings(results))
    if overlap_names:
        warnings.insert(0, _describe_overlap(results, list(overlap_names.values()), uses_training_samples))
    return Report(
        models=results,
        data=[to_valid_unicode(source.absolute()) for source in sources],
        advice=build_advice(results, options, uses_training_samples),
        warnings=warnings,
        failures=[violation for result in results for violation in find_limit_violations(result, options)],
        skipped=skip_messages,
        environment=describe_environment(options.threads),
        training_overlap=list(overlap_names.values()),
    )


def _load_models(
    directories: Sequence[Path], sources: Sequence[Path], options: BenchmarkOptions, cache: ImageCache
) -> tuple[list[LoadedModel], list[str]]:
    """Return the models with their samples, and the names of the domains that the samples index."""
    classifiers = [Classifier.load(directory, options.device, options.threads) for directory in directories]
    domains = find_domains(sources, classifiers[0].classes)
    samples_by_key: dict[tuple, list[Sample]] = {}  # exports of one model share their samples
    models = []
    for name, directory, classifier in zip(get_display_names(directories), directories, classifiers, strict=True):
        if (key := (*classifier.classes, classifier.manifest.preprocessing)) not in samples_by_key:
            samples_by_key[key] = read_samples(domains, classifier.manifest, options, cache)
        models.append(LoadedModel(name, directory, classifier, samples_by_key[key]))
    return models, get_display_names(domains)


def _evaluate_model(model: LoadedModel, domain_names: list[str], cache: ImageCache) -> tuple[ModelResult, Outputs]:
    name, directory, classifier, samples = model
    manifest, domains = classifier.manifest, [domain_names[sample.domain] for sample in samples]
    outputs = run_samples(classifier.engine, samples, manifest.preprocessing, f"Scoring {name}", cache=cache)
    result = replace(
        score_model(name, manifest, measure_model_megabytes(directory, manifest.target), samples, outputs),
        engine=classifier.engine.description,
        per_domain=compute_metrics_by_group(domains, get_labels(samples), outputs),
        corrupted=measure_corruptions(classifier, samples, cache),
    )
    return result, outputs


def _compute_drift(reference: ModelResult, other: ModelResult) -> Metrics:
    """Compare `other` with `reference`. A sample that only `reference` could read counts as flipped."""
    predictions = {(decision.path, decision.box, decision.label) for decision in other.decisions}
    flipped_count = sum(
        (decision.path, decision.box, decision.label) not in predictions for decision in reference.decisions
    )
    drift = {"flipped": 100 * flipped_count / len(reference.decisions)}
    if "accuracy" in reference.figures and "accuracy" in other.figures:
        drift["accuracy_change"] = other.figures["accuracy"] - reference.figures["accuracy"]
    return drift


def _describe_overlap(results: Sequence[ModelResult], sample_names: list[str], uses_training_samples: bool) -> str:
    model_names = " or ".join(result.name for result in results if "trained_on" in result.figures)
    if uses_training_samples:
        return f"All these known images, or near duplicates, trained {model_names}, which inflates the metrics."
    return (
        f"Left out for every model: {format_count(len(sample_names), 'image')} that trained {model_names}, directly or "
        f"as a near duplicate: {format_truncated_list(sample_names)}."
    )
