"""The answers: a field for each question, its feedback, and the buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from regression_core.exercises import Attempt, ChoiceQuestion, Exercise, Mark, Question, Verdict
from regression_core.exercises.entries import LONGEST_ENTRY
from regression_ui import text
from regression_ui.sections.practice.content import prose
from regression_ui.sections.practice.state import Practice
from regression_ui.widgets.guard import guarded


def show_answers(practice: Practice) -> None:
    _keep_typed(practice)
    exercise, attempt = practice.exercise, practice.attempt()
    done, last_marks = attempt.all_right(exercise), practice.last_marks()

    def button(label: str, name: str, action: Callable[[], None], **options: Any) -> None:
        st.button(label, key=practice.key(name), on_click=act, args=(practice, action), **options)

    with st.container(gap="xsmall"):
        for question in exercise.questions:
            with st.container(gap="xxsmall", key=f"question-{question.key}"):
                _field(practice, question, attempt.entries[question.key])
                _notes(question, attempt, last_marks.get(question.key))
    _outcome(exercise, attempt, done)
    with st.container(horizontal=True, gap="xsmall"):
        button("Check", "check", practice.check, type="secondary" if done else "primary")
        hint = attempt.next_hint(exercise) or ""
        button("Hint", f"hint-{hint}", partial(practice.give_hint, hint), disabled=not hint)
        if attempt.tried or attempt.hinted:
            button("Worked solution", "solution", practice.show_solution, disabled=attempt.solution_seen)
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        back, onward = practice.buttons()
        if back:
            button(back, "previous", partial(practice.move, -1), type="tertiary")
        button(f"{onward} ›", "next", partial(practice.move, 1), type="primary" if done else "tertiary")


def _field(practice: Practice, question: Question, entry: str) -> None:
    label = text.markdown(question.label)
    # The callback also runs when the text arrives together with a move to another page.
    kept: dict[str, Any] = {"key": _field_key(practice, question), "on_change": _keep_typed, "args": (practice,)}
    if isinstance(question, ChoiceQuestion):
        options = list(question.options)
        st.radio(label, options, index=options.index(entry) if entry in options else None, horizontal=True, **kept)
    else:
        st.text_input(label, entry, max_chars=LONGEST_ENTRY, autocomplete="off", live=True, **kept)


def _notes(question: Question, attempt: Attempt, last_mark: Mark | None) -> None:
    notes = []
    right = attempt.is_right(question.key)
    if last_mark and last_mark.feedback:
        if right:
            notes.append(_note("right", f"✓ {last_mark.feedback}"))
        elif last_mark.verdict is not Verdict.RIGHT:  # it fades, but stays to be read during the correction
            notes.append(_note("again" if question.key in attempt.marks else "earlier", last_mark.feedback))
    if question.key in attempt.hinted and not right:
        notes.append(_note("hint", f"Hint: {question.hint}"))
    if notes:
        st.html("".join(notes))


def _outcome(exercise: Exercise, attempt: Attempt, done: bool) -> None:
    spot = st.empty()  # always there, so that the buttons below keep their place and their focus
    verdicts = [mark.verdict for mark in attempt.marks.values()]
    if done and not attempt.solved and attempt.had_no_choice(exercise):
        spot.html(_note("hint", "That was the only option left, so this exercise does not count as solved."))
    elif done and len(verdicts) > 1:
        spot.html(_note("right", "All right. Well done."))
    elif len(verdicts) == len(attempt.entries) and set(verdicts) == {Verdict.EMPTY}:
        spot.html(_note("hint", "Give an answer first, or take a hint to get started."))


def _note(style: str, sentence: str) -> str:
    return f'<p class="practice-note {style}" role="status">{prose(sentence)}</p>'


def _field_key(practice: Practice, question: Question) -> str:
    return practice.key(f"answer-{question.key}")


def _keep_typed(practice: Practice) -> None:
    """Buttons and the page call this too: a newer run may cut a field's own callback short."""
    before = practice.work.typed
    typed = {
        q.key: st.session_state.get(_field_key(practice, q), before.get(q.key)) for q in practice.exercise.questions
    }
    practice.update(typed={key: entry for key, entry in typed.items() if entry})


def act(practice: Practice, action: Callable[[], None]) -> None:
    with guarded():
        _keep_typed(practice)
        action()
