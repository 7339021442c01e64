"""The browser's side of the stage. It travels with the first answer, so it works under any path and install."""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from regression_core.results.notation import SYMBOLS

BROWSER = Path(__file__).parent / "browser"
LOADER = BROWSER / "loader.js"


@dataclass(frozen=True)
class Code:
    files: dict[str, str]
    symbols: dict[str, str]


def read_code(folder: Path = BROWSER) -> Code:
    # macOS leaves a binary "._name.js" beside a file on some disks.
    paths = (path for ending in ("js", "css", "html") for path in folder.glob(f"[a-z]*.{ending}"))
    files = {path.name: path.read_text(encoding="utf-8") for path in paths if path.name != LOADER.name}
    return Code(files, {name: entry.explanation for name, entry in SYMBOLS.items()})


@cache
def compressed_code() -> bytes:
    return gzip.compress(msgspec.json.encode(read_code()))
