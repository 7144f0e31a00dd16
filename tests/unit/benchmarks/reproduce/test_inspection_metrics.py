import shutil

import numpy as np
import pytest
from PIL import Image

from kenlet.benchmarks.reproduce.inspection_metrics import (
    InspectionResult,
    compute_inspection_metrics,
    read_inspection_job,
)
from kenlet.core.errors import KenletError

PATCH_SIZE = (8, 2)


@pytest.fixture
def job(tmp_path):
    """Two good and six defective test images. All defects but the last have a mask at x = 20, y = 10."""
    mask = np.zeros((20, 40), np.uint8)
    mask[10, 20], mask[0, 0] = 255, 3  # the second is compression noise
    for directory, count in (("train/ok", 1), ("test/ok", 2), ("test/scratch", 6), ("masks", 5)):
        (tmp_path / directory).mkdir(parents=True)
        for index in range(count):
            Image.fromarray(mask).save(tmp_path / directory / f"{index}.png")
    return read_inspection_job(tmp_path)


def build_results(job):
    good = [InspectionResult(score, (0, 0), PATCH_SIZE, score < 5) for score in (4, 9)]
    scores_and_peaks = [(1, (20.5, 10.5)), (1, (28, 12)), (1, (20, 13)), (4.5, (0, 0)), (10, (20, 10)), (1, (0, 0))]
    defective = [InspectionResult(score, peak, PATCH_SIZE, score < 5) for score, peak in scores_and_peaks]
    return dict(zip(job.good + job.defective, good + defective, strict=True))


def test_peaks_count_only_on_rejected_defects_with_a_mask(job):
    assert compute_inspection_metrics(job, build_results(job)) == {
        "auroc": 75,
        "caught": 66.67,
        "known_kept": 50,
        "unknown_rejected": 83.33,
        "peak_on_mask": 25,
        "peak_near_mask": 50,
    }


def test_without_a_threshold_peaks_count_on_the_caught_defects(job):
    results = {path: result._replace(is_rejected=None) for path, result in build_results(job).items()}
    expected = {"auroc": 75, "caught": 66.67, "peak_on_mask": 33.33, "peak_near_mask": 66.67}
    assert compute_inspection_metrics(job, results) == expected


def test_a_mask_of_another_size_is_refused(job):
    Image.new("L", (20, 40)).save(job.directory / "masks/0.png")
    with pytest.raises(KenletError, match="resize the mask"):
        compute_inspection_metrics(job, build_results(job))


@pytest.mark.parametrize(
    ("source", "destination", "message"),
    [("train/ok", "train/other", "has 2 class directories"), ("test/scratch", "test/dent", "share the mask")],
)
def test_an_ambiguous_job_is_refused(job, source, destination, message):
    shutil.copytree(job.directory / source, job.directory / destination)
    with pytest.raises(KenletError, match=message):
        read_inspection_job(job.directory)


@pytest.mark.parametrize("directory", ["test/ok", "test/scratch"])
def test_a_job_needs_good_and_defective_test_images(job, directory):
    shutil.rmtree(job.directory / directory)
    with pytest.raises(KenletError, match="needs images in ok/"):
        read_inspection_job(job.directory)
