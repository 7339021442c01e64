"""The file that data were read from, and the choices made in reading it. Users store these, so no field may change."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pyarrow as pa

from regression_core.arrays import Integers
from regression_core.errors import RegressionError
from regression_core.limits import MAX_ROWS

Mark = Literal[".", ","]
Encoding = Literal["utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman"]

_OPPOSITES = (("skip_rows", "keep_rows"), ("as_written", "as_numbers"))


@dataclass(frozen=True)
class Choices:
    """What overrules the reader's guesses. Rows go by their number in the file."""

    sheet: str | None = None
    encoding: Encoding | None = None
    separator: str | None = None  # "" for none
    sideways: bool | None = None
    names_row: int | None = None  # 0 for none
    skip_rows: tuple[int, ...] = ()
    keep_rows: tuple[int, ...] = ()
    decimal: Mark | None = None  # for the columns that nothing else settles
    decimals: dict[str, Mark] = field(default_factory=dict)  # by column, whatever the rest of the file suggests
    as_written: tuple[str, ...] = ()  # columns whose cells stay the words that they are
    as_numbers: tuple[str, ...] = ()
    as_missing: tuple[str, ...] = ()  # categories whose doubtful group, such as NA or a labelled 99, means missing
    unnamed_columns: bool = True  # those with a blank or repeated name
    fill_merged: bool = True
    short_labels: bool = True
    missing_codes: bool = True  # those that an SPSS file declares
    weights: bool = True

    def plus(self, more: "Choices") -> "Choices":
        """With all that `more` asks for, which wins where the two disagree."""
        if more.sheet not in (None, self.sheet):
            return more  # the other choices were about another table
        plain = vars(Choices())
        news: dict[str, Any] = {name: value for name, value in vars(more).items() if value != plain[name]}
        if more.sideways not in (None, self.sideways):  # rows are numbered differently now
            return replace(self, **{"names_row": None, "skip_rows": (), "keep_rows": (), **news})
        for pair in _OPPOSITES:
            for name, opposite in (pair, pair[::-1]):
                news[name] = tuple(sorted({*vars(self)[name], *vars(more)[name]} - {*vars(more)[opposite]}))
        news["decimals"] = self.decimals | more.decimals
        news["as_missing"] = tuple(sorted({*self.as_missing, *more.as_missing}))
        return replace(self, **news)


@dataclass(frozen=True)
class Alternative:
    """Another way to read the file."""

    label: str
    choices: Choices


@dataclass(frozen=True)
class Note:
    """Something that the reader decided, and the way to decide otherwise."""

    text: str
    undo: Alternative | None = None

    @classmethod
    def of(cls, text: str, label: str, **choices: Any) -> "Note":
        return cls(text, Alternative(label, Choices(**choices)))


@dataclass(frozen=True)
class Original:
    name: str
    size: int
    packed: bytes = field(repr=False)  # the file, in Zstandard
    choices: Choices = field(default_factory=Choices)
    sheet: str | None = None  # the one that was read
    notes: tuple[Note, ...] = ()
    rows: bytes = field(default=b"", repr=False)  # each case's row in the file, packed

    @classmethod
    def of(cls, name: str, content: bytes, choices: Choices | None = None) -> "Original":
        return cls(name, len(content), pa.compress(content, "zstd", asbytes=True), choices or Choices())

    @property
    def weighting(self) -> str:
        """What the file's weights did. Empty if none were used."""
        return next((note.text for note in self.notes if note.undo and not note.undo.choices.weights), "")

    @property
    def doubtful_columns(self) -> list[str]:
        """Those whose numbers depend on the decimal mark."""
        return list(dict.fromkeys(name for note in self.notes if note.undo for name in note.undo.choices.decimals))

    def content(self) -> bytes:
        try:
            return pa.decompress(self.packed, self.size, "zstd", asbytes=True)
        except (OSError, ValueError):
            raise RegressionError("The stored copy of this file is damaged. Upload the file again.") from None

    def read_as(self, sheet: str | None, notes: list[Note], rows: Integers) -> "Original":
        return replace(self, sheet=sheet, notes=tuple(notes), rows=pack_rows(rows))

    def cases_in(self, other: "Original") -> dict[int, int]:
        """The number that each case has in another reading of the same file, if it is there."""
        mine, theirs = unpack_rows(self.rows), unpack_rows(other.rows)
        is_same_grid = (self.sheet, self.choices.weights) == (other.sheet, other.choices.weights)
        if not is_same_grid or self.choices.sideways != other.choices.sideways:
            return {}
        if mine == theirs:
            return {case: case for case in range(1, len(mine) + 1)}
        cases = {row: case for case, row in enumerate(theirs, 1)}
        return {case: cases[row] for case, row in enumerate(mine, 1) if row in cases}


def pack_rows(rows: Integers) -> bytes:
    """Row numbers as the steps between them, deflated."""
    return zlib.compress(np.diff(rows, prepend=0).astype("<i4").tobytes(), 1)


def unpack_rows(packed: bytes) -> list[int]:
    return np.frombuffer(zlib.decompressobj().decompress(packed, 4 * MAX_ROWS), "<i4").cumsum().tolist()
