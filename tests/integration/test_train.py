import re
import shutil
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import open_clip
import pytest
import safetensors.torch
import torch
from PIL import Image
from typer.testing import CliRunner

from helpers.shapes import CLASSES, draw_shape, write_classes
from helpers.training import QUICK_OPTIONS, TINY_STUDENT, compute_accuracy, read_weights_digest
from helpers.weights import load_embedder
from kenlet.cli.app import app
from kenlet.core.data import samples
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.heads import GaussianHead
from kenlet.core.images import Preprocessing
from kenlet.core.model_directory import read_manifest, read_out_of_fold_probabilities, read_split
from kenlet.distill import train
from kenlet.distill.config import resolution
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.methods.default import DefaultMethod
from kenlet.distill.models.registry import STUDENTS, BackboneSpec, StudentSpec
from kenlet.distill.models.teacher import LoadedTeacher
from kenlet.distill.training import loop
from kenlet.export import export
from kenlet.runtime import Classifier

TINY_OPTIONS = {"student": TINY_STUDENT, "size": 32, "passes": 64}
FROZEN_OPTIONS = QUICK_OPTIONS | {"passes": 0}


def test_the_default_method_learns_from_an_untrained_teacher(trained_model, test_directory):
    assert compute_accuracy(trained_model, test_directory) > 0.95


def test_the_manifest_records_the_data_the_weights_and_out_of_fold_metrics(trained_model):
    manifest = read_manifest(trained_model)
    (entry,), held_out = manifest.history, read_split(trained_model, manifest).held_out
    probabilities = read_out_of_fold_probabilities(trained_model, manifest)
    assert entry.command == "train" and entry.metrics.sample_count == len(held_out) == len(probabilities)
    assert entry.metrics.accuracy == np.mean(
        [probabilities[sample.key].argmax() == sample.label for sample in held_out]
    )
    sources = [(weights.role, weights.source) for weights in manifest.pretrained_weights]
    assert sources == [("student", f"timm/{TINY_STUDENT}"), ("teacher", "local")]


@pytest.mark.parametrize("student", ["efficientnet_b0", "small", "mobilenetv3_small", "resnet18.a1_in1k"])
def test_named_and_timm_students_learn(student, tmp_path, train_directory, test_directory, teacher):
    train(train_directory, tmp_path / "m", teacher=teacher, student=student, size=64, passes=192)
    assert compute_accuracy(tmp_path / "m", test_directory) > 0.85


def test_erm_learns_and_validates_on_other_samples_than_it_calibrates_on(
    tmp_path, train_directory, test_directory, teacher
):
    options = {"method": "erm", "student": "resnet18", "size": 48, "passes": 384}
    report = train(train_directory, tmp_path / "m", teacher=teacher, **options)
    assert compute_accuracy(tmp_path / "m", test_directory) > 0.9
    assert report.manifest.score == "max-softmax" and list(report.accuracies) == ["teacher, zero-shot", "student"]
    split = read_split(tmp_path / "m", report.manifest)
    assert len(split.train) > report.training_sample_count and not set(split.train) & set(split.held_out)


def test_each_perturbation_can_be_switched(tmp_path, train_directory, teacher):
    def train_weights(name, **options):
        train(train_directory, tmp_path / name, teacher=teacher, batch=8, **TINY_OPTIONS, **options)
        return read_weights_digest(tmp_path / name)

    switches = ["score_perturbation", "instance_perturbation", "class_perturbation"]
    baseline = train_weights("baseline", method="clipbase")
    variants = [train_weights(switch, method="clipbase", **{switch: True}) for switch in [*switches, "online_teacher"]]
    assert len({baseline, *variants}) == 5
    assert train_weights("disabled", method="scipd", **dict.fromkeys(switches, False)) == baseline


