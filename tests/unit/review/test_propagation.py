import numpy as np
import pytest

from helpers.review import generate_blobs
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import fit_gaussian_head
from kenlet.core.heads.linear_algebra import l2_normalize
from kenlet.review.predictions import compute_similarity_features
from kenlet.review.propagation import LabelPropagator

EMBEDDINGS, LABELS = generate_blobs(400, 8, noise=0.05)
IS_KNOWN = LABELS < 5  # the model lacks classes 5 to 7
CANDIDATES = list(range(160, 400))


def create_propagator(embeddings, candidates=CANDIDATES):
    negative_labels = NegativeLabels(np.array(["sky", "mug"]), np.eye(2, dtype=np.float32), np.zeros(2, np.float32))
    head = fit_gaussian_head(embeddings[IS_KNOWN], LABELS[IS_KNOWN], 5, negative_labels)
    return LabelPropagator(head, embeddings, compute_similarity_features(head, embeddings), IS_KNOWN, candidates)


@pytest.mark.parametrize("shared_offset", [0, 2])
def test_label_reaches_its_class_and_no_other_although_new_classes_share_a_direction(shared_offset):
    embeddings = l2_normalize(EMBEDDINGS + shared_offset * np.outer(~IS_KNOWN, np.eye(32)[20])).astype(np.float32)
    suggestions = create_propagator(embeddings).propagate_labels({"five": range(5, 160, 8)})
    assert suggestions == {index: "five" for index in CANDIDATES if LABELS[index] == 5}


def test_accepted_samples_keep_the_class_of_the_model():
    assert create_propagator(EMBEDDINGS).propagate_labels({"mislabeled": [0]}) == {}


def test_nothing_is_suggested_without_examples_or_candidates():
    assert create_propagator(EMBEDDINGS).propagate_labels({}) == {}
    assert create_propagator(EMBEDDINGS, candidates=[]).propagate_labels({"five": [5]}) == {}
