"""The Learn page: a short course with one idea a screen, a route through it for an exam, and a glossary."""

import streamlit as st

from regression_ui.navigation import open_page
from regression_core.course.lessons import LESSONS
from regression_ui.sections.exam.route import show_route
from regression_ui.sections.learn.contents import show_bar, show_contents
from regression_ui.sections.learn.lesson import show_in_course
from regression_ui.sections.learn.screen import CONTENTS, EXAM, GLOSSARY, SHEET, open_slug
from regression_ui.sections.learn.sheet import show_glossary, show_sheet
from regression_ui.sections.learn.style import scroll, show_style

workspace = open_page()
show_style()
scroller = st.container(key="lesson-scroll")  # a fixed place, or its script would run again when the page grows
slug = open_slug()

if slug in LESSONS:
    show_bar(LESSONS[slug])
    show_in_course(LESSONS[slug], workspace)
elif slug == EXAM:
    show_route(workspace)
else:
    {CONTENTS: show_contents, SHEET: show_sheet, GLOSSARY: show_glossary}[slug]()
with scroller:
    scroll(slug)
