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
from regression_core.data.reading.cells import Cells, Grid, Row, filled, rows_of
from regression_core.data.reading.heading import Head, is_number
from regression_core.data.reading.numbers import MISSING
from regression_core.data.reading.size import check_grid, check_table
from regression_core.data.reading.summaries import summary_rows
from regression_core.data.reading.text import all_quoted, mask, quoted, tidy
from regression_core.errors import RegressionError
from regression_core.formatting import count, rows_text

FOOT_ROWS = 30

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
    sheet: str | None = None
    separator: str | None = None
    notes: list[Note] = field(default_factory=list)
    minor_notes: list[Note] = field(default_factory=list)  # on titles and footnotes, which seldom need a fix


class Layout:
    """Made from a grid, it turns it the right way up and finds the names. `table` then skips what is no case."""

    def __init__(self, grid: Grid, choices: Choices) -> None:
        self._choices, self._notes, self._minor_notes = choices, list(grid.notes), list[Note]()
        head = Head.of(grid)
        self.is_turned = head.is_sideways() if choices.sideways is None else choices.sideways
        if self.is_turned:
            check_grid(len(grid.columns), len(grid.lines))
            head = Head.of(grid := grid.turned())
            said = "The variables stood in rows, so the table was turned."
            self._notes.append(Note.of(said, "Turn it back", sideways=False))
        top, has_names = head.names_position()
        if choices.names_row:
            if choices.names_row not in grid.lines:
                raise RegressionError(f"Row {choices.names_row} is empty, so it cannot hold the names.")
            position = int(grid.lines.searchsorted(choices.names_row))
            top = min(position, 1)  # the row above may complete the names
            head = Head.of(grid, position - top)
        self.grid, self._head, self._top = grid, head, top
        self.names_row = head.lines[top] if has_names and choices.names_row is None else choices.names_row or 0

    def table(self) -> Table:
        head, choices = self._head, self._choices
        names, described, first = [""] * len(self.grid.columns), None, self._top
        if self.names_row:
            names, (described, first) = head.names(self._top), head.descriptions(self._top)
        elif choices.names_row is None:
            said = "The first row holds numbers, not names, so the columns are numbered."
            self._notes.append(Note.of(said, "Use it as names", names_row=head.lines[first]))
        if described and head.lines[self._top + 1] in choices.keep_rows:
            described = None
        elif described and names[0]:  # the items of a survey's grid, whose question stands above only the first
            names = [name or item for name, item in zip(names, described, strict=True)]

        cases = self._between_margins(names, head.lines[first - 1] if self.names_row else head.lines[first] - 1)
        if self.names_row and self._lacks_first_name(cases):
            names = ["", *names[:-1]]
        cases = self._without(cases, _repeated_names(cases, names), "the names are repeated there")
        cases = self._without(cases, _trial_runs(cases, names), "previews and tests of the survey")
        cases = self._without_summaries(cases)

        places = self._named_columns(cases, names)
        check_table(len(cases.lines), len(places))
        looks_sideways = 2 * len(cases.lines) < len(places) and head.numeric == list(places.values())[1:]
        if looks_sideways and choices.sideways is None and not self.is_turned:
            self._notes.append(Note.of("There are far more variables than cases.", "Turn the table", sideways=True))
        unnamed = [name for name, at in places.items() if not names[at] or _UNNAMED.fullmatch(names[at])]
        return Table(
            {name: cases.columns[at] for name, at in places.items()},
            cases.lines,
            labels=_labels({name: described[at] for name, at in places.items()}) if described else {},
            row_names=unnamed[0] if self.names_row and unnamed and unnamed[0] == next(iter(places)) else None,
            sheet=cases.sheet,
            separator=cases.separator,
            notes=self._notes,
            minor_notes=self._minor_notes,
        )

    def _skip(self, grid: Grid, rows: Mask, why: str, notes: list[Note]) -> Mask:
        """Notes that these rows are skipped, but for those that the student keeps. `why` may quote the first as {}."""
        if (rows := rows & ~np.isin(grid.lines, self._choices.keep_rows)).any():
            lines, why = tuple(grid.lines[rows].tolist()), why.format(quoted(grid.first_cell(int(rows.argmax()))))
            said = f"Skipped {rows_text(lines, 4)} of the file: {why}."
            notes.append(Note.of(said, "Keep as cases", keep_rows=lines))
        return rows

    def _without(self, grid: Grid, rows: Mask, why: str) -> Grid:
        if rows.all() or not rows.any():
            return grid
        return grid.only(~self._skip(grid, rows, why, self._notes))

    def _between_margins(self, names: list[str], heading_ends: int) -> Grid:
        """The rows between the heading and the footnotes, with the student's own choices."""
        grid, lines, top = self.grid, self.grid.lines, self._head.lines[self._top]
        is_case = lines != self.names_row
        footnotes = _footnotes(grid, min(int((lines > heading_ends).sum()), FOOT_ROWS), self._head, names)
        for rows, why in (
            (lines < top, "above the table ({})"),
            ((lines > top) & (lines <= heading_ends), "a description of the variables ({})"),
            (np.arange(len(lines)) >= len(lines) - footnotes, "below the table ({})"),
            (np.isin(lines, self._choices.skip_rows), "your own choice"),
        ):
            is_case &= ~self._skip(grid, rows & is_case, why, self._minor_notes)
        if not is_case.any():
            raise RegressionError("There is only one row here. A table needs a row of names, with the cases below it.")
        return grid.only(is_case)

    def _lacks_first_name(self, cases: Grid) -> bool:
        """True where R left out the name of its row names. Other rows that are too long have slipped."""
        if cases.lengths is None or self.grid.lengths is None:
            return False
        width = int(self.grid.lengths[self.grid.lines.searchsorted(self.names_row)])
        if (too_long := np.logical_or.reduce([column.filled() for column in cases.columns[width:]])).any():
            ends_in_digits = pc.all(pc.utf8_is_digit(cases.columns[width].text)).as_py()
            could_be_decimals = cases.separator == "," and ends_in_digits and not cases.quotes_first_cells
            are_names = len(cases.columns[0].text.unique()) == len(cases.lines)
            if (cases.lengths == width + 1).all() and are_names and not could_be_decimals:
                return True
            row = too_long.argmax()
            raise RegressionError(
                f"Line {cases.lines[row]} has {count(int(cases.lengths[row]), 'cell')}, but the first row of the table "
                f"has {width}. Perhaps a decimal comma or a separator inside a cell splits it in two. "
                "Mend that line, or save the file as .xlsx."
            )
        named = max(at for at, name in enumerate(self._head.rows[self._top]) if name) + 1
        if short := tuple(cases.lines[cases.lengths < named].tolist()):
            said = f"Too few cells in {rows_text(short, 6)} of the file: the last columns are missing there."
            self._notes.append(Note.of(said, "Skip them", skip_rows=short))
        return False

    def _without_summaries(self, cases: Grid) -> Grid:
        certain, suspects = summary_rows(cases, self._head.numeric)
        if lines := tuple(np.setdiff1d(cases.lines[suspects], self._choices.keep_rows).tolist()):
            said = f"The file may have a total or a mean of other rows in {rows_text(lines, 4)}."
            self._notes.insert(0, Note.of(f"{said} It counts as a case now.", "Skip it", skip_rows=lines))
        return self._without(cases, np.isin(cases.lines, cases.lines[certain]), "a total or summary of other rows ({})")

    def _named_columns(self, cases: Grid, names: list[str]) -> dict[str, int]:
        """The place of each column that has a name or a value, under a name of its own."""
        places = [at for at, name in enumerate(names) if name or cases.columns[at].filled().any()]
        given = ["" if _UNNAMED.fullmatch(names[at]) else tidy(names[at]) for at in places]
        named = dict(zip(_unique_names(given), places, strict=True))
        renamed = [new for new, old in zip(named, given, strict=True) if new != old and any(given)]
        if not self._choices.unnamed_columns:
            return {name: at for name, at in named.items() if name not in renamed}
        if renamed:
            said = f"Blank or repeated names became {all_quoted(renamed)}."
            self._notes.append(Note.of(said, "Leave those columns out", unnamed_columns=False))
        return named


