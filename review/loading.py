"""Loads the model and the images of a review. Hashes and embeddings are cached, so a restart is fast."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np

from kenlet.core.data.datasets import label_class_directory
from kenlet.core.data.directories import StrPath, normalize_class_name
from kenlet.core.data.entries import Entry, get_sample_noun
from kenlet.core.data.perceptual_hash import HASH_BYTES
from kenlet.core.data.readers import list_entries, list_unlabeled_entries
from kenlet.core.data.samples import Sample, iterate_pixel_batches
from kenlet.core.data.validation import validate_entries
from kenlet.core.embedding_cache import EmbeddingCache
from kenlet.core.errors import KenletError
from kenlet.core.heads import GaussianHead, PatchHead, read_head
from kenlet.core.images import PIXELS_VERSION, Pixels
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory import HEAD_FILE, read_manifest
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.progress import logger, track_progress
from kenlet.core.text import format_count
from kenlet.review.options import AnalysisJob, ReadOptions
from kenlet.review.patch_summary import PatchSummaryHead
from kenlet.runtime.backends import open_embedder
from kenlet.runtime.backends.engine import BATCH_SIZE


@dataclass(frozen=True)
class ReviewedModel:
    """A model directory that stores its head."""

    directory: Path
    manifest: Manifest
    head: GaussianHead | PatchSummaryHead

    @classmethod
    def load(cls, directory: StrPath) -> "ReviewedModel":
        """Read the model in `directory`. Raise `KenletError` if it does not store its head."""
        manifest = read_manifest(directory)
        head = read_head(directory, manifest)
        if not isinstance(head, GaussianHead | PatchHead):
            cause = f"was trained with --method {manifest.method}" if manifest.recipe else "is from an earlier Kenlet"
            raise KenletError(f"{directory} {cause} and lacks the class statistics: train it with the defaults")
        return cls(Path(directory), manifest, PatchSummaryHead(head) if isinstance(head, PatchHead) else head)


def list_review_entries(job: AnalysisJob, classes: Sequence[str]) -> list[Entry]:
    """List every split of `job.data`, for a model with `classes`. Raise `KenletError` if it has no image."""
    source = Path(job.data)
    if job.ignore_labels:
        listing = list_unlabeled_entries(source, options=job)
        entries = [entry._replace(class_name=None, is_unknown=False) for entry in listing.entries]
    else:
        listing = list_entries(source, list, classes, options=job)
        label_class_directory(listing, source, classes)
        entries = listing.entries
    if not entries:
        raise KenletError(f"{source} contains no images, such as JPEG or PNG files")
    total = format_count(len(entries), get_sample_noun(entries))
    logger.info("%s: %s, %s without a label", source, total, f"{sum(entry.is_unlabeled for entry in entries):,}")
    class_keys = {entry.class_key for entry in entries if entry.has_class}
    if class_keys and listing.split_directories and class_keys.isdisjoint(map(normalize_class_name, classes)):
        logger.warning("Its directories are read as new classes. If their names are not labels, add --ignore-labels.")
    return entries


def read_samples(model: ReviewedModel, entries: Sequence[Entry], image_cache: ImageCache) -> list[tuple[Entry, Sample]]:
    """Hash the readable `entries` for `model`, decoding into `image_cache`. An unchanged file is not opened again."""
    cache = EmbeddingCache(f"hashes {model.manifest.preprocessing} {PIXELS_VERSION}")
    signatures = {entry: _get_file_signature(entry) for entry in entries}
    # The cache holds vectors: these are the bytes of the perceptual hash, then those of the SHA-256.
    hashes = cache.get(list(signatures.values()))
    new_entries = [entry for entry, signature in signatures.items() if signature not in hashes]
    new_hashes = {
        signatures[entry]: np.frombuffer(sample.perceptual_hash + bytes.fromhex(sample.sha256), np.uint8)
        for entry, sample in validate_entries(new_entries, model.manifest.preprocessing, image_cache)
    }
    cache.put(new_hashes.items())
    hashes |= new_hashes

    def build_sample(entry: Entry) -> Sample:
        hash_bytes = hashes[signatures[entry]].astype(np.uint8).tobytes()
        path = str(entry.path.absolute())
        return Sample(path, hash_bytes[HASH_BYTES:].hex(), box=entry.box, perceptual_hash=hash_bytes[:HASH_BYTES])

    return [(entry, build_sample(entry)) for entry in entries if signatures[entry] in hashes]


def _get_file_signature(entry: Entry) -> str:
    try:
        status = entry.path.stat()
    except (OSError, ValueError):  # validation reports the cause
        return ""
    return ascii((entry.path.absolute(), entry.box, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def embed_samples(
    model: ReviewedModel, samples: Sequence[Sample], options: ReadOptions, image_cache: ImageCache
) -> np.ndarray:
    """Embed `samples` with `model` on the device of `options`, using the embedding cache and `image_cache`."""
    embedder = open_embedder(model.directory, model.manifest, options.device, options.threads)
    backbone_digest = _fingerprint_backbone(embedder, model.manifest.preprocessing.shape)
    summarize: Callable[[np.ndarray], np.ndarray] = np.asarray
    if isinstance(model.head, PatchSummaryHead):  # a summary also depends on the head
        summarize, backbone_digest = model.head.summarize, f"{backbone_digest} {model.manifest.files[HEAD_FILE]}"
    cache = EmbeddingCache(f"embeddings {backbone_digest} {model.manifest.preprocessing} {PIXELS_VERSION}")
    vectors = cache.get([sample.key for sample in samples])
    if missing := {sample.key: sample for sample in samples if sample.key not in vectors}:
        batches = iterate_pixel_batches(missing.values(), model.manifest.preprocessing, BATCH_SIZE, image_cache)
        key_batches = list(batched(missing, BATCH_SIZE))
        for pixels, keys in zip(
            track_progress(batches, "Embedding the images", len(key_batches)), key_batches, strict=True
        ):
            computed = dict(zip(keys, summarize(embedder(pixels)), strict=True))
            cache.put(computed.items())
            vectors |= computed
    return np.array([vectors[sample.key] for sample in samples], np.float32)


def _fingerprint_backbone(embedder: Callable[[Pixels], np.ndarray], shape: tuple[int, int]) -> str:
    """Digest the embedding of a fixed noise image.

    It depends on the weights, the precision and the device, in every target's format, but not on the head or the
    threshold. A taught or calibrated model therefore shares its parent's cached embeddings.
    """
    pixels = np.random.default_rng(0).integers(0, 256, (1, *shape, 3), dtype=np.uint8)
    return hashlib.sha256(embedder(pixels).tobytes()).hexdigest()
