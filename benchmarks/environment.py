"""Describes the hardware and software on which a measurement ran."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from kenlet.core.parallel import get_cpu_count

_INSTRUCTION_SETS = ("avx2", "avx512_vnni", "avx512_bf16", "amx_bf16")
_PACKAGES = ("kenlet", "onnxruntime", "onnxruntime-gpu", "openvino", "pillow", "numpy")


def describe_processor() -> str:
    """Return the CPU's name and, on x86 Linux, its instruction sets that affect inference speed."""
    with suppress(OSError, KeyError):
        lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
        cpu_info = {name.strip(): value.strip() for name, _, value in lines}
        flags = [flag for flag in _INSTRUCTION_SETS if flag in cpu_info["flags"].split()]
        return f"{cpu_info['model name']} ({', '.join(flags)})"
    return platform.processor() or platform.machine()


def describe_environment(threads: int | None) -> dict[str, str]:
    """Return the processor, the number of `threads` (None for all cores), the system and the library versions."""
    environment = {
        "processor": describe_processor(),
        "threads": str(threads or get_cpu_count()),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
    }
    for package in _PACKAGES:
        with suppress(PackageNotFoundError):
            environment[package] = version(package)
    return environment
