"""Terminal output: results go to stdout; progress, diagnostics and errors go to stderr."""

import io
import logging
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kenlet.core import progress
from kenlet.core.text import format_cell, format_command
from kenlet.distill.devices.launch import is_secondary_process

_LOG_INTERVAL_SECONDS = 20


def escape_control_characters(text: object) -> str:
    """Replace control characters and lone surrogates in `text` with escapes, so that no terminal interprets them."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda match: ascii(match[0])[1:-1], str(text))


def print_message(text: object = "") -> None:
    """Print `text` as one line on stdout."""
    print(escape_control_characters(text))


def print_command(*arguments: object) -> None:
    """Print an indented `distill` command with `arguments`, for the user to copy."""
    print_message(f"  {format_command(*arguments)}")


def print_diagnostic(text: object) -> None:
    """Print `text` as one line on stderr."""
    print(escape_control_characters(text), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print `rows` under the column titles `header` on stdout."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(escape_control_characters(format_cell(cell)) for cell in row))
    Console(markup=False, emoji=False, width=None if sys.stdout.isatty() else 160).print(table)


def configure_terminal() -> None:
    """Set both streams to UTF-8, and install the log handler and the progress display."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a redirected stream on Windows defaults to a legacy code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if is_secondary_process():  # stderr stays open for errors
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115
        progress.logger.disabled = True
        return
    progress.logger.handlers = [_DiagnosticHandler()]
    progress.logger.setLevel(logging.INFO)
    progress.logger.propagate = False
    progress.display.set(_show_progress_bar if sys.stderr.isatty() else _log_progress)


class _DiagnosticHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_diagnostic(record.getMessage())


def _show_progress_bar(items: Iterable[Any], description: str, total: int) -> Iterator[Any]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False, refresh_per_second=2) as bar:
        yield from bar.track(items, total, description=f"{description:28}")


def _log_progress(items: Iterable[Any], description: str, total: int) -> Iterator[Any]:
    """Report progress in periodic lines, for a stream on which a bar cannot be redrawn."""
    start_time = last_log_time = time.monotonic()
    for completed_count, item in enumerate(items, 1):
        yield item
        if (now := time.monotonic()) - last_log_time >= _LOG_INTERVAL_SECONDS:
            last_log_time = now
            remaining_seconds = (now - start_time) * (total / completed_count - 1)
            print_diagnostic(f"{description}: {completed_count / total:.0%}, {remaining_seconds:.0f} s left")
