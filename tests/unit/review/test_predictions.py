from dataclasses import replace

import numpy as np

from helpers.review import generate_blobs
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import add_unknown_clusters, fit_gaussian_head, fit_signal_weights
from kenlet.review.predictions import explain_rejection, find_nearest_neighbors


def test_rejection_is_attributed_to_a_negative_label_the_distance_or_unknown_examples():
    embeddings, labels = generate_blobs(200, 2, noise=0.05)
    negative_labels = NegativeLabels(
        np.array(["sky", "mug"]), 20 * np.eye(2, dtype=np.float32), np.array([2, 0], np.float32)
    )
    head = fit_gaussian_head(embeddings, labels, 2, negative_labels)
    head = replace(head, weights=fit_signal_weights(head.compute_signals(embeddings), labels, 2))
    assert '"mug"' in explain_rejection(head, embeddings[0] + 0.5 * np.eye(32)[-1])
    assert "distance" in explain_rejection(head, embeddings[0] + np.eye(32)[9])
    unknown_examples = embeddings[::2] + 0.3 * np.eye(32, dtype=np.float32)[9]
    head = add_unknown_clusters(head, unknown_examples)
    head = replace(head, weights=head.weights._replace(logit_cosine=1000))
    assert "examples" in explain_rejection(head, unknown_examples.mean(0))


def test_neighbors_are_sorted_and_exclude_the_sample_itself():
    features = np.array([[np.cos(angle), np.sin(angle)] for angle in (0, 1, 0.1, 0.4)])
    assert find_nearest_neighbors(features, [0, 1], 2).tolist() == [[2, 3], [3, 2]]
    assert find_nearest_neighbors(features, [0], 9).tolist() == [[2, 3, 1]]
    assert find_nearest_neighbors(features[:1], [0], 9).tolist() == [[]]
