"""The `predict` command."""

import json
import os
import sys
from typing import Annotated, Any

import typer

from kenlet.cli import terminal
from kenlet.cli.flags import DeviceOption, ModelArgument, ThreadsOption, add_flags
from kenlet.core import progress
from kenlet.core.options import validate_positive
from kenlet.core.text import format_label
from kenlet.runtime import Classifier, UnreadableImage
from kenlet.runtime.inputs import PredictOptions, Row, list_sources, predict_sources
from kenlet.runtime.regions import parse_crops
from kenlet.runtime.video import FramePrediction

_CROP_HELP = "Classify this region, in pixels or in fractions of the frame. Repeat it for one row per region."


@add_flags(PredictOptions)
def predict(
    model: ModelArgument,
    inputs: Annotated[list[str], typer.Argument(help="Images, directories, videos, /dev/videoN or stream URLs.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object per line.")] = False,
    top: Annotated[int | None, typer.Option(help="Also list this many most probable classes.")] = None,
    crop: Annotated[list[str] | None, typer.Option(help=_CROP_HELP, metavar="[NAME=]L,T,R,B")] = None,
    device: DeviceOption = None,
    threads: ThreadsOption = None,
    **options: Any,
) -> None:
    """Predict a class or "unknown" for each image or frame."""
    validate_positive(top=top)
    predict_options, regions = PredictOptions(**options), parse_crops(crop or [])
    sources = list_sources(inputs)
    classifier = Classifier.load(model, device, threads)
    if sys.stdout.isatty():  # the rows themselves show the progress
        progress.display.set(None)
    has_errors = False
    for row in predict_sources(classifier, sources, regions, predict_options):
        has_errors |= isinstance(row.result, UnreadableImage)
        line = format_json_row(row, top) if as_json else terminal.escape_control_characters(format_text_row(row, top))
        print(line, flush=True)
    if any(map(os.path.isdir, inputs)):
        terminal.print_diagnostic(classifier.drift.overall())
    raise typer.Exit(int(has_errors))


def format_text_row(row: Row, top: int | None = None) -> str:
    """Format `row` as a line of text, with the `top` most probable classes if given."""
    location, result = row.path, row.result
    if isinstance(result, UnreadableImage):
        return f"{location}: error: {result}"
    if isinstance(result, FramePrediction):
        location += f" frame {result.frame}" if result.time is None else f" at {result.time:.2f} s"
    if row.region is not None:
        location += f" [{row.region}]"
    if result.label is None:
        line = f"{location}: unknown (closest: {result.closest}, score {result.score:.2f})"
    else:
        line = f"{location}: {format_label(result.label)} ({result.probability:.0%}, score {result.score:.2f})"
    if top:
        line += "; top: " + ", ".join(f"{label} {probability:.0%}" for label, probability in result.top(top))
    if result.heatmap:
        line += "; peak at {},{} in {}".format(*result.heatmap.peak, row.overlay)
    return line


def format_json_row(row: Row, top: int | None) -> str:
    """Format `row` as a JSON object, with the `top` most probable classes if given."""
    fields = {"error": str(row.result)} if isinstance(row.result, UnreadableImage) else row.result.row(top)
    json_row = {"path": row.path, "region": row.region, **fields}
    if row.region is None:
        del json_row["region"]
    if row.overlay:
        json_row["overlay"] = str(row.overlay)
    return json.dumps(json_row)
