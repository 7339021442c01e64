"""The data in use: what they are, and the way on to the Lab, back, or out as a file."""

import re
from html import escape

import pandas as pd
import streamlit as st

from regression_core import Work
from regression_core import formatting as fmt
from regression_core.data import export
from regression_core.record import saved_file
from regression_core.results import overview
from regression_ui import text
from regression_ui.sections.data import recent, state
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import downloads

_PLACE = "current"


def show_current(workspace: Workspace) -> None:
    data, (outcome, predictors) = workspace.data, workspace.model
    absent = {"filtered out": data.n_filtered, "left out": len(data.left_out_rows)}
    left_out = "".join(f", {fmt.count(rows, 'row')} {why}" for why, rows in absent.items() if rows)
    sources = fmt.listing((f"“{data.label(name)}”" for name in predictors), 3) or "its mean"
    model = f"Predicting “{data.label(outcome)}” from {sources}."
    with st.container(border=True, key="data-current", height="stretch", vertical_alignment="distribute", gap="xsmall"):
        st.html(
            f'<p class="data-title data-clamp"><span class="data-muted">In use:</span> {escape(data.name)}</p>'
            f'<p class="data-story data-clamp">{overview.size(data)}{left_out}. {escape(model)}</p>'
        )
        state.show_refusal(_PLACE)
        with st.container(horizontal=True, gap="xsmall"):
            if st.button("Open in the Lab", type="primary"):
                state.open_lab()
            _offer_files(workspace)
            recent.show_recent()


def _offer_files(workspace: Workspace) -> None:
    data = workspace.data
    stem = re.sub(r"\W+", "-", data.name).strip("-")[:60] or "data"
    too_large = data.frame.size > export.MAX_XLSX_CELLS
    with st.popover("Save"):
        downloads.offer_work("The whole analysis", saved_file.saved_bytes, stem + saved_file.SUFFIX, data.frame.size)
        st.caption(
            "All data, changes and model in one file, to hand in or to upload here on another computer."
            + (" It includes your whole original file, with any other sheets and skipped rows." if data.file else "")
        )
        with st.container(horizontal=True):
            for label, suffix in (("CSV", "csv"), ("Excel", "xlsx")):
                downloads.offer_table(label, _cases_in_use, f"{stem}.{suffix}", data.frame.size)
        st.caption(
            "Only the data as they are now, with your changes"
            + (" and without the rows you left or filtered out." if not data.included.all() else ".")
            + (f" Excel downloads go up to {fmt.count(export.MAX_XLSX_CELLS, 'cell')}." if too_large else "")
        )


def _cases_in_use(work: Work) -> pd.DataFrame:
    return work.data.frame if work.data.included.all() else work.data.frame[work.data.included]


def show_changes(workspace: Workspace) -> None:
    """It takes the same room without a change, so that nothing moves under a hand."""

    def go_back() -> None:
        with state.attempt(_PLACE):
            workspace.take(workspace.work.without_changes())

    done = workspace.record.changes
    with st.container(horizontal=True, vertical_alignment="center", key="data-undo"):
        st.button("Back to the original", disabled=not done, on_click=go_back)
        last = f"{fmt.count(len(done), 'change')}. Last: {done[-1].describe()}." if done else "No changes yet."
        st.caption(text.markdown(last))
