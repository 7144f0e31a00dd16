"""The import rules of docs/architecture.md. Imports inside functions count."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from helpers.project import PACKAGES, PROJECT_DIRECTORY

REEXPORT_PATH = PROJECT_DIRECTORY / "runtime/review.py"  # a documented import path of `kenlet.review`


def list_imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def build_import_graph(directory):
    """Map each child of `directory` to the other children that it imports. `__init__.py` is the package's interface."""
    prefix = ".".join(["kenlet", *directory.relative_to(PROJECT_DIRECTORY).parts, ""])
    graph = defaultdict(set)
    for path in set(directory.rglob("*.py")) - {directory / "__init__.py"}:
        child = path.relative_to(directory).parts[0].removesuffix(".py")
        imported = {name.removeprefix(prefix).split(".")[0] for name in list_imports(path) if name.startswith(prefix)}
        graph[child] |= imported - {child}
    return graph


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_imports_only_earlier_packages(package):
    paths = set((PROJECT_DIRECTORY / package).rglob("*.py")) - {REEXPORT_PATH}
    imported = {name.split(".")[1] for path in paths for name in list_imports(path) if name.startswith("kenlet.")}
    assert imported and imported <= set(PACKAGES[: PACKAGES.index(package) + 1])


@pytest.mark.parametrize("package", PACKAGES)
def test_subpackages_have_no_import_cycle(package):
    graphs = [build_import_graph(path.parent) for path in (PROJECT_DIRECTORY / package).rglob("__init__.py")]
    for graph in graphs:
        TopologicalSorter(graph).prepare()  # raises CycleError, which lists the cycle
    assert any(imported for graph in graphs for imported in graph.values())


def test_no_test_module_is_imported():
    paths = (PROJECT_DIRECTORY / "tests").rglob("*.py")
    roots = {name.split(".")[0] for path in paths for name in list_imports(path)}
    assert "helpers" in roots and not {root for root in roots if root.startswith(("test", "conftest"))}
