"""The TOML configuration of `distill run`. docs/service.md describes each key."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlsplit

import msgspec
from msgspec import Meta, Struct

from kenlet.core.errors import UsageError
from kenlet.core.images import validate_box
from kenlet.runtime.collecting import MAX_MEGABYTES
from kenlet.runtime.server.options import ServeOptions
from kenlet.runtime.video.addresses import is_url
from kenlet.runtime.video.debouncing import DEFAULT_HOLD

DEFAULT_REGION = "default"
MAX_REGIONS_PER_CAMERA = 64

_PositiveInt = Annotated[int, Meta(gt=0)]
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_TOPIC_LEVEL = re.compile(r"[^/+#$]{1,100}")


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class CameraConfig(_Table, frozen=True):
    """A `[cameras.NAME]` table. Its paths are resolved against the configuration's directory."""

    source: str
    model: str
    regions: dict[str, Any] = {}  # boxes, which `_read_camera` validates by name
    hold: _PositiveInt = DEFAULT_HOLD
    recheck_seconds: Annotated[float, Meta(ge=0, le=3600)] = 1.0
    resolution: tuple[_PositiveInt, _PositiveInt] | None = None
    ca_file: str | None = None
    save_unknown: str | None = None
    save_unknown_mb: Annotated[float, Meta(gt=0)] = MAX_MEGABYTES

    @property
    def region_names(self) -> list[str]:
        """The names of `regions`, or of the single default region."""
        return list(self.regions) or [DEFAULT_REGION]


class MqttConfig(_Table, frozen=True):
    """The `[mqtt]` table."""

    url: str
    topic_prefix: str = "kenlet"
    discovery: bool = True
    discovery_prefix: str = "homeassistant"
    ca_file: str | None = None


class WebhookConfig(_Table, frozen=True):
    """The `[webhook]` table."""

    url: str
    headers: dict[str, str] = {}


class _TopLevel(_Table, frozen=True):
    cameras: Annotated[dict[str, Any], Meta(min_length=1)]
    server: dict[str, Any] | None = None
    mqtt: MqttConfig | None = None
    webhook: WebhookConfig | None = None
    device: str | None = None
    threads: _PositiveInt | None = None
    event_queue: _PositiveInt = 10_000


class _ServerTable(_Table, frozen=True):
    host: str = ServeOptions.host
    port: int = ServeOptions.port
    token: str | None = None


class ServiceConfig(Struct, frozen=True):
    """A validated configuration file."""

    cameras: dict[str, CameraConfig]
    server: ServeOptions | None
    mqtt: MqttConfig | None
    webhook: WebhookConfig | None
    device: str | None
    threads: int | None
    event_queue: int


def read_config(path: Path) -> ServiceConfig:
    """Read the file `path`, and expand each `${NAME}` in its strings from the environment.

    Raises:
        UsageError: The file is invalid. The message names the key, and never contains a variable's value.
    """
    try:
        top_level = _convert_table(_expand_variables(tomllib.loads(path.read_text("utf-8-sig")), ""), _TopLevel, "")
        fields = msgspec.structs.asdict(top_level)
        fields["cameras"] = {name: _read_camera(name, table, path.parent) for name, table in top_level.cameras.items()}
        if top_level.server is not None:
            fields["server"] = _read_server(top_level.server)
        if mqtt := top_level.mqtt:
            _validate_url(mqtt.url, ("mqtt", "mqtts"), "mqtt.url")
            for key in ("topic_prefix", "discovery_prefix"):
                for level in getattr(mqtt, key).split("/"):
                    _validate_topic_level(level, f"mqtt.{key}")
            fields["mqtt"] = _resolve_paths(mqtt, ["ca_file"], path.parent)
        if top_level.webhook:
            _validate_url(top_level.webhook.url, ("http", "https"), "webhook.url")
        return ServiceConfig(**fields)
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8, which TOML requires: save it in that encoding") from None
    except (tomllib.TOMLDecodeError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None


def _expand_variables(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return {name: _expand_variables(item, f"{key}.{name}".lstrip(".")) for name, item in value.items()}

    def get_variable(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise UsageError(f"{key} uses the environment variable {match[1]}, which is not set")
        is_url_credential = "://" in value[: match.start()] and "@" in value[match.end() :]
        return quote(os.environ[match[1]], safe="") if is_url_credential else os.environ[match[1]]

    return _VARIABLE.sub(get_variable, value) if isinstance(value, str) else value


def _convert_table[T](table: Any, table_type: type[T], key: str) -> T:
    try:
        return msgspec.convert(table, table_type, strict=False)  # a number may come from a variable
    except msgspec.ValidationError as error:
        cause, _, location = str(error).partition(" - at `$")
        raise UsageError(f"{(key + location.rstrip('`')).lstrip('.') or 'the top level'}: {cause}") from None


def _read_camera(name: str, table: Any, base_directory: Path) -> CameraConfig:
    key = f"cameras.{name}"
    _validate_topic_level(name, key)
    camera = _convert_table(table, CameraConfig, key)
    if len(camera.regions) > MAX_REGIONS_PER_CAMERA:
        raise UsageError(f"{key}.regions has {len(camera.regions)} entries: the limit is {MAX_REGIONS_PER_CAMERA}")
    for region, box in camera.regions.items():
        _validate_topic_level(region, f"{key}.regions.{region}")
        try:
            camera.regions[region] = validate_box(box)
        except UsageError as error:
            raise UsageError(f"{key}.regions.{region}: {error}") from None
    path_keys = ["model", "ca_file", "save_unknown", *([] if is_url(camera.source) else ["source"])]
    return _resolve_paths(camera, path_keys, base_directory)


def _read_server(table: dict[str, Any]) -> ServeOptions:
    fields = msgspec.structs.asdict(_convert_table(table, _ServerTable, "server"))
    try:
        return ServeOptions(**fields)
    except UsageError as error:
        raise UsageError(f"server: {error}") from None


def _resolve_paths[T: Struct](table: T, keys: list[str], base_directory: Path) -> T:
    paths = {key: str(base_directory / Path(path).expanduser()) for key in keys if (path := getattr(table, key))}
    return msgspec.structs.replace(table, **paths)


def _validate_topic_level(name: str, key: str) -> None:
    if not (_TOPIC_LEVEL.fullmatch(name) and name.isprintable()):
        raise UsageError(f"{key}: a name must have 1 to 100 printable characters, and none of / + # $")


def _validate_url(url: str, schemes: tuple[str, str], key: str) -> None:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError(f"{key} must have the form {schemes[0]}://[USER:PASSWORD@]HOST[:PORT], or use {schemes[1]}://")
