"""The options of `review` and `review_rows`. Loads without the web stack."""

from dataclasses import dataclass
from pathlib import Path

from kenlet.core.data.directories import StrPath
from kenlet.core.data.options import LabelOptions
from kenlet.core.options import DEVICE_HELP, THREADS_HELP, option, validate_positive
from kenlet.runtime.server.web.options import WebOptions


@dataclass(frozen=True, kw_only=True)
class ReadOptions(LabelOptions):
    """How the images are listed and embedded."""

    ignore_labels: bool = option(False, "Treat every image as unlabelled, for example in directories named by date.")
    device: str | None = option(None, DEVICE_HELP)
    threads: int | None = option(None, THREADS_HELP)

    def __post_init__(self) -> None:
        validate_positive(threads=self.threads)


@dataclass(frozen=True, kw_only=True)
class ReviewOptions(WebOptions, ReadOptions):
    """`ReadOptions`, where the page listens, and where the labels are saved."""

    out: Path | str | None = option(None, "The label table to write, or to resume. Default: DATA-reviewed.csv.")

    def __post_init__(self) -> None:
        WebOptions.__post_init__(self)
        ReadOptions.__post_init__(self)


@dataclass(frozen=True)
class AnalysisJob(ReadOptions):
    """The arguments of `review_rows`."""

    model: StrPath
    data: StrPath


@dataclass(frozen=True)
class ReviewJob(ReviewOptions, AnalysisJob):
    """The arguments of `review`."""
