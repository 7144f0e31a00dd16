import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from helpers.inspection import write_plates
from helpers.shapes import CLASSES, write_classes
from helpers.training import TINY_STUDENT
from kenlet.benchmarks.reproduce import baselines, job_tables, jobs, runs
from kenlet.benchmarks.reproduce.hdg import reproduce_hdg
from kenlet.benchmarks.reproduce.holdout import HoldoutJob, reproduce_holdout
from kenlet.benchmarks.reproduce.rows import add_row, read_rows
from kenlet.cli.app import app
from kenlet.core.errors import KenletError
from kenlet.distill import TrainOptions
from kenlet.runtime import Classifier


def test_hdg_runs_plots_and_resumes(tmp_path, teacher, monkeypatch):
    for seed, domain in enumerate("abc"):
        write_classes(tmp_path / "data" / domain, 12, seed)
    settings = [TrainOptions(teacher=teacher, student=TINY_STUDENT, size=32, passes=32)]
    arguments = (tmp_path / "data", output_directory := tmp_path / "out", settings, ["b"], ["1"], "fp32")
    report = reproduce_hdg(*arguments)
    (row,) = read_rows(output_directory)
    assert row.figures["accuracy"] > 75 and {"oracle_h", "shipped_h", "auroc"} < row.figures.keys()
    assert (
        "hybridness.png" in report.read_text() and np.asarray(Image.open(output_directory / "hybridness.png")).std() > 0
    )
    monkeypatch.setattr(runs.Run, "train", lambda *a: pytest.fail("a finished run was repeated"))
    reproduce_hdg(*arguments)
    assert read_rows(output_directory) == [row]


def test_holdout_separates_near_and_far_ood_and_reruns_for_new_far_images(tmp_path, teacher, monkeypatch):
    for seed, split in enumerate(["train", "test"]):
        write_classes(tmp_path / "data" / split, 14, seed)
    far_directory, output_directory = write_classes(tmp_path / "far", 4, seed=7, classes=["red disc"]), tmp_path / "out"
    settings = [TrainOptions(teacher=teacher, student=TINY_STUDENT, size=32, passes=32)]
    job = HoldoutJob(tmp_path / "data", ["red disc"], 9, far_directory)
    report = reproduce_holdout(job, output_directory, settings, "fp32")
    (row,) = read_rows(output_directory)
    assert {"balanced_accuracy", "unknown_rejected", "far_rejected", "empty_rejected"} < row.figures.keys()
    assert row.figures["promised"] < 95  # 18 calibration samples cannot guarantee 95%
    assert "without red disc, 9 a class" in report.read_text()

    monkeypatch.setattr(runs.Run, "train", lambda *_: pytest.fail("the run was repeated"))
    reproduce_holdout(job, output_directory, settings, "fp32")
    add_row(output_directory, replace(row, far=""))  # as if it had run without --far
    with pytest.raises(pytest.fail.Exception, match="the run was repeated"):
        reproduce_holdout(job, output_directory, settings, "fp32")


def test_holdout_refuses_boxes_instead_of_training_on_whole_images(tmp_path):
    for seed, split in enumerate(["train", "test"]):
        write_classes(directory := tmp_path / "data" / split, 4, seed)
        rows = [f"{path.relative_to(directory)},{path.parent.name},2,2,90,66" for path in directory.glob("*/*.jpg")]
        (directory / "_annotations.csv").write_text("\n".join(["filename,class,xmin,ymin,xmax,ymax", *rows]))
    settings = [TrainOptions(label_format="table")]
    with pytest.raises(KenletError, match="has boxes"):
        reproduce_holdout(HoldoutJob(tmp_path / "data"), tmp_path / "out", settings, "fp32")


def write_job(directory, test_count=6):
    write_classes(directory / "train", 10, classes=CLASSES[:2])
    return write_classes(directory / "test", test_count, seed=1).parent


def test_jobs_are_trained_stored_timed_and_resumed(tmp_path, teacher, monkeypatch):
    write_job(tmp_path / "jobs/shapes")
    far_directory, output_directory = write_classes(tmp_path / "far", 4, seed=7, classes=["red disc"]), tmp_path / "out"
    arguments = [
        "reproduce",
        "jobs",
        f"{tmp_path}/jobs",
        f"--out={output_directory}",
        f"--far={far_directory}",
        f"--teacher={teacher}",
    ]
    arguments += [f"--student={TINY_STUDENT}", "--size=32", "--passes=32", "--precision=fp32"]
    app(arguments, standalone_mode=False)
    (row,) = read_rows(output_directory)
    assert {"accuracy", "printed_accuracy", "caught", "far_rejected", "known_kept", "promised"} < row.figures.keys()
    predictions = list(
        Classifier.load(job_tables.get_export_directory(output_directory, row.key)).predict_many(far_directory)
    )
    assert row.figures["far_rejected"] == 25 * sum(prediction.label is None for prediction in predictions)

    monkeypatch.setattr(jobs, "train_on_dataset", lambda *_, **__: pytest.fail("a finished run was repeated"))
    app(arguments, standalone_mode=False)
    assert read_rows(output_directory) == [row]
    app([*arguments, "--latency"], standalone_mode=False)
    (timed_row,) = read_rows(output_directory)
    assert timed_row.figures["latency"] > 0 and timed_row.figures["accuracy"] == row.figures["accuracy"]


