"""The Learn page: a short course with one idea a screen, and a formula sheet."""

from regression_core.course.lessons import LESSONS
from regression_ui.navigation import open_page
from regression_ui.sections.learn.contents import show_bar
from regression_ui.sections.learn.lesson import show_lesson
from regression_ui.sections.learn.screen import SHEET, current_screen, open_slug
from regression_ui.sections.learn.sheet import show_sheet
from regression_ui.sections.learn.style import scroll, show_style
from regression_ui.widgets.scripts import ignore_second_click

workspace = open_page()
show_style()
ignore_second_click('[class*="st-key-learn_"] button')
slug = open_slug()

if slug == SHEET:
    show_sheet()
else:
    show_bar(LESSONS[slug])
    show_lesson(LESSONS[slug], workspace)
scroll(slug, current_screen().just_answered)
