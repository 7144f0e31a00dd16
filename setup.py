"""Maps each top-level source directory to a subpackage of `kenlet`. All other metadata is in pyproject.toml."""

from setuptools import find_packages, setup

packages = find_packages(exclude=["tests", "tests.*", "benchmarks.scripts"])
setup(
    packages=[f"kenlet.{name}" for name in packages],
    package_dir={f"kenlet.{name}": name for name in packages if "." not in name},
)
