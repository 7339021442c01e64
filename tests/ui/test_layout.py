"""Imports point one way."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.harness import ROOT

# A part may import those before it. Loose modules that are not named come first.
LAYERS = {
    "regression_core": "fitting data results simulation predictors checks record report course exercises classes",
    "regression_ui": "server state figures widgets stage sections navigation",
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path.read_text(encoding="utf-8")
    for package in LAYERS
    for path in (ROOT / package).rglob("*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(MODULES[module])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inside = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inside)


IMPORTS = {module: set(imports(module)) for module in MODULES}


def height(module):
    package, *parts = module.split(".")
    layers = LAYERS[package].split()
    if not parts:  # the core's front door gathers its parts
        return list(LAYERS).index(package), len(layers) * (package == "regression_core")
    return list(LAYERS).index(package), layers.index(parts[0]) if parts[0] in layers else -1


def test_no_part_imports_one_above_it():
    upwards = [(m, name) for m, names in IMPORTS.items() for name in names & MODULES.keys() if height(name) > height(m)]
    assert not upwards


def test_there_is_no_circle_of_imports():
    order = TopologicalSorter({module: names & MODULES.keys() for module, names in IMPORTS.items()}).static_order()
    assert len(list(order)) == len(MODULES)


@pytest.mark.parametrize(
    ("pattern", "home"),
    [(r"(streamlit|plotly)\b", "regression_ui"), (r"streamlit\.(runtime|web|proto)|starlette", "regression_ui.server")],
)
def test_a_library_is_used_only_where_it_belongs(pattern, home):
    users = {module for module, names in IMPORTS.items() if any(re.match(pattern, name) for name in names)}
    assert users and all(module.startswith(home) for module in users)


def test_each_page_starts_with_the_one_import_that_loads_all_it_needs():
    """Otherwise visitors who arrive together on a cold server can deadlock an import."""
    needed = set()
    for page in (ROOT / "pages").glob("*.py"):
        imports = [node for node in ast.parse(page.read_bytes()).body if isinstance(node, ast.ImportFrom)]
        own = [node for node in imports if node.module.startswith("regression_")]
        assert own[0].module == "regression_ui.navigation", page.name
        needed |= set(map(ast.unparse, own))
    script = [
        "import sys, regression_ui.navigation",
        "had = set(sys.modules)",
        *needed,
        "print(set(sys.modules) - had)",
    ]
    late = subprocess.run([sys.executable, "-c", ";".join(script)], cwd=ROOT, capture_output=True, check=True)
    assert late.stdout.strip() == b"set()"
