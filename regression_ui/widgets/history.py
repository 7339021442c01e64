"""The one Undo and Redo, at the top of every page."""

from collections.abc import Callable

import streamlit as st

from regression_core.record.history import step_between
from regression_ui import text
from regression_ui.state.workspace import Workspace

_PRESSED = "history_pressed"


def take_steps(workspace: Workspace, announce: bool) -> None:
    """Acts on the presses. Not in their callbacks, which would come before a gesture that was made earlier."""
    for step in st.session_state.pop(_PRESSED, []):
        before = workspace.record
        step(workspace)
        if announce and workspace.record != before:
            undone = step is Workspace.undo
            what = step_between(workspace.record, before) if undone else step_between(before, workspace.record)
            st.toast(text.markdown(f"{'Undid' if undone else 'Redid'} {what}."))


def show_buttons(workspace: Workspace) -> None:
    history = workspace.history
    for label, step, records in (("Undo", Workspace.undo, history.past), ("Redo", Workspace.redo, history.future)):
        key = f"repeat-{label.lower()}"
        st.button(label, key=key, type="tertiary", disabled=not records, on_click=_press, args=(step,))


def _press(step: Callable[[Workspace], None]) -> None:
    st.session_state.setdefault(_PRESSED, []).append(step)
