"""Excel and OpenDocument workbooks."""

import datetime
import io
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from regression_core.arrays import Floats
from regression_core.data.reading import extents
from regression_core.data.reading.cells import Cells, Grid, quoted
from regression_core.data.reading.size import CheckRoom
from regression_core.errors import RegressionError
from regression_core.formatting import listing

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

BATCH_CELLS = 100_000
_CHECKS = {"xlsx": extents.check_xlsx, "xls": extents.check_xls, "ods": extents.check_ods}


class Workbook:
    def __init__(self, content: bytes, suffix: str, check_room: CheckRoom) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        check_room(_CHECKS[suffix](content))
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self._content, self._suffix, self._check_room = content, suffix, check_room
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        visible = [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        self.names = [sheet.name for sheet in visible or sheets]

    def grid(self, name: str) -> Grid:
        if name not in self.names:
            known = listing(map(quoted, self.names))
            raise RegressionError(f"This workbook has no sheet called {quoted(name)}. It has {known}.")
        if self._suffix == "xlsx":
            self._check_room(extents.check_xlsx_sheet(self._content, name))
        grid = _grid(self._book.get_sheet_by_name(name, load_merged_cells=False))
        others = f", one of {len(self.names)}" if len(self.names) > 1 else ""
        grid.notes.append(f"Read the sheet {quoted(name)}{others}.")
        return grid


def _grid(sheet: "CalamineSheet") -> Grid:
    """Rows become Python objects a batch at a time: all at once they would take several times the sheet's memory."""
    if sheet.start is None:
        return Grid([], np.arange(0))
    pieces: list[list[tuple[pa.Array, Floats]]] = [[] for _ in range(sheet.width)]
    rows = sheet.iter_rows(empty_as_none=True)
    while batch := list(islice(rows, BATCH_CELLS // sheet.width + 1)):
        for column, cells in zip(pieces, list(zip(*batch, strict=True))[-sheet.width :], strict=True):
            column.append(_split(cells))
    del rows, sheet
    columns = []
    while pieces:
        text, stored = zip(*pieces.pop(0), strict=True)
        columns.append(Cells.of_text(pa.concat_arrays(text), np.concatenate(stored)))
    return Grid(columns, np.arange(1, len(columns[0]) + 1))


def _split(cells: tuple[object, ...]) -> tuple[pa.Array, Floats]:
    """The text and the numbers of a column. Error cells arrive as empty."""
    if set(map(type, cells)) <= {float, int, type(None)}:
        return pa.nulls(len(cells), pa.string()), np.array(cells, dtype=np.float64)
    numbers = [cell if type(cell) in (float, int) else None for cell in cells]
    text = [None if cell is None or type(cell) in (float, int) else _text(cell) for cell in cells]
    return pa.array(text, pa.string()), np.array(numbers, dtype=np.float64)


def _text(cell: object) -> str:
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
