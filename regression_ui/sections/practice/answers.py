"""The answer form: a field for each question, its feedback, and the buttons."""

from typing import Any, Literal

import streamlit as st

from regression_core.exercises import Attempt, ChoiceQuestion, Question, Verdict
from regression_core.exercises.entries import LONGEST_ENTRY
from regression_ui import text
from regression_ui.sections.practice.content import prose
from regression_ui.sections.practice.state import Practice
from regression_ui.widgets.guard import guarded

Action = Literal["check", "hint", "solution", "next", "previous"]


def show_answers(practice: Practice) -> None:
    exercise, attempt, number = practice.exercise, practice.attempt(practice.number), practice.number
    done = attempt.all_right(exercise)

    def button(label: str, action: Action, **options: Any) -> None:
        # Every button submits the form, so that nothing typed is lost.
        key = f"practice-{action}"
        st.form_submit_button(label, on_click=_act, args=(practice, action), key=key, **options)

    with st.form("practice-answers", border=False):
        with st.container(gap="xsmall"):
            for question in exercise.questions:
                with st.container(gap="xxsmall", key=f"question-{question.key}"):
                    _field(question, _widget_key(practice, number, question), attempt.entries.get(question.key, ""))
                    _notes(question, attempt)
        _outcome(attempt, done)
        with st.container(horizontal=True, gap="xsmall"):
            button("Check", "check", type="secondary" if done else "primary")
            button("Hint", "hint", disabled=attempt.next_hint(exercise) is None)
            if attempt.tried or attempt.hinted:
                button("Worked solution", "solution", disabled=attempt.solution_seen)
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            if number > 1:
                button("Previous", "previous", type="tertiary")
            onward = "Finish" if number == practice.exercises.length else "Next exercise"
            button(
                onward,
                "next",
                type="primary" if done else "tertiary",
                icon=":material/arrow_forward:",
                icon_position="right",
            )


def _field(question: Question, key: str, entry: str) -> None:
    label = text.markdown(question.label)
    if isinstance(question, ChoiceQuestion):
        options = list(question.options)
        st.radio(label, options, index=options.index(entry) if entry else None, key=key, horizontal=True)
    else:
        st.text_input(label, entry, max_chars=LONGEST_ENTRY, key=key, autocomplete="off")


def _notes(question: Question, attempt: Attempt) -> None:
    notes = []
    right = attempt.is_right(question.key)
    if (mark := attempt.marks.get(question.key)) and mark.feedback:
        notes.append(_note("right", f"✓ {mark.feedback}") if right else _note("again", mark.feedback))
    if question.key in attempt.hinted and not right:
        notes.append(_note("hint", f"Hint: {question.hint}"))
    if notes:
        st.html("".join(notes))


def _outcome(attempt: Attempt, done: bool) -> None:
    verdicts = [mark.verdict for mark in attempt.marks.values()]
    if done and len(verdicts) > 1:
        st.html(_note("right", "All right. Well done."))
    elif len(verdicts) == len(attempt.entries) and set(verdicts) == {Verdict.EMPTY}:
        st.html(_note("hint", "Give an answer first, or take a hint to get started."))


def _note(style: str, sentence: str) -> str:
    return f'<p class="practice-note {style}" role="status">{prose(sentence)}</p>'


def _widget_key(practice: Practice, number: int, question: Question) -> str:
    return f"answer-{practice.exercises.code}-{number}-{question.key}"


def _act(practice: Practice, action: Action) -> None:
    number = practice.number
    with guarded():
        exercise, attempt = practice.exercise, practice.attempt(number)
        attempt.note({q.key: st.session_state.get(_widget_key(practice, number, q)) or "" for q in exercise.questions})
        if action == "check":
            attempt.check(exercise)
        elif action == "hint" and (key := attempt.next_hint(exercise)):
            attempt.hinted.add(key)
        elif action == "solution":
            attempt.solution_seen, practice.scroll_to = True, "worked"
        elif action in ("next", "previous"):
            practice.go_to(number + (1 if action == "next" else -1))
