"""From a file as people really save it to a Dataset.

A format's reader gives a Grid of cells, `layout` finds the table in it, and `interpret` types its columns.
"""

import re
from os import PathLike
from pathlib import Path, PurePath

import pyarrow as pa

from regression_core.data.dataset import Dataset
from regression_core.data.reading.cells import Grid
from regression_core.data.reading.delimited import read_delimited, split_again
from regression_core.data.reading.formats import (
    DAMAGED,
    DESCRIPTIONS,
    FORMAT_OF_SUFFIX,
    SUFFIXES,
    WORKBOOKS,
    damage_reported,
    format_of,
)
from regression_core.data.reading.interpret import assemble, interpret
from regression_core.data.reading.labelled import read_labelled
from regression_core.data.reading.layout import find_table
from regression_core.data.reading.missing_codes import likely_missing_codes
from regression_core.data.reading.numbers import AmbiguousNumbers, Mark, parse_number, to_numbers
from regression_core.data.reading.size import CheckRoom, TooLarge, always_room, check_bytes
from regression_core.data.reading.workbooks import Workbook
from regression_core.errors import RegressionError

__all__ = [
    "SUFFIXES",
    "AmbiguousNumbers",
    "file_bytes",
    "likely_missing_codes",
    "parse_number",
    "read_table",
    "sheet_names",
    "to_numbers",
]

_ABOUT_THE_DATA = re.compile(
    r"code ?bo[oe]k|(data ?)?dictionary|legenda?|variables|variabelen|meta ?data|read ?me|lees ?mij|toelichting|uitleg",
    re.IGNORECASE,
)


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    name: str | None = None,
    sheet: str | None = None,
    decimal: Mark | None = None,
    check_room: CheckRoom = always_room,
) -> Dataset:
    """Read a path, or a file's bytes. The content decides the format.

    `sheet` defaults to the first that holds a table. `decimal` is the answer to AmbiguousNumbers: it touches only
    the columns that nothing else settles. `check_room` hears how many bytes of memory a step may take before
    it starts, and can refuse: the size of a compressed file says little about that.
    """
    name = name or ("data" if isinstance(source, bytes) else Path(source).name)
    content = source if isinstance(source, bytes) else file_bytes(source)
    check_bytes(len(content))
    try:
        return _read(content, name, sheet, decimal, check_room)
    finally:
        pa.default_memory_pool().release_unused()


def sheet_names(content: bytes, name: str = "", *, check_room: CheckRoom = always_room) -> list[str]:
    """A workbook's visible sheets. Other files have none."""
    check_bytes(len(content))
    with damage_reported():
        found = format_of(content)
        return Workbook(content, found, check_room).names if found in WORKBOOKS else []


def file_bytes(source: str | PathLike[str]) -> bytes:
    path = Path(source)
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise RegressionError(f"“{path}” could not be opened: {error.strerror}.") from error


def _read(content: bytes, name: str, sheet: str | None, decimal: Mark | None, check_room: CheckRoom) -> Dataset:
    with damage_reported():
        found = format_of(content)
    suffix = PurePath(name).suffix[1:].lower()
    notes = []
    if misnamed := FORMAT_OF_SUFFIX.get(suffix, found) != found:
        notes.append(f"The name ends in .{suffix}, but this is {DESCRIPTIONS[found]}, and it was read as one.")

    if found in ("sav", "dta"):
        with damage_reported():
            typed, labels, more = read_labelled(content, found, decimal, check_room)
        return assemble(name, typed, labels, notes + more)
    if found in WORKBOOKS:
        with damage_reported():
            book = Workbook(content, found, check_room)
        return _read_workbook(book, name, sheet, decimal, notes)
    with damage_reported():
        grid = read_delimited(content, name, check_room)
    if misnamed and len(grid.columns) < 2:
        raise RegressionError(DAMAGED)
    return _dataset(grid, name, decimal, notes)


def _dataset(grid: Grid, name: str, decimal: Mark | None, notes: list[str]) -> Dataset:
    table = find_table(split_again(grid))
    grid.columns.clear()  # from here on, each column's text is freed once it is typed
    typed = interpret(table, decimal)
    if len(typed) == 1 and next(iter(typed.values())).kind == "text":
        raise RegressionError(
            "This looks like running text, not a table. A table has a row of names, and below it a row for each case."
        )
    return assemble(name, typed, table.labels, notes + table.notes)


def _read_workbook(book: Workbook, name: str, sheet: str | None, decimal: Mark | None, notes: list[str]) -> Dataset:
    """The chosen sheet, or else the first that holds a table. A cover sheet or a codebook does not."""
    best: Dataset | None = None
    refusal = None
    titles = sorted(book.names, key=lambda title: bool(_ABOUT_THE_DATA.fullmatch(title.strip())))
    for title in titles if sheet is None else [sheet]:
        with damage_reported():
            grid = book.grid(title)
        try:
            data = _dataset(grid, name, decimal, notes)
        except (AmbiguousNumbers, TooLarge):
            raise
        except RegressionError as error:
            refusal = refusal or error
            continue
        if _promise(data) == (True, True, True):
            return data
        if best is None or _promise(data) > _promise(best):
            best = data
    if best is None:
        raise refusal or RegressionError("This workbook has no sheet with cells.")
    return best


def _promise(data: Dataset) -> tuple[bool, bool, bool]:
    """Whether there are numbers, several cases with one, and something to predict them from."""
    cases = max((data.frame[name].count() for name in data.names("number")), default=0)
    return bool(cases), bool(cases >= 3), len(data.names()) > 1