def test_the_paper_preset_sets_the_size_and_expects_no_shift(tmp_path, train_directory, test_directory, teacher):
    options = {"method": "scipd", "preset": "paper", "student": TINY_STUDENT, "passes": 64}
    report = train([train_directory, test_directory], tmp_path / "m", teacher=teacher, **options)
    assert (report.manifest.preprocessing.size, report.passes, report.manifest.threshold.shifted) == (224, 64, False)


def test_a_second_run_does_not_load_the_teacher_and_gives_the_same_weights(
    tmp_path, train_directory, teacher, trained_model, monkeypatch
):
    monkeypatch.setattr(open_clip, "create_model", lambda *_, **__: pytest.fail("the teacher was loaded"))
    train(shutil.copytree(train_directory, tmp_path / "moved"), tmp_path / "m", teacher=teacher, **QUICK_OPTIONS)
    assert read_weights_digest(tmp_path / "m") == read_weights_digest(trained_model)


def test_images_that_do_not_fit_on_the_device_give_the_same_weights(
    tmp_path, train_directory, teacher, trained_model, monkeypatch
):
    monkeypatch.setattr("kenlet.distill.data.batches._MAX_HOST_BYTES", 0)
    train(train_directory, tmp_path / "m", teacher=teacher, **QUICK_OPTIONS)
    assert read_weights_digest(tmp_path / "m") == read_weights_digest(trained_model)


