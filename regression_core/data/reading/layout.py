"""Which rows of a grid are the names and the cases, and which are titles, totals and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Integers, Mask
from regression_core.data.original import Choices, Note
from regression_core.data.reading import summaries
from regression_core.data.reading.cells import Cells, Grid, Row, all_quoted, filled, mask, matches, quoted, tidy
from regression_core.data.reading.heading import Head, is_number
from regression_core.data.reading.numbers import MISSING, OTHER_MARK, Numbers, only, scan
from regression_core.data.reading.size import check_grid, check_table
from regression_core.errors import RegressionError
from regression_core.formatting import count, rows_text

HEAD_ROWS = 120
FOOT_ROWS = 30
SUMMED_COLUMNS = 8

_UNNAMED = re.compile(r"Unnamed: \d+|\.\.\.\d+")  # what pandas and R call a column without a name
_REMARK = re.compile(r"[*†#©]++\s*+\w.* |```")
_SOURCE = re.compile(r"(sources?|bron(nen)?|notes?|noot|toelichting|n\.?b\.?)\s*[:.]", re.IGNORECASE)
_TRIAL_RUNS = {"Status": ("Survey Preview", "Survey Test", "1", "2"), "DistributionChannel": ("preview", "test")}


@dataclass(eq=False)
class Table:
    columns: dict[str, Cells]
    lines: Integers  # each case's row in the file
    labels: dict[str, str] = field(default_factory=dict)
    row_names: str | None = None  # a first column without a name
    separator: str | None = None
    notes: list[Note] = field(default_factory=list)
    minor_notes: list[Note] = field(default_factory=list)  # on titles and footnotes, which seldom need a fix
    scans: dict[str, Numbers] = field(default_factory=dict)  # the columns that have been read as numbers already

    def skip(self, cases: Sequence[int] | Integers, choices: Choices, what: str) -> None:
        lines = np.setdiff1d(self.lines[cases], choices.keep_rows)
        if 0 < len(lines) < len(self.lines):
            kept = np.flatnonzero(~np.isin(self.lines, lines))
            self.notes.append(_skipped(lines, what))
            self.columns = {name: cells[kept] for name, cells in self.columns.items()}
            self.lines, self.scans = self.lines[kept], {}


def _skipped(lines: Integers, what: str) -> Note:
    rows = tuple(lines.tolist())
    return Note.of(f"Skipped {rows_text(rows, 4)} of the file: {what}.", "Keep as cases", keep_rows=rows)


class Layout:
    """A grid the right way up, and its heading."""

    def __init__(self, grid: Grid, choices: Choices) -> None:
        self._choices, self._notes = choices, list(grid.notes)
        self._look_at(grid)
        self.is_turned = self._head.is_sideways() if choices.sideways is None else choices.sideways
        if self.is_turned:
            check_grid(len(grid.columns), len(self.rows))
            self._look_at(grid.turned(self.rows))
            said = "The variables stood in rows, so the table was turned."
            self._notes.append(Note.of(said, "Turn it back", sideways=False))
        self._top, has_names = self._head.names_position()
        self._has_names = has_names if choices.names_row is None else choices.names_row > 0
        if choices.names_row:
            self._look_at_names(choices.names_row)
        self.names_row = self._line(self._top) if self._has_names else 0

    def _look_at(self, grid: Grid) -> None:
        self.grid, self.rows = grid, grid.filled_rows()
        if not self.rows.size:
            raise RegressionError("There is nothing here to read: the file or sheet is empty.")
        self._after_gap = _gaps(grid, self.rows)
        self._start_at(0)

    def _start_at(self, position: int) -> None:
        self._body = self.rows[position:]
        top = self._body[:HEAD_ROWS]
        self._head = Head(self.grid.rows(top), self._after_gap[top].tolist())

    def _look_at_names(self, line: int) -> None:
        if not (found := np.flatnonzero(self.grid.lines[self.rows] == line)).size:
            raise RegressionError(f"Row {line} is empty, so it cannot hold the names.")
        self._top = min(int(found[0]), 1)  # the row above may complete the names
        self._start_at(int(found[0]) - self._top)

    def table(self) -> Table:
        grid, head, notes = self.grid, self._head, list(self._notes)
        names, described, first = [""] * len(grid.columns), None, self._top
        if self._has_names:
            names, (described, first) = head.names(self._top), head.descriptions(self._top)
        elif self._choices.names_row is None:
            said, line = "The first row holds numbers, not names, so the columns are numbered.", self._line(first)
            notes.append(Note.of(said, "Use it as names", names_row=line))
        if described and self._line(self._top + 1) in self._choices.keep_rows:
            described = None
        elif described and any(names[:1]):  # the items of a grid, whose question stands above only the first
            names = [name or item for name, item in zip(names, described, strict=True)]
        margins: list[Note] = []
        body = self._cases(names, first, margins)
        if self._has_names and self._lacks_first_name(body, notes):
            names = ["", *names[:-1]]

        rows = slice(int(body[0]), int(body[-1]) + 1) if body[-1] - body[0] + 1 == len(body) else body
        kept = {at: column[rows] for at, column in enumerate(grid.columns)}
        kept = {at: cells for at, cells in kept.items() if names[at] or cells.filled().any()}
        given = ["" if _UNNAMED.fullmatch(names[at]) else tidy(names[at]) for at in kept]
        unique = _unique_names(given)
        renamed = [new for new, old in zip(unique, given, strict=True) if new != old] if any(given) else []
        row_names = unique[0] if renamed and not given[0] else None
        if not self._choices.unnamed_columns:
            kept = {at: cells for (at, cells), name in zip(kept.items(), unique, strict=True) if name not in renamed}
            unique = [name for name in unique if name not in renamed]
        elif renamed:
            said = f"Blank or repeated names became {all_quoted(renamed)}."
            notes.append(Note.of(said, "Leave those columns out", unnamed_columns=False))
        table = Table(dict(zip(unique, kept.values(), strict=True)), grid.lines[body], notes=notes, minor_notes=margins)
        table.labels = _labels(unique, [described[at] for at in kept]) if described else {}
        table.row_names, table.separator = row_names, grid.separator
        numeric = [name for name, at in zip(unique, kept, strict=True) if at in head.numeric]
        _skip_summaries(table, numeric, self._after_gap[body], self._choices)
        table.skip(_repeated_names(table), self._choices, "the names are repeated there")
        table.skip(_trial_runs(table), self._choices, "previews and tests of the survey")
        check_table(len(table.lines), len(kept))
        looks_sideways = 2 * len(table.lines) < len(kept) and numeric == unique[1:]
        if looks_sideways and self._choices.sideways is None and not self.is_turned:
            notes.append(Note.of("There are far more variables than cases.", "Turn the table", sideways=True))
        return table

    def _line(self, position: int) -> int:
        return int(self.grid.lines[self._body[position]])

    def _cases(self, names: list[str], first: int, notes: list[Note]) -> Integers:
        """The rows between the heading and the footnotes, with the student's own choices."""
        grid, choices, top = self.grid, self._choices, self._body[self._top]
        end = len(self._body) - _footnotes(grid, self._body[first:], self._after_gap, self._head, names)
        for rows, what in (
            (self.rows[self.rows < top], "above the table"),
            (self._body[self._top + 1 : first], "a description of the variables"),
            (self._body[end:], "below the table"),
        ):
            if (rows := rows[~np.isin(grid.lines[rows], choices.keep_rows)]).size:
                notes.append(_skipped(grid.lines[rows], f"{what} ({quoted(filled(grid.rows(rows[:1])[0])[0])})"))
        is_case = np.isin(grid.lines, choices.keep_rows)
        is_case[self._body[first:end]] = True
        is_case[top] &= not self._has_names
        if (chosen := is_case & np.isin(grid.lines, choices.skip_rows)).any():
            notes.append(_skipped(grid.lines[chosen], "your own choice"))
        if not (body := np.flatnonzero(is_case & ~chosen)).size:
            raise RegressionError("There is only one row here. A table needs a row of names, with the cases below it.")
        return body

    def _lacks_first_name(self, body: Integers, notes: list[Note]) -> bool:
        """True where R left out the name of its row names. Other rows that are too long have slipped."""
        grid = self.grid
        if grid.lengths is None:
            return False
        lengths, width = grid.lengths[body], int(grid.lengths[self._body[self._top]])
        too_long = np.zeros(len(body), dtype=bool)
        for column in grid.columns[width:]:
            too_long |= column.filled()[body]
        if too_long.any():
            ends_in_digits = pc.all(pc.utf8_is_digit(grid.columns[width].text)).as_py()
            could_be_decimals = grid.separator == "," and ends_in_digits and not grid.quotes_first_cells
            are_names = len(grid.columns[0].text.take(body).unique()) == len(body)
            if (lengths == width + 1).all() and are_names and not could_be_decimals:
                return True
            row = too_long.argmax()
            raise RegressionError(
                f"Line {grid.lines[body[row]]} has {count(int(lengths[row]), 'cell')}, but the first row of the table "
                f"has {width}. Perhaps a decimal comma or a separator inside a cell splits it in two. "
                "Mend that line, or save the file as .xlsx."
            )
        named = max(at for at, name in enumerate(self._head.rows[self._top]) if name) + 1
        if short := tuple(grid.lines[body[lengths < named]].tolist()):
            said = f"Too few cells in {rows_text(short, 6)} of the file: the last columns are missing there."
            notes.append(Note.of(said, "Skip them", skip_rows=short))
        return False


