"""Where a visitor is in the course, and what they have predicted. It lasts for the visit."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from regression_core.course.lessons import LESSONS

PARAMETER = "lesson"
SHEET = "formulas"
UNSURE = -1
_PROGRESS = "learn_progress"


@dataclass
class Progress:
    slug: str = next(iter(LESSONS))  # the last lesson that was open
    own_data: bool = False
    answers: dict[str, int] = field(default_factory=dict)  # by slug: the position of the choice, or UNSURE
    just_answered: bool = False  # whether the open lesson was answered since it opened
    # The open figure's state: its stage, its counters. It is dropped when another figure opens.
    figure_key: str = ""
    figure_state: dict[str, Any] = field(default_factory=dict)

    def answer(self, slug: str, position: int) -> None:
        self.answers[slug], self.just_answered = position, True

    def ask_again(self, slug: str) -> None:
        self.answers.pop(slug, None)
        self.just_answered = False

    def state_of(self, figure_key: str) -> dict[str, Any]:
        if figure_key != self.figure_key:
            self.figure_key, self.figure_state = figure_key, {}
        return self.figure_state


def current_progress() -> Progress:
    return st.session_state.setdefault(_PROGRESS, Progress())


def go_to(slug: str) -> None:
    st.query_params[PARAMETER] = slug


def place_in_address(progress: Progress) -> str:
    """The slug of a lesson, or SHEET. Without one, the course goes on where the visitor left it."""
    slug = st.query_params.get(PARAMETER, "")
    if slug != SHEET and slug not in LESSONS:
        if slug:
            st.info("This link names a lesson that does not exist. You can choose one under Contents.")
        slug = progress.slug
        go_to(slug)
    if slug != progress.slug:
        progress.just_answered = False
    if slug in LESSONS:
        progress.slug = slug
    return slug