def _footnotes(grid: Grid, among: int, head: Head, names: list[str]) -> int:
    """How many of the last rows are remarks. A row with numbers in the cases' columns is not."""
    last = slice(len(grid.lines) - among, None)
    rows, gaps = rows_of(grid.columns, last), grid.after_gap[last].tolist()
    is_wide = any(len(filled(row)) > 1 for row in rows)

    def is_remark(at: int, row: Row) -> bool:
        word = filled(row)[0]
        column = row.index(word)
        if gaps[at] and any(names) and not any(names[column:]):  # a stray cell beside the table
            return True
        if is_number(word) or word in MISSING:
            return False
        has_sign = bool(_REMARK.match(word)) and (not head.numbers(row) or column in head.numeric)
        follows_gap = any(gaps[i] and not any(map(head.numbers, rows[i : at + 1])) for i in range(1, at + 1))
        is_set_apart = follows_gap and bool(head.numeric) and (is_wide or " " in word)
        is_lone_text = is_wide and row[0] == "".join(row) and (0 in head.numeric or len(word.split()) > 4)
        return bool(_SOURCE.match(word)) or has_sign or is_set_apart or is_lone_text

    end = len(rows)
    while end > 1 and is_remark(end - 1, rows[end - 1]):
        end -= 1
    return len(rows) - end


def _repeated_names(cases: Grid, names: list[str]) -> Mask:
    """Files that were pasted one below the other repeat their names."""
    repeats = [mask(pc.equal(cases.columns[at].text, name)) for at, name in list(enumerate(names))[:3] if name]
    return repeats[0] & repeats[1] if repeats[1:] else np.zeros(len(cases.lines), dtype=bool)


def _trial_runs(cases: Grid, names: list[str]) -> Mask:
    """Qualtrics exports the author's own runs among the answers."""
    is_trial = np.zeros(len(cases.lines), dtype=bool)
    if len({"ResponseId", "StartDate", "IPAddress", "DistributionChannel"}.intersection(names)) > 1:
        for name in _TRIAL_RUNS.keys() & names:
            is_trial |= mask(pc.is_in(cases.columns[names.index(name)].written(), pa.array(_TRIAL_RUNS[name])))
    return is_trial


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


def _labels(texts: dict[str, str]) -> dict[str, str]:
    """Question texts replace the names, and units are added to them."""
    labels = {name: tidy(text) for name, text in texts.items() if text and text not in MISSING}
    are_units = all(text[0] in "([" or (len(text) <= 8 and not text.istitle()) for text in texts.values() if text)
    return {name: f"{name} ({unit.strip('()[]')})" for name, unit in labels.items()} if are_units else labels