def _gaps(grid: Grid, rows: Integers) -> Mask:
    """Which rows have an empty row above them. A line break inside a cell is no gap."""
    skipped = np.diff(grid.lines[rows], prepend=grid.lines[rows[0]] - 1) - 1
    if grid.lengths is not None and skipped.any():
        for column in grid.columns:
            skipped[1:] -= pc.count_substring(column.text, "\n").fill_null(0).to_numpy()[rows[:-1]]
    after_gap = np.zeros(len(grid.lines), dtype=bool)
    after_gap[rows] = skipped > 0
    is_double_spaced = len(rows) >= 4 and after_gap[rows].mean() >= 0.7
    return np.zeros_like(after_gap) if is_double_spaced else after_gap


def _footnotes(grid: Grid, body: Integers, after_gap: Mask, head: Head, names: list[str]) -> int:
    """How many of the last rows are remarks. A row with numbers in the cases' columns is not."""
    rows, gaps = grid.rows(body[-FOOT_ROWS:]), after_gap[body[-FOOT_ROWS:]].tolist()
    is_wide = any(len(filled(row)) > 1 for row in rows)
    has_numbers = [bool(head.numbers(row)) for row in rows]

    def is_remark(at: int, row: Row) -> bool:
        word = filled(row)[0]
        column = row.index(word)
        if gaps[at] and any(names) and not any(names[column:]):  # a stray cell beside the table
            return True
        if is_number(word) or word in MISSING:
            return False
        names_source = bool(_SOURCE.match(word))
        has_sign = bool(_REMARK.match(word)) and (not has_numbers[at] or column in head.numeric)
        follows_gap = any(gaps[i] and not any(has_numbers[i : at + 1]) for i in range(1, at + 1))
        is_set_apart = follows_gap and bool(head.numeric) and (is_wide or " " in word)
        is_lone_text = is_wide and row[0] == "".join(row) and (0 in head.numeric or len(word.split()) > 4)
        return names_source or has_sign or is_set_apart or is_lone_text

    end = len(rows)
    while end > 1 and is_remark(end - 1, rows[end - 1]):
        end -= 1
    return len(rows) - end


