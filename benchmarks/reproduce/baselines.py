"""Conventional baselines on timm and scikit-learn. Both score by maximum softmax (Hendrycks and Gimpel, 2017)."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import onnx
import timm
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict, train_test_split
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn
from torchvision.transforms import v2

from kenlet.core.data.samples import UNKNOWN, Sample, get_labels, iterate_pixel_batches
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing
from kenlet.core.progress import track_progress
from kenlet.evaluation.metrics import compute_accuracy
from kenlet.export.graph.tracing import trace_network
from kenlet.runtime.backends.engine import Outputs

SIZE = 224
_BATCH = 32
_PASSES = 5000
_FOLD_COUNT = 5


class BaselineNetwork(nn.Module):
    """The timm model `name`, built with `model_arguments`, with the input and outputs of a Kenlet graph."""

    def __init__(self, name: str, **model_arguments: object) -> None:
        super().__init__()
        self.name, self.threshold = name, 0.0
        self.backbone = timm.create_model(name, pretrained=True, num_classes=0, **model_arguments)
        self.mean, self.std = (torch.tensor(self.backbone.pretrained_cfg[key]) for key in ("mean", "std"))
        self.head: nn.Module = nn.Identity()

    def embed(self, pixels: Tensor) -> Tensor:
        """Return the backbone's features of `pixels`, uint8 NHWC."""
        return self.backbone(self.normalize(pixels))

    def normalize(self, pixels: Tensor) -> Tensor:
        """Convert `pixels` from NHWC in [0, 255] to the backbone's standardised NCHW input."""
        return ((pixels / 255 - self.mean) / self.std).permute(0, 3, 1, 2)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the probabilities, score and label of each image of `pixels`, uint8 NHWC."""
        probabilities = self.head(self.embed(pixels)).softmax(1)
        score, label = probabilities.max(1)
        return probabilities, score, torch.where(score >= self.threshold, label, UNKNOWN)

    @torch.no_grad()
    def embed_samples(self, samples: Sequence[Sample], preprocessing: Preprocessing) -> Tensor:
        """Return the features of `samples`, decoded with `preprocessing`, in evaluation mode."""
        batches = track_progress(
            iterate_pixel_batches(samples, preprocessing, 8), "Embedding images", -(-len(samples) // 8)
        )
        return torch.cat([self.eval().embed(torch.from_numpy(pixels)) for pixels in batches])


class Dinov2(BaselineNetwork):
    """A baseline with the features of DINOv2's linear evaluation (Oquab et al., 2023)."""

    def embed(self, pixels: Tensor) -> Tensor:
        """Return the class token and the mean patch token of `pixels`, concatenated."""
        tokens = self.backbone.forward_features(self.normalize(pixels))
        return torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)


class FittedBaseline(NamedTuple):
    """A `network` trained for `passes` images, with the `labels` and `probabilities` of its held-out samples."""

    network: BaselineNetwork
    labels: np.ndarray
    probabilities: np.ndarray
    passes: int


def fine_tune_mobilenet(samples: list[Sample], preprocessing: Preprocessing, seed: int) -> FittedBaseline:
    """Fine-tune all of MobileNetV3-large on `samples`, decoded with `preprocessing`; `seed` selects the held-out 15%.

    It uses AdamW, a one-cycle schedule, label smoothing, random crops and flips.
    """
    labels = get_labels(samples)
    class_count = int(labels.max()) + 1
    held_out_count = max(class_count, round(0.15 * len(samples)))
    train_samples, held_out_samples = train_test_split(
        samples, test_size=held_out_count, stratify=labels, random_state=seed
    )
    network = BaselineNetwork("mobilenetv3_large_100.ra_in1k")
    network.head = head = nn.Linear(network.backbone.head_hidden_size, class_count)
    nn.init.zeros_(head.weight)  # a random head's first gradients would distort the pretrained features

    step_count = _PASSES // _BATCH
    optimizer = torch.optim.AdamW([{"params": network.backbone.parameters()}, {"params": head.parameters()}])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, [7e-4, 5e-3], total_steps=step_count, pct_start=0.15)
    augment = v2.Compose([v2.RandomResizedCrop(SIZE, scale=(0.5, 1)), v2.RandomHorizontalFlip()])
    training_order = [
        train_samples[index] for index in torch.utils.data.RandomSampler(train_samples, num_samples=step_count * _BATCH)
    ]
    batches = iterate_pixel_batches(training_order, msgspec.structs.replace(preprocessing, size=288), _BATCH)
    network.to(memory_format=torch.channels_last).train()
    targets = torch.from_numpy(get_labels(training_order)).split(_BATCH)
    for pixels, target in zip(track_progress(batches, "Fine-tuning", step_count), targets, strict=True):
        images = [augment(image).permute(1, 2, 0) for image in torch.from_numpy(pixels).permute(0, 3, 1, 2)]
        logits = head(nn.functional.dropout(network.embed(torch.stack(images)), 0.2))
        nn.functional.cross_entropy(logits, target, label_smoothing=0.1).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    probabilities = head(network.embed_samples(held_out_samples, preprocessing)).softmax(1).detach().numpy()
    return FittedBaseline(network, get_labels(held_out_samples), probabilities, len(training_order))


