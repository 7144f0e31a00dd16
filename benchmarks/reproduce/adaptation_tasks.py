"""The source-to-target tasks of a directory of domains, with the SKD paper's splits for VisDA and DomainNet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from kenlet.benchmarks.reproduce.hdg import split_sources
from kenlet.benchmarks.reproduce.options import AdaptationTaskOptions
from kenlet.benchmarks.reproduce.protocols import find_protocol, list_class_names
from kenlet.core.data.datasets import Dataset, read_labeled_samples
from kenlet.core.data.directories import list_subdirectories, normalize_class_name
from kenlet.core.data.samples import PROXY_SIZE, Sample, deduplicate_samples, sort_by_hash
from kenlet.core.data.splits import split_held_out
from kenlet.core.errors import KenletError, get_choice
from kenlet.core.images import Preprocessing


class AdaptationTask(NamedTuple):
    """One source-to-target task.

    Attributes:
        dataset: The labelled source samples, and `adaptation_samples` without their labels.
        adaptation_samples: The target samples that adaptation uses, with their labels for scoring.
        test_samples: The target samples that are only scored.
    """

    dataset: Dataset
    adaptation_samples: list[Sample]
    test_samples: list[Sample]


@dataclass
class TaskGrid:
    """The tasks of a data set.

    Attributes:
        data_directory: Contains one directory a domain.
        options: Selects the tasks.
        published_options: The paper's options for this data set that differ from SKD's defaults.
    """

    data_directory: Path
    options: AdaptationTaskOptions
    published_options: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.domains = {directory.name: directory for directory in list_subdirectories(self.data_directory)}
        self.is_visda = {"train", "validation"} <= self.domains.keys()  # its test split has no labels
        if self.is_visda:
            self.domains = {name: self.domains[name] for name in ("train", "validation")}
        if len(self.domains) < 2:
            raise KenletError(
                f"{self.data_directory} has {len(self.domains)} domain directories: adapting needs at least 2"
            )
        self.has_test_lists = all(
            (self.data_directory / f"{name}_test.txt").is_file() for name in self.domains
        )  # as in DomainNet
        self.published_options = (
            {"epochs": 50, "rate": 1e-6} if self.is_visda else {"epochs": 50} if self.has_test_lists else {}
        )
        for name in (*(self.options.source or ()), *(self.options.target or ())):
            get_choice("domain", name, self.domains)
        self._samples_by_key: dict[tuple, list[Sample]] = {}

    def list_domain_pairs(self) -> list[tuple[str, str]]:
        """Return the names of the source and target of each selected task."""
        options = self.options
        domain_pairs = [("train", "validation")] if self.is_visda else list(permutations(self.domains, 2))
        if options.hybridness:
            domain_pairs = [("the others", name) for name in self.domains]
        return [
            (source, target)
            for source, target in domain_pairs
            if source in (options.source or [source]) and target in (options.target or [target])
        ]

    def build_task(self, source: str, target: str, seed: int, bit_depth: int | None) -> AdaptationTask:
        """Read the task from `source` to `target` at `bit_depth`; `seed` selects the held-out source samples."""
        if level := self.options.hybridness:
            protocol = find_protocol(self.data_directory)
            get_choice("hybridness", level, protocol.levels)
            samples = {name: self._read_domain(name, protocol.known, bit_depth) for name in self.domains}
            dataset = split_sources(protocol, samples, target, level, seed)
        else:
            names = {normalize_class_name(name): name for name in list_class_names(self.domains[source])}
            left_out = {get_choice("class", normalize_class_name(name), names) for name in self.options.without or ()}
            classes = [name for name in names.values() if name not in left_out]
            source_samples = self._split_domain(source, self._read_domain(source, classes, bit_depth), 0)[0]
            dataset = Dataset(
                classes, *split_held_out([sample for sample in source_samples if sample.label >= 0], seed)
            )
        target_samples = deduplicate_samples(
            self._read_domain(target, dataset.classes, bit_depth), dataset.train + dataset.held_out
        )
        adaptation_samples, test_samples = self._split_domain(target, target_samples, self.options.held_out)
        adaptation_samples = [sample for sample in adaptation_samples if sample.label >= 0 or self.options.open_set]
        dataset.unlabeled = [
            Sample(sample.path, sample.sha256, perceptual_hash=sample.perceptual_hash) for sample in adaptation_samples
        ]
        return AdaptationTask(dataset, adaptation_samples, test_samples)

    def _read_domain(self, domain: str, classes: Sequence[str], bit_depth: int | None) -> list[Sample]:
        if (key := (domain, *classes, bit_depth)) not in self._samples_by_key:
            samples = deduplicate_samples(
                read_labeled_samples(self.domains[domain], classes, Preprocessing(PROXY_SIZE, bit_depth))
            )
            self._samples_by_key[key] = sort_by_hash(samples)[: self.options.photos]
        return self._samples_by_key[key]

    def _split_domain(
        self, domain: str, samples: list[Sample], test_fraction: float
    ) -> tuple[list[Sample], list[Sample]]:
        if not self.has_test_lists:
            train_count = round(len(samples) * (1 - test_fraction))
            return samples[:train_count], samples[train_count:]
        lines = (self.data_directory / f"{domain}_test.txt").read_text("utf-8").splitlines()
        test_paths = {str((self.data_directory / line.rpartition(" ")[0]).absolute()) for line in lines}
        return [sample for sample in samples if sample.path not in test_paths], [
            sample for sample in samples if sample.path in test_paths
        ]
