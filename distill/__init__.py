"""Trains small students from large teachers. Torch is imported on first use, so the options do not require it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kenlet.core.data.directories import StrPath, to_path_list
from kenlet.core.errors import require_extra
from kenlet.core.options import use_signature_of, validate_conditions
from kenlet.distill.config.options import AdaptOptions, TrainOptions
from kenlet.distill.results import AdaptReport, TrainReport

__all__ = ["AdaptOptions", "AdaptReport", "TrainOptions", "TrainReport", "adapt", "train"]


@dataclass(frozen=True)
class _TrainArguments(TrainOptions):
    data: StrPath | Sequence[StrPath]
    out: StrPath


@dataclass(frozen=True)
class _AdaptArguments(AdaptOptions):
    data: StrPath | Sequence[StrPath] = ()
    out: StrPath = ""
    unlabeled: StrPath = ""


@use_signature_of(_TrainArguments)
def train(arguments: _TrainArguments) -> TrainReport:
    """Train a student on labelled images, and write a model directory.

    Args:
        data: A data set, or one for each domain.
        out: The model directory to write.
        **options: The fields of `TrainOptions`.

    Returns:
        The manifest, the held-out metrics and advice.

    Raises:
        KenletError: If an option or the data is invalid, or pretrained weights cannot be loaded.
    """
    require_extra("train")
    from kenlet.distill.pipeline import train_on_sources

    return train_on_sources(to_path_list(arguments.data), arguments.out, arguments)


@use_signature_of(_AdaptArguments)
def adapt(arguments: _AdaptArguments) -> AdaptReport:
    """Train a student for a target domain that has only unlabelled images, and write a model directory.

    Args:
        data: A labelled data set, or one for each source domain. Omit it if `classes` is given.
        out: The model directory to write.
        unlabeled: The images of the target domain.
        **options: The fields of `AdaptOptions`.

    Returns:
        The manifest, the held-out metrics and advice.

    Raises:
        KenletError: If an option or the data is invalid, or pretrained weights cannot be loaded.
    """
    validate_conditions({"adapt requires both out and unlabeled": not (arguments.out and arguments.unlabeled)})
    require_extra("train")
    from kenlet.distill.adaptation.pipeline import adapt_on_sources

    return adapt_on_sources(to_path_list(arguments.data), arguments.unlabeled, arguments.out, arguments)
