"""What the Data page's sections share: the open tab, and refusals shown beside the control that caused them.

Streamlit keeps every widget's callback, arguments and options until the visitor is gone, so none of those may hold
a data set or a file. They hold the workspace, or names.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from regression_core import RegressionError
from regression_core.record import Record
from regression_core.record.sources import TableAbsent
from regression_ui import text
from regression_ui.state import visit
from regression_ui.widgets.guard import guarded

TAB = "data_tab"
TABS = ("Examples", "Generate", "Paste or type", "See and fix", "Prepare", "Describe")
EXAMPLES, GENERATE, TYPE, INSPECT, PREPARE, DESCRIBE = TABS
QUESTION = "upload_question"
_REFUSAL = "data_refusal"


def first_tab(record: Record) -> str:
    if record.recipe:
        return GENERATE
    return INSPECT if record.table_key or record.changes else EXAMPLES


def first_row(name: str, subject: object) -> int:
    """Where a grid starts: at the top again once it shows another `subject`."""
    seen, row = st.session_state.get(name, (subject, 1))
    return row if seen == subject else 1


def start_at(name: str, subject: object, row: int) -> None:
    st.session_state[name] = (subject, row)


def forget_files() -> None:
    """Lets go of an upload that was kept for a question."""
    visit.current().scratch.pop(QUESTION, None)


def open_lab() -> None:
    forget_files()
    st.switch_page("pages/lab.py")


@contextmanager
def attempt(place: str) -> Iterator[None]:
    """For callbacks, which run before the page is drawn: a refusal waits for `show_refusal(place)`."""
    with guarded():
        try:
            yield
        except TableAbsent:
            raise
        except RegressionError as error:
            st.session_state[_REFUSAL] = (place, str(error))


def show_refusal(place: str) -> None:
    spot = st.empty()  # always there, so that what follows keeps its place and its state
    if st.session_state.get(_REFUSAL, ("", ""))[0] == place:
        spot.warning(text.markdown(st.session_state.pop(_REFUSAL)[1]))
