"""From a file as people really save it to a Dataset.

A format's reader gives a Grid of cells, `layout` finds the table in it, and `interpret` types its columns. Each guess
on the way can be overruled by one of the `Choices`.
"""

import re
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from regression_core.data.dataset import Dataset
from regression_core.data.original import Choices, Note, Original
from regression_core.data.reading.annotations import to_numbers
from regression_core.data.reading.cells import Question, quoted
from regression_core.data.reading.formats import SUFFIXES
from regression_core.data.reading.interpret import assemble, interpret
from regression_core.data.reading.labelled import interpret_variables
from regression_core.data.reading.layout import Layout
from regression_core.data.reading.numbers import AmbiguousNumbers, parse_number
from regression_core.data.reading.opening import OpenFile, opened
from regression_core.data.reading.size import CheckRoom, TooLarge, always_room, check_bytes
from regression_core.errors import RegressionError

__all__ = [
    "SUFFIXES",
    "AmbiguousNumbers",
    "Question",
    "file_bytes",
    "parse_number",
    "read_original",
    "read_table",
    "to_numbers",
]

_ABOUT_THE_DATA = re.compile(
    r"code ?bo[oe]k|(data ?)?dictionary|legenda?|variables|variabelen|meta ?data|read ?me|lees ?mij|toelichting|uitleg",
    re.IGNORECASE,
)


def read_table(
    source: str | PathLike[str] | bytes, *, name: str | None = None, check_room: CheckRoom = always_room, **choices: Any
) -> Dataset:
    """Read a path, or a file's bytes. The content decides the format.

    `choices` are the fields of `Choices`, such as `sheet`, `names_row` and `decimal`. `check_room` hears how many
    bytes of memory a step may take before it starts, and can refuse.
    """
    name = name or ("data" if isinstance(source, bytes) else Path(source).name)
    content = source if isinstance(source, bytes) else file_bytes(source)
    check_bytes(len(content))
    try:
        chosen = msgspec.convert(vars(Choices(**choices)), Choices)
    except msgspec.ValidationError as error:
        raise RegressionError(f"This is not a way to read a file. {error}.") from None
    return _read(Original.of(name, content, chosen), content, check_room)


def read_original(original: Original, check_room: CheckRoom = always_room) -> Dataset:
    """Read a kept file again, with the choices that it holds."""
    check_room(original.size)
    return _read(original, original.content(), check_room)


def file_bytes(source: str | PathLike[str]) -> bytes:
    path = Path(source)
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise RegressionError(f"“{path}” could not be opened: {error.strerror}.") from error


def _read(original: Original, content: bytes, check_room: CheckRoom) -> Dataset:
    try:
        with opened(content, original.name, original.choices, check_room) as file:
            if not file.is_labelled:
                return _first_table(file, original) if file.sheets else _dataset(file, original, None)
            variables = file.variables()
        table, typed = interpret_variables(variables, content, original.choices, check_room)
        table.notes += file.notes
        return assemble(original, None, table, typed)
    finally:
        pa.default_memory_pool().release_unused()


def _dataset(file: OpenFile, original: Original, sheet: str | None) -> Dataset:
    table = Layout(file.grid(sheet), original.choices).table()  # the grid goes, so each column is freed once typed
    typed = interpret(table, original.choices)
    if len(typed) == 1 and next(iter(typed.values())).kind == "text":
        raise RegressionError(
            "This looks like running text, not a table. A table has a row of names, and below it a row for each case."
        )
    if sheet and file.sheets[1:]:
        other = file.sheets[(file.sheets.index(sheet) + 1) % len(file.sheets)]
        said = f"Read the sheet {quoted(sheet)}, one of {len(file.sheets)}."
        table.notes.append(Note.of(said, f"Read {quoted(other)}", sheet=other))
    table.notes += file.notes
    return assemble(original, sheet, table, typed)


def _first_table(file: OpenFile, original: Original) -> Dataset:
    """The chosen sheet, or else the first that holds a table. A cover sheet or a codebook does not."""
    if original.choices.sheet is not None:
        return _dataset(file, original, original.choices.sheet)
    found: list[Dataset] = []
    refusals = []
    for sheet in sorted(file.sheets, key=lambda title: bool(_ABOUT_THE_DATA.fullmatch(title.strip()))):
        try:
            data = _dataset(file, original, sheet)
        except (Question, TooLarge):
            raise
        except RegressionError as error:
            refusals.append(error)
            continue
        if all(_promise(data)):
            return data
        found = [max([*found, data], key=_promise)]
    if not found:
        raise refusals[0]
    return found[0]


def _promise(data: Dataset) -> tuple[bool, bool, bool]:
    """Whether there are numbers, several cases with one, and something to predict them from."""
    cases = max((data.frame[name].count() for name in data.names("number")), default=0)
    return bool(cases), bool(cases >= 3), len(data.names()) > 1
