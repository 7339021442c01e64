"""Cells pasted from a spreadsheet, or a small table typed from scratch."""

import pandas as pd
import streamlit as st

from regression_core import RegressionError
from regression_core.data.typed import typed_bytes
from regression_core.formatting import count
from regression_ui.sections.data import state
from regression_ui.sections.data.upload import Upload, submit

_PASTED, _GRID, _DRAFT, _START = "pasted", "typed_grid", "typed_draft", "typed_start"
COLUMNS, ROWS = "ABCDE", 9


def show_paste() -> None:
    with st.form("paste", border=False):
        st.text_area(
            "Paste cells from a spreadsheet, names on top",
            key=_PASTED,
            height=314,
            placeholder="hours\tgrade\n2\t5,1\n4,5\t6,4",
        )
        st.form_submit_button("Use the pasted cells", on_click=_use_pasted)
    state.show_refusal(_PASTED)


def _use_pasted() -> None:
    with state.attempt(_PASTED):
        if not st.session_state[_PASTED].strip():
            raise RegressionError("The box is empty. Copy cells in your spreadsheet and paste them here first.")
        submit(Upload("Pasted cells", st.session_state[_PASTED].encode("utf-8", "replace")))


def show_blank_table() -> None:
    if _GRID not in st.session_state:  # the grid forgets its cells when it is out of view
        blank = pd.DataFrame("", index=range(ROWS), columns=list(COLUMNS))
        blank.iloc[0, :2] = ["X", "Y"]
        st.session_state[_START] = st.session_state.get(_DRAFT, blank)
    st.html('<p class="data-label">Or type a small table, names on top</p>')
    # Text cells: a number column would turn a pasted 1,4 into 14.
    draft = st.data_editor(
        st.session_state[_START],
        key=_GRID,
        num_rows="dynamic",
        hide_index=True,
        height=288,
        row_height=28,
        placeholder="",
        column_config={letter: st.column_config.TextColumn(width="small") for letter in COLUMNS},
        alt="A blank table to type data in",
    )
    st.session_state[_DRAFT] = draft.reset_index(drop=True)
    rows = draft.fillna("").to_numpy().tolist()
    with st.container(horizontal=True, vertical_alignment="center", key="typed-table"):
        if st.button("Use the typed table"):
            with state.attempt(_GRID):
                submit(Upload("Typed table", typed_bytes(rows), decimal="."))
                st.rerun()
        st.caption(f"{count(max(0, sum(map(any, rows)) - 1), 'case')} so far")
    state.show_refusal(_GRID)
