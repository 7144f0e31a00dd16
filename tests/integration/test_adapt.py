from functools import partial

import pytest
from PIL import Image

from helpers.commands import run_distill
from helpers.shapes import CLASSES, write_classes
from helpers.training import QUICK_OPTIONS, TINY_STUDENT, compute_accuracy, read_weights_digest
from helpers.weights import load_embedder
from kenlet.core.data.datasets import read_unlabeled_samples
from kenlet.core.data.directories import list_images
from kenlet.core.errors import KenletError, UsageError
from kenlet.core.model_directory import read_split
from kenlet.distill import TrainOptions, adapt, train
from kenlet.distill.adaptation import pipeline, target_domain
from kenlet.distill.adaptation.pseudo_labels import compute_pseudo_labels
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.methods.skd import SkdMethod
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.registry import STUDENTS, BackboneSpec, StudentSpec
from kenlet.distill.models.teachers import TeacherPool
from kenlet.distill.training import loop
from kenlet.export import export
from kenlet.runtime import Classifier

SKD_OPTIONS = {"method": "skd", "student": TINY_STUDENT, "size": 32, "batch": 8, "runs": 2, "passes": 32}


@pytest.fixture(scope="module")
def target_directory(tmp_path_factory):
    """The training classes, 15% darker."""
    directory = write_classes(tmp_path_factory.mktemp("target"), 20, seed=3)
    for path in list_images(directory):
        Image.open(path).point(lambda value: value * 0.85).save(path)
    return directory


def test_the_default_method_learns_the_target_domain_and_calibrates_on_it(
    tmp_path, train_directory, target_directory, teacher
):
    report = adapt(
        train_directory, tmp_path / "m", target_directory, teacher=teacher, **QUICK_OPTIONS | {"passes": 320}
    )
    assert compute_accuracy(tmp_path / "m", target_directory) > 0.9 and not report.negative_transfer
    split = read_split(tmp_path / "m", report.manifest)
    assert all(str(target_directory) in sample.path for sample in split.held_out)
    assert not {sample.sha256 for sample in split.train} & {sample.sha256 for sample in split.held_out}
    threshold = export(tmp_path / "m", tmp_path / "o", target="openvino", precision="fp32").manifest.threshold
    assert (threshold.rule, threshold.source) == ("estimate", "model-labelled target images")


@pytest.mark.parametrize("command", [partial(train, shift=True), adapt], ids=["shift", "adapt"])
def test_an_ensemble_deploys_all_its_backbones(
    command, tmp_path, train_directory, target_directory, teacher, monkeypatch
):
    spec = BackboneSpec(TINY_STUDENT, 32)
    monkeypatch.setitem(STUDENTS, "pair", StudentSpec("pair", spec, (spec,)))
    report = command(
        train_directory, tmp_path / "m", unlabeled=target_directory, teacher=teacher, student="pair", passes=32
    )
    assert report.manifest.parameters > 1.9 * sum(parameter.numel() for parameter in Backbone(spec).parameters())
    assert len(load_embedder(tmp_path / "m").frozen_backbones) == 1


def test_negative_transfer_gives_the_unadapted_model_and_prints_the_cause(
    tmp_path, train_directory, target_directory, teacher
):
    setup_code = (
        "from kenlet.distill.adaptation import target_domain\n"
        "target_domain.detect_negative_transfer = lambda *_: 'Negative transfer: forced.'"
    )
    flags = [f"--{name}={value}" for name, value in (QUICK_OPTIONS | {"teacher": teacher}).items()]
    arguments = ["adapt", train_directory, "--unlabeled", target_directory, "--out", tmp_path / "m", *flags]
    output = run_distill(*arguments, setup_code=setup_code).stdout
    assert "Negative transfer: forced." in output and "unadapted model" in output and "distill export" in output


