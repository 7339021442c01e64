"""The page's own style, and where it scrolls to."""

from pathlib import Path

import streamlit as st

from regression_ui.figures import sketch
from regression_ui.sections.learn import progress
from regression_ui.sections.learn.screen import current_screen
from regression_ui.widgets.scripts import run_script

TO_TOP = 'document.querySelector(".stMain")?.scrollTo(0, 0)'
# In one column the figure moves below the feedback, so the feedback is no longer where the finger was.
TO_FEEDBACK = 'matchMedia("(max-width: 760px)").matches && document.querySelector(".lesson-asked")?.scrollIntoView()'


def show_style() -> None:
    st.html(sketch.STYLE)
    st.html(Path(__file__).with_name("learn.css"))


def scroll(slug: str) -> None:
    """A script runs again only when its text changes: on opening a lesson, and on answering it."""
    target = TO_FEEDBACK if current_screen().just_answered else TO_TOP
    run_script(f"setTimeout(() => {target}) // {slug} {progress.place().step}")
