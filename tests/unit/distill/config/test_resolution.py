from itertools import product
from pathlib import Path

import msgspec
import pytest

from kenlet import distill
from kenlet.core.errors import UsageError
from kenlet.core.heads import HEADS
from kenlet.distill import AdaptOptions, TrainOptions
from kenlet.distill.config.presets import PRESETS, Ramp, Scenario, evaluate_ramp
from kenlet.distill.config.resolution import DatasetStatistics, resolve_recipe, resolve_teachers
from kenlet.distill.methods import METHOD_TRAINERS
from kenlet.distill.models.registry import STUDENTS, TOWERS, BackboneFamily, get_student_spec


def resolve_options(options, domain_count=1, process_count=1, gpu_gigabytes=0):
    statistics = DatasetStatistics(sample_count=400, domain_count=domain_count, unlabeled_count=100)
    student, teachers = get_student_spec(options.student_name), resolve_teachers(options, domain_count)
    return resolve_recipe(options, statistics, student, teachers, process_count, gpu_gigabytes * 10**9)


def test_every_scenario_and_family_has_a_preset():
    assert set(PRESETS) == set(product(Scenario, BackboneFamily))


@pytest.mark.parametrize("student", STUDENTS | TOWERS)
def test_every_student_resolves_to_a_registered_method_and_head_in_every_scenario(student):
    presets = set()
    for passes in (None, 0):
        shared = {"student": student, "passes": passes}
        for options in (TrainOptions(**shared), TrainOptions(shift=True, **shared), AdaptOptions(**shared)):
            recipe = resolve_options(options)
            assert type(recipe.method) in METHOD_TRAINERS and recipe.head.name in HEADS
            assert (recipe.optimizer is None) == (recipe.passes == 0) == (passes == 0)
            presets.add(recipe.preset)
    assert len(presets) == len(Scenario)


def test_only_the_config_package_reads_the_scenario():
    root = Path(distill.__file__).parent
    readers = {path.parent.name for path in root.rglob("*.py") if "Scenario" in path.read_text("utf-8")}
    assert readers == {"config"}


def test_erm_stores_its_own_optimizer_and_no_distillation_settings():
    recipe = msgspec.to_builtins(resolve_options(TrainOptions(method="erm")))
    assert recipe["method"] == {"type": "erm", "validation_count": 10}
    assert recipe["optimizer"]["algorithm"]["type"] == "sgd"
    assert recipe["optimizer"]["learning_rates"]["backbone"] == 2e-3


@pytest.mark.parametrize(("preset", "process_count", "expected"), [(None, 1, 33), (None, 2, 36), ("paper", 2, 96)])
def test_a_reference_batch_divides_between_domains_and_processes(preset, process_count, expected):
    recipe = resolve_options(TrainOptions(method="scipd", preset=preset), 3, process_count)
    assert recipe.optimizer.batch_size == expected


@pytest.mark.parametrize(("gpu_gigabytes", "batch_size"), [(4, 32), (16, 64), (24, 128), (140, 128)])
def test_a_gpu_runs_the_teachers_online_for_more_steps_with_a_batch_that_follows_its_memory(gpu_gigabytes, batch_size):
    options = TrainOptions(student="mobilenetv3_large")
    cpu, gpu = resolve_options(options), resolve_options(options, gpu_gigabytes=gpu_gigabytes)
    assert not cpu.teachers.is_online and not cpu.augmentation.mixup_probability
    assert gpu.teachers.is_online and gpu.augmentation.mixup_probability
    assert (gpu.optimizer.step_count, gpu.optimizer.batch_size) == (5 * cpu.optimizer.step_count, batch_size)


def test_a_cpu_runs_the_gpus_recipe_given_its_passes_and_batch():
    gpu = resolve_options(TrainOptions(student="mobilenetv3_large"), gpu_gigabytes=80)
    options = TrainOptions(student="mobilenetv3_large", online_teacher=True, passes=gpu.passes, batch=128)
    assert resolve_options(options) == gpu


@pytest.mark.parametrize(
    "options",
    [
        TrainOptions(student="mobilenetv3_large", online_teacher=False),
        TrainOptions(student="mobilenetv3_large", passes=0),
        TrainOptions(student="clip-128", shift=True),
        TrainOptions(method="scipd"),
        AdaptOptions(classes=["cat", "dog"]),
    ],
    ids=["no online teacher", "frozen", "shift", "scipd", "adapt"],
)
def test_a_gpu_changes_no_other_recipe(options):
    assert resolve_options(options, gpu_gigabytes=80) == resolve_options(options)


@pytest.mark.parametrize(
    ("arguments", "batch_size"), [({"passes": 4000}, 32), ({"size": 448}, 32), ({"batch": 48}, 48)]
)
def test_a_gpus_batch_yields_to_a_short_run_a_large_input_and_the_flag(arguments, batch_size):
    recipe = resolve_options(TrainOptions(student="mobilenetv3_large", **arguments), gpu_gigabytes=24)
    assert recipe.optimizer.batch_size == batch_size and recipe.teachers.is_online


def test_a_ramp_interpolates_linearly_or_geometrically():
    assert [evaluate_ramp(value, 0.5) for value in (3, Ramp(1, 9), Ramp(1, 9, is_geometric=True))] == [3, 5, 3]


def test_a_batch_too_small_for_trained_batch_norms_is_refused():
    assert resolve_options(TrainOptions(student="small", batch=8), process_count=2).optimizer.batch_size == 8
    assert resolve_options(TrainOptions(student="mobilenetv3_large", batch=2)).optimizer.batch_size == 2
    with pytest.raises(UsageError, match="--batch 16 or more"):
        resolve_options(TrainOptions(student="small", batch=8), process_count=4)