def _skip_summaries(table: Table, numeric: list[str], after_gap: Mask, choices: Choices) -> None:
    table.scans = {name: scan(table.columns[name]) for name in numeric[:SUMMED_COLUMNS]}
    columns = []
    for numbers in table.scans.values():
        mark = only(numbers.doubtful) if numbers.is_beside_hundreds else None
        columns.append(numbers.resolved(numbers.own_mark or (mark and OTHER_MARK[mark])))
    totals, statistics, unnamed = np.zeros((3, len(table.lines)), dtype=bool)
    for name, cells in list(table.columns.items())[:3]:
        if name not in table.scans or table.scans[name].stray.any():
            rows = np.flatnonzero(matches(cells.text, f"{summaries.NAMED_TOTAL}|{summaries.NAMED_STATISTIC}"))
            if rows.size:
                words = cells.text.take(rows)
                totals[rows] |= matches(words, summaries.NAMED_TOTAL)
                statistics[rows] |= ~words.to_pandas().duplicated(keep=False)  # an "Average" that comes back is a group
    if (has_name := next(iter(table.columns.values())).filled())[: len(table.lines) // 2].all():
        unnamed = ~has_name
    certain, suspects = summaries.summary_rows(summaries.Rows(columns, totals, statistics, unnamed, after_gap))
    if lines := tuple(np.setdiff1d(table.lines[suspects], choices.keep_rows).tolist()):
        said = f"The file may have a total or a mean of other rows in {rows_text(lines, 4)}. It counts as a case now."
        table.notes.insert(0, Note.of(said, "Skip it", skip_rows=lines))
    if certain:
        first = (cells[certain[0] : certain[0] + 1].written()[0].as_py() for cells in table.columns.values())
        table.skip(certain, choices, f"a total or summary of other rows ({quoted(next(filter(None, first), ''))})")


def _repeated_names(table: Table) -> Integers:
    """Files that were pasted one below the other repeat their names."""
    rows = np.arange(len(table.lines))
    named = [(name, cells) for name, cells in table.columns.items() if name != table.row_names][:2]
    for name, cells in named:
        rows = rows[mask(pc.equal(cells.text if len(rows) == len(cells) else cells.text.take(rows), name))]
    return rows if len(named) > 1 else rows[:0]


def _trial_runs(table: Table) -> Integers:
    """Qualtrics exports the author's own runs among the answers."""
    is_trial = np.zeros(len(table.lines), dtype=bool)
    if len(table.columns.keys() & {"ResponseId", "StartDate", "IPAddress", "DistributionChannel"}) > 1:
        for name in _TRIAL_RUNS.keys() & table.columns.keys():
            is_trial |= mask(pc.is_in(table.columns[name].written(), pa.array(_TRIAL_RUNS[name])))
    return np.flatnonzero(is_trial)


def _unique_names(given: Sequence[str]) -> list[str]:
    """A blank name becomes "Column 3", and a second "score" becomes "score (2)"."""
    taken, names = set(given), {}
    copies = Counter[str]()
    for position, name in enumerate(given, 1):
        new = base = name or f"Column {position}"
        while new in names or (new != name and new in taken):
            copies[base] += 1
            new = f"{base} ({copies[base] + 1})"
        names[new] = name
    return list(names)


def _labels(names: list[str], texts: list[str]) -> dict[str, str]:
    """Question texts replace the names, and units are added to them."""
    labels = {name: tidy(text) for name, text in zip(names, texts, strict=True) if text and text not in MISSING}
    are_units = all(text[0] in "([" or (len(text) <= 8 and not text.istitle()) for text in texts if text)
    if are_units:
        return {name: f"{name} ({unit.strip('()[]')})" for name, unit in labels.items()}
    return labels
