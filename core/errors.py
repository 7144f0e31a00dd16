"""Errors that a user can correct. Each message is one line: the cause, then the remedy."""

from collections.abc import Mapping
from importlib.util import find_spec

_MODULES_BY_EXTRA = {
    "cpu": ["onnxruntime"],
    "openvino": ["openvino"],
    "tensorrt": ["cuda"],
    "litert": ["ai_edge_litert"],
    "litert-export": ["ai_edge_litert", "onnxruntime"],
    "serve": ["fastapi", "uvicorn", "python_multipart", "prometheus_client", "scipy"],
    "report": ["jinja2"],
    "video": ["av"],
    "heic": ["pillow_heif"],
    "service": ["av", "fastapi", "uvicorn", "python_multipart", "prometheus_client", "paho", "requests"],
    "parquet": ["pyarrow"],
    "train": [
        "torch",
        "torchvision",
        "timm",
        "open_clip",
        "sklearn",
        "accelerate",
        "jinja2",
        "matplotlib",
        "onnxscript",
    ],
}


class KenletError(Exception):
    """The base class of Kenlet's errors. The message names the cause and the remedy."""


class UsageError(KenletError, ValueError):
    """An option has an invalid value, or conflicts with another option."""


class UnreadableImage(KenletError):
    """One input is not an image that Kenlet can decode."""


class NoEmbeddingError(KenletError):
    """The model directory has format 1, whose graph has no named embedding tensor."""

    def __str__(self) -> str:
        return "this model is from an earlier Kenlet (format 1) and exposes no embedding: train it again"


def has_extra(extra: str) -> bool:
    """Return whether every module of the package extra `extra` is installed."""
    return all(find_spec(module) for module in _MODULES_BY_EXTRA[extra])


def require_extra(extra: str) -> None:
    """Raise `KenletError` with the install command unless the package extra `extra` is installed."""
    if not has_extra(extra):
        raise KenletError(f"this needs the '{extra}' extra: run pip install \".[{extra}]\" in Kenlet's source tree")


def get_choice[T](kind: str, name: str, choices: Mapping[str, T]) -> T:
    """Return `choices[name]`, or raise a `UsageError` that names the `kind` of value and lists the valid names."""
    if name not in choices:
        raise UsageError(f"there is no {kind} {name!r}: choose from {', '.join(choices)}")
    return choices[name]
