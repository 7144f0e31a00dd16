"""Files from the Hugging Face Hub. The local cache is checked first, so cached weights need no network."""

from contextlib import suppress
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import RemoteEntryNotFoundError

from kenlet.core.errors import KenletError

CLIP_WEIGHTS = ("open_clip_model.safetensors", "open_clip_pytorch_model.bin")
TIMM_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def fetch_hub_file(repository: str, *names: str) -> Path:
    """Return the local path of the first of `names` that exists in `repository`, which may end in @REVISION."""
    repository, _, revision = repository.partition("@")
    for name in names:
        if isinstance(cached_path := try_to_load_from_cache(repository, name, revision=revision or None), str):
            return Path(cached_path)
    try:
        for name in names:
            with suppress(RemoteEntryNotFoundError):
                return Path(hf_hub_download(repository, name, revision=revision or None))
    except (OSError, ValueError) as error:
        raise KenletError(f"cannot fetch {repository}: check the name, and connect to huggingface.co once") from error
    raise KenletError(f"{repository} on huggingface.co has no {names[0]}: check the name")
