"""The model directory that a command derives a new model from, and its record of the training samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kenlet.core.data.directories import StrPath
from kenlet.core.data.duplicates import Fingerprints, group_near_duplicates
from kenlet.core.data.entries import log_skipped
from kenlet.core.data.samples import Sample, compute_file_sha256, deduplicate_samples, sort_by_hash
from kenlet.core.model_directory import (
    FINGERPRINTS_FILE,
    OPTIMISM_FILE,
    StoredSplit,
    read_manifest,
    read_split,
    verify_file,
)
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.progress import logger

_MAX_RANGE_SAMPLES = 128
_MAX_UNKNOWN_EXAMPLES = 200
_MIN_DECLARED_GROUPS = 19  # fewer subdirectories or `group` values are taken for batches, not for near duplicates


@dataclass(frozen=True)
class SourceModel:
    """The parent of an exported, calibrated or taught model.

    Attributes:
        directory: The model directory.
        manifest: Its manifest.
        split: Its training and held-out samples. Empty unless `directory` is a trained one.
        optimism: By `Sample.key`, the in-sample minus the out-of-fold score of held-out samples in the head's fit.
    """

    directory: Path
    manifest: Manifest
    split: StoredSplit
    optimism: dict[str, float]

    @classmethod
    def read(cls, model_directory: StrPath) -> "SourceModel":
        """Read and verify `model_directory`."""
        manifest, optimism = read_manifest(model_directory), {}
        if OPTIMISM_FILE in manifest.files:
            content = verify_file(model_directory, manifest, OPTIMISM_FILE).read_bytes()
            optimism = msgspec.json.decode(content, type=dict[str, float])
        return cls(Path(model_directory), manifest, read_split(model_directory, manifest), optimism)

    def read_fingerprints(self) -> Fingerprints:
        """Return the fingerprints of the samples that trained the model or were taught to it."""
        if FINGERPRINTS_FILE in self.manifest.files:
            return Fingerprints.load(verify_file(self.directory, self.manifest, FINGERPRINTS_FILE))
        if not self.split.train:
            logger.warning("%s stores no fingerprints, so its training images cannot be excluded", self.directory)
        return Fingerprints.from_samples(self.split.train)

    def exclude_training_samples(self, samples: Sequence[Sample]) -> list[Sample]:
        """Return the distinct `samples` that may set a threshold, each with its near-duplicate group. Log the rest."""
        samples, held_out = deduplicate_samples(samples), {sample.key: sample for sample in self.split.held_out}
        matches = zip(samples, self.read_fingerprints().match_samples(samples), strict=True)
        training_keys = {sample.key for sample, is_match in matches if is_match and sample.key not in held_out}
        reason = "they or their copies trained the model, so their scores are biased"
        log_skipped([sample.path for sample in samples if sample.key in training_keys], "image", reason)
        samples = [sample for sample in samples if sample.key not in training_keys]
        if len({sample.group for sample in samples}) < _MIN_DECLARED_GROUPS:
            samples = [replace(sample, group=None) for sample in samples]
        return [
            replace(sample, group=held_out.get(sample.key, sample).group or f"near duplicates {group_index}")
            for sample, group_index in zip(samples, group_near_duplicates(samples), strict=True)
        ]

    def list_held_out_samples(self) -> list[Sample]:
        """Return the held-out samples whose files are unchanged.

        The list is empty if half or more are missing: the rest would set a worse threshold than the stored one.
        """
        samples, total_count = _select_unchanged(self.split.held_out), len(self.split.held_out)
        if missing_count := total_count - len(samples):
            message = "%d of the %d held-out images have moved or changed: pass --data to use others"
            logger.warning(message, missing_count, total_count)
        return samples if len(samples) > missing_count else []

    def list_unknown_examples(self) -> list[Sample]:
        """Return a subset of the `--unknown` examples whose files are unchanged."""
        samples = [sample for sample in self.split.train if sample.label < 0]
        return _select_unchanged(sort_by_hash(deduplicate_samples(samples))[:_MAX_UNKNOWN_EXAMPLES])

    def select_range_samples(self, parity_samples: Sequence[Sample]) -> list[Sample]:
        """Return the samples for static quantization: training samples if available, else some `parity_samples`."""
        training_samples = _select_unchanged(sort_by_hash(self.split.train)[:_MAX_RANGE_SAMPLES])
        return training_samples or sort_by_hash(parity_samples)[:_MAX_RANGE_SAMPLES]


def _select_unchanged(samples: Sequence[Sample]) -> list[Sample]:
    paths = {sample.path for sample in samples}
    digests = {path: compute_file_sha256(path) for path in paths if Path(path).is_file()}
    return [sample for sample in samples if digests.get(sample.path) == sample.sha256]
