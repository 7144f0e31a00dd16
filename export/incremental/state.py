"""The head as a function of its trained rows and of the current label of every taught sample."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np

from kenlet.core.data.samples import UNKNOWN, Sample
from kenlet.core.heads import ClassStatistics, GaussianHead
from kenlet.core.heads.gaussian import STATISTICS_KEYS
from kenlet.core.model_directory import HEAD_FILE, TAUGHT_EXAMPLES_FILE, verify_file
from kenlet.core.model_directory.manifest import Manifest
from kenlet.export.incremental import head_update
from kenlet.export.incremental.imprinting import LogitLevels

EMBEDDING_DTYPE = np.float16


class Example(NamedTuple):
    """One taught sample.

    Attributes:
        sample: Its file's hash, box and perceptual hash. The path is never stored.
        class_name: Its label, or None for an unknown example.
        embedding: Its embedding, as EMBEDDING_DTYPE.
        in_training_set: Whether it also trained the model, in which case its fingerprint outlives the example.
    """

    sample: Sample
    class_name: str | None
    embedding: np.ndarray
    in_training_set: bool = False


def stack_embeddings(examples: Iterable[Example]) -> np.ndarray:
    """Return the embeddings of `examples` as one float32 array."""
    return np.array([example.embedding for example in examples], np.float32)


@dataclass(frozen=True)
class TeachingState:
    """Everything that determines a taught head. Its history does not: only `class_order` records any of it.

    Attributes:
        trained_classes: The names of the classes of `trained_head`.
        trained_head: The head before any teaching, without the rows that have been forgotten.
        levels: Measured before the first teaching, so that forgetting a class does not change them.
        examples: The taught samples, by `Sample.key`.
        class_order: Class names in order of arrival, so that a new class never changes another's output index.
    """

    trained_classes: list[str]
    trained_head: GaussianHead
    levels: LogitLevels
    examples: Mapping[str, Example] = field(default_factory=dict)
    class_order: tuple[str, ...] = ()

    @classmethod
    def from_head(cls, classes: list[str], head: GaussianHead) -> Self:
        """Return the state of an untaught `head`, whose class names are `classes`."""
        return cls(classes, head, LogitLevels.from_head(head))

    @classmethod
    def read(cls, model_directory: Path, manifest: Manifest) -> Self:
        """Read the state of `model_directory`, whose manifest is `manifest`.

        Format 2 did not store the taught embeddings, so what such a model was taught counts as trained.
        """
        head = GaussianHead.load(verify_file(model_directory, manifest, HEAD_FILE))
        if TAUGHT_EXAMPLES_FILE not in manifest.files:
            return cls.from_head(manifest.classes, head)
        with np.load(verify_file(model_directory, manifest, TAUGHT_EXAMPLES_FILE)) as arrays:
            class_count = int(arrays["classes"])
            statistics = ClassStatistics(**{name: arrays[key] for key, name in STATISTICS_KEYS.items()})
            records = msgspec.json.decode(arrays["samples"].tobytes(), type=list[_Record])
            embeddings, levels = arrays["embeddings"], LogitLevels(*arrays["levels"].tolist())
        examples = {}
        for (sha256, box, perceptual_hash, label, in_training_set), embedding in zip(records, embeddings, strict=True):
            sample = Sample("", sha256, box=box, perceptual_hash=perceptual_hash)
            class_name = None if label == UNKNOWN else manifest.classes[label]
            examples[sample.key] = Example(sample, class_name, embedding, in_training_set)
        trained_head = replace(head, class_count=class_count, statistics=statistics)
        return cls(manifest.classes[:class_count], trained_head, levels, examples, tuple(manifest.classes))

    def save(self, model_directory: Path) -> None:
        """Write the head and the taught examples into `model_directory`."""
        self.head.save(model_directory / HEAD_FILE)
        examples, trained = [self.examples[key] for key in sorted(self.examples)], self.trained_head
        records = [
            (sample.sha256, sample.box, sample.perceptual_hash, self.get_label(class_name), in_training_set)
            for sample, class_name, _, in_training_set in examples
        ]
        # These keys belong to the file format: never rename one.
        arrays: dict[str, Any] = {
            "classes": trained.class_count,
            **{key: getattr(trained.statistics, name) for key, name in STATISTICS_KEYS.items()},
            "levels": np.array(self.levels),
            "samples": np.frombuffer(msgspec.json.encode(records), np.uint8),
            "embeddings": stack_embeddings(examples).astype(EMBEDDING_DTYPE),
        }
        np.savez_compressed(model_directory / TAUGHT_EXAMPLES_FILE, **arrays)

    @cached_property
    def examples_by_class(self) -> dict[str | None, list[Example]]:
        """The examples of each class name, sorted by key."""
        examples: dict[str | None, list[Example]] = {}
        for key in sorted(self.examples):
            examples.setdefault(self.examples[key].class_name, []).append(self.examples[key])
        return examples

    @cached_property
    def classes(self) -> list[str]:
        """The class names in output order. A taught class exists only while it has an example."""
        taught = [name for name in self.class_order if name in self.examples_by_class]
        return list(dict.fromkeys([*self.trained_classes, *taught]))

    @cached_property
    def head(self) -> GaussianHead:
        """The taught head."""
        return self._fit[0]

    @cached_property
    def _fit(self) -> tuple[GaussianHead, np.ndarray]:
        """The head, and the row of each unknown example. Imprinting depends on order, so names are sorted."""
        head, names = self.trained_head, list(self.trained_classes)
        for name in sorted(name for name in self.examples_by_class if name is not None):
            embeddings = stack_embeddings(self.examples_by_class[name])
            if name in names:
                head = head_update.extend_class(head, self.levels, names.index(name), embeddings)
            else:
                head, names = head_update.append_class(head, self.levels, embeddings), [*names, name]
        unknown_rows = np.zeros(0, np.int64)
        if examples := self.examples_by_class.get(None):
            head, unknown_rows = head_update.append_unknown_clusters(head, self.levels, stack_embeddings(examples))
        rows = [*map(names.index, self.classes), *range(head.class_count, head.row_count)]
        return head_update.select_head_rows(head, np.array(rows, np.int64)), unknown_rows

    def get_label(self, class_name: str | None) -> int:
        """Return the output index of `class_name`, or UNKNOWN if the model has no such class."""
        return self.classes.index(class_name) if class_name in self.classes else UNKNOWN

    def predict(self, embeddings: np.ndarray, threshold: float) -> np.ndarray:
        """Return the label of each of `embeddings`, or UNKNOWN where its score is below `threshold`."""
        probabilities, scores = self.head(embeddings)
        return np.where(scores >= threshold, probabilities.argmax(1), UNKNOWN)

    def with_examples(self, examples: Iterable[Example]) -> Self:
        """Return the state in which `examples` have their new labels, whatever labels they had.

        A training sample that the trained head already classifies as labelled is not stored: it counts once.
        """
        updated, class_order = dict(self.examples), dict.fromkeys(self.classes)
        for example in examples:
            if stored := updated.pop(example.sample.key, None):
                example = example._replace(embedding=stored.embedding, in_training_set=stored.in_training_set)
            if not self._is_redundant(example):
                updated[example.sample.key] = example
            if example.class_name is not None:
                class_order[example.class_name] = None
        return replace(self, examples=updated, class_order=tuple(class_order))

    def without_examples(self, keys: Collection[str]) -> Self:
        """Return the state without the examples whose `Sample.key` is in `keys`."""
        return replace(self, examples={key: example for key, example in self.examples.items() if key not in keys})

    def without_class(self, name: str) -> Self:
        """Return the state without the trained row and the examples of the class `name`."""
        rows = [row for row, trained_name in enumerate(self.trained_classes) if trained_name == name]
        return replace(
            self.without_examples({example.sample.key for example in self.examples_by_class.get(name, ())}),
            trained_classes=[trained_name for trained_name in self.trained_classes if trained_name != name],
            trained_head=head_update.remove_rows(self.trained_head, rows),
        )

    def without_unknown_like(self, examples: Iterable[Example], threshold: float) -> Self:
        """Return the state without the unknown examples that are among `examples`, or that resemble them.

        The `examples` that are not themselves unknown examples remove each whole cluster that resembles them at
        `threshold`. Clusters from training can be removed only in this way.
        """
        unknown_keys = [example.sample.key for example in self.examples_by_class.get(None, ())]
        given = {example.sample.key: example for example in examples}
        removed_keys, trained_rows = given.keys() & unknown_keys, []
        if others := [example for key, example in given.items() if key not in removed_keys]:
            head, unknown_rows = self._fit
            rows = head_update.find_similar_clusters(head, stack_embeddings(others), threshold)
            removed_keys |= {key for key, row in zip(unknown_keys, unknown_rows, strict=True) if row in rows}
            taught_class_count = head.class_count - self.trained_head.class_count
            cluster_rows = range(self.trained_head.class_count, self.trained_head.row_count)
            trained_rows = [row for row in cluster_rows if row + taught_class_count in rows]
        trained_head = head_update.remove_rows(self.trained_head, trained_rows)
        return replace(self.without_examples(removed_keys), trained_head=trained_head)

    def _is_redundant(self, example: Example) -> bool:
        if not example.in_training_set or example.class_name not in self.trained_classes:
            return False
        probabilities, _ = self.trained_head(stack_embeddings([example]))
        return self.trained_classes[probabilities.argmax()] == example.class_name


# One entry of `samples`: the file's SHA-256, the box, the perceptual hash, the label and `in_training_set`.
type _Record = tuple[str, tuple[float, float, float, float] | None, bytes, int, bool]
