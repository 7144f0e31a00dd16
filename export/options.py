"""The options and arguments of `export`, `calibrate` and `teach`."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from kenlet.core.data.directories import StrPath
from kenlet.core.data.options import LabelOptions
from kenlet.core.errors import UsageError, get_choice
from kenlet.core.images.boxes import Box, validate_box
from kenlet.core.options import (
    DEVICE_HELP,
    OVERWRITE_HELP,
    THREADS_HELP,
    option,
    validate_conditions,
    validate_keep,
    validate_positive,
)
from kenlet.core.targets import TARGETS

CROP_HELP = "The region to calibrate on and to store, in pixels or fractions of the frame. Default: the model's."


@dataclass(frozen=True, kw_only=True)
class _SharedOptions(LabelOptions):
    device: str | None = option(None, DEVICE_HELP)
    threads: int | None = option(None, THREADS_HELP)
    overwrite: bool = option(False, OVERWRITE_HELP)
    allow_regression: bool = option(False, "Write the model even if it fails the regression check.")

    def __post_init__(self) -> None:
        validate_positive(threads=self.threads)


@dataclass(frozen=True, kw_only=True)
class _ThresholdOptions(_SharedOptions):
    keep: float | None = option(None, "The fraction of known images that the threshold accepts. Default: the model's.")
    recall: Mapping[Any, float] | None = option(
        None, 'The lowest recall of a class or of "unknown". Repeat the flag for more; 0 removes a stored rule.'
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_keep(self.keep)
        if not isinstance(self.recall, Mapping | None):
            raise UsageError(f"recall must be a mapping, such as {{'crack': 0.99}}, not {self.recall!r}")
        for name, recall in (self.recall or {}).items():
            if not (isinstance(name, str | None) and isinstance(recall, Real) and 0 <= float(recall) < 1):
                raise UsageError(
                    f"recall must map a class name to a fraction below 1, such as 0.99, not {name!r} to {recall!r}"
                )


@dataclass(frozen=True, kw_only=True)
class CalibrateOptions(_ThresholdOptions):
    """The keyword options of `calibrate`."""

    crop: Box | None = option(None, CROP_HELP)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.crop is not None:
            object.__setattr__(self, "crop", validate_box(self.crop))


@dataclass(frozen=True, kw_only=True)
class ExportOptions(_ThresholdOptions):
    """The keyword options of `export`."""

    target: str = option("onnx", f"One of {', '.join(TARGETS)}.")
    precision: str = option(
        "auto", "fp32, fp16, int8, or bf16 for OpenVINO; auto takes the fastest that passes the parity check."
    )
    shift: bool | None = option(None, "Also accept style-shifted copies of the known images. Default: the model's.")
    data: Path | None = option(None, "Labelled images that did not train. Default: the held-out ones.")
    repository: Path | None = option(None, "Also add the model to this Triton or OpenVINO Model Server repository.")

    def __post_init__(self) -> None:
        super().__post_init__()
        precisions = get_choice("target", self.target, TARGETS).precisions
        get_choice("precision", self.precision, dict.fromkeys(("auto", *precisions)))


@dataclass(frozen=True, kw_only=True)
class TeachOptions(_SharedOptions):
    """The keyword options of `teach`."""

    forget: list[str] | None = option(None, "A class to remove. Repeat the flag for more.")
    unknown: Path | str | None = option(None, "Images that the model must reject.")
    forget_unknown: Path | str | None = option(None, "Remove the unknown examples that are or resemble these images.")
    nested: bool = option(False, 'Read directories as classes even if named like domains or splits, such as "test".')

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.forget, str):  # a string would be iterated as characters
            object.__setattr__(self, "forget", [self.forget])


@dataclass(frozen=True)
class ExportJob(ExportOptions):
    """The arguments of `export`."""

    model: StrPath
    out: StrPath


@dataclass(frozen=True)
class CalibrateJob(CalibrateOptions):
    """The arguments of `calibrate`."""

    model: StrPath
    photos: StrPath
    out: StrPath


@dataclass(frozen=True)
class TeachJob(TeachOptions):
    """The arguments of `teach`."""

    model: StrPath
    data: StrPath | None = None
    out: StrPath = ""  # required; it has a default only because it follows `data`

    def __post_init__(self) -> None:
        super().__post_init__()
        has_no_input = self.data is None and self.unknown is None and self.forget_unknown is None and not self.forget
        validate_conditions(
            {
                "`out` is missing: pass the model directory to write": not self.out,
                "there is nothing to teach: pass images, --unknown, --forget or --forget-unknown": has_no_input,
            }
        )
