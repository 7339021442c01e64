"""The formula sheet: every symbol with its formula, and what SPSS, R and other books call it."""

import streamlit as st

from regression_core.course.study import course_study
from regression_core.course.tables import MAIN_FORMULAS, formula_sheet
from regression_ui.sections.learn import progress, prose
from regression_ui.sections.learn.screen import go_to
from regression_ui.widgets.tables import show_table


def show_sheet() -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-bar"):
        slug = progress.last_lesson().slug
        st.button(
            "Back to the lesson", key="learn_return", icon=":material/chevron_left:", on_click=go_to, args=(slug,)
        )
        st.caption("Point at a symbol, or tap it, for what it means. Printed from your browser, this is one page.")
    with st.container(key="formula-sheet"):
        st.html(
            '<h1 class="lesson-title">Formula sheet</h1>'
            f'<div class="lesson-formulas">{prose.formulas(MAIN_FORMULAS, course_study("none"))}</div>'
            "<p>Take care with other books: their SSR is often our SSm, and their SSE is our SSr.</p>"
        )
        show_table(formula_sheet())
