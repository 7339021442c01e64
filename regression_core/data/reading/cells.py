"""What a file holds before it is known which cells are names, numbers or groups."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Integers, Mask
from regression_core.data.original import Alternative, Note
from regression_core.errors import RegressionError
from regression_core.formatting import listing, shortened

_PADDING = "\0 \t\r\n\v\f\x1a\xa0\u2009\u200b\u202f\u3000\ufeff"
LONGEST_WORDS = 300  # normalising takes quadratic time on a long run of accents

Row = tuple[str, ...]


class Question(RegressionError):
    """The file can be read in several ways, and nothing in it tells which is meant."""

    def __init__(self, doubt: str, answers: Sequence[Alternative], advice: str) -> None:
        super().__init__(f"{doubt} {advice}")
        self.doubt, self.answers = doubt, tuple(answers)


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. A cell has text, or a number that the file stores as a number, or neither."""

    text: pa.Array  # trimmed; null where there is none
    stored: Floats | None = None  # NaN where there is none

    @classmethod
    def of_text(cls, text: pa.Array, stored: Floats | None = None) -> "Cells":
        text = pc.utf8_trim(text, _PADDING)
        return cls(blanked(text, pc.equal(text, "")), stored)

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, rows: slice | Integers) -> "Cells":
        text = self.text[rows] if isinstance(rows, slice) else self.text.take(rows)
        return Cells(text, None if self.stored is None else self.stored[rows])

    def filled(self) -> Mask:
        has_text = mask(self.text.is_valid())
        return has_text if self.stored is None else has_text | ~np.isnan(self.stored)

    def stores_numbers(self) -> bool:
        return self.stored is not None and not np.isnan(self.stored).all()

    def written(self) -> pa.Array:
        """Every cell as text."""
        if self.stored is None:
            return self.text
        return pc.coalesce(self.text, pa.array(self.stored, from_pandas=True).cast(self.text.type))


@dataclass(eq=False)
class Grid:
    """A sheet or a text file, from its first cell to its last."""

    columns: list[Cells]
    lines: Integers  # each row's number in the file
    lengths: Integers | None = None  # in a text file, how many cells each row had
    separator: str | None = None
    quotes_first_cells: bool = False
    notes: list[Note] = field(default_factory=list)

    def rows(self, positions: Sequence[int] | Integers) -> list[Row]:
        """A few rows as text, with "" for an empty cell."""
        at = np.asarray(positions, dtype=np.int64)
        return list(zip(*(column[at].written().fill_null("").to_pylist() for column in self.columns), strict=True))

    def filled_rows(self) -> Integers:
        in_use = np.zeros(len(self.lines), dtype=bool)
        for column in self.columns:
            in_use |= column.filled()
        return np.flatnonzero(in_use)

    def turned(self, rows: Integers) -> "Grid":
        """These rows as columns."""
        text = pa.concat_arrays([column.text.take(rows) for column in self.columns])
        stored = [column.stored[rows] for column in self.columns if column.stored is not None]
        cells = Cells(text, np.concatenate(stored) if stored else None)
        starts = len(rows) * np.arange(len(self.columns))
        columns = [cells[starts + row] for row in range(len(rows))]
        return Grid(columns, np.arange(1, len(self.columns) + 1), separator=self.separator, notes=self.notes)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def tidy(text: str) -> str:
    """With single spaces, and each accent joined to its letter."""
    text = " ".join(text.split())
    return unicodedata.normalize("NFC", text) if len(text) <= LONGEST_WORDS else text


def mask(flags: pa.Array) -> Mask:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> Mask:
    """Which cells match an RE2 pattern as a whole, in any case."""
    return mask(pc.match_substring_regex(text, f"^(?:{pattern})$", ignore_case=True))


def blanked(text: pa.Array, where: pa.Array | Mask) -> pa.Array:
    return pc.if_else(where, None, text) if pc.any(where).as_py() else text


def quoted(text: str, most: int = 40) -> str:
    """A cell or a name, short enough for a note."""
    return f"“{shortened(' '.join(text.split()), most)}”"


def all_quoted(texts: Iterable[str], most: int = 4) -> str:
    return listing(map(quoted, texts), most)