def test_an_interrupted_run_resumes_to_the_same_weights(
    tmp_path, train_directory, teacher, trained_model, cache_directory, monkeypatch
):
    calls, compute_loss = [], DefaultMethod.compute_loss

    def interrupt_fourth_step(*arguments):
        calls.append(1)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return compute_loss(*arguments)

    monkeypatch.setattr(loop, "CHECKPOINT_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(DefaultMethod, "compute_loss", interrupt_fourth_step)
    other_checkpoints = set(cache_directory.glob("checkpoint-*"))
    with pytest.raises(KeyboardInterrupt):
        train(train_directory, tmp_path / "m", teacher=teacher, **QUICK_OPTIONS)
    assert not list(tmp_path.iterdir()) and set(cache_directory.glob("checkpoint-*")) > other_checkpoints
    train(train_directory, tmp_path / "m", teacher=teacher, **QUICK_OPTIONS)
    assert len(calls) == 6 + 1 and read_weights_digest(tmp_path / "m") == read_weights_digest(trained_model)
    assert set(cache_directory.glob("checkpoint-*")) == other_checkpoints


def test_ood_samples_are_rejected_and_unlabeled_samples_train(tmp_path, test_directory, teacher, monkeypatch):
    # Some generated shapes are near duplicates by chance. test_held_out_leakage.py covers their exclusion.
    monkeypatch.setattr("kenlet.distill.data.splits.exclude_near_duplicates", lambda samples, *_: samples)
    known = write_classes(tmp_path / "known", 30, classes=CLASSES[:2])
    discs = write_classes(tmp_path / "discs", 20, seed=5, classes=["red disc"])
    unlabeled = write_classes(tmp_path / "unlabeled", 4, seed=6)
    report = train(known, tmp_path / "m", teacher=teacher, unknown=discs, unlabeled=unlabeled, **QUICK_OPTIONS)
    assert report.training_sample_count == 60 - report.manifest.threshold.photos + 20 + 12
    predictions = Classifier.load(tmp_path / "m").predict_many(test_directory / "red disc")
    assert {prediction.label for prediction in predictions} == {None}


def test_several_domains_lower_the_threshold_for_a_shift(tmp_path, train_directory, test_directory, teacher):
    report = train([train_directory, test_directory], tmp_path / "a", teacher=teacher, **QUICK_OPTIONS)
    shifted = report.manifest.threshold
    unshifted = export(tmp_path / "a", tmp_path / "b", precision="fp32", shift=False).manifest.threshold
    assert shifted.shifted and not unshifted.shifted and shifted.value < unshifted.value


def test_descriptions_reach_the_teacher(tmp_path, train_directory, teacher, trained_model):
    train(train_directory, tmp_path / "m", teacher=teacher, describe={"RED disc": "a {round} thing"}, **QUICK_OPTIONS)
    assert read_weights_digest(tmp_path / "m") != read_weights_digest(trained_model)
    with pytest.raises(UsageError, match="--describe: there is no class 'disc'"):
        train(train_directory, tmp_path / "n", teacher=teacher, describe={"disc": "round"}, **QUICK_OPTIONS)


def test_the_saved_weights_give_the_scores_of_the_graph(trained_model):
    pixels = np.random.default_rng(0).integers(0, 256, (3, 48, 48, 3), dtype=np.uint8)
    embeddings = load_embedder(trained_model)(torch.from_numpy(pixels)).numpy()
    _, scores = GaussianHead.load(trained_model / "head.npz")(embeddings)
    assert np.allclose(Classifier.load(trained_model).engine.run(pixels).score, scores, rtol=5e-3)


def test_a_budget_selects_the_best_student_within_it(tmp_path, train_directory, teacher, monkeypatch):
    monkeypatch.setattr(resolution, "SINGLE_BACKBONE_STUDENTS", ("resnet18", "mobilenetv3_small"))
    monkeypatch.setitem(STUDENTS, "resnet18", replace(STUDENTS["resnet18"], megabytes=45))
    report = train(train_directory, tmp_path / "m", teacher=teacher, max_size=6, passes=0, shift=True)
    results = [(candidate.student, candidate.is_within_budget) for candidate in report.candidates]
    assert results == [("resnet18", False), ("mobilenetv3_small", True)]
    assert report.manifest.student == "mobilenetv3_small"
    # The candidate's size is for the default teacher's embedding, which is wider than this teacher's.
    assert (tmp_path / "m/model.onnx").stat().st_size / 1e6 <= report.candidates[-1].megabytes < 6
    with pytest.raises(KenletError, match="no student fits"):
        train(train_directory, tmp_path / "n", teacher=teacher, max_size=6, max_latency=0.001, shift=True)


@pytest.mark.parametrize(("student", "calibration_counts"), [(TINY_STUDENT, range(30, 68)), ("tower", [135])])
def test_a_frozen_backbone_calibrates_only_on_samples_that_did_not_fit_its_projection(
    student, calibration_counts, tmp_path, train_directory, test_directory, teacher, tiny_clip_tower, monkeypatch
):
    """A ResNet's projection is fitted to the training samples. The teacher's own tower has no projection."""
    tower = BackboneSpec(tiny_clip_tower, is_transformer=True, clip_model=teacher)
    monkeypatch.setitem(STUDENTS, "tower", StudentSpec("tower", tower))
    monkeypatch.setattr(samples, "LARGE_FILE_BYTES", 0)  # training then reads resized copies, unlike the graph
    report = train(train_directory, tmp_path / "m", teacher=teacher, student=student, size=32, passes=0)
    recipe, threshold = report.manifest.recipe, report.manifest.threshold
    assert (recipe["method"]["type"], recipe["optimizer"], recipe["augmentation"]) == ("frozen", None, None)
    assert report.passes == 0 and threshold.photos in calibration_counts
    sample_counts = [metrics.sample_count for metrics in report.metrics.values()]
    assert sample_counts == [45, 45, threshold.photos]  # the teacher's probe was fitted to the other 90
    assert compute_accuracy(tmp_path / "m", test_directory) > 0.9
    exported = export(tmp_path / "m", tmp_path / "o", precision="fp32").manifest
    assert exported.threshold.value == pytest.approx(threshold.value, abs=1e-3)


def test_a_frozen_backbone_is_cached_by_its_weights(tmp_path, train_directory, test_directory, teacher, monkeypatch):
    ensemble = StudentSpec("pair", BackboneSpec(TINY_STUDENT, 32), (BackboneSpec(TINY_STUDENT, 48),))
    monkeypatch.setitem(STUDENTS, "pair", ensemble)
    cold = train(train_directory, tmp_path / "cold", teacher=teacher, student="pair", passes=0).manifest
    monkeypatch.setattr(LoadedTeacher, "embed_images", lambda *_: pytest.fail("the frozen backbone ran again"))
    warm = train(train_directory, tmp_path / "warm", teacher=teacher, student="pair", passes=0).manifest
    assert warm.files["model.onnx"] == cold.files["model.onnx"]
    assert compute_accuracy(tmp_path / "warm", test_directory) > 0.9
    exported = export(tmp_path / "warm", tmp_path / "o", precision="fp32").manifest
    assert exported.threshold.value == pytest.approx(warm.threshold.value, abs=0.02)
    stored_keys = safetensors.torch.load_file(tmp_path / "warm/weights.safetensors")
    assert {key.partition(".")[0] for key in stored_keys} == {"backbone", "partners"}

    (frozen,) = load_embedder(tmp_path / "warm").frozen_backbones
    open_teacher = partial(LoadedTeacher, "tiny", frozen, Hardware(), Preprocessing(32), None)
    fingerprints = {open_teacher().fingerprint}
    list(frozen.parameters())[-1][0] += 1
    fingerprints.add(open_teacher().fingerprint)
    frozen.size += 16
    assert len(fingerprints | {open_teacher().fingerprint}) == 3


@pytest.mark.parametrize("is_timm_first", [False, True])
def test_a_timm_model_may_be_either_teacher(tmp_path, train_directory, teacher, trained_model, is_timm_first):
    first, second = (TINY_STUDENT, teacher) if is_timm_first else (teacher, TINY_STUDENT)
    report = train(train_directory, tmp_path / "m", teacher=first, second_teacher=second, **QUICK_OPTIONS)
    assert report.manifest.recipe["teachers"]["secondary"] == TINY_STUDENT
    assert read_weights_digest(tmp_path / "m") != read_weights_digest(trained_model)


def test_a_teacher_without_a_text_encoder_supports_one_domain_only(tmp_path, train_directory, test_directory):
    report = train(train_directory, tmp_path / "m", teacher=TINY_STUDENT, **QUICK_OPTIONS)
    assert compute_accuracy(tmp_path / "m", test_directory) > 0.9 and "teacher, zero-shot" not in report.accuracies
    with pytest.raises(UsageError, match="has no text encoder"):
        train(train_directory, tmp_path / "n", teacher=TINY_STUDENT, shift=True, **QUICK_OPTIONS)


def test_a_crop_is_stored_and_an_accuracy_near_chance_is_reported(tmp_path, train_directory, teacher):
    corner = (0.96, 0.96, 1, 1)  # no shape reaches it
    report = train(train_directory, tmp_path / "m", teacher=teacher, crop=corner, **FROZEN_OPTIONS)
    assert read_manifest(tmp_path / "m").preprocessing.crop == corner
    assert "Do not deploy" in report.advice[0] and not any("export" in command for command in report.commands)
    assert report.interval[0] < 1 / 3 < report.interval[1]
    # In sample, the head separates even noise.
    assert report.manifest.history[-1].metrics.accuracy == report.accuracies["student"] < 0.5


def test_a_wrong_label_is_named_and_the_report_is_not_exported(tmp_path, train_directory, teacher):
    images = shutil.copytree(train_directory, tmp_path / "images")
    (images / "red disc/7.jpg").rename(images / "blue square/stray.jpg")
    report = train(images, tmp_path / "m", teacher=teacher, **FROZEN_OPTIONS)
    assert any("Most likely: blue square/stray.jpg looks like red disc" in line for line in report.advice)
    assert f"distill review {tmp_path / 'm'} {images}" in report.commands
    assert "stray.jpg" in (tmp_path / "m/report.html").read_text("utf-8")
    files = export(tmp_path / "m", tmp_path / "o", precision="fp32").manifest.files
    assert set(files) == {"model.onnx", "probes.npz", "head.npz", "fingerprints.npz"}


def test_weights_that_fail_to_load_are_an_error(tmp_path, train_directory, teacher):
    empty = shutil.copytree(teacher, tmp_path / "empty", ignore=shutil.ignore_patterns("*.safetensors"))
    with pytest.raises(KenletError, match="cannot load the teacher"):
        train(train_directory, tmp_path / "m", teacher=str(empty), **TINY_OPTIONS)
    with pytest.raises(KenletError, match="cannot load pretrained weights"):
        train(train_directory, tmp_path / "m", teacher=teacher, student="resnet18.no_such_tag")
    with pytest.raises(UsageError, match="ViT-B-32/openai"):
        train(train_directory, tmp_path / "m", teacher="ViT-B-32")
    with pytest.raises(KenletError, match="cuda:99"):
        train(train_directory, tmp_path / "m", teacher=teacher, device="cuda:99")
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("student", "{model}", "is a Kenlet model.*distill teach"),
        ("student", "local-dir:{model}", "is a Kenlet model.*distill teach"),
        ("student", "{images}", "there is no student"),
        ("student", "org/model", "there is no student.*hf-hub:ORG/REPO"),
        ("student", "timm:resnet18", "there is no student"),
        ("student", "local-dir:{images}", "cannot load pretrained weights"),
        ("teacher", "{model}", "cannot load the teacher"),
        ("second_teacher", "{model}", "cannot load the teacher"),
    ],
)
def test_a_path_that_is_no_pretrained_network_gets_one_line(
    option, value, message, tmp_path, train_directory, trained_model, teacher
):
    options = TINY_OPTIONS | {"teacher": teacher, option: value.format(model=trained_model, images=train_directory)}
    with pytest.raises(KenletError, match=message) as error:
        train(train_directory, tmp_path / "m", **options)
    assert "\n" not in str(error.value)


