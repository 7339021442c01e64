"""The Practice page from top to bottom: the bar, the exercise, its solution, and the end of a set."""

from pathlib import Path

import streamlit as st

from regression_core import formatting as fmt
from regression_core.course.lessons import LESSONS
from regression_core.exercises import KINDS, Kind, score_table
from regression_core.results.tables import Table
from regression_ui import text
from regression_ui.figures import sketch
from regression_ui.sections.learn.screen import EXAM, LESSON
from regression_ui.sections.practice import stored
from regression_ui.sections.practice.answers import show_answers
from regression_ui.sections.practice.content import show_content, solution_html, task_html
from regression_ui.sections.practice.receipt import show_receipt
from regression_ui.sections.practice.sharing import offer_to_share
from regression_ui.sections.practice.state import PARAMETERS, SCROLL_TO, Practice, practise
from regression_ui.state import address
from regression_ui.widgets.bound import bound
from regression_ui.widgets.scripts import enter_presses, scroll_to
from regression_ui.widgets.tables import show_table

_TOPIC = "practice-topic"


def add_style() -> None:
    st.html(sketch.STYLE)
    for name in ("content.css", "page.css"):
        st.html(Path(__file__).with_name(name))


def add_gestures() -> None:
    enter_presses('[class*="st-key-practice-check-"] button', fields=".st-key-practice-card input")


def show_bar(practice: Practice) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="practice-bar"):
        st.title("Practice", anchor=False, width="stretch")
        if practice.exercises.length:
            st.button("Leave this set", type="tertiary", on_click=practise)
        else:
            _pick_topic(practice)
        with st.container(horizontal=True, vertical_alignment="center", width="content", key="practice-links"):
            _show_score()
            offer_to_share(practice.exercises)
            if not practice.exercises.length:
                _link_to_learn("Exam route", EXAM)


def show_exercise(practice: Practice, place: str = "") -> None:
    exercises, number = practice.exercises, practice.number
    place = place or f"Exercise {fmt.count(number)}" + bool(exercises.length) * f" of {exercises.length}"
    with st.container(border=True, key="practice-card"):
        st.header(text.markdown(f"{place}: {exercises.kind(number).title}"), anchor=False)
        task, answers = st.columns([4, 3], gap="large")
        with task:
            show_content(task_html(practice.exercise))
        with answers:
            show_answers(practice)


def show_solution(practice: Practice) -> None:
    if practice.work.solution_seen:
        with st.container(border=True, key="practice-worked"):
            st.header("Worked solution", anchor=False)
            show_content(solution_html(practice.exercise))
            # On a phone the exercise's own button is by now a screen or two further up.
            st.button("Continue", key=practice.key("continue"), on_click=practice.move, args=(1,))


def show_lesson_link(practice: Practice) -> None:
    if slug := practice.exercises.kind(practice.number).lesson:
        _link_to_learn(f"Lesson for this topic: {LESSONS[slug].title} ›", slug)


def _link_to_learn(label: str, slug: str) -> None:
    # With the record's parameters the address is whole on arrival, and one step back returns here.
    params = address.read(set(st.query_params) - set(PARAMETERS)) | {LESSON: [slug]}
    st.page_link("pages/learn.py", label=text.markdown(label), query_params=params)


def show_end_of_set(practice: Practice) -> None:
    exercises = practice.exercises
    attempts = {n: stored.work(exercises, n).score(exercises.kind(n)) for n in range(1, practice.number)}
    still_open = [number for number, attempt in attempts.items() if not attempt.solved]
    with st.container(border=True, key="practice-card"):
        st.header("End of the set", anchor=False)
        solved = f"You solved {len(attempts) - len(still_open)} of {fmt.count(len(attempts), 'exercise')}."
        st.write(f"{solved} Worth another look: {fmt.listing(still_open)}." if still_open else f"{solved} Well done.")
        if (table := score_table(attempts.values())).rows:
            show_table(table)
        show_receipt(exercises, list(attempts.values()))
        with st.container(horizontal=True):
            back = still_open[0] if still_open else 1
            st.button(f"Back to exercise {back}", key=practice.key("back"), on_click=practice.go_to, args=(back,))
            st.button("More like these", type="primary", on_click=practise, args=(exercises.kinds,))
            again = practice.key("again")
            st.button("Clear my answers and start again", key=again, type="tertiary", on_click=practice.start_again)


def scroll() -> None:
    """On a small screen a new exercise starts above the button that was pressed, and a solution below it."""
    if part := st.session_state.pop(SCROLL_TO, ""):
        scroll_to(f".st-key-practice-{part} h2", "start" if part == "worked" else "nearest")


def _pick_topic(practice: Practice) -> None:
    topics: dict[str, tuple[Kind, ...]] = {"All topics": KINDS} | {kind.title: (kind,) for kind in KINDS}
    if practice.exercises.kinds not in topics.values():
        topics["Several topics"] = practice.exercises.kinds
    shown = next(title for title, kinds in topics.items() if kinds == practice.exercises.kinds)

    def choose(title: str) -> None:
        practise(topics[title])

    st.selectbox(
        "Topic", topics, label_visibility="collapsed", filter_mode=None, width=236, **bound(_TOPIC, shown, choose)
    )


def _show_score() -> None:
    tried = [attempt for attempt in stored.all_attempts() if attempt.tried]
    label = f"Score: {sum(attempt.solved for attempt in tried)} of {len(tried)}" if tried else "Score"
    if st.button(label, key="practice-show-score", type="tertiary"):
        _score_dialog(score_table(tried))


@st.dialog("Your score")
def _score_dialog(table: Table) -> None:
    with st.container(key="practice-score"):
        if table.rows:
            show_table(table)
        st.caption("Your score by topic, kept in this browser. Hints cost nothing.")
