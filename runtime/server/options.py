"""The options of `serve`."""

import math
from dataclasses import dataclass
from pathlib import Path

from kenlet.core.errors import UsageError
from kenlet.core.options import DEVICE_HELP, THREADS_HELP, option, validate_positive
from kenlet.runtime.collecting import MAX_MEGABYTES
from kenlet.runtime.regions import parse_crops
from kenlet.runtime.server.web.options import WebOptions

MAX_IMAGES_PER_REQUEST = 64  # each crop counts as one image
MAX_HEATMAPS_PER_REQUEST = 8  # each runs the network several times


@dataclass(frozen=True, kw_only=True)
class ServeOptions(WebOptions):
    """The options of `distill serve`, which are also the keyword arguments of `serve`."""

    top: int | None = option(None, "Add the K most probable classes, unless the request specifies top.")
    crop: list[str] | None = option(
        None, "A region, [NAME=]LEFT,TOP,RIGHT,BOTTOM, for requests without a crop. Repeat it for one row per region."
    )
    save_unknown: Path | None = option(None, "Save rejected images in this directory, for review and teach.")
    save_unknown_mb: float = option(MAX_MEGABYTES, "The size limit of the --save-unknown directory, in megabytes.")
    queue: int = option(64, "The maximum number of requests being processed. Further requests get status 503.")
    max_megabytes: float = option(32.0, "The maximum size of a request body.")
    max_megapixels: float = option(52.0, "The maximum size of an image.")
    device: str | None = option(None, DEVICE_HELP)
    threads: int | None = option(None, THREADS_HELP)

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_positive(top=self.top, save_unknown_mb=self.save_unknown_mb, queue=self.queue)
        validate_positive(max_megabytes=self.max_megabytes, max_megapixels=self.max_megapixels)
        if math.isinf(self.max_megabytes + self.max_megapixels):
            raise UsageError("max_megabytes and max_megapixels must be finite, because they bound the server's memory")
        crops = self.crop or []
        if isinstance(crops, str) or not all(isinstance(crop, str) for crop in crops):
            raise UsageError(f"crop must be a list of strings, such as ['door=100,50,400,350'], not {crops!r}")
        if len(crops) > MAX_IMAGES_PER_REQUEST:
            raise UsageError(f"crop must have at most {MAX_IMAGES_PER_REQUEST} regions, not {len(crops)}")
        parse_crops(crops)
