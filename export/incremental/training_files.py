"""Updates the records of the samples behind a model: its fingerprints, and the files of a trained directory."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.samples import UNKNOWN, Sample
from kenlet.core.model_directory import OPTIMISM_FILE, SPLIT_FILE, WEIGHTS_FILE, StoredSplit, verify_file
from kenlet.evaluation.label_issues import LABEL_ISSUES_FILE, read_label_issues
from kenlet.export.incremental.state import Example, TeachingState
from kenlet.export.source_model import SourceModel


def read_training_fingerprints(source: SourceModel, parent: TeachingState, forgotten: Collection[str]) -> Fingerprints:
    """Return the fingerprints of `source`, without the examples of `parent` and the samples of `forgotten` classes.

    Only a trained directory records which training samples belong to which class.
    """
    taught = {key: example.sample for key, example in parent.examples.items() if not example.in_training_set}
    removed = list(taught.values())
    retained: list[Sample] = []
    forgotten_labels = {source.manifest.classes.index(name) for name in forgotten}
    for sample in source.split.train + source.split.held_out:
        (removed if sample.label in forgotten_labels or sample.key in taught else retained).append(sample)
    fingerprints = source.read_fingerprints()
    remaining, removed_files = fingerprints - Fingerprints.from_samples(removed), {sample.sha256 for sample in removed}
    # A file stays listed while another of its boxes is a training sample.
    siblings = [sample for sample in retained if sample.sha256 in removed_files]
    is_listed = fingerprints.contains(siblings).tolist() if siblings else []
    return remaining | Fingerprints.from_samples([s for s, listed in zip(siblings, is_listed, strict=True) if listed])


def write_training_files(
    source: SourceModel,
    state: TeachingState,
    given: Sequence[Example],
    forgotten: Collection[str],
    removed_keys: Collection[str],
    output_directory: Path,
) -> None:
    """Write the files of a trained directory under the new labels. The training report is obsolete, and is omitted.

    Args:
        source: The parent, a trained directory.
        state: The new state.
        given: The examples of this command.
        forgotten: The classes whose samples are removed.
        removed_keys: The keys of other samples to remove.
        output_directory: The staging directory.
    """
    old_classes = source.manifest.classes
    new_labels = {normalize_class_name(name): label for label, name in enumerate(state.classes)}
    label_map = {
        label: state.get_label(name)
        for label, name in enumerate(old_classes)
        if name in state.classes and name not in forgotten
    }

    def relabel(samples: Sequence[Sample]) -> list[Sample]:
        """A sample that was unknown to the parent joins a new class that has the name it was filed under."""
        return [
            replace(sample, label=label_map[sample.label])
            if sample.label >= 0
            else replace(sample, label=new_labels.get(normalize_class_name(sample.filed_as or ""), UNKNOWN))
            for sample in samples
            if sample.key not in removed_keys and (sample.label < 0 or sample.label in label_map)
        ]

    # An unknown example stays unknown even if it is filed under a class's name, so only held-out samples are renamed.
    train = {sample.key: sample for sample in source.split.train if sample.label < 0 and sample.key not in removed_keys}
    train |= {sample.key: sample for sample in relabel([s for s in source.split.train if s.label >= 0])}
    old_train_keys = {sample.key for sample in source.split.train}
    taught = [
        replace(example.sample, label=state.get_label(example.class_name))
        for example in given
        if example.sample.key in state.examples or example.sample.key in old_train_keys
    ]
    train |= {sample.key: sample for sample in taught}

    held_out = relabel(source.split.held_out)
    if taught and held_out:  # a taught image, or a copy of it, can no longer set a threshold
        is_taught = Fingerprints.from_samples(taught + source.split.train).match_samples(held_out)
        is_taught &= Fingerprints.from_samples(taught).match_samples(held_out)
        held_out = [sample for sample, is_match in zip(held_out, is_taught, strict=True) if not is_match]
    if all(sample.label < 0 for sample in held_out):  # nor can unknown samples alone
        held_out = []

    optimism = {sample.key: source.optimism[sample.key] for sample in held_out if sample.key in source.optimism}
    label_issues = {
        key: replace(issue, given=label_map[issue.given], suggested=label_map[issue.suggested])
        for key, issue in read_label_issues(source.directory, source.manifest).items()
        if issue.given in label_map and issue.suggested in label_map
    }
    for name, content in (
        (SPLIT_FILE, StoredSplit(list(train.values()), held_out)),
        (OPTIMISM_FILE, optimism),
        (LABEL_ISSUES_FILE, label_issues),
    ):
        (output_directory / name).write_bytes(msgspec.json.encode(content))
    shutil.copyfile(verify_file(source.directory, source.manifest, WEIGHTS_FILE), output_directory / WEIGHTS_FILE)
