"""A file's own cells, with what the reader made of each row. It is read again for this: only its bytes are kept."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from regression_core.data.original import Original
from regression_core.data.reading.cells import Row, rows_of
from regression_core.data.reading.formats import LABELLED, WORKBOOKS, format_of
from regression_core.data.reading.isolation import in_child
from regression_core.data.reading.labelled import read_variables
from regression_core.data.reading.layout import Layout
from regression_core.data.reading.opening import read_grid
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
    kind = format_of(content := original.content())
    sheets = in_child("sheet_names", content, kind, check_room=check_room) if kind in WORKBOOKS else []
    shown = Preview(kind == "text", kind in LABELLED, sheets)
    shown.sheet = original.choices.sheet or next(iter(sheets), None)
    with suppress(RegressionError):
        _fill(shown, original, content, first_row, check_room)
    return shown


def _fill(shown: Preview, original: Original, content: bytes, first_row: int, check_room: CheckRoom) -> None:
    if shown.is_labelled:
        variables = read_variables(
            content, format_of(content), replace(original.choices, missing_codes=False), check_room
        )
        columns = [variable.cells for variable in variables.values()]
        lines = cases = np.arange(1, len(columns[0].text) + 1)
        shown.variables = list(variables)[:COLUMNS]
    else:
        layout = Layout(read_grid(original, content, format_of(content), check_room), original.choices)
        columns, lines = layout.grid.columns, layout.grid.lines
        shown.sheet, shown.names_row, shown.is_turned = layout.grid.sheet, layout.names_row, layout.is_turned
        shown.separator = layout.grid.separator if columns[1:] else ""
        try:
            cases = layout.table().lines
        except RegressionError:  # the student is here to mend just that
            cases = np.setdiff1d(lines[lines > layout.names_row], original.choices.skip_rows)
    skipped = lines[~np.isin(lines, cases)][:SKIPPED_ROWS]
    wanted = np.unique([*lines[lines >= first_row][:ROWS], *skipped, *lines[-LAST_ROWS:]])
    for line, row in zip(wanted.tolist(), rows_of(columns[:COLUMNS], lines.searchsorted(wanted)), strict=True):
        shown.rows[line] = tuple(shortened(cell, CHARACTERS) for cell in row)
    shown.last_row, shown.n_columns = int(lines[-1]), len(columns)
    shown.cases = set(np.intersect1d(cases, wanted).tolist())
