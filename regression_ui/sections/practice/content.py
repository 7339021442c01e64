"""An exercise and its worked solution as HTML, for the screen and for paper."""

import re
from html import escape

import streamlit as st

from regression_core.exercises import Exercise
from regression_core.exercises.exercise import BLANK
from regression_core.results.tables import Table
from regression_ui.sections.practice.drawing import figure_html
from regression_ui.templates import render
from regression_ui.widgets.tables import table_html


def prose(text: str) -> str:
    """Text as HTML in which "N − k − 1", "= 10" and "F(2, 26)" do not break over two lines."""
    return re.sub(r" (?=[−×] )|(?<= [−×=+]) |(?<=\d,) (?=\d+\))", "\u00a0", escape(text))


def task_html(exercise: Exercise) -> str:
    """All that the student is given, apart from the questions."""
    return _render("task", exercise)


def solution_html(exercise: Exercise) -> str:
    return _render("solution", exercise)


def show_content(html: str) -> None:
    # st.html would strip the SVG. No text of a visitor's own is ever part of an exercise.
    st.markdown(html, unsafe_allow_html=True)


def _render(part: str, exercise: Exercise) -> str:
    writers = {"prose": prose, "table_html": _table_with_gaps, "figure_html": figure_html}
    return render(f"sections/practice/{part}.html.jinja", exercise=exercise, **writers)


def _table_with_gaps(table: Table) -> str:
    return table_html(table).replace(f"<td>{BLANK}</td>", f'<td><span class="practice-gap">{BLANK}</span></td>')