def test_unknown_target_samples_train_rejection(tmp_path, teacher, test_directory, monkeypatch):
    known = write_classes(tmp_path / "known", 30, classes=CLASSES[:2])
    unlabeled = write_classes(tmp_path / "unlabeled", 20, seed=4)
    teachers = TeacherPool(Hardware(), preprocessing := TrainOptions().build_preprocessing())
    disc_embeddings = teachers[teacher].embed_samples(read_unlabeled_samples(unlabeled / "red disc", preprocessing))

    def label_discs_unknown(*arguments):  # the untrained teacher's negative labels are meaningless
        is_disc = (arguments[5][:, None] == disc_embeddings).all(2).any(1)
        return compute_pseudo_labels(*arguments)._replace(is_known=~is_disc)

    monkeypatch.setattr(target_domain, "compute_pseudo_labels", label_discs_unknown)
    # Some generated shapes are near duplicates, and excluding those would change the exact fraction.
    monkeypatch.setattr("kenlet.distill.data.splits.exclude_near_duplicates", lambda samples, *_: samples)
    run_adapt = partial(adapt, known, unlabeled=unlabeled, teacher=teacher, **QUICK_OPTIONS)
    assert run_adapt(tmp_path / "fixed", keep=0.8).manifest.threshold.keep == 0.8
    assert run_adapt(tmp_path / "m").unknown_fraction == pytest.approx(1 / 3)
    predictions = Classifier.load(tmp_path / "m").predict_many(test_directory / "red disc")
    assert {prediction.label for prediction in predictions} == {None}


def test_an_empty_small_or_already_labeled_target_directory_names_the_cause(tmp_path, train_directory, teacher):
    (empty := tmp_path / "empty").mkdir()
    small = write_classes(tmp_path / "small", 3, seed=8)
    for directory, cause in (
        (empty, "no images"),
        (small, "collect at least 50"),
        (train_directory, "already in another input"),
    ):
        with pytest.raises(KenletError, match=cause):
            adapt(train_directory, tmp_path / "m", directory, teacher=teacher, **QUICK_OPTIONS)
    with pytest.raises(UsageError, match="only with --method skd"):
        adapt(train_directory, tmp_path / "m", small, runs=2)
    assert not (tmp_path / "m").exists()


def test_each_part_of_skd_can_be_disabled(tmp_path, train_directory, target_directory, teacher, monkeypatch):
    weight_sums = set()

    def record_weights(model, *_, **__):
        weight_sums.add(sum(parameter.sum() for parameter in model.embedder.parameters()).item())
        raise RuntimeError("skipped")  # tracing would take most of the time

    monkeypatch.setattr(pipeline, "write_on_main_process", record_weights)
    parts = ["distillation", "sharpening", "adversarial", "strong_views", "zero_shot_term", "domain_norms"]
    variants = [{}, {"runs": 1}, *({part: False} for part in parts)]
    for variant in variants:
        with pytest.raises(RuntimeError, match=r"^skipped$"):
            adapt(
                train_directory, tmp_path / "m", target_directory, teacher=teacher, rate=1e-3, **SKD_OPTIONS | variant
            )
    assert len(weight_sums) == len(variants)


@pytest.mark.parametrize("interrupted_step", [2, 4])
def test_skd_resumes_within_and_between_runs(
    tmp_path, train_directory, target_directory, teacher, monkeypatch, interrupted_step
):
    run_adapt = partial(adapt, train_directory, unlabeled=target_directory, teacher=teacher, **SKD_OPTIONS)
    run_adapt(tmp_path / "uninterrupted")
    calls, compute_loss = [], SkdMethod.compute_loss

    def interrupt_once(*arguments):
        calls.append(1)
        if len(calls) == interrupted_step:
            raise KeyboardInterrupt
        return compute_loss(*arguments)

    monkeypatch.setattr(loop, "CHECKPOINT_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(SkdMethod, "compute_loss", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        run_adapt(tmp_path / "m")
    run_adapt(tmp_path / "m")
    assert len(calls) == 4 + 1
    assert read_weights_digest(tmp_path / "m") == read_weights_digest(tmp_path / "uninterrupted")


def test_skd_without_distillation_learns_and_exports(tmp_path, train_directory, target_directory, teacher):
    # The untrained teacher's scores would be wrong targets. tests/quality covers SKD with distillation.
    options = SKD_OPTIONS | {"passes": 512, "rate": 1e-4, "batch": 16, "distillation": False}
    adapt(train_directory, tmp_path / "m", target_directory, teacher=teacher, **options)
    export(tmp_path / "m", tmp_path / "o", target="openvino", precision="fp32")
    assert compute_accuracy(tmp_path / "o", target_directory) > 0.9


@pytest.mark.parametrize(
    "options",
    [
        {"classes": ["cat"]},
        {"classes": "cat,dog"},
        {"classes": ["cat", "CAT"]},
        {},
        {"data": "d", "classes": ["a", "b"]},
    ],
)
def test_adapt_requires_either_labeled_data_or_two_class_names(tmp_path, options):
    with pytest.raises(UsageError, match="classes"):
        adapt(out=tmp_path / "m", unlabeled=tmp_path, **options)
