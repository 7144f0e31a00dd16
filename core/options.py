"""Options are dataclass fields with help text, so that Python and the command line share names and defaults."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import wraps
from typing import Any

from kenlet.core.errors import UsageError

DEFAULT_KEEP = 0.95
DEVICE_HELP = "cpu, cuda, cuda:N or an OpenVINO device. Default: cpu; for TensorRT, cuda."
THREADS_HELP = "CPU threads for the engine. Default: all."
OVERWRITE_HELP = "Replace --out if it is a Kenlet model directory."


def option(default: Any, help: str, group: str | None = None) -> Any:
    """Declare a dataclass field that is also a command-line flag.

    Args:
        default: The default value in both interfaces.
        help: The text for `--help` and the API reference.
        group: The section of `--help` that lists the flag. None lists it in the first section.
    """
    return field(default=default, metadata={"help": help, "group": group})


def use_signature_of[**P, Job, R](job_type: Callable[P, Job]) -> Callable[[Callable[[Job], R]], Callable[P, R]]:
    """Decorate a function of one `job_type` instance so that it takes that dataclass's constructor arguments.

    Editors complete those arguments, and mypy checks them.
    """

    def decorate(function: Callable[[Job], R]) -> Callable[P, R]:
        @wraps(function, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
            return function(job_type(*args, **kwargs))

        return_type = inspect.signature(function).return_annotation
        vars(wrapper)["__signature__"] = inspect.signature(job_type).replace(return_annotation=return_type)
        return wrapper

    return decorate


def validate_conditions(violations: Mapping[str, object]) -> None:
    """Raise `UsageError` with the first message (key) of `violations` whose condition (value) is true."""
    for message, is_violated in violations.items():
        if is_violated:
            raise UsageError(message)


def validate_keep(keep: float | None) -> None:
    """Raise `UsageError` unless `keep`, the fraction of known images to accept, is None or in (0, 1)."""
    if keep is not None and not 0 < keep < 1:
        raise UsageError(f"keep must be a fraction between 0 and 1, such as {DEFAULT_KEEP}, not {keep}")


def validate_positive(**values: float | None) -> None:
    """Raise a `UsageError` that names the first keyword in `values` that is neither None nor positive."""
    for name, value in values.items():
        if value is not None and not value > 0:
            raise UsageError(f"{name} must be above 0, not {value}")
