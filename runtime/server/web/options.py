"""The address and token of a server. This module does not import the web stack."""

import ipaddress
import os
from dataclasses import dataclass

from kenlet.core.options import option, validate_conditions

TOKEN_VARIABLE = "KENLET_TOKEN"


def is_loopback(host: str | None) -> bool:
    """Return whether `host` is "localhost" or a loopback IP address."""
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


@dataclass(frozen=True, kw_only=True)
class WebOptions:
    """The options that `serve` and `review` share."""

    host: str = option("127.0.0.1", "The address to listen on. A non-loopback address requires a token.")
    port: int = option(8000, "The port to listen on. 0 selects a free port.")
    token: str | None = option(None, f"The bearer token that clients must send. Default: ${TOKEN_VARIABLE}.")

    def __post_init__(self) -> None:
        is_unprotected = not (self.resolved_token or is_loopback(self.host))
        is_invalid_header = not self.resolved_token.isprintable() or self.resolved_token != self.resolved_token.strip()
        validate_conditions(
            {
                f"port must be from 0 to 65535, not {self.port}": not 0 <= self.port <= 65535,
                f"host {self.host!r} requires a token: set {TOKEN_VARIABLE}, or pass --token": is_unprotected,
                "the token has a control character, or a leading or trailing space: remove it": is_invalid_header,
            }
        )

    @property
    def resolved_token(self) -> str:
        """`token`, else the environment's token, else an empty string."""
        return self.token or os.environ.get(TOKEN_VARIABLE, "")
