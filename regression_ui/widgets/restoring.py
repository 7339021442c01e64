"""What a student sees of the browser's copy: the wait for it, and what went wrong."""

import time
from typing import Any

import streamlit as st

from regression_ui import text
from regression_ui.server import internals, memory
from regression_ui.state import messages
from regression_ui.state.browser_copy import BrowserCopy

RESTORING = "Restoring your work…"
BACK = "Your work is back. If your last click did nothing, please click again."
NOT_KEPT = "This browser cannot keep your work: its storage is blocked or full. Before you leave, use Save on Data."
LONGEST_WAIT_SECONDS = 20


def wait(copy: BrowserCopy, need: dict[str, Any]) -> None:
    """Holds the run until the browser's answer starts the next. Ending it would clear the page, and its open tabs."""
    copy.send_note(need)
    st.html(f'<div class="restoring" role="status"><p>{RESTORING}</p></div>')
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.01)
        st.session_state.get(messages.KEY)  # Streamlit can stop a run only inside one of its own calls


def finish(copy: BrowserCopy, lists_recent: bool) -> None:
    """After the page has been drawn."""
    if copy.need(uses_progress=False):
        st.rerun()
    if internals.is_served():
        copy.send_note(None, lists_recent)
    if copy.slept and not copy.problem:
        copy.slept = False
        st.toast(BACK)


def show_problem(copy: BrowserCopy) -> None:
    st.warning(text.markdown(f"Your work cannot be restored. {copy.problem}"))
    with st.container(horizontal=True):
        if memory.BUSY in copy.problem:
            st.button("Try again", type="primary", on_click=copy.try_again)
        st.button("Open the example", on_click=copy.open_example)


def show_warnings(copy: BrowserCopy) -> None:
    if not copy.keeps:
        st.warning(NOT_KEPT)
    if copy.refusal:
        st.warning(text.markdown(f"That work cannot be opened. {copy.refusal}"))
        copy.refusal = ""
