"""Finding the way: the bar above a lesson, and the list of all lessons."""

from collections.abc import Callable
from itertools import groupby

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from regression_core.course.lessons import LESSONS, Lesson, neighbours
from regression_ui import text
from regression_ui.sections.learn.progress import is_done, last_lesson
from regression_ui.sections.learn.screen import CONTENTS, EXAM, GLOSSARY, SHEET, go_to

_NAMES = {CONTENTS: "Contents", EXAM: "Exam route", SHEET: "Formulas", GLOSSARY: "Glossary"}


def bar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key="lesson-bar")


def link_to(*screens: str) -> None:
    for screen in screens:
        st.button(_NAMES[screen], key=f"learn_{screen}", type="tertiary", on_click=go_to, args=(screen,))


def back_and_forth(
    name: str, back: Callable[[], None] | None, forth: Callable[[], None] | None, is_answered: bool
) -> None:
    """`name` is the screen's own, so that a late second click cannot reach the next screen's button."""
    for way, label, action in (("back", "‹ Back", back), ("forth", "Next ›" if is_answered else "Skip ›", forth)):
        st.button(label, key=f"learn_{way}_{name}", type="tertiary", disabled=action is None, on_click=action)


def show_bar(lesson: Lesson) -> None:
    before, after = neighbours(lesson)
    with bar():
        link_to(CONTENTS)
        back_and_forth(
            lesson.slug,
            (lambda: go_to(before.slug)) if before else None,
            (lambda: go_to(after.slug)) if after else None,
            is_done(lesson),
        )
        st.space("stretch")
        link_to(EXAM, SHEET)


def show_way_back(*screens: str) -> None:
    """The bar above a screen that is not a lesson."""
    with bar():
        st.button("‹ Lesson", key="learn_return", type="tertiary", on_click=go_to, args=(last_lesson().slug,))
        st.space("stretch")
        link_to(*screens)


def show_contents() -> None:
    show_way_back(EXAM, SHEET, GLOSSARY)
    st.html(
        '<h1 class="lesson-title">Contents</h1><p class="lesson-story">'
        f"You have done {sum(map(is_done, LESSONS.values()))} of {len(LESSONS)} lessons. Each takes a few minutes. "
        "Short of time? Take the exam route.</p>"
    )
    with st.container(key="lesson-contents"):
        for chapter, lessons in groupby(LESSONS.values(), lambda lesson: lesson.chapter):
            with st.container(gap=None):
                st.html(f"<h2>{chapter}</h2>")
                for lesson in lessons:
                    list_entry(f"{lesson.number}. {lesson.title}", is_done(lesson), lesson.slug, go_to, lesson.slug)


def list_entry(words: str, done: bool, name: str, action: Callable[..., None], *args: object) -> None:
    label = text.markdown(words) + " ✓" * done
    st.button(label, key=f"learn_open_{name}", type="tertiary", wrap=True, on_click=action, args=args)
