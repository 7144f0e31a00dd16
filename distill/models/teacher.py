"""Teachers: frozen models with cached embeddings. A teacher's weights are loaded on the first cache miss."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import Any, override

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from kenlet.core.data.samples import Sample, compute_file_sha256, iterate_pixel_batches
from kenlet.core.embedding_cache import EmbeddingCache
from kenlet.core.images import PIXELS_VERSION, Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.core.progress import track_progress
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.embedder import extract_normalized_features
from kenlet.distill.models.registry import get_backbone_spec
from kenlet.distill.models.timm_models import fetch_weights_file


class Teacher(ABC):
    """A frozen model that embeds images and, if `has_text_encoder`, class names.

    Args:
        name: The value of `--teacher`.
        hardware: The device and precision of the forward pass.
        preprocessing: How samples are converted to pixels.
        images: A cache of decoded pixels, shared with the rest of the run.
    """

    has_text_encoder: bool
    logit_scale: float

    def __init__(
        self, name: str, hardware: Hardware, preprocessing: Preprocessing, images: ImageCache | None = None
    ) -> None:
        self.name, self.hardware, self._preprocessing, self._image_cache = name, hardware, preprocessing, images
        self._batch_size = hardware.select_embedding_batch_size(preprocessing.shape)
        # Every input that affects an embedding is part of the cache's name or of the embedding's key.
        identity = [compute_file_sha256(part) if isinstance(part, Path) else part for part in self._get_identity()]
        digest = hashlib.sha256(f"{identity} {hardware.dtype} {PIXELS_VERSION}".encode())
        self.fingerprint = digest.hexdigest()[:20]
        self._cache = EmbeddingCache(self.fingerprint)

    @abstractmethod
    def embed_images(self, images: Tensor) -> Tensor:
        """Return unit embeddings of `images`, float NCHW in [0, 1] of any size, without using the cache."""

    @abstractmethod
    def embed_names(self, names: Sequence[str], templates: Sequence[str]) -> Tensor:
        """Return one unit vector for each of `names`: its mean text embedding over the prompt `templates`."""

    def embed_samples(self, samples: Sequence[Sample]) -> Tensor:
        """Return unit embeddings of `samples`, from the cache where possible."""
        keys = [f"photo {sample.key} {self._preprocessing}" for sample in samples]
        sample_by_key = dict(zip(keys, samples, strict=True))

        def compute_embeddings(missing_keys: list[str]) -> Iterable[Tensor]:
            preprocessing = replace(self._preprocessing, size=max(self._input_size, *self._preprocessing.shape))
            missing_samples = map(sample_by_key.__getitem__, missing_keys)
            for pixels in iterate_pixel_batches(
                missing_samples, preprocessing, self._batch_size, self._image_cache, False
            ):
                yield self.embed_images(self.hardware.upload_images(pixels))

        return self._get_or_compute(keys, compute_embeddings, f"{self.name} embeds the images")

    def unload(self) -> None:
        """Free the weights. The next cache miss loads them again."""
        vars(self).pop("_model", None)

    @abstractmethod
    def _get_identity(self) -> list[object]:
        """Return the files and settings that determine the embeddings."""

    @abstractmethod
    def _load_model(self) -> Any: ...

    @property
    @abstractmethod
    def _input_size(self) -> int: ...

    @cached_property
    def _model(self) -> Any:
        with torch.random.fork_rng([]):  # initialization draws random numbers, which must not affect training
            model = self._load_model()
        for layer in model.modules():
            if isinstance(layer, torch.nn.Linear | torch.nn.Conv2d):
                layer.to(self.hardware.dtype)  # autocast would convert the weights for every batch
        return model.to(self.hardware.device).eval().requires_grad_(False)

    def _get_or_compute(
        self, keys: list[str], compute_embeddings: Callable[[list[str]], Iterable[Tensor]], description: str
    ) -> Tensor:
        """Return the embeddings of `keys`. `compute_embeddings` yields the missing ones, in batches."""
        cached = self._cache.get(keys)
        if missing_keys := [key for key in dict.fromkeys(keys) if key not in cached]:
            with self._cache.lock_keys(keys):
                cached |= self._cache.get(missing_keys)  # another run may have held the lock
                missing_keys = [key for key in missing_keys if key not in cached]
                key_batches = list(batched(missing_keys, self._batch_size))
                batches = compute_embeddings(missing_keys) if missing_keys else ()
                for batch, key_batch in zip(
                    track_progress(batches, description, len(key_batches)), key_batches, strict=True
                ):
                    new_embeddings = dict(zip(key_batch, batch.cpu().numpy(), strict=True))
                    self._cache.put(new_embeddings.items())
                    cached |= new_embeddings
        return torch.from_numpy(np.stack([cached[key] for key in keys])).to(self.hardware.device)


class TimmTeacher(Teacher):
    """A named student or a timm model. It has no text encoder, so every name embeds as zeros."""

    has_text_encoder = False
    logit_scale = 0.0

    @torch.no_grad()
    @override
    def embed_images(self, images: Tensor) -> Tensor:
        with self.hardware.autocast():
            return extract_normalized_features(self._model, images)

    @override
    def embed_names(self, names: Sequence[str], templates: Sequence[str]) -> Tensor:
        blank = self.embed_images(torch.zeros(1, 3, self._input_size, self._input_size, device=self.hardware.device))
        return blank.new_zeros(len(names), blank.shape[1])

    def _get_identity(self) -> list[object]:
        spec, directory = get_backbone_spec(self.name), Path(self.name.removeprefix("local-dir:"))
        if directory.is_dir():
            return list_weight_files(directory)
        return [spec.timm_name, spec.size, fetch_weights_file(spec)]

    def _load_model(self) -> Backbone:
        return Backbone(get_backbone_spec(f"local-dir:{self.name}" if Path(self.name).is_dir() else self.name))

    @property
    def _input_size(self) -> int:
        return self._model.size


class LoadedTeacher(TimmTeacher):
    """A student's frozen `backbone`. The cache is keyed by its weights, because pruning depends on the data set."""

    def __init__(
        self, name: str, backbone: Backbone, hardware: Hardware, preprocessing: Preprocessing, images: ImageCache | None
    ) -> None:
        self._model = backbone
        super().__init__(name, hardware, preprocessing, images)

    def _get_identity(self) -> list[object]:
        tensors = self._model.state_dict().values()
        digests = (hashlib.sha256(tensor.cpu().contiguous().numpy()).hexdigest() for tensor in tensors)
        return [self._model.size, *digests]

    @property
    def _input_size(self) -> int:
        return max(self._preprocessing.shape)


def list_weight_files(directory: Path) -> list[object]:
    """Return the files of the model in `directory`, sorted by name."""
    return [*sorted(filter(Path.is_file, directory.iterdir()))]
