"""The Practice page: one exercise at a time, marked on the spot."""

from regression_ui.navigation import open_page
from regression_ui.sections.practice import sections
from regression_ui.sections.practice.state import open_practice

open_page()
sections.add_style()
sections.add_gestures()
practice = open_practice()

sections.show_bar(practice)
if practice.is_finished:
    sections.show_end_of_set(practice)
else:
    sections.show_exercise(practice)
    sections.show_solution(practice)
    sections.show_lesson_link(practice)
sections.scroll()
