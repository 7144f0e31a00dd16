"""Markdown tables in which user-supplied text is never interpreted as markup."""

import re
from collections.abc import Iterable, Sequence

from kenlet.core.text import format_cell


def format_markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a Markdown table of `header` and `rows`, with every cell escaped."""
    header_cells, *row_cells = (list(map(escape_markdown, row)) for row in (header, *rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header_cells, ["---"] * len(header), *row_cells))


def escape_markdown(value: object) -> str:
    """Return `value` as one line of text, with Markdown and HTML syntax escaped."""
    return re.sub(r"([\\`*\[\]<>|&])", r"\\\1", " ".join(format_cell(value).split()))
