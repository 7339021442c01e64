"""What a file holds before it is known which cells are names, numbers or groups."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Integers, Mask
from regression_core.data.original import Note
from regression_core.data.reading.numbers import Numbers, scan
from regression_core.data.reading.size import check_unpacked
from regression_core.data.reading.text import mask, trimmed
from regression_core.errors import RegressionError

Row = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. A cell has text, or a number that the file stores as a number, or neither."""

    text: pa.Array  # trimmed; null where there is none
    stored: Floats | None = None  # NaN where there is none

    @classmethod
    def of_text(cls, text: pa.Array, stored: Floats | None = None) -> "Cells":
        return cls(trimmed(text), stored)

    def __getitem__(self, rows: slice | Integers) -> "Cells":
        text = self.text[rows] if isinstance(rows, slice) else self.text.take(rows)
        return Cells(text, None if self.stored is None else self.stored[rows])

    @cached_property
    def numbers(self) -> Numbers:
        return scan(self.text, self.stored)

    @cached_property
    def strays(self) -> pa.Array:
        """The cells that are neither a number nor a spelling of missing."""
        return self.text.filter(self.numbers.stray)

    def filled(self) -> Mask:
        has_text = mask(self.text.is_valid())
        return has_text if self.stored is None else has_text | ~np.isnan(self.stored)

    def written(self) -> pa.Array:
        """Every cell as text."""
        if self.stored is None:
            return self.text
        return pc.coalesce(self.text, pa.array(self.stored, from_pandas=True).cast(self.text.type))


@dataclass(eq=False)
class Grid:
    """The rows of a sheet or a text file that hold something."""

    columns: list[Cells]
    lines: Integers  # each row's number in the file
    after_gap: Mask  # whether it has an empty row above it
    lengths: Integers | None = None  # in a text file, how many cells it had
    sheet: str | None = None
    separator: str | None = None
    quotes_first_cells: bool = False
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def of(cls, columns: list[Cells], lines: Integers) -> "Grid":
        """Without the empty rows."""
        in_use = np.zeros(len(lines), dtype=bool)
        for column in columns:
            if (in_use := in_use | column.filled()).all():
                break
        if not in_use.any():
            raise RegressionError("There is nothing here to read: the file or sheet is empty.")
        grid = cls(columns, lines, in_use).only(in_use)
        after_gap = np.diff(grid.lines, prepend=grid.lines[0]) > 1
        is_double_spaced = len(after_gap) >= 4 and after_gap.mean() >= 0.7
        return replace(grid, after_gap=after_gap & (not is_double_spaced))

    def only(self, wanted: Mask) -> "Grid":
        at = np.flatnonzero(wanted)
        rows = slice(at[0], at[-1] + 1) if at[-1] - at[0] + 1 == len(at) else at  # a slice copies nothing
        return replace(
            self,
            columns=[column[rows] for column in self.columns],
            lines=self.lines[rows],
            after_gap=self.after_gap[rows],
            lengths=None if self.lengths is None else self.lengths[rows],
        )

    def first_cell(self, row: int) -> str:
        """What a note calls this row."""
        return next(filter(None, (column[row : row + 1].written()[0].as_py() for column in self.columns)), "")

    def turned(self) -> "Grid":
        """With the rows as columns."""
        stored = [column.stored for column in self.columns if column.stored is not None]
        text = pa.concat_arrays([column.text for column in self.columns])
        cells, places = Cells(text, np.concatenate(stored) if stored else None), np.arange(len(self.columns))
        grid = Grid.of([cells[len(self.lines) * places + row] for row in range(len(self.lines))], places + 1)
        return replace(grid, sheet=self.sheet, separator=self.separator, notes=self.notes)


def joined(batches: list[list[Any]]) -> list[Cells]:
    """The columns that child.py hands over in batches of rows. Each batch is emptied on the way."""
    check_unpacked(sum(len(text) - len(stored) for batch in batches for text, stored in batch if text))
    columns = []
    while batches and batches[0]:
        pieces = [batch.pop(0) for batch in batches]
        texts = [
            trimmed(pc.split_pattern(pa.array([text]), "\0").values) if text else pa.nulls(len(stored), pa.string())
            for text, stored in pieces
        ]
        columns.append(Cells(pa.concat_arrays(texts), np.concatenate([stored for _, stored in pieces])))
    return columns


def rows_of(columns: list[Cells], at: slice | Integers) -> list[Row]:
    """A few rows as text, with "" for an empty cell."""
    return list(zip(*([cell or "" for cell in column[at].written().to_pylist()] for column in columns), strict=True))


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]
