"""The course's symbols, read from notation.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Symbol:
    name: str
    meaning: str
    formula: str = ""
    spss: str = ""
    r: str = ""
    books: str = ""
    dutch: str = ""

    @property
    def explanation(self) -> str:
        return f"{self.name}. {self.meaning}"


SYMBOLS = {
    symbol: Symbol(**entry)
    for symbol, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}
