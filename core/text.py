"""Formats values as plain text. The terminal, Markdown and HTML writers each escape the result."""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterable


def format_cell(value: object) -> str:
    """Format `value` for a table: None as "-", and a float with one decimal."""
    if value is None:
        return "-"
    return f"{value:.1f}" if isinstance(value, float) else str(value)


def format_label(label: str | None) -> str:
    """Format a predicted `label`, so that a rejection (None) differs from a class that is named "unknown"."""
    return "unknown" if label is None else f'the class "{label}"' if label.casefold() == "unknown" else label


def format_count(count: int, noun: str) -> str:
    """Join `count` and the singular or plural of `noun`, such as "1 image" or "3 classes"."""
    plural = re.sub("(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "x")) else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def format_truncated_list(items: Iterable[object], limit: int = 5) -> str:
    """Join the first `limit` of `items` and count the rest, such as "a, b and 7 more"."""
    names = list(map(str, items))
    return ", ".join(names[:limit]) + (f" and {len(names) - limit:,} more" if len(names) > limit else "")


def format_command(*arguments: object) -> str:
    """Return the `distill` command line with `arguments`, quoted for this platform's shell."""
    join_arguments = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join_arguments(["distill", *map(str, arguments)])
