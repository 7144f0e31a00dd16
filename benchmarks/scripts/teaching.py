"""Measures `teach` on a test set: the recall that it gives new classes, and the error of its regression check.

python -m kenlet.benchmarks.scripts.teaching MODEL TEST [--catalogue DIR]
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.options import LabelOptions
from kenlet.core.images.cache import ImageCache
from kenlet.export.incremental.state import EMBEDDING_DTYPE, Example, TeachingState, stack_embeddings
from kenlet.export.options import TeachOptions
from kenlet.export.regression import HeadUpdate, NamedHead, check_regression
from kenlet.export.results import MAX_RECALL_LOSS
from kenlet.export.source_model import SourceModel
from kenlet.review import ReadOptions
from kenlet.review.loading import ReviewedModel, embed_samples

_RECALL_COLUMNS = ["Images a class", "New: accepted and correct", "New: closest", "Old: before", "Old: after", "Change"]
_ERROR_COLUMNS = ["Taught", "Estimates", "Within 10 points", "RMS error", "Largest", "Large losses", "Refused"]
_TAUGHT_COUNT = 10


class _Experiment(NamedTuple):
    """A model, its untaught state, and the labelled test examples."""

    source: SourceModel
    state: TeachingState
    test_examples: list[Example]

    def draw_examples(self, names: Iterable[str | None], count: int, rng: np.random.Generator) -> Iterator[Example]:
        """Yield `count` test examples of each class in `names`, but no more than half of a trained class's."""
        for name in names:
            members = [example for example in self.test_examples if example.class_name == name]
            limit = min(count, len(members) // 2) if name in self.state.classes else count
            yield from (members[index] for index in rng.permutation(len(members))[:limit])

    def predict_remaining(self, taught: TeachingState, threshold: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the class names of the examples that `taught` lacks, and which are correct before and after."""
        examples = [example for example in self.test_examples if example.sample.key not in taught.examples]
        names, embeddings = np.array([example.class_name for example in examples]), stack_embeddings(examples)
        before, after = (
            np.array([*state.classes, ""])[state.predict(embeddings, threshold)] == names
            for state in (self.state, taught)
        )
        return names, before, after


def _read_examples(model: ReviewedModel, directory: Path, threads: int | None) -> list[Example]:
    manifest = model.manifest
    samples = read_labeled_samples(
        directory, manifest.classes, manifest.preprocessing, options=LabelOptions(innermost=True)
    )
    embeddings = embed_samples(model, samples, ReadOptions(device="cpu", threads=threads), ImageCache())
    return [
        Example(sample, manifest.classes[sample.label] if sample.label >= 0 else sample.filed_as, embedding)
        for sample, embedding in zip(samples, embeddings.astype(EMBEDDING_DTYPE), strict=True)
    ]


def _measure_recalls(experiment: _Experiment, examples: Iterable[Example]) -> list[float]:
    """Teach `examples`, and return the values of _RECALL_COLUMNS in percent."""
    taught = experiment.state.with_examples(examples)
    names, before, after = experiment.predict_remaining(taught, experiment.source.manifest.threshold.value)
    is_closest, is_old = experiment.predict_remaining(taught, -np.inf)[2], np.isin(names, experiment.state.classes)
    recalls = [after[~is_old].mean(), is_closest[~is_old].mean(), before[is_old].mean(), after[is_old].mean()]
    return [100 * float(recall) for recall in (*recalls, recalls[3] - recalls[2])]


def _compare_losses(experiment: _Experiment, examples: Iterable[Example]) -> np.ndarray:
    """Teach `examples`, and return each old class's estimated and measured loss, as two rows."""
    source, state, _ = experiment
    taught, threshold = state.with_examples(examples), source.manifest.threshold
    update = HeadUpdate(NamedHead(state.classes, state.head), NamedHead(taught.classes, taught.head))
    report = check_regression(source, threshold, TeachOptions(allow_regression=True), update=update)
    names, before, after = experiment.predict_remaining(taught, threshold.value)
    return np.transpose(
        [
            (change.loss, before[names == change.name].mean() - after[names == change.name].mean())
            for change in report.changes
            if change.name in names
        ]
    )


def _summarize_errors(trials: list[np.ndarray]) -> list[object]:
    """Return the values of _ERROR_COLUMNS. The last two count the trials with a large measured or estimated loss."""
    estimated, measured = np.concatenate(trials, axis=1)
    errors = 100 * np.abs(estimated - measured)
    is_refused, is_large = np.transpose([trial.max(1) > MAX_RECALL_LOSS + 1e-9 for trial in trials])
    return [
        len(errors),
        f"{(errors <= 10 + 1e-6).mean():.1%}",
        float(np.sqrt((errors**2).mean())),
        float(errors.max()),
        f"{is_large.sum()} of {len(trials)}",
        f"{(is_refused & is_large).sum()} of those, {(is_refused & ~is_large).sum()} others",
    ]


def print_tables(
    model_directory: Path, test: Path, catalogue: Path | None = None, draws: int = 20, threads: int | None = None
) -> None:
    """Teach `model_directory` some images of `test`, evaluate it on the rest, and print the means over `draws`.

    `catalogue` has class directories to teach the new classes from as well. `threads` is the engine's thread count.
    """
    model, source = ReviewedModel.load(model_directory), SourceModel.read(model_directory)
    manifest, state = source.manifest, TeachingState.read(model_directory, source.manifest)
    experiment = _Experiment(source, state, _read_examples(model, test, threads))
    new_classes = sorted({str(example.class_name) for example in experiment.test_examples} - set(state.classes))
    print(f"{manifest.student}, {manifest.precision}: {len(state.classes)} old classes, {len(new_classes)} new")

    rows: list[list[object]] = []
    for count in (1, 5, _TAUGHT_COUNT) if new_classes else ():
        recalls = [
            _measure_recalls(experiment, experiment.draw_examples(new_classes, count, np.random.default_rng(seed)))
            for seed in range(draws)
        ]
        rows.append([count, *np.mean(recalls, 0).tolist()])
    if catalogue:
        examples = [e for e in _read_examples(model, catalogue, threads) if e.class_name in new_classes]
        rows.append(["catalogue", *_measure_recalls(experiment, examples)])
    print(format_markdown_table(_RECALL_COLUMNS, rows))

    trials: dict[str, list[np.ndarray]] = {}
    for seed in range(draws):
        rng = np.random.default_rng(seed)
        for title, names, as_unknown in (
            ("the new classes", new_classes, False),
            ("one new class as unknown", rng.permutation(new_classes)[:1].tolist(), True),
            ("one old class as unknown", rng.permutation(state.classes)[:1].tolist(), True),
        ):
            examples = list(experiment.draw_examples(names, _TAUGHT_COUNT, rng))
            examples = [example._replace(class_name=None) for example in examples] if as_unknown else examples
            if examples:
                trials.setdefault(title, []).append(_compare_losses(experiment, examples))
    print(format_markdown_table(_ERROR_COLUMNS, [[title, *_summarize_errors(t)] for title, t in trials.items()]))


if __name__ == "__main__":
    typer.run(print_tables)
