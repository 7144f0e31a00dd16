import numpy as np
import pytest
from scipy import special

from helpers.embeddings import create_sampler, fit_weighted_head
from kenlet.core.heads import GaussianHead
from kenlet.core.heads.fitting import add_unknown_clusters


@pytest.mark.parametrize("seed", range(5))
def test_head_ignores_shared_variance_and_rejects_a_new_class(seed):
    sample_embeddings, negative_labels = create_sampler(seed)  # random negative labels must get no weight
    head, labels = fit_weighted_head(sample_embeddings, negative_labels, use_negative_labels=False), np.arange(400) % 4
    probabilities, scores = head(sample_embeddings(labels))
    assert (probabilities.argmax(1) == labels).mean() > 0.98 and abs(scores.mean()) < 0.5
    assert (head(sample_embeddings(np.full(100, 4)))[1] < np.quantile(scores, 0.05)).mean() > 0.8


def test_negative_label_logit_equals_negative_kl_divergence():
    sample_embeddings, negative_labels = create_sampler()
    head, embeddings = fit_weighted_head(sample_embeddings, negative_labels), sample_embeddings(np.arange(5))
    class_distributions, sample_distributions = (
        special.softmax(negative_labels.compute_logits(rows), 1) for rows in (head.statistics.means, embeddings)
    )
    expected = -special.rel_entr(class_distributions[None], sample_distributions[:, None]).sum(2)
    assert np.allclose(head.compute_signals(embeddings).negative_label_logit, expected, atol=1e-3)


def test_unknown_clusters_reject_their_class_and_not_the_known_ones():
    sample_embeddings, negative_labels = create_sampler()
    head = fit_weighted_head(sample_embeddings, negative_labels)
    known, unknown = sample_embeddings(np.arange(200) % 4), sample_embeddings(np.full(100, 4))
    extended = add_unknown_clusters(head, sample_embeddings(np.full(15, 4)))
    assert np.allclose(extended(known)[0], head(known)[0]) and np.median(head(known)[1] - extended(known)[1]) < 0.1
    assert extended(unknown)[1].max() < np.quantile(extended(known)[1], 0.05)
    assert (extended(unknown)[1] < head(unknown)[1] - 2).all()


def test_saved_head_gives_identical_scores(tmp_path):
    sample_embeddings, negative_labels = create_sampler()
    head = add_unknown_clusters(fit_weighted_head(sample_embeddings, negative_labels), sample_embeddings(np.full(5, 4)))
    head.save(tmp_path / "head.npz")
    embeddings = sample_embeddings(np.arange(5))
    assert np.array_equal(GaussianHead.load(tmp_path / "head.npz")(embeddings)[1], head(embeddings)[1])
