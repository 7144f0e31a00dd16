"""The base application: access control, JSON errors, and static files under a same-origin content security policy."""

from collections.abc import Callable, Collection
from importlib.metadata import version
from importlib.resources import files
from pathlib import PurePath
from typing import Any

import msgspec
from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from kenlet.core.errors import KenletError, UnreadableImage, UsageError
from kenlet.runtime.server.web.access import AccessMiddleware
from kenlet.runtime.server.web.options import WebOptions

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # another command or version may use this port later
}


class JsonResponse(JSONResponse):
    """A JSON response encoded by msgspec, which is faster than Starlette's encoder and accepts dataclasses."""

    def render(self, content: Any) -> bytes:
        """Encode `content` as JSON."""
        return msgspec.json.encode(content)


def create_web_app(
    options: WebOptions,
    package: str,
    public_paths: Collection[str] = (),
    on_error: Callable[[int], None] = lambda status: None,
) -> FastAPI:
    """Create an application. Its routes report errors by raising `HTTPException` or `KenletError`.

    Args:
        options: Provides the token.
        package: The package of the static files. Its page.html is served at /, and its scripts and style sheets
            beside the shared style.css and client.js. Static files require no token.
        public_paths: Further paths that require no token.
        on_error: Receives the HTTP status of each error response.
    """
    app = FastAPI(
        title="Kenlet",
        version=version("kenlet"),
        docs_url=None,  # those pages load their scripts from other hosts
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )

    @app.exception_handler(HTTPException)
    @app.exception_handler(KenletError)
    async def handle_error(_: Request, error: HTTPException | KenletError) -> Response:
        if isinstance(error, KenletError):
            error = HTTPException(400 if isinstance(error, UnreadableImage | UsageError) else 500, str(error))
        on_error(error.status_code)
        return JsonResponse({"error": error.detail}, error.status_code, error.headers)

    static_files = _read_static_files(package)

    async def get_static_file(request: Request) -> Response:
        content, media_type = static_files[request.scope["path"]]
        return Response(content, headers=_PAGE_HEADERS, media_type=media_type)

    for path in static_files:
        app.add_route(path, get_static_file, include_in_schema=False)
    app.add_middleware(
        AccessMiddleware,
        token=options.resolved_token,
        public_paths={*static_files, *public_paths},
        handle_error=handle_error,
    )
    return app


def _read_static_files(package: str) -> dict[str, tuple[bytes, str]]:
    """Return each file's content and media type by URL path. They are preloaded, so no request opens a file."""
    static_files = {}
    for file in (files(__package__) / "style.css", files(__package__) / "client.js", *files(package).iterdir()):
        if media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix):
            static_files["/" if file.name == "page.html" else f"/{file.name}"] = file.read_bytes(), media_type
    return static_files
