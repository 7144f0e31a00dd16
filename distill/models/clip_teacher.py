"""A teacher from open_clip, with an image encoder and a text encoder."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import Any, override

import numpy as np
import open_clip
import torch
import torch.nn.functional as F
from open_clip.pretrained import download_pretrained
from torch import Tensor

from kenlet.core.errors import KenletError, UsageError
from kenlet.distill.models.hub import CLIP_WEIGHTS, fetch_hub_file
from kenlet.distill.models.teacher import Teacher, list_weight_files

CONFIG = "open_clip_config.json"


class ClipTeacher(Teacher):
    """`name` is "MODEL/TAG" as open_clip lists it, "hf-hub:ORG/REPO", or a directory that open_clip saved."""

    has_text_encoder = True

    @cached_property
    def logit_scale(self) -> float:  # type: ignore[override]
        """The factor from cosine similarities to logits."""
        scale = self._get_or_compute(["logit scale"], lambda _: [self._model.logit_scale.exp().view(1, 1)], "Loading")
        return round(float(scale), 2)

    @torch.no_grad()
    @override
    def embed_images(self, images: Tensor) -> Tensor:
        if images.shape[-1] != self._input_size:
            images = F.interpolate(images, self._input_size, mode="bicubic", antialias=True).clamp(0, 1)
        with self.hardware.autocast():
            return F.normalize(
                self._model.encode_image((images - self._model.pixel_mean) / self._model.pixel_std).float(), dim=1
            )

    @override
    def embed_names(self, names: Sequence[str], templates: Sequence[str]) -> Tensor:
        def compute_embeddings(missing_keys: list[str]) -> Iterable[Tensor]:
            tokenizer = open_clip.get_tokenizer(self._model_arguments["model_name"])
            for keys in batched(missing_keys, self._batch_size):
                yield self._embed_tokens(tokenizer([key.removeprefix("text ") for key in keys]))

        # Ordered by template, so that the prompts of a batch have similar lengths.
        keys = [f"text {template.format(name)}" for template in templates for name in names]
        prompts = self._get_or_compute(keys, compute_embeddings, f"{self.name} embeds the class names")
        return F.normalize(prompts.unflatten(0, (len(templates), len(names))).mean(0), dim=1)

    @torch.no_grad()
    def _embed_tokens(self, tokens: Tensor) -> Tensor:
        model, tokens = self._model, tokens.to(self.hardware.device)
        with self.hardware.autocast():
            if type(model) is open_clip.CLIP and model.attn_mask is not None and model.text_pool_type == "argmax":
                # A causal encoder never attends to the padding, which is most of the computation for short prompts.
                length = int(tokens.argmax(1).max()) + 1
                truncated_parameters = {
                    "positional_embedding": model.positional_embedding[:length],
                    "attn_mask": model.attn_mask[:length, :length],
                }
                embeddings = torch.func.functional_call(model, truncated_parameters, (None, tokens[:, :length]))[1]
            else:
                embeddings = model.encode_text(tokens)
        return F.normalize(embeddings.float(), dim=1)

    @cached_property
    def _model_arguments(self) -> dict[str, Any]:
        """The arguments of `open_clip.create_model`, which refer to local files only."""
        directory = Path(self.name.removeprefix("local-dir:"))
        if self.name.startswith("hf-hub:"):
            directory = fetch_hub_file(repository := self.name.removeprefix("hf-hub:"), CONFIG).parent
            fetch_hub_file(repository, *CLIP_WEIGHTS)
        if directory.is_dir():
            return {"model_name": f"local-dir:{directory}"}
        model, _, tag = self.name.partition("/")
        if not (config := open_clip.get_pretrained_cfg(model, tag)):
            tags = ", ".join(f"{model}/{known_tag}" for known_tag in open_clip.list_pretrained_tags_by_model(model))
            remedy = (
                f"choose from {tags}"
                if tags
                else "give an open_clip MODEL/TAG, a timm model, hf-hub:ORG/REPO or a directory"
            )
            raise UsageError(f"there is no teacher {self.name!r}: {remedy}")
        repository, _, file = config.get("hf_hub", "").rpartition("/")
        weights = (
            fetch_hub_file(repository, *filter(None, (*CLIP_WEIGHTS, file)))
            if repository
            else download_pretrained(config)
        )
        # Given a file, open_clip applies none of the tag's settings, and only warns of a wrong activation.
        normalization = {key: config[key] for key in ("mean", "std") if key in config}
        settings = {"force_preprocess_cfg": normalization, "force_quick_gelu": config.get("quick_gelu", False)}
        return {"model_name": model.removesuffix("-quickgelu"), "pretrained": str(weights), **settings}

    def _get_identity(self) -> list[object]:
        if "pretrained" not in (arguments := self._model_arguments):
            return list_weight_files(Path(arguments["model_name"].removeprefix("local-dir:")))
        return list((arguments | {"pretrained": Path(arguments["pretrained"])}).values())

    def _load_model(self) -> Any:
        try:
            model = open_clip.create_model(**self._model_arguments, require_pretrained=True)
        except Exception as error:  # open_clip raises many types
            raise KenletError(f"cannot load the teacher {self.name}: {error}") from error
        config = open_clip.get_model_preprocess_cfg(model)
        for key in ("mean", "std"):  # buffers move with the model; an upload for every batch would synchronize
            model.register_buffer(f"pixel_{key}", torch.tensor(config[key]).view(3, 1, 1))
        return model

    @property
    def _input_size(self) -> int:
        return int(np.max(open_clip.get_model_preprocess_cfg(self._model)["size"]))
