"""The cells of a text file or a workbook."""

from dataclasses import replace

import numpy as np

from regression_core.data.original import Note, Original
from regression_core.data.reading.cells import Grid, joined
from regression_core.data.reading.delimited import read_delimited, split_again
from regression_core.data.reading.formats import DAMAGED, misnamed
from regression_core.data.reading.isolation import in_child
from regression_core.data.reading.size import FAR_CELL, CheckRoom, check_grid
from regression_core.data.reading.text import all_quoted, quoted
from regression_core.errors import RegressionError


def read_grid(original: Original, content: bytes, kind: str, check_room: CheckRoom) -> Grid:
    choices = original.choices
    if kind == "text":
        grid = read_delimited(content, original.name, choices, check_room)
        if misnamed(original.name, kind) and len(grid.columns) < 2:
            raise RegressionError(DAMAGED)
    else:
        grid = _read_sheet(content, kind, choices.sheet, choices.fill_merged, check_room)
    return split_again(grid, check_room) if choices.separator is None else grid


def _read_sheet(content: bytes, kind: str, chosen: str | None, fill_merged: bool, check_room: CheckRoom) -> Grid:
    sheets, name, lines, batches, merged = in_child("sheet", content, kind, chosen, fill_merged, check_room=check_room)
    if chosen is not None and chosen not in sheets:
        raise RegressionError(f"This workbook has no sheet called {quoted(chosen)}. It has {all_quoted(sheets, 8)}.")
    check_grid(len(lines), len(batches[0]) if batches else 0, FAR_CELL)
    grid = Grid.of(joined(batches), np.array(lines))
    if merged:
        said = f"A merged cell, such as {quoted(merged)}, counts for every row that it spans."
        grid.notes.append(Note.of(said, "Only the first row", fill_merged=False))
    if sheets[1:]:
        other = sheets[(sheets.index(name) + 1) % len(sheets)]
        said = f"Read the sheet {quoted(name)}, one of {len(sheets)}."
        grid.notes.append(Note.of(said, f"Read {quoted(other)}", sheet=other))
    return replace(grid, sheet=name)
