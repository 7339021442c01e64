"""The bar above every lesson: contents, the step back and forward, and the formula sheet."""

from itertools import groupby

import streamlit as st

from regression_core.course.lessons import LESSONS, Lesson, neighbours
from regression_ui import text
from regression_ui.sections.learn.progress import is_done
from regression_ui.sections.learn.screen import SHEET, go_to

_OPEN = "learn_contents"


def show_bar(lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-bar"):
        before, after = neighbours(lesson)
        with (menu := st.popover("Contents", icon=":material/list:", key=_OPEN, on_change="rerun")):
            if menu.open:
                _show_contents(lesson)
        for name, icon, other in (("Back", "chevron_left", before), ("Skip", "chevron_right", after)):
            st.button(
                "Next" if name == "Skip" and is_done(lesson) else name,
                key=f"learn_{name}_{lesson.slug}",  # a late second click must not reach the next lesson's button
                icon=f":material/{icon}:",
                icon_position="left" if name == "Back" else "right",
                type="tertiary",
                disabled=other is None,
                on_click=go_to,
                args=(other.slug if other else "",),
            )
        st.space("stretch")
        st.button("Formula sheet", key="learn_sheet", type="tertiary", on_click=go_to, args=(SHEET,))


def _show_contents(current: Lesson) -> None:
    st.caption(
        f"You have done {sum(map(is_done, LESSONS.values()))} of {len(LESSONS)} lessons. Each takes a few minutes."
    )
    with st.container(key="lesson-contents", gap=None):
        for chapter, lessons in groupby(LESSONS.values(), lambda lesson: lesson.chapter):
            st.markdown(f"**{text.markdown(chapter)}**")
            for lesson in lessons:
                done = is_done(lesson)
                icon = "arrow_forward" if lesson is current else "check_circle" if done else "radio_button_unchecked"
                st.button(
                    text.markdown(f"{lesson.number}. {lesson.title}"),
                    key=f"learn_open_{lesson.slug}",
                    icon=f":material/{icon}:",
                    type="tertiary",
                    on_click=_choose,
                    args=(lesson.slug,),
                )


def _choose(slug: str) -> None:
    st.session_state[_OPEN] = False
    go_to(slug)
