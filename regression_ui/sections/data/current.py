"""The data in use: what they are, and the way on to the Lab, back, or out as a file."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from regression_core import Dataset, Model
from regression_core import formatting as fmt
from regression_core.data import changes, export
from regression_core.results import overview
from regression_ui import text
from regression_ui.sections.data import state
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import downloads

_PLACE = "current"


def show_current(workspace: Workspace) -> None:
    data, (outcome, predictors) = workspace.data, workspace.model
    left_out = f", {fmt.count(len(data.left_out), 'row')} left out" if data.left_out else ""
    sources = fmt.listing((f"“{data.label(name)}”" for name in predictors), 3) or "its mean"
    model = f"Predicting “{data.label(outcome)}” from {sources}."
    with st.container(border=True, key="data-current", height="stretch", vertical_alignment="distribute", gap="xsmall"):
        st.html(
            f'<p class="data-title data-clamp"><span class="data-muted">In use:</span> {escape(data.name)}</p>'
            f'<p class="data-story data-clamp">{overview.size(data)}{left_out}. {escape(model)}</p>'
        )
        state.show_refusal(_PLACE)
        with st.container(horizontal=True, gap="xsmall"):
            if st.button("Open in the Lab", type="primary", icon=":material/arrow_forward:", icon_position="right"):
                state.open_lab()
            _offer_download(data)
            if workspace.earlier:
                _offer_earlier(workspace)


def _offer_download(data: Dataset) -> None:
    stem = re.sub(r"\W+", "-", data.name).strip("-")[:60] or "data"
    too_large = data.frame.size > export.MAX_XLSX_CELLS
    with st.popover("Download"):
        with st.container(horizontal=True):
            for label, write, suffix in (("CSV", export.csv_bytes, "csv"), ("Excel", export.xlsx_bytes, "xlsx")):
                downloads.offer(label, partial(_file, data, write), f"{stem}.{suffix}", data.frame.size)
        st.caption(
            "The data as they are now, with your changes"
            + (" and without the rows you left out." if data.left_out else ".")
            + (f" Excel downloads go up to {fmt.count(export.MAX_XLSX_CELLS, 'cell')}." if too_large else "")
        )


def _file(data: Dataset, write: Callable[[pd.DataFrame], bytes]) -> bytes:
    return write(data.frame[data.included] if data.left_out else data.frame)


def _offer_earlier(workspace: Workspace) -> None:
    def go_back(place: int) -> None:
        with state.attempt(_PLACE):
            workspace.load(workspace.earlier[place])
            st.session_state[state.TAB] = state.INSPECT

    with st.popover("Earlier data", key=f"earlier_{workspace.edition}"):
        for place, data in enumerate(workspace.earlier):
            edits = f", {fmt.count(len(data.changes), 'change')}" if data.changes else ""
            label = text.markdown(f"Go back to {data.name} ({overview.size(data)}{edits})")
            st.button(label, key=f"earlier_data_{place}", type="tertiary", on_click=go_back, args=(place,))


def show_undo(workspace: Workspace) -> None:
    """The last change, and the way back. It takes the same room without one, so that nothing moves under a hand."""
    done = workspace.data.changes
    with st.container(horizontal=True, vertical_alignment="center", key="data-undo"):
        st.button("Undo", icon=":material/undo:", disabled=not done, on_click=_undo, args=(workspace, 1))
        st.button("Back to the original", disabled=not done, on_click=_undo, args=(workspace, len(done)))
        last = f"{fmt.count(len(done), 'change')}. Last: {done[-1].describe()}." if done else "No changes yet."
        st.caption(text.markdown(last))


def _undo(workspace: Workspace, steps: int) -> None:
    data, names = workspace.data, [workspace.model.outcome, *workspace.model.predictors]
    kept = max(0, len(data.changes) - steps)
    for change in reversed(data.changes[kept:]):
        names = [change.former(name) for name in names]
    with state.attempt(_PLACE):
        workspace.revise(changes.replay(data.original or data, data.changes[:kept]), Model(names[0], tuple(names[1:])))
