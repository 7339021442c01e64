"""No traceback reaches a student, and nothing of their data reaches the log."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from regression_core import RegressionError
from regression_core.record.sources import TableAbsent
from regression_ui import text

APOLOGY = "Something went wrong on our side. Your data and model are still here: try another step."


@contextmanager
def guarded() -> Iterator[None]:
    """Turns a failure into a sentence. Every page runs inside one; a fragment or callback needs its own."""
    try:
        yield
    except TableAbsent:
        pass  # the run goes on to fetch the table, and then says that a click may have been missed
    except RegressionError as error:
        st.warning(text.markdown(str(error)))
    except Exception as error:
        st.error(sentence_for(error))


def sentence_for(error: Exception) -> str:
    if isinstance(error, RegressionError):
        return str(error)
    # An exception's message may quote a cell or a column name, so only its place is logged.
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("regression_lab").error("Unexpected %s\n%s", type(error).__name__, place)
    return APOLOGY
