from types import SimpleNamespace

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from kenlet.core.data.samples import Sample
from kenlet.core.errors import KenletError
from kenlet.distill.adaptation.class_names import refine_by_self_training, select_class_examples
from kenlet.distill.config.recipe import ClassNameConfig


def select_examples(class_text, embeddings, negative_text, logit_scale=100, features=None):
    teacher = SimpleNamespace(
        logit_scale=logit_scale, embed_samples=lambda _: embeddings, embed_names=lambda *_: negative_text
    )
    samples = [Sample(str(index), str(index)) for index in range(len(embeddings))]
    features = embeddings.numpy() if features is None else features
    return select_class_examples(
        teacher, class_text, list("abcd"[: len(class_text)]), samples, features, ClassNameConfig()
    )


def test_self_training_corrects_the_zero_shot_labels():
    rng, labels = np.random.default_rng(0), np.arange(150) % 3
    logits = 3 * np.eye(3)[labels] + rng.normal(0, 1.5, (150, 3)) + [1, 0, 0]
    features = (np.eye(16)[labels] + rng.normal(0, 0.2, (150, 16))).astype(np.float32)
    assert (logits.argmax(1) == labels).mean() < 0.9
    assert (refine_by_self_training(logits, features, ClassNameConfig()).argmax(1) == labels).mean() > 0.97


def test_class_names_select_their_most_confident_samples_or_raise_the_cause():
    torch.manual_seed(0)
    vectors, labels = torch.eye(32), torch.arange(80) % 4  # class 3 is OOD, and vector 4 is shared by all samples
    embeddings = F.normalize(0.1 * vectors[labels] + vectors[4] + 0.01 * torch.randn(80, 32), dim=1)
    negative_text = vectors[[0, 3]]  # includes the first class's own name
    examples = select_examples(vectors[:3], embeddings, negative_text)
    assert len(examples) == 54 and all(labels[int(sample.path)] == sample.label for sample in examples)
    with pytest.raises(KenletError, match="fewer than 3 images match d"):
        select_examples(vectors[[0, 1, 2, 9]], embeddings, negative_text)
    with pytest.raises(KenletError, match=r"--classes a,b: zero-shot mutual information is 0\.\d\d, below"):
        select_examples(F.normalize(vectors[4] + 0.01 * vectors[10:12], dim=1), embeddings, negative_text)


def test_a_class_that_self_training_empties_is_an_error():
    text, zero_shot_labels = torch.eye(8)[:3], torch.tensor([0] * 40 + [1] * 40 + [2] * 3)
    features = np.eye(8)[[0] * 40 + [1] * 42 + [0]] + np.random.default_rng(0).normal(0, 0.05, (83, 8))
    with pytest.raises(KenletError, match="images match c"):
        select_examples(text, text[zero_shot_labels], torch.eye(8)[3:4], 4, features.astype(np.float32))
