"""What is on the screen: a lesson or the formula sheet, in step with the address."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from regression_core.course.lessons import LESSONS
from regression_ui.sections.learn import progress
from regression_ui.state import address

PARAMETER = "lesson"
SHEET = "formulas"
_SCREEN = "learn_screen"


@dataclass
class Screen:
    """What need not outlast the visit."""

    shows_sheet: bool = False
    just_answered: bool = False  # whether the open lesson was answered since it opened
    # The open figure's state: its stage, its counters. It is dropped when another figure opens.
    figure_key: str = ""
    figure_state: dict[str, Any] = field(default_factory=dict)

    def state_of(self, figure_key: str) -> dict[str, Any]:
        if figure_key != self.figure_key:
            self.figure_key, self.figure_state = figure_key, {}
        return self.figure_state


def current_screen() -> Screen:
    return st.session_state.setdefault(_SCREEN, Screen())


def go_to(slug: str) -> None:
    screen = current_screen()
    screen.shows_sheet, screen.just_answered = slug == SHEET, False
    if slug in LESSONS:
        progress.set_last_lesson(slug)


def open_slug() -> str:
    """The slug of a lesson, or SHEET. Without one in the address, the course goes on where the student left it."""
    if address.is_news([PARAMETER]):
        named = address.read([PARAMETER]).get(PARAMETER, [""])[-1]
        if named and named != SHEET and named not in LESSONS:
            st.info("This link names a lesson that does not exist. You can choose one under Contents.")
        go_to(named)
    slug = SHEET if current_screen().shows_sheet else progress.last_lesson().slug
    address.write([PARAMETER], {PARAMETER: [slug]})
    return slug
