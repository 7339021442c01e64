"""Excel and OpenDocument workbooks."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Integers
from regression_core.data.original import Note
from regression_core.data.reading.cells import Cells, Grid, quoted
from regression_core.data.reading.isolation import Child
from regression_core.data.reading.size import FAR_CELL, CheckRoom, check_grid, check_unpacked

BYTES_PER_CELL = 24


def read_sheet(book: Child, name: str, fill_merged: bool, check_room: CheckRoom) -> Grid:
    batches = book.ask("sheet", name)
    width, merged = next(batches)
    check_grid(1, width, FAR_CELL)
    pieces: list[list[tuple[pa.Array, Floats]]] = [[] for _ in range(width)]
    numbers: list[int] = []
    text_bytes = 0
    for rows, cells in batches:
        numbers += rows
        check_grid(len(numbers), width, FAR_CELL)
        check_room(BYTES_PER_CELL * len(rows) * width)
        for column, (words, stored) in zip(pieces, cells, strict=True):
            text = pa.array(words, pa.string()) if words else pa.nulls(len(rows), pa.string())
            column.append((text, stored))
            check_unpacked(text_bytes := text_bytes + (text.nbytes - 4 * len(rows)))
    columns = []
    while numbers and pieces:  # each column's pieces are let go as soon as it is whole
        texts, values = zip(*pieces.pop(0), strict=True)
        columns.append(Cells.of_text(pa.concat_arrays(texts), np.concatenate(values)))
    grid = Grid(columns, np.array(numbers, dtype=np.int64))
    if fill_merged:
        _fill(grid, merged)
    return grid


def _fill(grid: Grid, merged: list[tuple[int, int, int]]) -> None:
    """A cell that is merged over several rows holds for each of them."""
    sources: dict[int, Integers] = {}
    filled = []
    for column, first, last in merged:
        top, end = np.searchsorted(grid.lines, (first, last + 1))
        if 0 <= column < len(grid.columns) and end - top > 1 and grid.lines[top] == first:
            if column not in sources:
                sources[column] = np.arange(len(grid.lines))
            sources[column][top:end] = top
            filled.append((column, top))
    copies = (pc.binary_length(grid.columns[column].text).take(rows) for column, rows in sources.items())
    check_unpacked(sum(pc.sum(sizes).as_py() or 0 for sizes in copies))
    for column, rows in sources.items():
        grid.columns[column] = grid.columns[column][rows]
    if filled:
        example = grid.rows([filled[-1][1]])[0][filled[-1][0]]
        said = f"A merged cell, such as {quoted(example)}, counts for every row that it spans."
        grid.notes.append(Note.of(said, "Only the first row", fill_merged=False))