def test_unusual_class_names_and_very_imbalanced_classes(tmp_path, teacher):
    rng = np.random.default_rng(0)
    classes = {"unknown": ("red disc", 90), "猫 7": ("blue square", 3), "=1+1": ("line", 12)}
    for name, (shape, count) in classes.items():
        (tmp_path / "images" / name).mkdir(parents=True)
        for index in range(count):
            draw_shape(shape, rng).save(tmp_path / "images" / name / f"{index}.png")
    flags = [f"--{name}={value}" for name, value in (QUICK_OPTIONS | {"teacher": teacher}).items()]
    result = CliRunner().invoke(app, ["train", str(tmp_path / "images"), "--out", str(tmp_path / "m"), *flags])
    assert re.search(r"Held-out images +Accuracy \(90% interval\) +Balanced accuracy", result.output), result.output
    assert "Far fewer images than the largest class's 90" in result.output and "will add little" not in result.output
    classifier = Classifier.load(tmp_path / "m")
    assert [classifier.predict(draw_shape(shape, rng)).closest for shape, _ in classes.values()] == list(classes)
    predictions = classifier.predict_many([tmp_path / "images/unknown/0.png", Image.new("L", (9, 9))])
    assert [prediction.label for prediction in predictions] == ["unknown", None]


def test_large_training_files_are_decoded_once(tmp_path, train_directory, teacher, monkeypatch):
    decode_counts, read_regions = Counter(), samples.read_regions

    def count_decoding(path, *arguments):
        decode_counts[path] += 1
        return read_regions(path, *arguments)

    monkeypatch.setattr(samples, "LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(samples, "read_regions", count_decoding)
    manifest = train(train_directory, tmp_path / "m", teacher=teacher, **QUICK_OPTIONS).manifest
    assert {decode_counts[sample.path] for sample in read_split(tmp_path / "m", manifest).train} == {1}
