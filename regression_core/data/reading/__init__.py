"""From a file as people really save it to a Dataset.

A format's reader gives a Grid of cells, `layout` finds the table in it, and `interpret` types its columns. Each guess
on the way can be overruled by one of the `Choices`.
"""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from regression_core.data.dataset import Dataset
from regression_core.data.original import Choices, Original
from regression_core.data.reading.annotations import to_numbers
from regression_core.data.reading.formats import LABELLED, SUFFIXES, format_of, misnamed
from regression_core.data.reading.interpret import assemble, interpret
from regression_core.data.reading.labelled import interpret_variables, read_variables
from regression_core.data.reading.layout import Layout
from regression_core.data.reading.numbers import AmbiguousNumbers, Question, parse_number
from regression_core.data.reading.opening import read_grid
from regression_core.data.reading.size import CheckRoom, always_room, check_bytes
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
    kind, choices = format_of(content), original.choices
    try:
        if kind in LABELLED:
            variables = read_variables(content, kind, choices, check_room)
            table, typed = interpret_variables(variables, content, choices, check_room)
        else:
            table = Layout(read_grid(original, content, kind, check_room), choices).table()
            typed = interpret(table, choices)
            if [column.kind for column in typed.values()] == ["text"]:
                raise RegressionError(
                    "This looks like running text, not a table. "
                    "A table has a row of names, and below it a row for each case."
                )
        table.notes += misnamed(original.name, kind)
        return assemble(original, table, typed)
    finally:
        pa.default_memory_pool().release_unused()
