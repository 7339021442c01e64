"""Which rows at the top and the bottom of a grid are not cases."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from regression_core.arrays import Integers
from regression_core.data.reading.cells import Grid, quoted
from regression_core.data.reading.numbers import MISSING
from regression_core.formatting import count

FOOT_ROWS = 30

Row = tuple[str, ...]

_NUMBER = re.compile(r"(?:[€$£¥(+−–\s-]|EUR|USD)*[.,]?\d[\d.,'’\s]*(?:[eE][+-]?\d+)?[\s%€$£)-]*")
_YEAR = re.compile(r"(19|20)\d\d")
_FOOTNOTE = re.compile(r"[*†#©]+\s*\w.* |```|(sources?|bron(nen)?|notes?|noot|toelichting|n\.?b\.?)\s*[:.]", re.I)
_SUMMARY = re.compile(
    r"((grand |sub|eind)?tota(a?l|ls)|sum|som|mean|average|gemiddelde?|median|mediaan|sd|st\.? ?dev|min|max)[:.]?", re.I
)


@dataclass(frozen=True)
class Head:
    """The first rows that are not empty."""

    rows: list[Row]
    after_gap: list[bool]
    numeric: list[int]  # the columns that mostly hold numbers further down

    def words(self, at: int) -> list[str]:
        """What a row has where numbers are expected."""
        cells = (self.rows[at][column] for column in self.numeric)
        return [cell for cell in cells if cell and cell not in MISSING and not _NUMBER.fullmatch(cell)]

    def is_wordy(self, at: int) -> bool:
        return at < len(self.rows) and len(self.words(at)) > _numbers(self.rows[at], self.numeric)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def _numbers(row: Row, columns: Sequence[int]) -> int:
    return sum(bool(_NUMBER.fullmatch(row[column])) for column in columns)


def numeric_columns(rows: list[Row]) -> list[int]:
    full = [row for row in rows if len(filled(row)) > 1] or rows
    later = full[len(full) // 2 :]
    columns = ([cell for cell in cells if cell and cell not in MISSING] for cells in zip(*later, strict=True))
    return [
        position
        for position, cells in enumerate(columns)
        if cells and 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) >= len(cells)
    ]


def is_import_ids(row: Row) -> bool:
    """The third row of a Qualtrics export."""
    return any(cell.startswith("{") and "ImportId" in cell for cell in row)


def header_position(head: Head) -> int:
    rows = head.rows
    for position, row in enumerate(rows[:10]):
        if position and is_import_ids(row):
            return max(position - 2, 0)
    sizes = [len(filled(row)) for row in rows]
    usual = sorted(sizes[len(sizes) // 2 :])[len(sizes) // 4] if len(sizes) > 3 else sizes[-1]

    start = 0
    for position in range(1, len(rows) - 1):  # export details: lines of a key and a value, then an empty row
        if sizes[position - 1] > 2 or _NUMBER.fullmatch(filled(rows[position - 1])[0]):
            break
        is_taller = len(rows) - position > position or sizes[position] > 2
        if head.after_gap[position] and head.is_wordy(position) and sizes[position] >= usual and is_taller:
            start = position

    def is_title(at: int) -> bool:
        if rows[at][0].startswith(("# ", "```")) and head.is_wordy(at + 1):
            return True
        if sizes[at] == 1 and max(sizes[at:]) > 1:  # unless it is the one name beside a column of row names
            return head.is_wordy(at + 1) or usual > 2 or (bool(rows[at][0]) and sizes[at + 1] == 1)
        return sizes[at] < 0.6 * usual and any(head.is_wordy(i) and sizes[i] > sizes[at] for i in range(at, at + 20))

    header = next((at for at in range(start, len(rows) - 1) if not is_title(at)), start)
    # Of two rows of words, the names are the one that tells more columns apart: the other groups or describes them.
    while head.is_wordy(header + 1) and header + 2 < len(rows):
        this, below = (set(filled(rows[at])) for at in (header, header + 1))
        fuller = len(below) > len(this) + (not rows[header][0] and len(this) == sizes[header] > 1)
        if not fuller or len(head.words(header + 1)) < len(head.numeric):
            break
        header += 1
    return header


def is_data(head: Head, at: int) -> bool:
    """Whether the row that should hold the names is already a case. Years and 1, 2, 3 can be names."""
    row = head.rows[at]
    numbers = [row[column] for column in head.numeric if _NUMBER.fullmatch(row[column])]
    if head.words(at) or not numbers or at + 1 == len(head.rows):
        return False
    below = [head.rows[at + 1][column] for column in head.numeric]
    if all(map(_YEAR.fullmatch, numbers)) and not any(map(_YEAR.fullmatch, below)):
        return False
    if all(number.isdecimal() for number in numbers) and numbers[0] in ("0", "1"):
        counts_up = all(int(b) == int(a) + 1 for a, b in pairwise(numbers))
        return not (counts_up and (len(numbers) > 3 or (len(numbers) > 1 and not row[0])))
    return True


def describes_columns(head: Head, at: int) -> bool:
    """Whether the row under the names holds questions or units, and is not a case with words for answers."""
    if at + 1 >= len(head.rows):
        return False
    if is_import_ids(head.rows[at + 1]):
        return True
    row, words = head.rows[at], head.words(at)
    if set(filled(row)) == {"-"}:  # units, where no column has one
        return True
    if not words or _numbers(row, head.numeric) or is_import_ids(row):
        return False
    recurs = sum(bool(cell) and any(cell == other[i] for other in head.rows[at + 1 :]) for i, cell in enumerate(row))
    if 4 * recurs > len(filled(row)):
        return False
    alone = len(filled(row)) == len(words) < len(row)
    return len(set(words)) > 1 or alone or words[0].endswith(("?", ")", "]"))


def without_foot(grid: Grid, body: Integers, after_gap: np.ndarray, numeric: list[int], notes: list[str]) -> Integers:
    rows = grid.rows(body[-FOOT_ROWS:]) if body.size else []
    gaps = after_gap[-FOOT_ROWS:].tolist()
    is_wide = any(len(filled(row)) > 1 for row in rows)

    def is_foot(at: int) -> bool:
        row = rows[at]
        word = filled(row)[0]
        column, alone = row.index(word), len(filled(row)) == 1
        if _SUMMARY.fullmatch(word):  # unless it is a group, or somebody called Max
            once = pc.sum(pc.equal(grid.columns[column].text, word)).as_py() == 1
            is_name = word.lower() in ("max", "min", "sd", "som") and column not in numeric
            return bool(once) and (not is_name or any(gaps[: at + 1]) or _follows_summary(rows, at))
        if _NUMBER.fullmatch(word) or word in MISSING:
            return False
        if _FOOTNOTE.match(word):
            return True
        set_apart = any(gaps[i] and not any(_numbers(r, numeric) for r in rows[i:end]) for i in range(1, at + 1))
        if numeric and set_apart and (is_wide or " " in word):
            return True
        return alone and is_wide and (column == 0 and (column in numeric or len(word.split()) > 4))

    end = len(rows)
    while end > 1 and is_foot(end - 1):
        end -= 1
    if dropped := len(rows) - end:
        notes.append(f"Skipped {count(dropped, 'line')} below the table, starting with {quoted(filled(rows[end])[0])}.")
    return body[: len(body) - dropped]


def _follows_summary(rows: list[Row], at: int) -> bool:
    return any(_SUMMARY.fullmatch(filled(row)[0]) for row in rows[max(at - 1, 0) : at] + rows[at + 1 : at + 2])
