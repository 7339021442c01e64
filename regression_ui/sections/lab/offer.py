"""In a new tab: the way back to where the student was."""

import streamlit as st

from regression_ui import text
from regression_ui.sections.learn.progress import lesson_to_continue, place
from regression_ui.sections.learn.screen import EXAM
from regression_ui.state.browser_copy import BrowserCopy
from regression_ui.state.workspace import Workspace

_OVER = "offer_over"


def end_offer() -> None:
    st.session_state[_OVER] = True


def offer_to_continue(copy: BrowserCopy) -> None:
    """It floats over the page, so that nothing moves when it comes or goes."""
    if _OVER in st.session_state:
        return
    works, lesson = copy.recent.works[:1], lesson_to_continue()
    on_route = place().on_route
    if not (works or lesson or on_route):
        return
    if not copy.workspace.is_untouched or copy.workspace.record != Workspace().record:
        end_offer()
        return
    with st.container(key="continue", horizontal=True, gap="xsmall", width="content", vertical_alignment="center"):
        for work in works:
            st.button(text.markdown(f"Continue with {work.name}"), on_click=copy.open_recent, args=(work.id,))
        if on_route and st.button("Continue the exam route"):
            st.switch_page("pages/learn.py", query_params={"lesson": EXAM})
        if lesson and not on_route and st.button(f"Continue at lesson {lesson[0]}"):
            st.switch_page("pages/learn.py", query_params={"lesson": lesson[1]})
        st.button("Not now", type="tertiary", on_click=end_offer)
