"""Every preset and method resolves as in recipes.json and trains as in losses.json.

After an intended change of behaviour, run this file with KENLET_UPDATE_RECORDS=recipes,losses (or one of the two),
and commit the difference with it.
"""

import json
import os
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
import torch

from helpers.shapes import write_classes
from helpers.training import TINY_STUDENT
from kenlet.distill import AdaptOptions, TrainOptions, adapt, train
from kenlet.distill.config.presets import PRESETS, Scenario
from kenlet.distill.config.resolution import DatasetStatistics, resolve_recipe, resolve_teachers
from kenlet.distill.models.registry import STUDENTS, BackboneFamily
from kenlet.distill.training import loop

RECIPES_PATH, LOSSES_PATH = (Path(__file__).with_name(name) for name in ("recipes.json", "losses.json"))
FAMILY_STUDENTS = {
    BackboneFamily.NON_CLIP: "mobilenetv3_large",
    BackboneFamily.CLIP: "clip-128",
    BackboneFamily.ENSEMBLE: "clip+mobilenet",
}
PRESET_RUNS = {
    f"{scenario.value}, {FAMILY_STUDENTS[family]}": (scenario, {"student": FAMILY_STUDENTS[family]})
    for scenario, family in PRESETS
}
RUNS = {
    **PRESET_RUNS,
    "online teachers": (Scenario.SAME_DOMAIN, {"student": "mobilenetv3_large", "online_teacher": True}),
    **{method: (Scenario.SAME_DOMAIN, {"method": method}) for method in ("erm", "clipbase", "scipd")},
    "skd": (Scenario.TARGET_DOMAIN, {"method": "skd", "student": "resnet18", "runs": 2, "rate": 1e-4, "passes": 64}),
}


def load_or_update_record(path, key, actual):
    records = json.loads(path.read_text("utf-8"))
    if path.stem in os.environ.get("KENLET_UPDATE_RECORDS", "").split(","):
        records[key] = actual
        lines = (f"{json.dumps(name)}: {json.dumps(record)}" for name, record in sorted(records.items()))
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    return records[key]


def round_floats(recipe):
    return json.loads(msgspec.json.encode(recipe), parse_float=lambda text: float(f"{float(text):.5g}"))


@pytest.mark.parametrize("name", PRESET_RUNS)
def test_default_options_resolve_to_the_recorded_recipe(name):
    scenario, arguments = PRESET_RUNS[name]
    if scenario is Scenario.TARGET_DOMAIN:
        options = AdaptOptions(**arguments)
    else:
        options = TrainOptions(shift=scenario is Scenario.UNSEEN_DOMAIN, **arguments)
    statistics = DatasetStatistics(sample_count=1000, zero_shot_error=0.2)
    recipe = round_floats(resolve_recipe(options, statistics, STUDENTS[options.student], resolve_teachers(options)))
    assert recipe == load_or_update_record(RECIPES_PATH, f"defaults: {name}", recipe)


@pytest.fixture(scope="module")
def data_directories(tmp_path_factory):
    return [write_classes(tmp_path_factory.mktemp("images"), 20, seed) for seed in (20, 21)]


@pytest.fixture
def tiny_students(teacher, tiny_clip_tower, monkeypatch):
    """Students keep their hyperparameters but get tiny networks, unpruned because GPTQ amplifies rounding errors."""

    def shrink_backbone(spec):
        network = (
            {"timm_name": tiny_clip_tower, "clip_model": teacher} if spec.clip_model else {"timm_name": TINY_STUDENT}
        )
        return replace(spec, size=32, prune_fraction=0, **network)

    for name, student in STUDENTS.items():
        trainable, *frozen = map(shrink_backbone, (student.trainable, *student.frozen))
        monkeypatch.setitem(STUDENTS, name, replace(student, trainable=trainable, frozen=tuple(frozen)))


@pytest.mark.parametrize("name", RUNS)
def test_training_gives_the_recorded_losses(name, tmp_path, data_directories, teacher, tiny_students, monkeypatch):
    losses, learning_rates, build_optimizer = [], set(), loop.build_optimizer

    def record_optimizer(modules, config):
        optimizer = build_optimizer(modules, config)
        learning_rates.update(group["lr"] for group in optimizer.param_groups)
        return optimizer

    monkeypatch.setattr(loop, "build_optimizer", record_optimizer)
    monkeypatch.setattr(torch.GradScaler, "scale", lambda _, loss: losses.append(round(loss.item(), 5)) or loss)
    (scenario, options), (source, target_domain) = RUNS[name], data_directories
    options = {"teacher": teacher, "passes": 48, "batch": 16, "device": "cpu", "mixed_precision": False} | options
    if scenario is Scenario.TARGET_DOMAIN:
        manifest = adapt(source, tmp_path / "model", target_domain, **options).manifest
    else:
        if name in ("same-domain, mobilenetv3_large", "same-domain, clip+mobilenet", "online teachers"):
            options["second_teacher"] = TINY_STUDENT  # in place of DINOv2
        manifest = train(source, tmp_path / "model", shift=scenario is Scenario.UNSEEN_DOMAIN, **options).manifest

    threshold = round(manifest.threshold.value, 3)
    expected = load_or_update_record(
        LOSSES_PATH, name, {"score": manifest.score, "losses": losses, "threshold": threshold}
    )
    assert manifest.score == expected["score"]
    assert losses[0] == pytest.approx(expected["losses"][0], rel=1e-3)
    assert losses == pytest.approx(expected["losses"], rel=0.015)  # each step amplifies the CPU's rounding errors
    assert threshold == pytest.approx(expected["threshold"], rel=0.02, abs=0.02)

    assert set(manifest.recipe["optimizer"]["learning_rates"].values()) == learning_rates
    assert str(Path(teacher).parent) not in str(manifest.recipe)
    # The tiny networks' directories have temporary names.
    recipe = round_floats(manifest.recipe) | {"student": manifest.student}
    recipe["teachers"]["primary"] = "tiny"
    assert recipe == load_or_update_record(RECIPES_PATH, f"run: {name}", recipe)
