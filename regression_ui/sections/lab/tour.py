"""What "Show me" needs from Python: a memory of having been seen, and the way to the first lesson."""

import streamlit as st

from regression_core.course.lessons import LESSONS
from regression_ui.stage import Result
from regression_ui.state.progress import current_progress

_SEEN = "lab/tour"


def is_seen() -> bool:
    return current_progress().get(_SEEN, bool, False)


def follow(stage: Result) -> None:
    if stage.tour:
        current_progress().put(_SEEN, True)
    if stage.tour == "lesson":
        st.switch_page("pages/learn.py", query_params={"lesson": next(iter(LESSONS))})
