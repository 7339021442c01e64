"""What is on the screen: a lesson, the exam route or a list, in step with the address."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from regression_core.course.lessons import LESSONS
from regression_ui.sections.learn import progress
from regression_ui.state import address, visit

LESSON, STEP = PARAMETERS = "lesson", "step"
# Screens that have an address as a lesson has.
EXAM = "exam"
CONTENTS, SHEET, GLOSSARY = _LISTS = "contents", "formulas", "glossary"
_SCREEN = "learn_screen"


@dataclass
class Screen:
    """What need not outlast the visit."""

    open_list: str = ""
    just_answered: bool = False  # whether the open lesson was answered since it opened


def figure_state(key: str) -> dict[str, Any]:
    """The open figure's stage and counters. They may hold own data, so they live where the server can drop them."""
    scratch = visit.current().scratch
    if (kept := scratch.get(_SCREEN)) is None or kept[0] != key:
        kept = scratch[_SCREEN] = (key, {})
    return kept[1]


def current_screen() -> Screen:
    return st.session_state.setdefault(_SCREEN, Screen())


def go_to(slug: str) -> None:
    screen = current_screen()
    screen.open_list, screen.just_answered = slug if slug in _LISTS else "", False
    if slug in LESSONS:
        progress.move(lesson=slug, on_route=False)
    elif slug == EXAM:
        progress.move(on_route=True)


def go_to_step(step: int) -> None:
    progress.move(step=step)
    go_to(EXAM)


def open_slug() -> str:
    """The slug of a lesson or of another screen. Without one in the address, it is where the student left off."""
    if address.is_news(PARAMETERS):
        params = address.read(PARAMETERS)
        named, step = (params.get(name, [""])[-1] for name in PARAMETERS)
        if named not in ("", EXAM, *_LISTS, *LESSONS):
            st.info("This link names a lesson that does not exist. You can choose one under Contents.")
        if named == EXAM and step.isdecimal() and len(step) < 4:
            progress.move(step=int(step))
        go_to(named)
    place = progress.place()
    slug = current_screen().open_list or (EXAM if place.on_route else progress.last_lesson().slug)
    address.write(PARAMETERS, {LESSON: [slug]} | ({STEP: [str(place.step)]} if slug == EXAM else {}))
    return slug
