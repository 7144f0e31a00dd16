"""Certificate verification for `https://` and `rtsps://` sources."""

import errno
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import av

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import UnreadableImage, UsageError
from kenlet.runtime.video.addresses import split_url

_DEFAULT_PORTS = {"https": 443, "rtsps": 322, "rtmps": 443}


def is_tls_url(url: str) -> bool:
    """Return whether the scheme of `url` uses TLS."""
    return split_url(url)[0].lower() in _DEFAULT_PORTS


def get_tls_options(url: str, ca_file: StrPath | None, timeout: float) -> dict[str, str]:
    """Return the FFmpeg options that verify the server's certificate.

    Args:
        url: The server's URL.
        ca_file: The PEM file of trusted certificates. None selects the system's root certificates.
        timeout: The connection timeout in seconds.
    """
    if ca_file is None:
        bundle = _find_system_bundle()
        return {"ca_file": str(bundle)} if bundle else {}
    options, context = {"ca_file": str(ca_file)}, _create_context(ca_file)
    context.check_hostname = False
    with suppress(OSError, ValueError):  # FFmpeg then fails too, and `raise_tls_error` names the cause
        certificate = _get_server_certificate(url, context, timeout)
        # A trusted self-signed certificate identifies the camera, though it rarely names the camera's host.
        if certificate["issuer"] == certificate["subject"] and (name := _get_certified_name(certificate)):
            options["verifyhost"] = name
    return options


def raise_tls_error(ffmpeg_error: av.FFmpegError, url: str, ca_file: StrPath | None, timeout: float) -> None:
    """Raise `UnreadableImage` if a certificate caused `ffmpeg_error`, because FFmpeg reports only an I/O error.

    `url`, `ca_file` and `timeout` are as in `get_tls_options`.
    """
    if isinstance(ffmpeg_error, av.InvalidDataError) and ".m3u8" in url:
        raise UnreadableImage(
            "cannot read the HLS segments: FFmpeg verifies them only against /etc/pki/tls/cert.pem, "
            "so link that path to your CA bundle"
        ) from None
    if ffmpeg_error.errno != errno.EIO:
        return
    context = _create_context(ca_file or _find_system_bundle())
    try:
        _get_server_certificate(url, context, timeout)
    except ssl.SSLCertVerificationError as error:
        raise UnreadableImage(
            f"the server's TLS certificate is not trusted ({error.verify_message.rstrip('.')}): "
            "pass its certificate, or its issuer's, as --ca-file"
        ) from None
    except (OSError, ValueError):
        return


def _find_system_bundle() -> Path | None:
    """PyAV's Linux wheels search only Fedora's path. A standalone Python knows only Debian's directory."""
    paths = ssl.get_default_verify_paths()
    candidates = (paths.cafile, paths.capath and Path(paths.capath, "ca-certificates.crt"))
    return next((Path(path) for path in candidates if path and Path(path).is_file()), None)


def _create_context(ca_file: StrPath | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise UsageError(
            f"cannot load --ca-file {ca_file} ({error.strerror}): pass a certificate in PEM format"
        ) from error
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # FFmpeg does not apply these checks
    return context


def _get_server_certificate(url: str, context: ssl.SSLContext, timeout: float) -> dict[str, Any]:
    scheme, authority, _ = split_url(url)
    server = urlsplit("//" + authority.rpartition("@")[2])  # `urlsplit` rejects some passwords
    with (
        socket.create_connection(
            (server.hostname, server.port or _DEFAULT_PORTS[scheme.lower()]), timeout
        ) as connection,
        context.wrap_socket(connection, server_hostname=server.hostname) as tls_connection,
    ):
        return tls_connection.getpeercert() or {}


def _get_certified_name(certificate: dict[str, Any]) -> str | None:
    fields = (*certificate.get("subjectAltName", ()), *(field for part in certificate["subject"] for field in part))
    return next((value for field_name, value in fields if field_name in ("DNS", "IP Address", "commonName")), None)
