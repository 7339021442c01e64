"""Streamlit's scripts for the browser, which it names after what they draw."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from streamlit.file_util import get_static_dir

ROOT = Path(get_static_dir())
CHARTS = "PlotlyChart"
_IMPORT = re.compile(r'(?:from|import)"\./([\w.-]+\.js)"')
_IMPORTS_END = 10_000  # they stand at the top of a file


@cache
def script_of(element: str) -> str:
    """Its address, relative to any page."""
    (path,) = ROOT.glob(f"static/js/{element}.*.js")
    return path.relative_to(ROOT).as_posix()


def scripts_for(elements: Iterable[str]) -> list[str]:
    """Their scripts, and all that those import."""
    found = list(map(script_of, elements))
    for address in found:
        with (ROOT / address).open(encoding="utf-8") as file:
            names = _IMPORT.findall(file.read(_IMPORTS_END))
        found += [script for name in dict.fromkeys(names) if (script := f"static/js/{name}") not in found]
    return found
