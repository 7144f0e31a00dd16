"""Measures `review` on one job: a directory with train/CLASS and test/CLASS, as for `reproduce jobs`.

python -m kenlet.benchmarks.scripts.reviewing clusters JOB MODEL
python -m kenlet.benchmarks.scripts.reviewing labels JOB MODEL
python -m kenlet.benchmarks.scripts.reviewing doubts JOB

`labels` needs an exported MODEL, which has no recorded label issues. `doubts` needs torch.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from kenlet.core.data.datasets import read_training_set
from kenlet.core.data.directories import list_images
from kenlet.core.data.samples import get_labels, sort_by_hash
from kenlet.core.data.spreadsheets import write_table
from kenlet.core.images import FAST_RESIZE, Preprocessing
from kenlet.core.model_directory import read_manifest
from kenlet.evaluation.label_issues import compute_out_of_fold_probabilities, find_label_issues
from kenlet.review import ReviewRow, review_rows

CORRUPTED_FRACTION, INSPECTED_FRACTION = 0.05, 0.1
SEEDS = range(5)
TEACHERS = ("ViT-B-32/openai", "dinov2-small")


def measure_cluster_purity(job: Path, model: Path) -> str:
    """Cluster the test images of `job` whose classes `model` lacks, and describe the clusters' purity."""
    classes = read_manifest(model).classes
    images = [path for path in list_images(job / "test") if path.parent.name not in classes]
    members: dict[int | None, Counter[str]] = defaultdict(Counter)
    for row in _run_review(model, dict.fromkeys(images)):
        members[row.cluster][Path(row.path).parent.name] += 1
    purity = sum(max(counts.values()) for counts in members.values()) / len(images)
    class_count = len({path.parent.name for path in images})
    return f"{len(images)} images of {class_count} classes: {len(members)} clusters, {purity:.1%} pure"


def measure_review_ranking(job: Path, model: Path) -> str:
    """Corrupt training labels of `job`, and describe how `review` ranks them with `model`."""
    images = list_images(job / "train")
    names, true_labels = np.unique([path.parent.name for path in images], return_inverse=True)
    recalls = []
    for seed in SEEDS:
        rows = _run_review(model, dict(zip(images, names[_corrupt_labels(true_labels, seed)].tolist(), strict=True)))
        recalls.append(_compute_recall(np.array([row.label != Path(row.path).parent.name for row in rows])))
    return _format_summary(len(images), recalls)


def measure_training_ranking(job: Path) -> str:
    """Corrupt training labels of `job`, and describe how the teachers of `train` rank them."""
    from kenlet.distill.devices.hardware import Hardware
    from kenlet.distill.models.teachers import TeacherPool

    preprocessing = Preprocessing(224, resize=FAST_RESIZE)
    dataset = read_training_set(job / "train", preprocessing)
    images = sort_by_hash(dataset.train)
    embeddings, true_labels = (
        TeacherPool(Hardware(), preprocessing).embed_concatenated(TEACHERS, images),
        get_labels(images),
    )
    recalls = []
    for seed in SEEDS:
        noisy_labels = _corrupt_labels(true_labels, seed)
        issues = find_label_issues(
            compute_out_of_fold_probabilities(embeddings, noisy_labels, len(dataset.classes)), noisy_labels
        )
        recalls.append(
            _compute_recall(
                (noisy_labels != true_labels)[np.argsort([issue.margin for issue in issues], kind="stable")]
            )
        )
    return _format_summary(len(images), recalls)


def _run_review(model: Path, label_by_path: dict[Path, str | None]) -> list[ReviewRow]:
    with tempfile.TemporaryDirectory() as directory:
        table = Path(directory, "labels.csv")
        write_table(table, ["path", "label"], [(str(path.absolute()), label) for path, label in label_by_path.items()])
        return review_rows(model, table)


def _corrupt_labels(true_labels: np.ndarray, seed: int) -> np.ndarray:
    rng, noisy_labels, classes = np.random.default_rng(seed), true_labels.copy(), true_labels.max() + 1
    rows = rng.choice(len(true_labels), round(CORRUPTED_FRACTION * len(true_labels)), replace=False)
    noisy_labels[rows] = (true_labels[rows] + rng.integers(1, classes, len(rows))) % classes
    return noisy_labels


def _compute_recall(is_wrong: np.ndarray) -> float:
    return is_wrong[: round(INSPECTED_FRACTION * len(is_wrong))].sum() / is_wrong.sum()


def _format_summary(image_count: int, recalls: list[float]) -> str:
    mean_recall = f"{np.mean(recalls):.1%} found in the first {INSPECTED_FRACTION:.0%}"
    return f"{image_count} images: {mean_recall}; worst seed {min(recalls):.1%}"


if __name__ == "__main__":
    commands: dict[str, Callable[..., str]] = {
        "clusters": measure_cluster_purity,
        "labels": measure_review_ranking,
        "doubts": measure_training_ranking,
    }
    command, *paths = sys.argv[1:]
    print(commands[command](*map(Path, paths)))
