"""`--recall`: the rule in each target's graph, and through every command that derives a model."""

import shutil

import numpy as np
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from helpers.color_model import COLORS, TRAINED_COLORS, draw_color, write_color_model, write_colors
from helpers.released import RELEASED
from kenlet.cli.app import app
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import read_manifest
from kenlet.core.model_directory.manifest import RecallRule
from kenlet.core.targets import TARGETS
from kenlet.export import calibrate, export, teach
from kenlet.export.model_writer import ModelWriter
from kenlet.runtime import Classifier

MIXED_COLOR = np.add(COLORS["red"], COLORS["blue"]) / 2


def write_site_images(directory, seed, count=40):
    """Write the trained colors and an unknown one. A third of the red images have faded toward blue."""
    write_colors(directory, [*TRAINED_COLORS, "gelb ä"], count, seed)
    rng = np.random.default_rng(seed + 100)
    for index in range(count // 3):
        color = MIXED_COLOR + rng.uniform(-0.1, 0.5) * (COLORS["red"] - MIXED_COLOR)
        draw_color(color, rng).save(directory / "red" / f"{index}.png")
    return directory


def measure_recall(model_directory, directory, label):
    predictions = Classifier.load(model_directory, "cpu", 1).predict_many(directory)
    return np.mean([prediction.label == label for prediction in predictions])


def assert_graph_follows_manifest(model_directory, pixels):
    """Also require that the class rules change some label, so that a graph without them would fail."""
    classifier = Classifier.load(model_directory, "cpu", 1)
    outputs, threshold = classifier.engine.run(pixels), classifier.manifest.threshold
    assert outputs.label.tolist() == outputs.apply_decision(threshold, classifier.classes).label.tolist()
    assert (outputs.label != outputs.apply_threshold(threshold.value).label).any() == bool(threshold.class_rules)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("recall")
    write_color_model(root / "trained", write_colors(root / "train", TRAINED_COLORS, 60, seed=0))
    write_site_images(root / "test", 2, count=90)
    calibrate(root / "trained", write_site_images(root / "site", 1), root / "calibrated", recall={"red": 0.95})
    return root


@pytest.fixture(scope="module")
def pixels(root):
    rng = np.random.default_rng(0)
    colors = [*COLORS.values(), *np.linspace(COLORS["blue"], COLORS["red"], 40)]
    return np.stack([np.asarray(draw_color(color, rng)) for color in colors])


def test_rule_raises_the_recall_on_new_images_and_info_shows_it(root, pixels):
    assert measure_recall(root / "trained", root / "test/red", "red") < 0.75
    assert measure_recall(root / "calibrated", root / "test/red", "red") > 0.9
    assert_graph_follows_manifest(root / "calibrated", pixels)
    assert "Recall of red is at least 95.1%" in CliRunner().invoke(app, ["info", str(root / "calibrated")]).output


def test_command_prints_the_price_of_each_rule(root, tmp_path):
    arguments = ["calibrate", root / "trained", root / "site", "--out", tmp_path / "m", "--recall", "unknown=0.9"]
    output = CliRunner().invoke(app, [*map(str, arguments), "--recall", "RED=0.6"]).output
    assert "Recall of unknown is at least 90.2% (90% interval" in output and output.count("False alarms: ") == 2
    assert measure_recall(tmp_path / "m", root / "test/gelb ä", None) > 0.8


@pytest.mark.parametrize("value", ["red", "red=high", "=0.9", "red=1", "red=99", "red=nan", "purple=0.9"])
def test_invalid_recall_is_a_usage_error(root, tmp_path, value):
    arguments = ["calibrate", root / "trained", root / "site", "--out", tmp_path / "m", "--recall", value]
    assert isinstance(CliRunner().invoke(app, list(map(str, arguments))).exception, UsageError)


@pytest.mark.parametrize("name", ["onnx", "openvino", *(f"format2/{target}" for target in TARGETS)])
def test_rules_are_added_replaced_and_removed_in_every_target(name, tmp_path):
    manifest = read_manifest(directory := shutil.copytree(RELEASED / name, tmp_path / "m"))
    rng, size = np.random.default_rng(0), manifest.preprocessing.size
    images = np.stack([np.asarray(draw_color(color, rng, size)) for color in rng.uniform(0, 255, (24, 3))])
    outputs = Classifier.load(directory, "cpu", 1).engine.run(images)
    ratios = np.quantile(outputs.probabilities / outputs.probabilities.max(1, keepdims=True), 0.3, 0).tolist()
    rules = [
        RecallRule(label, 0.9, 0.999 * ratio, float(np.quantile(outputs.score, fraction)), 9, 0.9, (0, 1))
        for label, ratio, fraction in zip(manifest.classes, ratios, (0.4, 0.2), strict=False)
    ]
    for selected_rules in (rules, rules[:0:-1], []):
        threshold = replace(manifest.threshold, value=float(np.median(outputs.score)), recall_rules=selected_rules)
        writer = ModelWriter(directory, manifest, manifest.target, manifest.precision, "cpu", 1)
        writer.set_threshold(threshold)
        manifest = writer.write_manifest(threshold, manifest.reference)
        assert_graph_follows_manifest(directory, images)


@pytest.mark.parametrize("target", TARGETS)
def test_export_without_images_keeps_the_rule(root, pixels, target, tmp_path):
    manifest = export(root / "calibrated", tmp_path / "m", target=target, device="cpu").manifest
    assert manifest.threshold == read_manifest(root / "calibrated").threshold
    assert_graph_follows_manifest(tmp_path / "m", pixels)


def test_export_with_images_and_calibrate_fit_the_rule_again(root, pixels, tmp_path):
    for manifest in (
        export(root / "calibrated", tmp_path / "a", data=root / "test", target="openvino", precision="fp16").manifest,
        calibrate(tmp_path / "a", root / "test", tmp_path / "b").manifest,
    ):
        (rule,) = manifest.threshold.recall_rules
        assert (rule.label, rule.recall, rule.sample_count) == ("red", 0.95, 90)
    for name in "ab":
        assert_graph_follows_manifest(tmp_path / name, pixels)


def test_rule_is_never_dropped_silently(root, pixels, tmp_path):
    unlabeled = tmp_path / "unlabeled"
    unlabeled.mkdir()
    for index, path in enumerate(sorted(root.glob("test/[bg][lr]*/*.png"))):
        shutil.copy(path, unlabeled / f"{index}.png")
    few_images = write_colors(tmp_path / "few", TRAINED_COLORS, 10, seed=3)
    for derive_model, message in (
        (lambda out: calibrate(root / "calibrated", unlabeled, out), "--recall red=0 to have no rule"),
        (lambda out: export(root / "calibrated", out, data=few_images), "requires 19 independent images"),
        (lambda out: export(root / "calibrated", out, recall={"red": 0}), "changing --recall requires images"),
    ):
        with pytest.raises(KenletError, match=message):
            derive_model(tmp_path / "m")
        assert not (tmp_path / "m").exists()
    manifest = calibrate(root / "calibrated", root / "site", tmp_path / "m", recall={"red": 0}).manifest
    assert not manifest.threshold.recall_rules
    assert_graph_follows_manifest(tmp_path / "m", pixels)


def test_teach_keeps_the_rule_as_an_estimate_until_its_class_is_forgotten(root, pixels, tmp_path, caplog):
    (rule,) = teach(root / "calibrated", out=tmp_path / "a", forget="green").manifest.threshold.recall_rules
    assert rule.is_estimate and "an estimated" in str(rule) and "run distill calibrate" in caplog.text
    assert_graph_follows_manifest(tmp_path / "a", pixels)  # red now has another index
    assert not teach(tmp_path / "a", out=tmp_path / "b", forget="red").manifest.threshold.recall_rules
    assert_graph_follows_manifest(tmp_path / "b", pixels)