def test_a_rotation_treats_only_its_left_out_class_as_near_ood(tmp_path, teacher):
    write_classes(tmp_path / "jobs/shapes/train", 10)
    test_directory = write_classes(tmp_path / "jobs/shapes/test", 4, seed=1)
    write_classes(test_directory, 3, seed=2, classes=["never trained"])
    arguments = ["reproduce", "jobs", f"{tmp_path}/jobs", f"--out={tmp_path}/out", f"--teacher={teacher}"]
    arguments += [f"--student={TINY_STUDENT}", "--size=32", "--passes=0", "--precision=fp32", "--rotations=1"]
    app(arguments, standalone_mode=False)
    unrotated, rotated = read_rows(tmp_path / "out")
    assert (unrotated.target, rotated.target) == ("", CLASSES[0])
    assert (
        Classifier.load(job_tables.get_export_directory(tmp_path / "out", rotated.key)).manifest.classes == CLASSES[1:]
    )
    for row, expected_counts in ((unrotated, [3, 4, 4, 4]), (rotated, [4, 4, 4])):
        labels = np.load(runs.get_outputs_path(tmp_path / "out", row.key, "test"))["labels"]
        assert np.bincount(labels + 1).tolist() == expected_counts
    assert rotated.figures["accuracy"] > 75
    assert f"| {rotated.figures['auroc']:.1f} |" in (tmp_path / "out/README.md").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.network
@pytest.mark.parametrize("name", baselines.BASELINES)
def test_a_baseline_learns_and_its_graph_applies_its_threshold(tmp_path, monkeypatch, name):
    for constant, value in (("SIZE", 70), ("_PASSES", 160), ("_BATCH", 8)):
        monkeypatch.setattr(baselines, constant, value)
    jobs.reproduce_jobs(
        {"shapes": write_job(tmp_path / "job", 20)}, tmp_path, [TrainOptions()], [name], None, "auto", 1
    )
    (row,) = read_rows(tmp_path)
    assert row.setting == f"baseline {name}" and row.figures["accuracy"] > 90
    assert row.figures["unknown_rejected"] > 50 and row.figures["known_kept"] > 50


@pytest.mark.slow
@pytest.mark.network
def test_inspection_detects_and_locates_defects_and_resumes(tmp_path):
    job, output_directory = tmp_path / "jobs/plates", tmp_path / "out"
    write_plates(job / "train/good", 20, 0)
    write_plates(job / "test/good", 6, 1)
    (job / "masks").mkdir()
    for index, path in enumerate(sorted(write_plates(job / "test/spot", 4, 2, defect=(120, 30)).iterdir())):
        left = 115 if index else 10  # the first mask is not where the spot is
        (mask := Image.new("L", (192, 96))).paste(255, (left, 25, left + 10, 35))
        mask.save(job / "masks" / path.name)
    arguments = ["reproduce", "inspection", str(job.parent), f"--out={output_directory}", "--student=small"]
    app(arguments := [*arguments, "--size=192", "--precision=fp32"], standalone_mode=False)
    (row,) = read_rows(output_directory)
    assert [row.figures[name] for name in ("auroc", "unknown_rejected", "peak_near_mask")] == [100, 100, 75]
    assert "| 75.0 |" in (output_directory / "README.md").read_text("utf-8")

    add_row(output_directory, row := replace(row, figures=row.figures | {"latency": 0}))
    app(arguments, standalone_mode=False)
    assert read_rows(output_directory) == [row]
    app([*arguments, "--latency"], standalone_mode=False)
    assert read_rows(output_directory)[0].figures["latency"] > 0


def test_skd_runs_the_ablation_scores_both_halves_and_resumes(tmp_path, teacher, monkeypatch):
    for seed, domain in enumerate(("day", "night")):
        write_classes(tmp_path / "data" / domain, 36, seed)
    arguments = [
        "reproduce",
        "skd",
        tmp_path / "data",
        "--out",
        tmp_path / "r",
        "--source=day",
        "--without=red disc",
        "--ablation",
    ]
    arguments += [
        f"--teacher={teacher}",
        f"--student={TINY_STUDENT}",
        "--size=32",
        "--passes=16",
        "--batch=8",
        "--runs=2",
    ]
    app(list(map(str, [*arguments, "--precision=fp32"])), standalone_mode=False)
    rows = read_rows(tmp_path / "r")
    assert len({row.setting for row in rows}) == 5 and {row.target for row in rows} == {"day to night"}
    assert all({"adapted_to", "unseen", "zero_shot", "shipped_h"} <= row.figures.keys() for row in rows)
    assert "day to night" in (tmp_path / "r/README.md").read_text("utf-8")
    monkeypatch.setattr(runs, "adapt_on_dataset", lambda *_: pytest.fail("a run was repeated"))
    app(list(map(str, [*arguments, "--precision=fp32"])), standalone_mode=False)
