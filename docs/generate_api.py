"""Prints docs/api.md, from the signatures and docstrings of the public interface.

python docs/generate_api.py > docs/api.md
"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

MODULES = [
    "kenlet.runtime",
    "kenlet.runtime.collecting",
    "kenlet.runtime.server",
    "kenlet.runtime.service",
    "kenlet.distill",
    "kenlet.export",
    "kenlet.review",
    "kenlet.benchmarks",
]
HEADER = """# API reference

Generated from the docstrings with `python docs/generate_api.py > docs/api.md`.
[Predicting from Python](python.md) has examples.
Each field of an options class is a keyword argument of its function, and a flag of its command."""
SECTION_TITLE = re.compile(r"^(Args|Attributes|Returns|Yields|Raises):\n((?:    .*(?:\n|$))+)", re.M)


def format_docstring(member: Any) -> str:
    """Convert the Google-style docstring of `member` to Markdown."""

    def format_section(match: re.Match[str]) -> str:
        body = re.sub(r"\n {8,}", " ", match[2])
        if match[1] in ("Returns", "Yields"):
            return f"**{match[1]}:** {' '.join(body.split())}\n"
        return f"**{match[1]}**\n\n" + re.sub(r"^    ([\w*]+):", r"- `\1`:", body, flags=re.M)

    return SECTION_TITLE.sub(format_section, inspect.cleandoc(member.__doc__)).strip()


def format_signature(name: str, function: Any) -> str:
    """Return `name` with the parameters of `function` and their defaults. Options are abbreviated to `**options`."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    if "__signature__" in getattr(function, "__dict__", {}):
        parameters = [parameter for parameter in parameters if parameter.kind != parameter.KEYWORD_ONLY]
        parameters.append(inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD))
    return f"`{name}{inspect.Signature(parameters)}`"


def format_class(name: str, cls: type) -> Iterator[str]:
    """Yield the paragraphs for the class `cls`, which is exported as `name`."""
    yield f"### `{name}`"
    yield format_docstring(cls)
    if options := [field for field in getattr(cls, "__dataclass_fields__", {}).values() if "help" in field.metadata]:
        yield "\n".join(["| Option | Default | Meaning |", "|---|---|---|", *map(format_option, options)])
        return
    for member_name, member in vars(cls).items():
        if isinstance(member, property) and not member_name.startswith("_"):
            yield f"#### `{name}.{member_name}`\n\n{format_docstring(member)}"
        elif inspect.isroutine(member) and not member_name.startswith("_"):
            method = getattr(cls, member_name)
            yield f"#### {format_signature(f'{name}.{member_name}', method)}\n\n{format_docstring(method)}"


def format_option(field: dataclasses.Field) -> str:
    """Return the table row of the option `field`."""
    return f"| `{field.name}` | `{field.default!r}` | {field.metadata['help'].replace('|', r'\|')} |"


def generate_reference() -> str:
    """Return the Markdown for the names in `__all__` of each of `MODULES`, with the functions first."""
    paragraphs = [HEADER]
    for module in map(import_module, MODULES):
        paragraphs.append(f"## {module.__name__}")
        members = {name: getattr(module, name) for name in module.__all__}
        for name, member in sorted(members.items(), key=lambda item: inspect.isclass(item[1])):
            if inspect.isclass(member):
                paragraphs += format_class(name, member)
            else:
                paragraphs += [f"### {format_signature(name, member)}", format_docstring(member)]
    return "\n\n".join(paragraphs)


if __name__ == "__main__":
    print(generate_reference())
