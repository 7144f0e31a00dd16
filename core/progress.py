"""The logger and the progress hook. Both are silent until a front end installs a handler or a display."""

import logging
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

logger = logging.getLogger("kenlet")
display: ContextVar[Callable[[Iterable[Any], str, int], Iterable[Any]] | None] = ContextVar("display", default=None)


def track_progress[T](items: Iterable[T], description: str, total: int) -> Iterable[T]:
    """Return `items`, wrapped in the installed display. It shows `description` and the fraction of `total` done."""
    show_progress = display.get()
    return show_progress(items, description, total) if show_progress and total else items
