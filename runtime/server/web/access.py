"""Access control. Every route is protected unless it is listed as public."""

import secrets
from collections.abc import Awaitable, Callable, Collection
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kenlet.runtime.server.web.options import is_loopback

ErrorHandler = Callable[[Request, HTTPException], Awaitable[Response]]


class AccessMiddleware:
    """Rejects unauthorized requests.

    Args:
        app: The application to protect.
        token: The bearer token. If it is empty, only same-origin requests to a loopback host are allowed.
        public_paths: The paths that are exempt.
        handle_error: Creates the response to a rejected request.
    """

    def __init__(self, app: ASGIApp, token: str, public_paths: Collection[str], handle_error: ErrorHandler) -> None:
        self._app, self._token = app, token.encode()
        self._public_paths, self._handle_error = public_paths, handle_error

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one ASGI request, given as `scope`, `receive` and `send`."""
        responder = self._app
        if scope["type"] == "http" and scope["path"] not in self._public_paths:
            request = Request(scope)
            if error := self._find_access_error(request):
                responder = await self._handle_error(request, error)
        await responder(scope, receive, send)

    def _find_access_error(self, request: Request) -> HTTPException | None:
        if self._token:
            # Starlette decodes headers as Latin-1, so this restores the original bytes.
            authorization = request.headers.get("authorization", "").encode("latin-1")
            if not secrets.compare_digest(authorization, b"Bearer " + self._token):
                message = "the token is wrong" if authorization else "the token is missing"
                return HTTPException(
                    401, f"{message}: send 'Authorization: Bearer TOKEN'", {"WWW-Authenticate": "Bearer"}
                )
        elif not _is_loopback_host_header(request.headers.get("host", "localhost")):  # prevents DNS rebinding
            return HTTPException(403, "without a token, the Host header must be localhost or a loopback address")
        elif request.method != "GET" and request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            # Prevents cross-site request forgery, which could make the server write files.
            return HTTPException(403, "without a token, the server rejects POST requests from pages of other sites")
        return None


@lru_cache(16)
def _is_loopback_host_header(host_header: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host_header}").hostname)
    except ValueError:
        return False
