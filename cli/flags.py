"""Generates flags from a dataclass of options, so that names, defaults and help text are written once."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand

from kenlet.core.errors import UsageError
from kenlet.core.images import Box, parse_box
from kenlet.core.options import DEVICE_HELP, THREADS_HELP

Command = Callable[..., None]
ModelArgument = Annotated[Path, typer.Argument(help="A model directory.")]
OutputOption = Annotated[Path, typer.Option(help="The model directory to write.")]
DeviceOption = Annotated[str | None, typer.Option(help=DEVICE_HELP)]
ThreadsOption = Annotated[int | None, typer.Option(help=THREADS_HELP)]


class _FlagType(NamedTuple):
    """The type that Typer parses for an option, and the conversion to the option's own type."""

    annotation: Any
    metavar: str | None = None
    parse: Callable[[Any], Any] = lambda value: value


def _parse_descriptions(items: list[str]) -> dict[str, str]:
    descriptions = {name: text for name, _, text in (item.partition("=") for item in items)}
    if not all(descriptions.values()):
        raise UsageError("--describe takes CLASS=TEXT, such as --describe 'rust=a bean leaf with brown spots'")
    return descriptions


def _parse_recalls(items: list[str]) -> dict[str, float]:
    recalls: dict[str, float] = {}
    for item in items:
        name, _, number = item.rpartition("=")
        if name in recalls:
            raise UsageError(f"--recall names {name} twice: give one recall for each class")
        with suppress(ValueError):
            recalls[name] = float(number)
        if not name or name not in recalls:
            raise UsageError(f"--recall takes CLASS=FRACTION, such as --recall crack=0.99, not {item!r}")
    return recalls


_FLAG_TYPES: dict[object, _FlagType] = {
    Mapping[str, str] | None: _FlagType(list[str] | None, "CLASS=TEXT", _parse_descriptions),
    Mapping[Any, float] | None: _FlagType(list[str] | None, "CLASS=FRACTION", _parse_recalls),
    Sequence[str] | None: _FlagType(str | None, "NAME,NAME", lambda text: [name.strip() for name in text.split(",")]),
    list[str] | None: _FlagType(list[str] | None, "TEXT"),
    Box | None: _FlagType(str | None, "L,T,R,B", parse_box),
    Path | str | None: _FlagType(Path | None),
}


def add_flags(options_type: type, exclude: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Decorate a command that takes `**options` with one flag for each field of `options_type` not in `exclude`."""
    fields = [field for field in dataclasses.fields(options_type) if field.name not in exclude]
    flag_types = {field.name: _FLAG_TYPES.get(field.type, _FlagType(field.type)) for field in fields}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def wrapper(**values: Any) -> None:
            parsed = {name: flag.parse(values[name]) for name, flag in flag_types.items() if values[name] is not None}
            command(**values | parsed)

        declared = inspect.signature(command).parameters.values()
        parameters = [parameter for parameter in declared if parameter.kind != parameter.VAR_KEYWORD]
        parameters += [_build_parameter(field, flag_types[field.name]) for field in fields]
        wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return wrapper

    return decorate


def _build_parameter(field: dataclasses.Field, flag_type: _FlagType) -> inspect.Parameter:
    names = [f"--{field.name.replace('_', '-')}"] if field.default is False else []  # omits the --no- form
    flag = typer.Option(
        *names, help=field.metadata["help"], metavar=flag_type.metavar, rich_help_panel=field.metadata["group"]
    )
    annotation = Annotated[flag_type.annotation, flag]  # type: ignore[name-defined]
    return inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=annotation)


class GroupedCommand(TyperCommand):
    """A command whose help lists the ungrouped options first, then one section for each group."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write the sections for the context `ctx` to Click's help `formatter`."""
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                default_title = "Arguments" if parameter.param_type_name == "argument" else "Options"
                sections.setdefault(getattr(parameter, "rich_help_panel", None) or default_title, []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)
