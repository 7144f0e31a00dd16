import numpy as np
import pytest

from kenlet.core.heads import NegativeLabels
from kenlet.distill.comparison import cross_validate_auroc


def sample_classes(class_count, separation, seed=0):
    rng, labels = np.random.default_rng(seed), np.repeat(np.arange(class_count), 60)
    embeddings = separation * rng.standard_normal((class_count, 32))[labels] + rng.standard_normal((len(labels), 32))
    return embeddings.astype(np.float32), labels, np.arange(len(labels)) % 5


@pytest.mark.parametrize("class_count", [2, 3, 12])
def test_auroc_is_high_for_separate_classes_and_at_chance_for_identical_ones(class_count):
    assert cross_validate_auroc(*sample_classes(class_count, 2), None) > 0.97
    assert cross_validate_auroc(*sample_classes(class_count, 0), None) == pytest.approx(0.5, abs=0.12)


def test_negative_labels_that_name_the_classes_raise_the_auroc():
    """Large variance in the other columns hides the classes from the distances."""
    noise, labels, folds = sample_classes(4, 0)
    text_aligned = np.eye(4, dtype=np.float32)[labels] + 0.1 * noise[:, :4]
    embeddings = np.hstack([30 * sample_classes(4, 0, seed=1)[0], text_aligned])
    negative_labels = NegativeLabels(np.array(list("abcd")), 5 * np.eye(4, dtype=np.float32), np.zeros(4, np.float32))
    assert cross_validate_auroc(embeddings, labels, folds, None) < 0.65
    assert cross_validate_auroc(embeddings, labels, folds, negative_labels) > 0.8


def test_a_single_fold_gives_no_auroc():
    embeddings, labels, folds = sample_classes(3, 2)
    assert cross_validate_auroc(embeddings, labels, 0 * folds, None) is None
