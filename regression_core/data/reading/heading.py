"""The rows above the cases: titles, names, and questions or units."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, takewhile

from regression_core.data.reading.cells import Grid, Row, filled, rows_of
from regression_core.data.reading.numbers import MISSING
from regression_core.data.variable_names import names_a_case_number

HEAD_ROWS, SAMPLE_ROWS, SIDEWAYS_ROWS = 120, 30, 12

_BLANK = frozenset({"", ":", *MISSING})
_NUMBER = re.compile(r"(?:[€$£¥(+−–\s-]|EUR|USD)*+[.,]?\d[\d.,'’\s]*+(?:[eE][+-]?\d+)?[\s%€$£)*-]*+")
_ANNOTATED = re.compile(r"\d[\d.,]*+( ?[a-z]{1,3}| ?/ ?\d+| [-=] .*)")
_YEAR = re.compile(r"(18|19|20)\d\d\**")
# Above two columns, such a title is as wide as the names.
_KEY_AND_VALUE = re.compile(r"([^\t]*:|Tab(le|el) \d+\.?)\t[^\t]*|[^\t]*\t\d+[-/]\d+[-/]\d+[^\t]*")
_NO_NAME = ("", "Response", "Open-Ended Response")  # SurveyMonkey writes these under a question


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_import_ids(row: Row) -> bool:
    """The third row of a Qualtrics export."""
    return any(cell.startswith("{") and "ImportId" in cell for cell in row)


@dataclass(frozen=True)
class Head:
    """The first rows that are not empty. Each is judged by how it differs from the cases further down."""

    rows: list[Row]
    lines: list[int]
    after_gap: list[bool]

    @classmethod
    def of(cls, grid: Grid, start: int = 0) -> "Head":
        at = slice(start, start + HEAD_ROWS)
        return cls(rows_of(grid.columns, at), grid.lines[at].tolist(), grid.after_gap[at].tolist())

    @cached_property
    def _sample(self) -> list[Row]:
        full = [row for row in self.rows if len(filled(row)) > 1] or self.rows
        return full[len(full) // 2 :][-SAMPLE_ROWS:]

    @cached_property
    def _values(self) -> list[list[str]]:
        return [[cell for cell in cells if cell not in _BLANK] for cells in zip(*self._sample, strict=True)]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that mostly hold numbers."""
        return [at for at, cells in enumerate(self._values) if cells and 2 * sum(map(is_number, cells)) >= len(cells)]

    @cached_property
    def _width(self) -> int:
        return sorted(len(filled(row)) for row in self._sample)[len(self._sample) // 2]

    def numbers(self, row: Row) -> list[str]:
        return [row[column] for column in self.numeric if is_number(row[column])]

    def _words(self, row: Row) -> list[str]:
        """What a row has where numbers are expected."""
        return [row[column] for column in self.numeric if row[column] not in _BLANK and not is_number(row[column])]

    def _numbers_are_names(self, at: int) -> bool:
        """Years above other numbers, and 1, 2, 3, 4 above values that do not count up."""
        row, below = self.rows[at], self.rows[min(at + 1, len(self.rows) - 1)]
        columns = [column for column in self.numeric if is_number(row[column])]
        if columns and all(_YEAR.fullmatch(row[column]) for column in columns):
            values = [cell for column in columns for cell in self._values[column] if cell != row[column]]
            if 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in values) < len(values):
                return True
        else:
            is_long_enough = len(columns) > (3 if row[0] else 1)
            if not is_long_enough or row[columns[0]] not in ("0", "1"):
                return False
        return _counts_up([row[column] for column in columns]) and not _counts_up(self.numbers(below))

    def is_case(self, at: int) -> bool:
        numbers = self.numbers(self.rows[at])
        return bool(numbers) and len(numbers) >= len(self._words(self.rows[at])) and not self._numbers_are_names(at)

    def _start(self) -> int:
        """Export details are lines of a key and a value, and then an empty row."""
        details = takewhile(lambda cells: len(cells) <= 2 and not is_number(cells[0]), map(filled, self.rows))
        for at in range(min(len(list(details)), len(self.rows) - 3), 0, -1):
            holds_names = not self.is_case(at) and (self._words(self.rows[at]) or self.numbers(self.rows[at]))
            is_longer_below = len(self.rows) > 2 * at or len(filled(self.rows[at])) > 2
            if self.after_gap[at] and holds_names and is_longer_below:
                return at
        return 0

    def names_position(self) -> tuple[int, bool]:
        """The table's first row, and whether it holds names. Those tell most columns apart."""
        for at, row in enumerate(self.rows[1:10], 1):
            if _is_import_ids(row):
                return max(at - 2, 0), True
        start, last = self._start(), len(self.rows) - 1
        wide = [at for at in range(start, last + 1) if 2 * len(filled(self.rows[at])) >= self._width] or [start]
        if not self.numeric:
            return next((at for at in wide if len(filled(self.rows[at])) >= min(self._width, 2)), start), True
        end = next((at for at, below in pairwise(wide) if self.is_case(at) and self.is_case(below)), last)
        above = [at for at in wide if at < end and not self.is_case(at)]
        titles = [at for at in above[:-1] if _KEY_AND_VALUE.fullmatch("\t".join(filled(self.rows[at])))]
        above = [at for at in above if at > max(titles, default=-1)]
        if not above:
            return wide[0], bool(self._words(self.rows[wide[0]])) or wide[0] == last
        # Further down, a case with words for some of its answers could pass for names.
        rivals = [at for at in above[1:] if all(map(_YEAR.fullmatch, self.numbers(self.rows[at])))]
        return max([above[0], *rivals], key=lambda at: self._as_names(at) * (1 if at == above[0] else 0.9)), True

    def _as_names(self, at: int) -> float:
        row = self.rows[at]
        names = {cell for cell, values in zip(row, self._values, strict=True) if values and cell not in _BLANK}
        stands_above_row_names = not row[0] and len(names) == sum(map(bool, self._values[1:])) > 1
        return len(names) + stands_above_row_names - 0.5 * row[0].startswith(("# ", "```"))

    def _continues_heading(self, at: int) -> bool:
        return at > 0 and not self.after_gap[at] and len(filled(self.rows[at - 1])) > 1

    def names(self, at: int) -> list[str]:
        """A blank or repeated name is completed from the row above, where a question or a group stands."""
        names = list(self.rows[at])
        if at > 2 or any(row[0].startswith("#") for row in self.rows[:at]):  # the last line of a comment
            names[0] = names[0].lstrip("# ")
        if not self._continues_heading(at):
            return names
        above, times = self.rows[at - 1], Counter(names)
        groups = accumulate(above, lambda group, cell: str(cell or group))
        for column, (name, group) in enumerate(zip(names, groups, strict=True)):
            if name in _NO_NAME:
                names[column] = above[column] or name
            elif times[name] > 1 and group != name:
                names[column] = f"{group} {name}"
        return names

    def descriptions(self, names_at: int) -> tuple[Row | None, int]:
        """The row of questions or units under the names, if there is one, and where the cases start."""
        found, at = None, names_at + 1
        while at + 1 < len(self.rows) and at <= names_at + 4:
            row = self.rows[at]
            if not (_is_import_ids(row) or re.fullmatch(r"[#=_]+|-{3,}", "".join(row))):
                if not self._describes(at, names_at, is_first=found is None):
                    break
                found = found or tuple("" if cell in _NO_NAME else cell for cell in row)
            at += 1
        return found, at

    def _describes(self, at: int, names_at: int, is_first: bool) -> bool:
        """A case can have words for answers too, but those are alike, or come back further down."""
        row, words = self.rows[at], self._words(self.rows[at])
        if _is_import_ids(self.rows[at + 1]) or set(filled(row)) == {"-"}:  # units, where no column has one
            return True
        if not words or self.numbers(row) or any(map(_ANNOTATED.fullmatch, words)):
            return False
        below = self.rows[at + 1 :]
        recurs = sum(bool(cell) and any(cell == other[i] for other in below) for i, cell in enumerate(row))
        if 4 * recurs > len(filled(row)):
            return False
        names_no_case = len(filled(row)) == len(words) < len(row)
        is_in_block = is_first and self._continues_heading(names_at)
        is_question_or_unit = words[0].endswith(("?", ")", "]"))
        return len(set(words)) > 1 or names_no_case or is_in_block or is_question_or_unit

    def is_sideways(self) -> bool:
        """A few different names down the first column, each before a long row of one kind of value."""
        names, width = [row[0] for row in self.rows], len(filled(self.rows[0]))
        is_flat = 1 < len(names) < min(width - 1, SIDEWAYS_ROWS)
        if not is_flat or "" in names or len(set(names)) < len(names):
            return False
        if any(map(is_number, names)) or any(map(_YEAR.fullmatch, self.rows[0])):
            return False
        rows = [[cell for cell in row[1:] if cell not in _BLANK] for row in self.rows]
        numbers = [sum(map(is_number, row)) for row in rows]
        has_mixed_row = any(0 < found < 0.9 * len(row) for found, row in zip(numbers, rows, strict=True))
        if has_mixed_row or not any(numbers):
            return False
        if numbers[0]:  # unless they number the items of a test
            return not _counts_up(rows[0]) or len(rows) <= 3 or names_a_case_number(names[0])
        has_groups = any(not found and len(set(row)) <= len(row) / 2 for found, row in zip(numbers, rows, strict=True))
        return has_groups or (len(rows) == 3 and width > 5)  # two cases can make no regression


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell.rstrip("*")) for cell in cells if cell.rstrip("*").isdecimal()]
    steps = {b - a for a, b in pairwise(numbers)}
    return len(numbers) == len(cells) and len(steps) == 1 and steps <= ({1, 2, 5, 10} if numbers[0] > 1 else {1})
