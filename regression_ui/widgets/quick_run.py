"""A gesture redraws only its own part of the page, because most of what a run costs is Streamlit's work per element."""

import threading
from collections.abc import Callable

import streamlit as st

from regression_ui.server import internals
from regression_ui.state import visit
from regression_ui.state.browser_copy import current_copy
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import restoring
from regression_ui.widgets.guard import guarded

_TURN, _AROUND = "turn", "around_part"


def turn() -> threading.Lock:
    """Streamlit starts a visitor's next run while their last one is still going, and Community Cloud insists on that.

    They take turns, so that an older gesture can never finish after a newer one.
    """
    return st.session_state.setdefault(_TURN, threading.Lock())


@st.fragment
def show_part(take_gestures: Callable[[Workspace], object], draw: Callable[[Workspace], None]) -> None:
    """Draws a part that runs by itself, unless the rest of the page would fall behind."""
    copy = current_copy()
    workspace = copy.workspace
    if not internals.is_fragment_run():
        internals.run_whole_page_when_busy()
        st.session_state[_AROUND] = _shown_around(workspace)
        with guarded():
            draw(workspace)
        return
    with turn(), guarded():
        copy.take_messages()
        if copy.has_work:
            take_gestures(workspace)
        if not copy.has_work or _shown_around(workspace) != st.session_state[_AROUND]:
            st.rerun()
        with guarded():
            draw(workspace)
        visit.write_address()
        restoring.finish(copy, lists_recent=False)


def _shown_around(workspace: Workspace) -> object:
    """What Undo, Redo, the offer to continue and a class's buttons depend on."""
    return bool(workspace.history.past), bool(workspace.history.future), workspace.record.source
