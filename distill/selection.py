"""`--student auto`: selects the smallest student that no larger one within the budget clearly exceeds."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

from kenlet.core.data.samples import Sample
from kenlet.core.data.splits import sample_stratified_groups
from kenlet.core.errors import KenletError
from kenlet.core.heads import Head
from kenlet.distill.comparison import estimate_quality
from kenlet.distill.config.options import TrainOptions
from kenlet.distill.config.recipe import SelectionConfig
from kenlet.distill.config.resolution import resolve_student_candidates
from kenlet.distill.data.splits import DataSplits, count_domains
from kenlet.distill.head_fitting.gaussian import can_use_negative_labels
from kenlet.distill.models.registry import StudentSpec
from kenlet.distill.models.teachers import TeacherPool
from kenlet.distill.results import Candidate
from kenlet.distill.untrained import build_random_head, build_untrained_graph
from kenlet.evaluation.latency import make_inference_call, measure_median_latencies
from kenlet.export.graph.head import build_head_graph
from kenlet.export.targets import onnx_target
from kenlet.runtime.backends import open_engine

DEFAULT_MAX_MEGABYTES = 47  # a ResNet18's size; the students within it also need under 3.6 G multiply-adds


def select_student(options: TrainOptions, splits: DataSplits, teachers: TeacherPool) -> list[Candidate]:
    """Evaluate the candidates of `--student auto`. The held-out samples take no part.

    Args:
        options: The budget and the seed.
        splits: The training samples, on which the candidates' pretrained features are cross-validated.
        teachers: Computes and caches those features.

    Returns:
        The evaluated candidates, the selected one last.

    Raises:
        KenletError: If no candidate is within the budget.
    """
    students, large_students, config = resolve_student_candidates(options, count_domains(splits.train))
    candidates = []
    for student in students:
        candidates.append(selected := _evaluate_cost(student, splits, options, is_linear=config is None))
        if selected.is_within_budget:
            break
    else:
        costs = ", ".join(f"{candidate.student} {_format_cost(candidate)}" for candidate in candidates)
        raise KenletError(
            f"no student fits the budget ({costs}): raise --max-size or --max-latency, "
            "or give a --student and a smaller --size"
        )
    if config is None or len(candidates) > 1:  # if the preferred student exceeds the budget, every large one does
        return candidates

    samples = select_comparison_samples(splits.train, options.seed, config.max_sample_count)
    candidates += [_evaluate_cost(student, splits, options, is_linear=False) for student in large_students]
    for index, student in enumerate([students[0], *large_students]):
        estimate = estimate_quality(student, samples, len(splits.classes), teachers, config.fold_count, options.seed)
        candidates[index] = replace(candidates[index], accuracy=estimate.accuracy, auroc=estimate.auroc)
    selected = _select_by_quality(candidates, config)
    return [*(candidate for candidate in candidates if candidate is not selected), selected]


def select_comparison_samples(samples: list[Sample], seed: int, max_count: int) -> list[Sample]:
    """Return `samples`, or about `max_count` of them if there are twice as many: whole groups, drawn with `seed`."""
    fraction = max_count / len(samples)
    return (sample_stratified_groups(samples, fraction, seed) or samples) if fraction < 0.5 else samples


def _select_by_quality(candidates: list[Candidate], config: SelectionConfig) -> Candidate:
    """Return the first of `candidates`, unless the best one within the budget leads it by the margin of `config`."""

    def compute_quality(candidate: Candidate) -> float:
        return (candidate.accuracy or 0) + config.auroc_weight * (candidate.auroc or 0)

    preferred = candidates[0]
    best = max((candidate for candidate in candidates if candidate.is_within_budget), key=compute_quality)
    return best if compute_quality(best) - compute_quality(preferred) > config.min_gain else preferred


def _format_cost(candidate: Candidate) -> str:
    return f"{candidate.megabytes:.1f} MB" if candidate.milliseconds is None else f"{candidate.milliseconds:.1f} ms"


def _evaluate_cost(student: StudentSpec, splits: DataSplits, options: TrainOptions, is_linear: bool) -> Candidate:
    """The size is that of the exported backbones, from the table of students, plus that of a head for `splits`."""
    assert student.megabytes is not None, f"the candidate {student.name} has no size in STUDENTS"
    head = build_random_head(
        student,
        len(splits.classes),
        len(splits.train),
        len(splits.ood),
        is_linear=is_linear,
        use_negative_labels=can_use_negative_labels(student, splits),
    )
    megabytes = student.megabytes + build_head_graph(head).ByteSize() / 1e6
    max_megabytes = (options.max_size or math.inf) if options.has_budget else DEFAULT_MAX_MEGABYTES
    if megabytes > max_megabytes or not options.max_latency:
        return Candidate(student.name, megabytes, None, megabytes <= max_megabytes)
    milliseconds = _measure_latency(student, head)
    return Candidate(student.name, megabytes, milliseconds, milliseconds <= options.max_latency)


def _measure_latency(student: StudentSpec, head: Head) -> float:
    """Int8 may leave a convolutional student's layers in float and gain no speed, so it is timed at fp32."""
    precision = "int8" if student.trainable.is_transformer or student.frozen else "fp32"
    with tempfile.TemporaryDirectory() as directory:
        onnx_target.write_model(build_untrained_graph(student, precision, head), Path(directory))
        call = make_inference_call(open_engine(Path(directory), "onnx", precision), student.trainable.size or 0)
        return measure_median_latencies({student.name: call})[student.name]
