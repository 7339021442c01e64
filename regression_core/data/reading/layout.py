"""Where the table is in a grid: below any titles, names and question texts, and above any totals and footnotes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from regression_core.arrays import Integers
from regression_core.data.reading.cells import Cells, Grid, mask, quoted
from regression_core.data.reading.margins import (
    Head,
    Row,
    describes_columns,
    filled,
    header_position,
    is_data,
    is_import_ids,
    numeric_columns,
    without_foot,
)
from regression_core.data.reading.numbers import MISSING
from regression_core.data.reading.size import check_table
from regression_core.errors import RegressionError
from regression_core.formatting import count, listing, rows_text

HEAD_ROWS = 80


_UNNAMED = re.compile(r"Unnamed: \d+|\.\.\.\d+")  # what pandas and R call a column without a name


@dataclass(eq=False)
class Table:
    columns: dict[str, Cells]
    labels: dict[str, str]
    row_names: str | None  # a first column without a name
    separator: str | None
    notes: list[str]


def find_table(grid: Grid) -> Table:
    in_use = np.zeros(len(grid.lines), dtype=bool)
    for column in grid.columns:
        in_use |= column.filled()
    at = np.flatnonzero(in_use)
    if not at.size:
        raise RegressionError("There is nothing here to read: the file or sheet is empty.")
    after_gap = _gaps(grid, at)
    top = grid.rows(at[:HEAD_ROWS])
    head = Head(top, after_gap[:HEAD_ROWS].tolist(), numeric_columns(top))
    notes = list(grid.notes)

    header = header_position(head)
    if header:
        notes.append(f"Skipped {count(header, 'line')} above the table, starting with {quoted(filled(top[0])[0])}.")
    names, questions = list(top[header]), None
    if is_data(head, header):
        names, first = [""] * len(names), header
        notes.append("The first row holds numbers, not names, so the columns are numbered.")
    else:
        first = header + 1
        if header and not head.after_gap[header] and len(filled(top[header - 1])) > 1:
            names = [name or above for name, above in zip(names, top[header - 1], strict=True)]
        if describes_columns(head, first):
            questions = top[first]
            notes.append(f"The row under the names describes the variables ({quoted(max(questions, key=len))}).")
            first += 1
        first += first < len(top) and is_import_ids(top[first])

    body = without_foot(grid, at[first:], after_gap[first:], head.numeric, notes)
    if not body.size:
        raise RegressionError("There is only one row here. A table needs a row of names, with the cases below it.")
    if after_gap[first + 1 : first + len(body)].any():
        notes.append("Empty rows were skipped, and the cases are numbered without them.")
    if first > header:
        body = _without_repeats(grid, body, top[header], notes)
    if grid.lengths is not None and _lacks_first_name(grid, grid.lengths, int(at[header]), body, notes):
        names = ["", *names[:-1]]

    rows = slice(int(body[0]), int(body[-1]) + 1) if body[-1] - body[0] + 1 == len(body) else body
    kept = [(i, column[rows]) for i, column in enumerate(grid.columns)]
    kept = [(i, cells) for i, cells in kept if names[i] or cells.filled().any()]
    check_table(len(body), len(kept))
    given = [_tidy(names[i]) for i, _ in kept]
    unique = unique_names(given, notes)
    labels = _labels(unique, [questions[i] for i, _ in kept]) if questions else {}
    columns = {name: cells for name, (_, cells) in zip(unique, kept, strict=True)}
    return Table(columns, labels, unique[0] if any(given) and not given[0] else None, grid.separator, notes)


def _gaps(grid: Grid, at: Integers) -> np.ndarray:
    """Which of these rows have an empty row above them. A line break inside a cell is no gap."""
    skipped = np.diff(grid.lines[at], prepend=grid.lines[at[0]] - 1) - 1
    if grid.lengths is not None and skipped.any():
        for column in grid.columns:
            skipped[1:] -= pc.count_substring(column.text, "\n").fill_null(0).to_numpy()[at[:-1]]
    return skipped > 0


def _without_repeats(grid: Grid, body: Integers, header: Row, notes: list[str]) -> Integers:
    """Files that were pasted one below the other repeat their names."""
    repeats = body if len(filled(header)) > 1 else body[:0]
    for column, name in zip(grid.columns, header, strict=True):
        if name and repeats.size:
            repeats = repeats[mask(pc.equal(column.text.take(repeats), name))]
    if not 0 < len(repeats) < len(body):
        return body
    notes.append(f"Skipped {count(len(repeats), 'row')} in which the names are repeated.")
    return np.setdiff1d(body, repeats)


def _lacks_first_name(grid: Grid, lengths: Integers, header: int, body: Integers, notes: list[str]) -> bool:
    """True where R left out the name of its row names. Other rows that are too long have slipped, and are refused."""
    width = int(lengths[header])
    too_long = np.zeros(len(body), dtype=bool)
    for column in grid.columns[width:]:
        too_long |= column.filled()[body]
    if too_long.any():
        first = grid.columns[0].text.take(body)
        could_be_decimals = grid.separator == "," and pc.all(pc.utf8_is_digit(grid.columns[width].text)).as_py()
        if (lengths[body] == width + 1).all() and len(first.unique()) == len(body) and not could_be_decimals:
            return True
        row = body[too_long.argmax()]
        raise RegressionError(
            f"Line {grid.lines[row]} has {count(int(lengths[row]), 'cell')}, but the first row of the table has "
            f"{width}. Perhaps a decimal comma or a separator inside a cell splits it in two. "
            "Mend that line, or save the file as .xlsx."
        )
    named = max(i for i, name in enumerate(grid.rows([header])[0]) if name) + 1
    if (short := np.flatnonzero(lengths[body] < named) + 1).size:
        notes.append(f"Too few cells in {rows_text(short.tolist(), 6)}: the last columns are missing there.")
    return False


def _tidy(name: str) -> str:
    return "" if _UNNAMED.fullmatch(name) else unicodedata.normalize("NFC", " ".join(name.split()))


def unique_names(given: Sequence[str], notes: list[str]) -> list[str]:
    """A blank name becomes "Column 3", and a second "score" becomes "score (2)"."""
    taken, names, renamed = set(given), {}, []
    copies = Counter[str]()
    for position, name in enumerate(given, 1):
        new = base = name or f"Column {position}"
        while new in names or (new != name and new in taken):
            copies[base] += 1
            new = f"{base} ({copies[base] + 1})"
        names[new] = name
        if new != name:
            renamed.append(new)
    if renamed and any(given):
        notes.append(f"Blank or repeated names became {listing(map(quoted, renamed), 4)}.")
    return list(names)


def _labels(names: list[str], texts: list[str]) -> dict[str, str]:
    """Question texts replace the names, and units are added to them."""
    labels = {name: _tidy(text) for name, text in zip(names, texts, strict=True) if text and text not in MISSING}
    if all(text[0] in "([" or (len(text) <= 8 and not text.istitle()) for text in texts if text):
        return {name: f"{name} ({unit.strip('()[]')})" for name, unit in labels.items()}
    return labels
