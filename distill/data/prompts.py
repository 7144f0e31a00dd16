"""Prompt templates and label lists for a teacher's text encoder."""

from importlib.resources import files

from open_clip.zero_shot_metadata import IMAGENET_CLASSNAMES, SIMPLE_IMAGENET_TEMPLATES

PLAIN_TEMPLATE = ["a photo of a {}"]
STYLE_TEMPLATES = [template("{}") for template in SIMPLE_IMAGENET_TEMPLATES]  # such as "art of the {}."
IMAGENET_CLASS_NAMES = list(IMAGENET_CLASSNAMES)


def read_negative_labels() -> list[str]:
    """Return the names of common objects that serve as negative labels (Jiang et al., NegLabel, ICLR 2024)."""
    return files(__package__).joinpath("negative_labels.txt").read_text("utf-8").splitlines()


def list_negative_labels(include_imagenet: bool) -> list[str]:
    """Return the distinct negative labels, followed by ImageNet's class names if `include_imagenet` is set."""
    return list(dict.fromkeys(read_negative_labels() + (IMAGENET_CLASS_NAMES if include_imagenet else [])))
