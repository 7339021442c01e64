"""Cells pasted from a spreadsheet, or a small table typed from scratch."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
import pandas as pd
import streamlit as st

from regression_core import RegressionError
from regression_core.data.original import Choices, Original
from regression_core.data.typed import typed_bytes
from regression_core.formatting import count
from regression_ui.sections.data import state
from regression_ui.sections.data.intake import Upload, submit
from regression_ui.state.progress import DRAFTS, current_progress

_PASTED, _GRID, _START, _SHOWN = "pasted", "typed_grid", "typed_start", "typed_shown"
_DRAFT = DRAFTS + "table"
COLUMNS, ROWS = "ABCDE", 9


class Draft(msgspec.Struct, frozen=True, omit_defaults=True):
    """The half-typed table, without the blank cells that end a row and the blank rows that end the table."""

    rows: list[Annotated[list[str], msgspec.Meta(max_length=len(COLUMNS))]] = []

    @classmethod
    def of(cls, rows: list[list[str]]) -> "Draft":
        # Half an emoji can be typed, but not written as JSON.
        kept = [[cell.encode("utf-8", "replace").decode() for cell in row[: _used(row)]] for row in rows]
        return cls(kept[: _used(kept)])

    def frame(self) -> pd.DataFrame:
        rows = self.rows + [[]] * max(1, ROWS - len(self.rows))
        return pd.DataFrame([row + [""] * (len(COLUMNS) - len(row)) for row in rows], columns=list(COLUMNS))


BLANK = Draft([["X", "Y"]])


def _used(items: Sequence[object]) -> int:
    return max((place for place, item in enumerate(items, start=1) if item), default=0)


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
        submit(Upload(Original.of("Pasted cells", st.session_state[_PASTED].encode("utf-8", "replace"))))


def show_blank_table() -> None:
    progress = current_progress()
    draft = progress.get(_DRAFT, Draft, BLANK)
    # The grid reports edits to the cells that it started with, and forgets them when it is out of view.
    version, start = st.session_state.get(_START, (0, draft))
    if f"{_GRID}_{version}" not in st.session_state or draft != st.session_state.get(_SHOWN):
        st.session_state[_SHOWN] = draft
        version, start = st.session_state[_START] = version + 1, draft
    st.html('<p class="data-label">Or type a small table, names on top</p>')
    # Text cells: a number column would turn a pasted 1,4 into 14.
    edited = st.data_editor(
        start.frame(),
        key=f"{_GRID}_{version}",
        num_rows="dynamic",
        hide_index=True,
        height=288,
        row_height=28,
        placeholder="",
        column_config={letter: st.column_config.TextColumn(width="small") for letter in COLUMNS},
        alt="A blank table to type data in",
    )
    rows = edited.fillna("").to_numpy().tolist()
    draft = st.session_state[_SHOWN] = Draft.of(rows)
    progress.put(_DRAFT, None if draft == BLANK else draft)
    with st.container(horizontal=True, vertical_alignment="center", key="typed-table"):
        if st.button("Use the typed table"):
            with state.attempt(_GRID):
                submit(Upload(Original.of("Typed table", typed_bytes(rows), Choices(decimal="."))))
                st.rerun()
        st.caption(f"{count(max(0, sum(map(any, rows)) - 1), 'case')} so far")
    state.show_refusal(_GRID)
