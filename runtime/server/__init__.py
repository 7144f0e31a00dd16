"""Serves a model directory over HTTP. The web stack is imported on first use."""

from dataclasses import dataclass

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import require_extra
from kenlet.core.options import use_signature_of
from kenlet.runtime.reloading import ReloadableModel, watch_models
from kenlet.runtime.server.options import ServeOptions

__all__ = ["ServeOptions", "serve"]


@dataclass(frozen=True)
class _ServeArguments(ServeOptions):
    model: StrPath


@use_signature_of(_ServeArguments)
def serve(arguments: _ServeArguments) -> None:
    """Serve the model directory `model` until SIGINT or SIGTERM, then complete the accepted requests.

    The model is reloaded when its directory changes, and on SIGHUP. The keyword arguments are the fields of
    `ServeOptions`.

    Raises:
        KenletError: The model cannot be loaded, or the port cannot be bound.
    """
    require_extra("serve")
    from kenlet.runtime.server.app import create_app
    from kenlet.runtime.server.web.listening import open_listener, serve_app

    models = [ReloadableModel(arguments.model, arguments.device, arguments.threads)]
    app = create_app(models, arguments)
    with watch_models(models):
        serve_app(app, open_listener(arguments), f"Serving {arguments.model}")
