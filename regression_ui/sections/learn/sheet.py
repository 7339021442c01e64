"""For looking things up: the formula sheet, and the glossary of other names. Each prints on one page."""

import streamlit as st

from regression_core.course.study import course_study
from regression_core.course.tables import MAIN_FORMULAS, formula_sheet, glossary
from regression_ui.sections.learn import prose
from regression_ui.sections.learn.contents import show_way_back
from regression_ui.sections.learn.screen import EXAM, GLOSSARY, SHEET
from regression_ui.widgets.tables import show_table


def show_sheet() -> None:
    show_way_back(EXAM, GLOSSARY)
    with st.container(key="sheet-formulas"):
        st.html(
            '<h1 class="lesson-title">Formula sheet</h1>'
            f'<div class="lesson-formulas">{prose.formulas(MAIN_FORMULAS, course_study("none"))}</div>'
        )
        show_table(formula_sheet())


def show_glossary() -> None:
    show_way_back(EXAM, SHEET)
    with st.container(key="sheet-glossary"):
        st.html(
            '<h1 class="lesson-title">Glossary</h1><p>Take care with other books: their SSR is often our SSm, and '
            "their SSE is our SSr. Point at a symbol, or tap it, for what it means.</p>"
        )
        show_table(glossary())
