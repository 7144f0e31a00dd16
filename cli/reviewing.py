"""The `review` command."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated, Any

import typer

from kenlet.cli.flags import ModelArgument, add_flags
from kenlet.cli.terminal import print_command, print_message
from kenlet.core.errors import UsageError
from kenlet.review import ReadOptions, ReviewOptions, is_training_table, review_rows
from kenlet.review import review as run_review


@add_flags(ReviewOptions)
def review(
    model: ModelArgument,
    data: Annotated[Path, typer.Argument(help="A directory of images or of class directories, or a label file.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object per image, and serve no page.")
    ] = False,
    **options: Any,
) -> None:
    """Label clusters of unknown images and correct wrong labels, in a browser."""
    if not as_json:
        table = run_review(model, data, **options)
        print_message(f"The labels are in {table}. Next:")
        command = ("train", table) if is_training_table(table, model) else ("teach", model, table)
        print_command(*command, "--out", "NEW_MODEL")
        return
    if options["out"]:
        raise UsageError("--json prints its rows and writes no table: omit --out or --json")
    read_options = {field.name: options[field.name] for field in dataclasses.fields(ReadOptions)}
    for row in review_rows(model, data, **read_options):
        fields = {name: value for name, value in vars(row).items() if value or name not in ("box", "unknown")}
        print(json.dumps(fields))
