"""One lesson: a few sentences, a figure, a prediction, feedback on it, and the formula."""

import html
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from regression_core import RegressionError
from regression_core import formatting as fmt
from regression_core.course.lessons import LESSONS, Choice, Lesson, neighbours
from regression_core.course.placeholders import check_question, fill, with_enough_digits
from regression_core.course.study import Study, course_study, own_study
from regression_core.results.sampling import MOST_DRAWN
from regression_ui import text
from regression_ui.sections.learn import progress, prose
from regression_ui.sections.learn.figure_area import FigureArea
from regression_ui.sections.learn.figures import FIGURES
from regression_ui.sections.learn.screen import EXAM, current_screen, figure_state, go_to
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.guard import guarded

_OWN_DATA = "learn_own_data"


class Onward(NamedTuple):
    label: str
    action: Callable[[], None]


def show_in_course(lesson: Lesson, workspace: Workspace) -> None:
    after = neighbours(lesson)[1]
    words = f"Next: {after.title}" if after else "That was the course! On to the exam route"
    onward = Onward(words, partial(go_to, after.slug if after else EXAM))
    show_lesson(lesson, workspace, f"{lesson.chapter} · lesson {lesson.number} of {len(LESSONS)}", onward)


def show_lesson(lesson: Lesson, workspace: Workspace, place: str, onward: Onward) -> None:
    words, picture = st.container(key="lesson").columns([5, 7], gap="medium")
    intro, asking = words.container(key="lesson-intro"), words.container(key="lesson-question")
    drawing, working = picture.container(key="lesson-figure"), picture.container(key="lesson-formula")
    with (about_data := picture.container(key="lesson-data")):
        study, source = _choose_study(lesson, workspace)
    study = with_enough_digits(lesson.passages, study)

    revealed = progress.is_done(lesson)
    with intro:
        st.html(
            f'<p class="lesson-place">{html.escape(place)}</p>'
            f'<h1 class="lesson-title">{html.escape(lesson.title)}</h1>'
            f'<div class="lesson-text">{prose.paragraphs(lesson.intro, study)}</div>'
        )
    with asking:
        if revealed:
            _show_feedback(lesson, study)
        else:
            _ask(lesson, study)

    if revealed:
        with words.container(key="lesson-onward"):
            _show_way_on(lesson, onward)

    with drawing, guarded():
        story = study.story + (study.model.n > MOST_DRAWN) * f" At most {fmt.count(MOST_DRAWN)} are drawn."
        if revealed and lesson.explore:
            st.html(f'<div class="lesson-explore"><b>Try it</b>{prose.paragraphs(lesson.explore, study)}</div>')
        # The story makes way for the instruction, and moves down to the switch.
        story_place = about_data if revealed and lesson.explore else drawing
        story_place.html(f'<p class="lesson-story">{html.escape(story)}</p>')
        key = f"learn-{lesson.slug}-{source}"
        formulas = partial(prose.formulas, lesson.formulas)
        state = figure_state(f"{key}-{revealed}")
        live = FIGURES[lesson.figure](FigureArea(study, revealed, key, state, formulas))
        if revealed and live:
            working.html(f'<div class="lesson-formulas">{formulas(live)}</div>')
            if live.data is not study.data:
                working.caption("The formulas follow your changes. The text is about the data as they started.")


def _choose_study(lesson: Lesson, workspace: Workspace) -> tuple[Study, str]:
    """The data to run on, and a name that changes whenever they do."""
    own_data = progress.place().own_data
    if lesson.own_data:
        explanation = "Runs the lessons on the data and model that you chose on the Data and Lab pages."
        switch = bound(_OWN_DATA, own_data, lambda on: progress.move(own_data=on))
        st.toggle("Use my own data", help=explanation, **switch)
    if own_data and lesson.own_data:
        try:
            study = own_study(lesson, workspace.data, workspace.model)
            check_question(lesson, study)
        except RegressionError as error:
            st.info(text.markdown(f"This lesson does not suit your data, so it uses its own example. {error}"))
        else:
            return study, f"{workspace.edition}-{abs(hash(workspace.model))}"
    elif own_data:
        st.caption("This lesson needs its own example, so it does not use your data.")
    return course_study(lesson.data), "example"


def _ask(lesson: Lesson, study: Study) -> None:
    st.html(f'<div class="lesson-ask"><b>What do you think?</b>{prose.paragraphs(lesson.question, study)}</div>')
    with st.container(key="lesson-choices", gap="xsmall"):
        for position, choice in enumerate(lesson.choices):
            words = text.markdown(fill(choice.text, study))
            key = f"learn_{lesson.slug}_{position}"
            st.button(words, key=key, on_click=_answer, args=(lesson, choice), width="stretch", wrap=True)
    st.button(
        "I am not sure: show me",
        key=f"learn_{lesson.slug}_unsure",
        type="tertiary",
        on_click=_answer,
        args=(lesson, None),
    )


def _answer(lesson: Lesson, choice: Choice | None) -> None:
    progress.answer(lesson, choice)
    current_screen().just_answered = True


def _ask_again(lesson: Lesson) -> None:
    progress.forget_answer(lesson)
    current_screen().just_answered = False


def _show_feedback(lesson: Lesson, study: Study) -> None:
    chosen = progress.chosen(lesson)
    verdicts = []
    if chosen and not chosen.right:
        verdicts.append(("other", "Not quite. You chose", chosen))
    verdicts.append(("right", "Yes" if chosen and chosen.right else "The answer", lesson.answer))
    cards = "".join(
        f'<div class="lesson-verdict {kind}"><b>{heading}: {html.escape(fill(choice.text, study))}</b>'
        f"{prose.paragraphs(choice.feedback, study)}</div>"
        for kind, heading, choice in verdicts
    )
    st.html(
        f'<div class="lesson-asked">{prose.paragraphs(lesson.question, study)}</div><div role="status">{cards}</div>'
        f'<div class="lesson-text">{prose.paragraphs(lesson.takeaway, study)}</div>'
    )


def _show_way_on(lesson: Lesson, onward: Onward) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        words = text.markdown(onward.label)
        st.button(words, key=f"learn_{lesson.slug}_next", type="primary", wrap=True, on_click=onward.action)
        again = f"learn_{lesson.slug}_again"
        st.button("Ask me again", key=again, type="tertiary", on_click=_ask_again, args=(lesson,))
