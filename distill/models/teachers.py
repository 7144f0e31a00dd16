"""The teachers of one command, by name."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import timm

from kenlet.core.data.samples import Sample
from kenlet.core.images import Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.models.clip_teacher import CONFIG, ClipTeacher
from kenlet.distill.models.hub import fetch_hub_file
from kenlet.distill.models.registry import STUDENTS
from kenlet.distill.models.teacher import Teacher, TimmTeacher


class TeacherPool:
    """Opens each teacher on first use. All share the `hardware`, the `preprocessing` and the `image_cache`."""

    def __init__(self, hardware: Hardware, preprocessing: Preprocessing, image_cache: ImageCache | None = None) -> None:
        self.hardware, self.preprocessing, self.image_cache = hardware, preprocessing, image_cache
        self._teachers: dict[str, Teacher] = {}

    def __getitem__(self, name: str) -> Teacher:
        if name not in self._teachers:
            teacher_class = TimmTeacher if _is_timm_model(name) else ClipTeacher
            self._teachers[name] = teacher_class(name, self.hardware, self.preprocessing, self.image_cache)
        return self._teachers[name]

    def embed_concatenated(self, names: Iterable[str], samples: Sequence[Sample]) -> np.ndarray:
        """Return the concatenated embeddings of `samples` from the teachers called `names`."""
        return np.hstack([self[name].embed_samples(samples).cpu().numpy() for name in names])

    def unload(self) -> None:
        """Free the teachers' weights. They are loaded again only on a cache miss."""
        for teacher in self._teachers.values():
            teacher.unload()


def _is_timm_model(name: str) -> bool:
    if (directory := Path(name.removeprefix("local-dir:"))).is_dir():
        return not (directory / CONFIG).exists() and (directory / "config.json").exists()
    if name.startswith("hf-hub:"):
        return fetch_hub_file(name.removeprefix("hf-hub:"), CONFIG, "config.json").name != CONFIG
    return name in STUDENTS or ("/" not in name and timm.is_model(name))
