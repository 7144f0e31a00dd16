"""Binds the port and runs an application on it."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from kenlet.core.errors import KenletError
from kenlet.core.progress import logger
from kenlet.runtime.server.web.connections import IDLE_SECONDS, ConnectionLimiter
from kenlet.runtime.server.web.options import WebOptions

_EXIT_POLL_SECONDS = 0.1


def open_listener(options: WebOptions) -> socket.socket:
    """Return a socket that listens on the host and port of `options`.

    Raises:
        KenletError: The address cannot be bound.
    """
    family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
    try:
        listener = socket.create_server((options.host, options.port), family=family)
    except OSError as error:
        raise KenletError(
            f"cannot listen on {options.host}:{options.port} ({error.strerror}): try another --port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else a response can wait 40 ms for an ACK
    return listener


def serve_app(
    app: ASGIApp, listener: socket.socket, activity: str, should_exit: Callable[[], bool] | None = None
) -> None:
    """Run `app` until SIGINT or SIGTERM, then complete the accepted requests.

    Args:
        app: The ASGI application.
        listener: The result of `open_listener`. It is closed on return.
        activity: The start of the log message "`activity` at URL".
        should_exit: Is polled on another thread. When it returns True, the server stops as on SIGTERM.
    """
    limiter = ConnectionLimiter(app)
    config = uvicorn.Config(
        limiter,
        http=limiter.create_protocol,  # type: ignore[arg-type]  # Uvicorn calls it like a protocol class
        ws="none",
        timeout_keep_alive=IDLE_SECONDS,
        log_level="error",  # clients can trigger its warnings, and could flood the log
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    host, port, *_ = listener.getsockname()
    logger.info("%s at http://%s:%d", activity, f"[{host}]" if listener.family == socket.AF_INET6 else host, port)
    server = uvicorn.Server(config)
    if should_exit:
        threading.Thread(target=_poll_exit_condition, args=(server, should_exit), daemon=True).start()
    try:
        with listener, suppress(KeyboardInterrupt):
            server.run([listener])
    finally:
        server.should_exit = True  # ends the polling thread


def _poll_exit_condition(server: uvicorn.Server, should_exit: Callable[[], bool]) -> None:
    while not (server.should_exit or should_exit()):
        time.sleep(_EXIT_POLL_SECONDS)
    server.should_exit = True
