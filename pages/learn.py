"""The Learn page: a short course with one idea a screen, and a formula sheet."""

from regression_core.course.lessons import LESSONS
from regression_ui.navigation import open_page
from regression_ui.sections.learn.contents import show_bar
from regression_ui.sections.learn.lesson import show_lesson
from regression_ui.sections.learn.progress import SHEET, current_progress, place_in_address
from regression_ui.sections.learn.sheet import show_sheet
from regression_ui.sections.learn.style import scroll, show_style

workspace = open_page()
progress = current_progress()
slug = place_in_address(progress)
show_style()

if slug == SHEET:
    show_sheet(progress)
else:
    show_bar(LESSONS[slug], progress)
    show_lesson(LESSONS[slug], progress, workspace)
scroll(slug, progress.just_answered)
