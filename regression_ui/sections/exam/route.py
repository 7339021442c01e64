"""The route's screens: its overview, a lesson or an exercise, and the result."""

from functools import partial
from html import escape

import streamlit as st

from regression_core import formatting as fmt
from regression_core.course.lessons import LESSONS, Lesson
from regression_core.exercises.route import IDEAS, TAUGHT, TESTED, Idea, Route, Task
from regression_ui import text
from regression_ui.sections.exam.state import (
    OVERVIEW,
    RouteExercise,
    attempt_at,
    bring_back,
    current_route,
    start_again,
)
from regression_ui.sections.learn import progress
from regression_ui.sections.learn.contents import back_and_forth, bar, link_to, list_entry, show_way_back
from regression_ui.sections.learn.lesson import Onward, show_lesson
from regression_ui.sections.learn.screen import CONTENTS, GLOSSARY, SHEET, go_to, go_to_step
from regression_ui.sections.practice import sections as practice
from regression_ui.sections.practice.answers import act
from regression_ui.sections.practice.content import prose
from regression_ui.sections.practice.state import Practice
from regression_ui.state.workspace import Workspace


def show_route(workspace: Workspace) -> None:
    practice.add_style()
    practice.add_gestures()
    route = current_route()
    steps, at = route.steps(), progress.place().step
    if at <= OVERVIEW:
        _show_overview(route)
    elif at > len(steps):
        _show_result(route)
    elif isinstance(step := steps[at - 1], Lesson):
        with bar():
            _show_moves(at, partial(go_to_step, at - 1), partial(go_to_step, at + 1), progress.is_done(step))
        onward = Onward("Next: an exercise", partial(go_to_step, at + 1))
        show_lesson(step, workspace, f"Exam route · lesson {(at + 1) // 2} of {len(route.lessons())}", onward)
    else:
        _show_task(steps, step, at)


def _show_moves(at: int, back: partial[None], forth: partial[None], is_answered: bool) -> None:
    st.button("Overview", key=f"learn_overview_{at}", type="tertiary", on_click=go_to_step, args=(OVERVIEW,))
    back_and_forth(f"step-{at}", back, forth, is_answered)
    st.space("stretch")
    link_to(SHEET)


def _show_task(steps: list[Lesson | Task], task: Task, at: int) -> None:
    peers = [step for step in steps if isinstance(step, Task) and step.round == task.round]
    if task.round == TAUGHT:
        name, onward = "Exercise", "On to the test" if task == peers[-1] else "Next lesson"
    else:
        name, onward = "Test" if task.round == TESTED else "Again", "Finish" if at == len(steps) else "Next exercise"
    exercise = RouteExercise(task.exercises, task.number, at, onward)
    back, forth = (partial(act, exercise, partial(exercise.move, by)) for by in (-1, 1))
    with bar():
        _show_moves(at, back, forth, attempt_at(task).tried)
    practice.show_exercise(exercise, f"{name} {peers.index(task) + 1} of {len(peers)}")
    practice.show_solution(exercise)
    practice.scroll()


def _show_overview(route: Route) -> None:
    show_way_back(CONTENTS, SHEET, GLOSSARY)
    lessons, test, steps = route.lessons(), route.test(), route.steps()
    st.html(
        f'<h1 class="lesson-title">Exam route</h1><p class="route-text">{len(lessons)} short lessons, each with one '
        "exercise, and then a mixed test. What you get wrong comes back until you get it right.</p>"
    )
    tried = [at for at, step in enumerate(steps, 1) if isinstance(step, Task) and attempt_at(step).tried]
    start = "Go on" if tried else "Start"
    st.button(start, key="learn_start", type="primary", on_click=go_to_step, args=(max(tried, default=0) + 1,))
    with st.container(key="route-list", gap=None):
        for number, (lesson, task) in enumerate(lessons, 1):
            list_entry(f"{number}. {lesson.title}", attempt_at(task).solved, lesson.slug, go_to_step, 2 * number - 1)
        is_taken = all(attempt_at(task).tried for task in test)
        list_entry(f"The test: {len(test)} exercises", is_taken, "test", go_to_step, 2 * len(lessons) + 1)
        if tried:
            list_entry("Your result", False, "result", go_to_step, len(steps) + 1)


def _show_result(route: Route) -> None:
    with bar():
        st.button("Overview", key="learn_overview", type="tertiary", on_click=go_to_step, args=(OVERVIEW,))
        st.space("stretch")
        link_to(SHEET, GLOSSARY)
    shaky, asked = route.shaky(attempt_at), route.review() or route.test()
    right = sum(attempt_at(task).right_at_once for task in asked)
    score = f"{'This round' if route.again else 'In the test'} you got {right} of {len(asked)} right the first time."
    verdict = (
        f"Still shaky: {fmt.count(len(shaky), 'idea')} of {len(IDEAS)}." if shaky else "No idea is shaky any more."
    )
    st.html(f'<h1 class="lesson-title">Your result</h1><p class="route-text">{score} <b>{verdict}</b></p>')
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{route.seed}-{route.round}"
        if shaky:
            again = "Practise these again"
            st.button(again, key=f"learn_again_{name}", type="primary", on_click=bring_back, args=(route,))
        elif st.button("On to Practice", key="learn_practice", type="primary"):
            st.switch_page("pages/practice.py")
        st.button("Start a new route", key=f"learn_anew_{name}", type="tertiary", on_click=start_again, args=(route,))
    for idea, slips in sorted(shaky.items(), key=lambda item: not item[1]):
        with st.container(key=f"route-idea-{idea.key}", gap=None):
            _show_shaky(idea, slips)


def _show_shaky(idea: Idea, slips: list[Task]) -> None:
    notes = [note for task in slips for note in _mistakes_in(task)]
    notes = notes or ["Not solved without a slip yet." if slips else "Not answered yet."]
    st.html(f"<h2>{escape(idea.title)}</h2>" + "".join(f"<p>{prose(note)}</p>" for note in dict.fromkeys(notes)))
    words = text.markdown(f"Lesson: {LESSONS[idea.lesson].title} ›")
    st.button(words, key=f"learn_idea_{idea.key}", type="tertiary", wrap=True, on_click=go_to, args=(idea.lesson,))


def _mistakes_in(task: Task) -> list[str]:
    """A statement's feedback makes sense only after the statement."""
    exercise = Practice(task.exercises, task.number).exercise
    quoted = f"“{exercise.given}” " * (exercise.questions[0].key == "statement")
    return [quoted + mistake for mistake in attempt_at(task).named_mistakes(exercise)]
