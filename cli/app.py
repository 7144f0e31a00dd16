"""The entry point and the table of commands. Each command imports its heavy libraries when it runs."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from kenlet.cli import terminal
from kenlet.cli.benchmarking import benchmark, reproduce
from kenlet.cli.exporting import calibrate, export
from kenlet.cli.flags import GroupedCommand, ModelArgument, add_flags
from kenlet.cli.predicting import predict
from kenlet.cli.reviewing import review
from kenlet.cli.teaching import teach
from kenlet.cli.training import adapt, train
from kenlet.cli.versioning import info, rollback
from kenlet.core.errors import KenletError, UsageError
from kenlet.runtime import server, service

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        terminal.print_message(f"kenlet {version('kenlet')}")
        raise typer.Exit


@app.callback()
def distill(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    """Turn labelled images into a small, fast classifier that predicts a class or "unknown"."""


@add_flags(server.ServeOptions)
def serve(model: ModelArgument, **options: Any) -> None:
    """Serve predictions over HTTP, with a page for trying images."""
    server.serve(model, **options)


def run(config: Annotated[Path, typer.Argument(help="A TOML file that lists the cameras.")]) -> None:
    """Watch several cameras, and send each change to stdout, MQTT and a webhook."""
    service.run(config, lambda event: print(event.to_json(), flush=True))


for _command in (train, adapt, export, calibrate, predict, serve, run, review, teach, benchmark, info, rollback):
    app.command(cls=GroupedCommand)(_command)
app.add_typer(reproduce, name="reproduce")


def main() -> None:
    """Run the command in `sys.argv`. Exit with 1 if it fails, and with 2 if it is used wrongly."""
    terminal.configure_terminal()
    try:
        app(prog_name="distill")
    except (KenletError, OSError) as error:
        terminal.print_diagnostic(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
