"""The cases in a grid, a page at a time. An edit or a tick changes the data at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from regression_core import Dataset
from regression_core import formatting as fmt
from regression_core.data.changes import AddRow, EditCells, LeaveOut
from regression_core.data.changes.cases import EDITABLE
from regression_core.record import Source
from regression_core.results import overview
from regression_ui.sections.data import state
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.numbers import whole_field

ROWS, ROWS_IN_SIGHT, COLUMNS = 100, 10, 25
_PLACE, _GRID, _FIRST_ROW, _LEFT_OUT = "cells", "cells_grid", "cells_first_row", "cells_left_out"
_ROW, _OUT, _SORT = "row", "out", "cells_sort"


def show_cells(workspace: Workspace) -> None:
    data = workspace.data
    state.show_refusal(_PLACE)
    grid = st.container()
    rows, names = _window(data, workspace.record.source)

    # The grid keeps its key, and so its cursor, for as long as only its own edits change the data.
    seen, version = st.session_state.get(_GRID, ("", 0))
    version += seen != workspace.edition
    st.session_state[_GRID] = (workspace.edition, version)
    key = f"{_GRID}_{version}_{hash(tuple(rows))}_{data.frame.columns.get_loc(names[0])}"

    # Text cells: a number column would turn a pasted 1,4 into 14. Columns go by position, as any name may occur.
    cells = {str(place): overview.cell_texts(data, rows, name) for place, name in enumerate(names)}
    grid.data_editor(
        pd.DataFrame({_ROW: rows, _OUT: [row in data.left_out for row in rows], **cells}),
        key=key,
        num_rows="add",  # this also turns off the grid's own sorting, which would put the text 9.3 above 20
        hide_index=True,
        height=(min(ROWS_IN_SIGHT, len(rows)) + 2) * 35 + 3,
        placeholder="",
        column_config={
            _ROW: st.column_config.NumberColumn("Row", disabled=True, pinned=True),
            _OUT: st.column_config.CheckboxColumn("Leave out"),
            **{str(place): _column(data, name) for place, name in enumerate(names)},
        },
        on_change=_adopt,
        args=(workspace, key, version, rows, names),
        alt="The cases, one in each row",
    )
    grid.caption("Double-click a cell to change it; 1,4 is read as 1.4. Long decimals are cut short only on screen.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Rows left out of every model",
            placeholder="Such as 3, 7-9",
            **bound(_LEFT_OUT, LeaveOut(tuple(data.left_out)).as_typed(), partial(_leave_out, workspace)),
        )
        st.button("Add a row", icon=":material/add:", on_click=_add_row, args=(workspace,))


def _window(data: Dataset, source: Source) -> tuple[list[int], list[str]]:
    n, names = len(data.frame), list(data.frame.columns)
    first_row, first_column = 1, 0
    with st.container(key="data-settings-window"):
        if st.session_state.get(_SORT) not in names:
            st.session_state[_SORT] = None
        by = st.selectbox("Sort by", names, key=_SORT, placeholder="Row")
        if n > ROWS_IN_SIGHT:
            first_row = min(state.first_row(_FIRST_ROW, source), n)
            label = f"Show {ROWS} of {fmt.count(n, 'row')}, from" if n > ROWS else "Show from row"
            whole_field(label, _FIRST_ROW, first_row, range(1, n + 1), partial(state.start_at, _FIRST_ROW, source))
        if len(names) > COLUMNS:
            first_column = st.selectbox(
                f"Show {COLUMNS} of {fmt.count(len(names), 'column')}, from",
                range(0, len(names), COLUMNS),
                format_func=lambda place: f"{place + 1}. {names[place]}",
            )
    rows = data.frame[by].sort_values(kind="stable").index if by else data.frame.index
    return rows[first_row - 1 :][:ROWS].tolist(), names[first_column:][:COLUMNS]


def _column(data: Dataset, name: str) -> Any:
    variable = data.variables[name]
    return st.column_config.TextColumn(
        name,
        disabled=variable.kind not in EDITABLE or bool(variable.made_from),
        alignment="right" if variable.kind == "number" else "left",
    )


def _adopt(workspace: Workspace, key: str, version: int, rows: Sequence[int], names: Sequence[str]) -> None:
    """The grid reports all its edits each time. After a refusal it starts afresh, from the data as they are."""
    if st.session_state[_GRID] != (workspace.edition, version) or key not in st.session_state:
        return  # a slow browser's report of a grid that is gone: its edits may have been undone since
    edits = {rows[int(place)]: cells for place, cells in st.session_state[key]["edited_rows"].items()}
    added = st.session_state[key]["added_rows"]
    edits |= dict(enumerate(added, len(workspace.data.frame) + 1))
    ticks = {row: cells[_OUT] for row, cells in edits.items() if _OUT in cells}
    texts = {
        (row, names[int(column)]): typed or ""
        for row, cells in edits.items()
        for column, typed in cells.items()
        if column.isdecimal()
    }
    st.session_state[_GRID] = ("", version)
    with state.attempt(_PLACE):
        for _ in added:
            _add_row(workspace)
        if change := EditCells.of(workspace.data, texts):
            workspace.change(change)
        before = workspace.data.left_out
        if (after := before.difference(ticks) | {row for row, out in ticks.items() if out}) != before:
            workspace.change(LeaveOut(tuple(sorted(after))))
        if not added:
            st.session_state[_GRID] = (workspace.edition, version)


def _leave_out(workspace: Workspace, typed: str) -> None:
    with state.attempt(_PLACE):
        workspace.change(LeaveOut.typed(typed, workspace.data))


def _add_row(workspace: Workspace) -> None:
    with state.attempt(_PLACE):
        workspace.change(AddRow())
        st.session_state[_SORT] = None
        state.start_at(_FIRST_ROW, workspace.record.source, max(1, len(workspace.data.frame) - ROWS_IN_SIGHT + 1))
