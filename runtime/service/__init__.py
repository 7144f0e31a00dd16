"""`distill run`: watches several cameras, and sends events to other systems. Its libraries load on first use."""

from collections.abc import Callable
from pathlib import Path

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import require_extra
from kenlet.runtime.service.config import read_config
from kenlet.runtime.service.events import Event

__all__ = ["Event", "run"]


def run(config: StrPath, on_event: Callable[[Event], object] | None = None) -> None:
    """Run the service until SIGINT or SIGTERM. Without a `[server]`, it also ends when every source has ended.

    Args:
        config: The TOML file that docs/service.md describes.
        on_event: Is called with each event, in order, on a thread of its own. If it raises, the service stops.

    Raises:
        UsageError: The configuration is invalid.
        KenletError: A model cannot be loaded, the port cannot be bound, or a camera has stopped with an error.
    """
    service_config = read_config(Path(config))
    require_extra("service")
    from kenlet.runtime.service.supervisor import run_service

    run_service(service_config, on_event)
