"""What the last action did besides what was asked, and what is wrong with the model."""

import streamlit as st

from regression_core import Work
from regression_ui import text


def show_notices(work: Work) -> None:
    spot = st.empty()  # always there, so that what follows keeps its place and its state
    if sentences := " ".join([work.notice, *work.concerns]).strip():
        spot.info(text.markdown(sentences))
