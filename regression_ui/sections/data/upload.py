"""From an upload or pasted cells to the workspace. The bytes are read once, and kept only while a question is open."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import streamlit as st

from regression_core import RegressionError, limits
from regression_core import formatting as fmt
from regression_core.data.reading import AmbiguousNumbers, read_table, sheet_names
from regression_core.record.saved_file import is_saved_work, open_saved
from regression_ui import text
from regression_ui.sections.data import state
from regression_ui.server import internals, memory, receiving
from regression_ui.state import visit
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import scripts, shell
from regression_ui.widgets.bound import bound

PRIVACY = (
    "This browser keeps your data until they go unused for 30 days; "
    "the server (on Streamlit Community Cloud, in the US) has them only in memory, while you work."
)
LIMITS = (
    f"At most {limits.MAX_MEGABYTES} MB, {fmt.count(limits.MAX_ROWS, 'row')}, "
    f"{fmt.count(limits.MAX_COLUMNS, 'column')} and {fmt.count(limits.MAX_CELLS, 'cell')}; "
    f"{limits.MAX_GROUPS} groups in a predictor and {limits.MAX_TERMS} slopes in a model."
)

_UPLOADS, _WAITING, _PLACE = "uploads", "upload_waiting", "upload"


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False)
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    sheets: tuple[str, ...] = ()
    edition: str = ""  # the workspace's, when this was last read: a question about it ends with the next change
    unsure: tuple[str, ...] = ()  # the columns whose decimal mark is in doubt
    example: str = ""  # one of their values


def submit(upload: Upload) -> None:
    """For callbacks: have this read when the page next runs."""
    st.session_state[_WAITING] = upload


def show_uploader() -> None:
    key = f"upload_{st.session_state.setdefault(_UPLOADS, 0)}"
    label = "Your own file: CSV, Excel, OpenDocument, SPSS, Stata or a saved analysis"
    st.file_uploader(label, key=key, on_change=_take, args=(key,))
    shell.offer_tab_for_uploads("data")
    st.html(f'<p class="data-muted">{PRIVACY} {LIMITS}</p>')


def _take(key: str) -> None:
    """Takes the file out of the uploader, where Streamlit would keep it for as long as the visitor stays."""
    if file := st.session_state.get(key):
        submit(Upload(file.name, file.getvalue()))
        internals.release_upload(file.file_id)
        st.session_state[_UPLOADS] += 1


def read_waiting(workspace: Workspace) -> None:
    """Reads what was submitted. Whatever goes wrong, the current data and model stay."""
    spot = st.empty()  # always there, so that what follows keeps its place
    if _WAITING in st.session_state:
        with spot, st.spinner("Reading your data…"), state.attempt(_PLACE):
            _read(workspace, st.session_state.pop(_WAITING))
        with spot:
            scripts.scroll_to(".st-key-data-current")


def _read(workspace: Workspace, upload: Upload) -> None:
    state.forget_files()
    if upload.content == receiving.TURNED_AWAY:
        raise RegressionError(memory.BUSY)
    if is_saved_work(upload.content):
        with memory.one_at_a_time():
            workspace.take(open_saved(upload.content, check_room=memory.check_room))
        return
    try:
        with memory.one_at_a_time():
            room = memory.check_room
            sheets = upload.sheets or sheet_names(upload.content, upload.name, check_room=room)
            upload = replace(upload, sheets=tuple(sheets))
            data = read_table(
                upload.content, name=upload.name, sheet=upload.sheet, decimal=upload.decimal, check_room=room
            )
        if not data.names("number"):
            raise RegressionError(
                f"A regression needs a numeric outcome, but no column of “{data.name}” holds numbers. "
                f"The columns found: {fmt.listing(data.frame.columns)}."
            )
        workspace.open_own(data)
        st.session_state[state.TAB] = state.INSPECT
    except AmbiguousNumbers as doubt:
        workspace.scratch[state.QUESTION] = replace(
            upload, edition=workspace.edition, unsure=doubt.columns, example=doubt.example
        )
    finally:
        if len(upload.sheets) > 1:
            workspace.scratch[state.WORKBOOK] = replace(upload, decimal=None, edition=workspace.edition)


def show_questions(workspace: Workspace) -> None:
    state.show_refusal(_PLACE)
    for key, ask in ((state.QUESTION, _ask_for_decimal_mark), (state.WORKBOOK, _offer_sheets)):
        if (upload := workspace.scratch.get(key)) and upload.edition == workspace.edition:
            ask(upload)
        else:
            workspace.scratch.pop(key, None)


def _ask_for_decimal_mark(upload: Upload) -> None:
    columns, example = upload.unsure, upload.example
    comma = "," in example
    mark: Literal[".", ","] = "," if comma else "."
    other: Literal[".", ","] = "." if comma else ","
    whole = math.floor(float(example.replace(mark, ".")))
    with st.container(border=True, key="data-question"):
        st.markdown(
            f"**One question about {text.markdown(upload.name)}.** "
            + text.markdown(f"In {fmt.listing(columns, 4)} the values look like {example}. What is that mark?")
        )
        with st.container(horizontal=True):
            for label, decimal in (
                (f"A decimal {'comma' if comma else 'point'}: between {whole} and {whole + 1}", mark),
                (f"A thousands mark: {example.replace(mark, '')}", other),
            ):
                st.button(text.markdown(label), on_click=partial(_read_again, state.QUESTION, decimal=decimal))
            st.button("Cancel", type="tertiary", on_click=state.forget_files)


def _offer_sheets(workbook: Upload) -> None:
    st.selectbox(
        text.markdown(f"{workbook.name} has {len(workbook.sheets)} sheets. Use:"),
        workbook.sheets,
        index=None,
        placeholder="The first sheet with a table",
        width=420,
        **bound("sheet", workbook.sheet, lambda sheet: _read_again(state.WORKBOOK, sheet=sheet)),
    )


def _read_again(kept: str, **answer: Any) -> None:
    if upload := visit.current().scratch.get(kept):
        submit(replace(upload, **answer))
