"""A file's own cells, with what the reader made of each row. It is read again for this: only its bytes are kept."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from regression_core.data.original import Original
from regression_core.data.reading.cells import Grid, Row
from regression_core.data.reading.layout import Layout
from regression_core.data.reading.opening import OpenFile, opened
from regression_core.data.reading.size import CheckRoom, always_room
from regression_core.errors import RegressionError
from regression_core.formatting import shortened

ROWS, LAST_ROWS, SKIPPED_ROWS, COLUMNS, CHARACTERS = 60, 10, 40, 30, 80


@dataclass(eq=False)
class Preview:
    """All but the first three are empty if the cells cannot be read with the present choices."""

    is_text: bool
    is_labelled: bool  # an SPSS or Stata file, whose rows are all cases
    sheets: list[str]
    rows: dict[int, Row] = field(default_factory=dict)  # some of them, by their number in the file
    cases: set[int] = field(default_factory=set)
    names_row: int = 0
    last_row: int = 0
    n_columns: int = 0
    variables: list[str] = field(default_factory=list)  # the names, where they are no row of the file
    separator: str | None = None
    is_turned: bool = False
    sheet: str | None = None


def preview(original: Original, first_row: int = 1, check_room: CheckRoom = always_room) -> Preview:
    """The rows from `first_row`, the last ones, and those that were skipped."""
    check_room(original.size)
    with opened(original.content(), original.name, original.choices, check_room) as file:
        shown = Preview(file.is_text, file.is_labelled, file.sheets)
        with suppress(RegressionError):
            _fill(shown, file, original, first_row)
    return shown


def _fill(shown: Preview, file: OpenFile, original: Original, first_row: int) -> None:
    if file.is_labelled:
        variables = file.variables()
        columns = [variable.as_cells() for variable in variables.values()]
        grid = Grid(columns, np.arange(1, len(columns[0]) + 1))
        shown.variables, rows, cases = list(variables)[:COLUMNS], grid.lines - 1, grid.lines
    else:
        shown.sheet = original.choices.sheet or original.sheet or next(iter(file.sheets), None)
        layout = Layout(file.grid(shown.sheet), original.choices)
        grid, rows, cases = layout.grid, layout.rows, np.setdiff1d(layout.grid.lines, original.choices.skip_rows)
        shown.names_row, shown.is_turned = layout.names_row, layout.is_turned
        shown.separator = grid.separator if grid.columns[1:] else ""
        cases = cases[cases > layout.names_row]
        with suppress(RegressionError):  # the student is here to mend just that
            cases = layout.table().lines
    lines = grid.lines[rows]
    skipped = rows[~np.isin(lines, cases)][:SKIPPED_ROWS]
    rows = np.unique([*rows[lines >= first_row][:ROWS], *skipped, *rows[-LAST_ROWS:]])
    shown.last_row, shown.n_columns = int(lines[-1]), len(grid.columns)
    for line, row in zip(grid.lines[rows].tolist(), Grid(grid.columns[:COLUMNS], lines).rows(rows), strict=True):
        shown.rows[line] = tuple(shortened(cell, CHARACTERS) for cell in row)
    shown.cases = set(np.intersect1d(cases, list(shown.rows)).tolist())
