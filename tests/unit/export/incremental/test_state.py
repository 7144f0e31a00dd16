"""The arithmetic of teaching, on synthetic embeddings."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kenlet.core.data.samples import UNKNOWN, Sample
from kenlet.core.heads import NegativeLabels
from kenlet.core.heads.fitting import add_unknown_clusters, fit_gaussian_head, fit_signal_weights
from kenlet.export.incremental.head_update import MAX_UNKNOWN_CLUSTERS
from kenlet.export.incremental.state import EMBEDDING_DTYPE, Example, TeachingState

WIDTH, TEXT_WIDTH, CLASS_COUNT = 96, 48, 4
CENTERS = np.random.default_rng(0).normal(0, 1, (60, WIDTH))


def sample_embeddings(center_index, count, seed=0):
    noise = np.random.default_rng([center_index, seed]).normal(0, 0.7, (count, WIDTH))
    return (CENTERS[center_index] + noise).astype(np.float32)


def create_state(is_linear):
    """Return a state and its threshold. The first negative label describes center 4, which the tests teach."""
    label_weights = (CENTERS[[4, *range(50, 60)], -TEXT_WIDTH:] / 5).astype(np.float32)
    negative_labels = NegativeLabels(np.arange(11), label_weights, np.zeros(11, np.float32))
    train, held_out = (
        np.concatenate([sample_embeddings(index, 200, seed) for index in range(CLASS_COUNT)]) for seed in (1, 2)
    )
    head = fit_gaussian_head(train, labels := np.repeat(np.arange(CLASS_COUNT), 200), CLASS_COUNT, negative_labels)
    weights = fit_signal_weights(head.compute_signals(held_out), labels, CLASS_COUNT)
    head = replace(head, weights=weights._replace(logit_cosine=20))
    if is_linear:
        linear_weights = negative_labels.select_text_aligned(head.statistics.means) / 5
        head = head.with_linear_classifier(linear_weights, np.zeros(CLASS_COUNT, np.float32))
    return TeachingState.from_head(list("abcd"), head), float(np.quantile(head(held_out)[1], 0.05))


STATES = {"gaussian": create_state(False), "linear": create_state(True)}
for_each_head = pytest.mark.parametrize(("state", "threshold"), STATES.values(), ids=STATES)


def make_examples(class_name, embeddings, in_training_set=False):
    return [
        Example(Sample("", row.tobytes().hex()), class_name, row, in_training_set)
        for row in embeddings.astype(EMBEDDING_DTYPE)
    ]


def teach(state, class_name, embeddings):
    return state.with_examples(make_examples(class_name, embeddings))


def measure_label_fraction(state, center_index, label, threshold):
    return (state.predict(sample_embeddings(center_index, 200, 9), threshold) == label).mean()


@for_each_head
def test_new_class_is_accepted_although_a_negative_label_describes_it(state, threshold):
    taught = teach(state, "new", sample_embeddings(4, 10))
    assert measure_label_fraction(state, 4, UNKNOWN, threshold) > 0.95
    assert measure_label_fraction(taught, 4, CLASS_COUNT, threshold) > 0.8
    assert measure_label_fraction(taught, 5, UNKNOWN, threshold) > 0.9
    embeddings = sample_embeddings(0, 50, 9)
    before, after = (head.combine_signals(head.compute_signals(embeddings))[1] for head in (state.head, taught.head))
    assert np.allclose(before, after[:, :CLASS_COUNT], atol=1e-3)


# Six samples of each of five centers. Those of center 1 also trained the class "b".
POOL = [
    example
    for index in (0, 1, 4, 5, 6)
    for example in make_examples(None, sample_embeddings(index, 6), in_training_set=index == 1)
]
label_batches = st.lists(
    st.dictionaries(st.integers(0, len(POOL) - 1), st.sampled_from(["a", "b", "x", "y", "z", None]), min_size=1),
    min_size=1,
    max_size=5,
)


@for_each_head
@settings(max_examples=40, phases=[Phase.generate])  # shrinking a failure takes minutes
@given(batches=label_batches, random=st.randoms(use_true_random=False))
def test_head_depends_only_on_the_final_labels(state, threshold, batches, random):
    stepwise, final_labels = state, {}
    for labels in [*batches, random.choice(batches)]:
        stepwise = stepwise.with_examples(POOL[index]._replace(class_name=name) for index, name in labels.items())
        final_labels |= labels
    examples = [POOL[index]._replace(class_name=name) for index, name in final_labels.items()]
    random.shuffle(examples)
    direct = state.with_examples(examples)

    assert set(stepwise.classes) == set(direct.classes) == {*"abcd", *final_labels.values()} - {None}
    rows = [*map(stepwise.classes.index, direct.classes), *range(len(direct.classes), stepwise.head.row_count)]
    for actual, expected in zip(
        stepwise.head.statistics.select_rows(np.array(rows)), direct.head.statistics, strict=True
    ):
        assert np.allclose(actual, expected, atol=1e-3)


def test_new_class_does_not_change_the_index_of_another():
    state = teach(teach(STATES["gaussian"][0], "z", sample_embeddings(4, 5)), "x", sample_embeddings(5, 5))
    assert state.classes == [*"abcd", "z", "x"]
    assert state.predict(CENTERS[[4, 5]].astype(np.float32), -np.inf).tolist() == [4, 5]


def test_training_sample_is_stored_only_under_a_label_that_the_head_lacks_for_it():
    state, embeddings = STATES["gaussian"][0], sample_embeddings(1, 5)
    assert not state.with_examples(make_examples("b", embeddings, in_training_set=True)).examples
    assert len(state.with_examples(make_examples("a", embeddings, in_training_set=True)).examples) == 5


def test_class_with_higher_variance_is_accepted():
    def sample_varied(count, seed):
        return (CENTERS[6] + np.random.default_rng(seed).normal(0, 1.1, (count, WIDTH))).astype(np.float32)

    state, threshold = STATES["gaussian"]
    taught = teach(state, "new", sample_varied(10, 0))
    assert (taught.predict(sample_varied(200, 1), threshold) == CLASS_COUNT).mean() > 0.7
    assert measure_label_fraction(taught, 5, UNKNOWN, threshold) > 0.9


@for_each_head
def test_near_duplicate_frames_count_as_one_sample(state, threshold):
    frames = sample_embeddings(1, 1) + np.random.default_rng(0).normal(0, 0.05, (1000, WIDTH)).astype(np.float32)
    assert teach(state, "new", frames).head.statistics.counts[CLASS_COUNT] < 1.1
    recall_before = measure_label_fraction(state, 1, 1, threshold)
    assert measure_label_fraction(teach(state, "b", frames), 1, 1, threshold) > recall_before - 0.03


@for_each_head
def test_unknown_clusters_are_bounded_and_persist_until_they_are_removed(state, threshold):
    for center_index in range(4, 30):
        state = teach(state, None, sample_embeddings(center_index, 15))
    assert state.head.row_count == CLASS_COUNT + MAX_UNKNOWN_CLUSTERS
    examples = make_examples("new", sample_embeddings(7, 10, 5))
    assert len(state.with_examples(examples).examples_by_class[None]) == 26 * 15

    taught = state.without_unknown_like(examples, threshold).with_examples(examples)
    assert len(taught.examples_by_class[None]) == 25 * 15
    assert measure_label_fraction(taught, 7, CLASS_COUNT, threshold) > 0.8


def test_unknown_cluster_from_training_can_be_removed():
    state, threshold = STATES["gaussian"]
    head = state.head
    for center_index in (7, 8):
        head = add_unknown_clusters(head, sample_embeddings(center_index, 5))
    state = teach(TeachingState.from_head(list("abcd"), head), "new", sample_embeddings(4, 5))
    remaining = state.without_unknown_like(make_examples(None, sample_embeddings(7, 3, 1)), threshold).head
    assert np.array_equal(remaining.statistics.means[remaining.class_count :], head.statistics.means[-1:])


@for_each_head
def test_near_ood_class_is_rejected_once_it_is_taught_as_unknown(state, threshold):
    def sample_near_ood(seed):
        return sample_embeddings(0, 30, seed) + np.float32(0.6 * CENTERS[5])

    lenient_threshold = float(state.head(sample_near_ood(1))[1].min())
    taught = teach(state, None, sample_near_ood(2))
    assert (taught.predict(sample_near_ood(1), lenient_threshold) == UNKNOWN).mean() > 0.6
    assert measure_label_fraction(taught, 1, 1, lenient_threshold) > 0.9


@for_each_head
def test_forgetting_reverts_teaching(state, threshold):
    reverted, embeddings = (
        teach(state, "new", sample_embeddings(4, 5)).without_class("new"),
        sample_embeddings(4, 20, 9),
    )
    assert reverted.classes == state.classes and np.array_equal(reverted.head(embeddings)[1], state.head(embeddings)[1])
