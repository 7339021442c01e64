"""Where a student is in their practice, kept in step with the address."""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
import streamlit as st

from regression_core import RegressionError
from regression_core.exercises import KINDS, Attempt, Exercise, ExerciseSet, Kind, Mark, mark
from regression_core.exercises.sets import SEEDS
from regression_ui import text
from regression_ui.sections.practice import stored
from regression_ui.state import address

SET, AT, TOPIC = PARAMETERS = "set", "at", "topic"
SCROLL_TO = "practice-scroll"  # the part to bring into view, once

# Exercises hold nothing of a visitor's own, so a class that works on one set shares them.
_exercise = lru_cache(maxsize=256)(ExerciseSet.exercise)


def new_seed() -> int:
    return secrets.choice(SEEDS)


def easy_set(kinds: tuple[Kind, ...]) -> ExerciseSet:
    """New endless practice. Only its seed is chosen, so its code means what it would in any release."""
    while not (exercises := ExerciseSet(kinds, new_seed())).starts_easy:
        pass
    return exercises


@dataclass(frozen=True)
class Practice:
    """One exercise of one set. A button holds the one it was drawn for, so a late click cannot act on another."""

    exercises: ExerciseSet
    number: int  # one past the last exercise is a set's closing screen

    @property
    def is_finished(self) -> bool:
        return self.exercises.length is not None and self.number > self.exercises.length

    @property
    def exercise(self) -> Exercise:
        return _exercise(self.exercises, self.number)

    @property
    def work(self) -> stored.Work:
        return stored.work(self.exercises, self.number)

    def key(self, name: str) -> str:
        """A widget's key. Under a shared one, a late click would reach the next exercise's button."""
        return f"practice-{name}-{self.exercises.code}-{self.number}"

    def last_marks(self) -> dict[str, Mark]:
        """The marks of the last check, also for entries that have changed since."""
        checked = self.work.checked
        return mark(self.exercise, checked) if checked else {}

    def attempt(self) -> Attempt:
        work, keys = self.work, [question.key for question in self.exercise.questions]
        attempt = work.score(self.exercises.kind(self.number))
        attempt.entries = {key: work.checked.get(key, "") for key in keys}
        attempt.marks, attempt.hinted = self.last_marks(), set(work.hinted)
        attempt.note({key: work.typed.get(key, "") for key in keys})
        return attempt

    def update(self, **changes: Any) -> None:
        stored.put_work(self.exercises, self.number, msgspec.structs.replace(self.work, **changes))

    def check(self) -> None:
        attempt = self.attempt()
        attempt.check(self.exercise)
        self.update(checked=attempt.entries, slips=attempt.slips, slipped=attempt.slipped, solved=attempt.solved)

    def hand_in(self) -> None:
        """Answers that were typed count, also if Check was never pressed."""
        if self.work.typed:
            self.check()

    def give_hint(self, question: str) -> None:
        self.update(hinted=self.work.hinted | {question})

    def show_solution(self) -> None:
        self.hand_in()
        self.update(solution_seen=True)
        st.session_state[SCROLL_TO] = "worked"

    def buttons(self) -> tuple[str, str]:
        """The words for `move` back, if there is a way back, and on."""
        return "Previous" * (self.number > 1), "Finish" if self.number == self.exercises.length else "Next exercise"

    def move(self, by: int) -> None:
        if by > 0:
            self.hand_in()
        self.go_to(self.number + by)

    def go_to(self, number: int) -> None:
        stored.put_place(self.exercises, number)
        stored.forget_old_answers()
        st.session_state[SCROLL_TO] = "card"

    def start_again(self) -> None:
        for number in range(1, self.number):
            stored.put_work(self.exercises, number, stored.Work())
        self.go_to(1)


def open_set(exercises: ExerciseSet, at: str = "") -> None:
    """Unless `at` names an exercise, the set goes on where the student left it."""
    stored.put_place(exercises, stored.number_in(exercises, at) or stored.position(exercises))


def practise(kinds: tuple[Kind, ...] | None = None) -> None:
    """Go on with endless practice, or start anew if it was on other topics than these."""
    open_set(_endless(kinds))


def _endless(kinds: tuple[Kind, ...] | None = None) -> ExerciseSet:
    latest = stored.endless_set()
    return latest if latest and kinds in (None, latest.kinds) else easy_set(kinds or KINDS)


def open_practice() -> Practice:
    if address.is_news(PARAMETERS):
        _open_link(address.read(PARAMETERS))
    exercises = stored.open_set() or _endless()
    number = stored.position(exercises)
    stored.put_place(exercises, number)
    address.write(PARAMETERS, {SET: [exercises.code], AT: [str(number)]})
    return Practice(exercises, number)


def _open_link(params: dict[str, list[str]]) -> None:
    if SET in params:
        try:
            open_set(ExerciseSet.from_code(params[SET][-1]), params.get(AT, [""])[-1])
        except RegressionError as error:
            st.warning(
                text.markdown(f"The set code in this link does not work. {error} Here is ordinary practice instead.")
            )
            practise()
    elif kinds := tuple(kind for kind in KINDS if kind.key in params.get(TOPIC, ())):
        practise(kinds)