def fit_linear_probe(samples: list[Sample], preprocessing: Preprocessing, seed: int) -> FittedBaseline:
    """Fit a logistic regression to frozen DINOv2-S features of `samples`, decoded with `preprocessing`.

    Cross-validation, shuffled by `seed`, selects the penalty and gives every sample an out-of-fold probability.
    """
    network = Dinov2("vit_small_patch14_dinov2.lvd142m", img_size=SIZE)
    labels, scaler = get_labels(samples), StandardScaler()
    features = scaler.fit_transform(network.embed_samples(samples, preprocessing).double().numpy())
    folds = StratifiedKFold(_FOLD_COUNT, shuffle=True, random_state=seed)
    penalties = {"alpha": [1 / 0.003, 100, 1 / 0.03, 10, 1 / 0.3, 1, 0.1]}
    search = GridSearchCV(LogisticRegression(max_iter=1000), penalties, scoring="neg_log_loss", cv=folds)
    estimator = search.fit(features, labels).best_estimator_
    weight = estimator.coef_ / scaler.scale_
    bias = estimator.intercept_ - weight @ scaler.mean_
    if len(weight) == 1:  # for two classes, scikit-learn stores only the second logit
        weight, bias = np.r_[0 * weight, weight], np.r_[0, bias]
    network.head = nn.Linear(weight.shape[1], len(weight))
    network.head.load_state_dict({"weight": torch.from_numpy(weight), "bias": torch.from_numpy(bias)})
    return FittedBaseline(
        network, labels, cross_val_predict(estimator, features, labels, cv=folds, method="predict_proba"), 0
    )


BASELINES: dict[str, Callable[[list[Sample], Preprocessing, int], FittedBaseline]] = {
    "mobilenet": fine_tune_mobilenet,
    "dinov2": fit_linear_probe,
}


def fit_baseline(
    name: str, samples: list[Sample], preprocessing: Preprocessing, keep: float, seed: int
) -> FittedBaseline:
    """Train a baseline and set its threshold.

    Args:
        name: A key of `BASELINES`.
        samples: The labelled samples, of which the baseline holds some out.
        preprocessing: How to decode them.
        keep: The fraction of held-out samples that the threshold accepts.
        seed: Seeds the split and the training.

    Raises:
        KenletError: If a class has fewer than five samples.
    """
    if np.bincount(get_labels(samples)).min() < _FOLD_COUNT:
        raise KenletError(f"--baseline {name} needs {_FOLD_COUNT} training images of every class: add images")
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        baseline = BASELINES[name](samples, preprocessing, seed)
    baseline.network.threshold = float(np.quantile(baseline.probabilities.max(1), 1 - keep, method="lower"))
    return baseline


def compute_held_out_accuracy(baseline: FittedBaseline) -> float:
    """Return the accuracy of `baseline` on its held-out samples, as a fraction."""
    return compute_accuracy(baseline.labels, baseline.probabilities.argmax(1))


def write_onnx(network: BaselineNetwork, path: Path) -> None:
    """Trace `network` and write it to the ONNX file `path`."""
    onnx.save(trace_network(network, SIZE, Outputs._fields), path)
