"""Where a visitor is in their practice, kept in step with the address so that a reload keeps the exercise."""

import secrets
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from regression_core import RegressionError
from regression_core.exercises import KINDS, Attempt, Exercise, ExerciseSet, Kind
from regression_core.exercises.sets import SEEDS
from regression_ui import text

SET, AT, TOPIC = "set", "at", "topic"
_PRACTICE = "practice"

# Exercises hold nothing of a visitor's own, so a class that works on one set shares them.
_exercise = lru_cache(maxsize=256)(ExerciseSet.exercise)


def new_seed() -> int:
    return secrets.choice(SEEDS)


@dataclass
class Practice:
    exercises: ExerciseSet = field(default_factory=lambda: ExerciseSet(KINDS, new_seed()))
    number: int = 1  # one past the last exercise is a set's closing screen
    attempts: dict[tuple[str, int], Attempt] = field(default_factory=dict)  # by code and number, for the whole visit
    scroll_to: Literal["", "card", "worked"] = ""  # the part to bring into view, once

    @property
    def is_finished(self) -> bool:
        return self.exercises.length is not None and self.number > self.exercises.length

    @property
    def exercise(self) -> Exercise:
        return _exercise(self.exercises, self.number)

    def attempt(self, number: int) -> Attempt:
        return self.attempts.setdefault((self.exercises.code, number), Attempt(self.exercises.kind(number)))

    def go_to(self, number: int) -> None:
        self.number, self.scroll_to = number, "card"

    def open(self, exercises: ExerciseSet, number: int = 1) -> None:
        self.exercises, self.number = exercises, number

    def practise(self, kinds: tuple[Kind, ...] = KINDS) -> None:
        """Start on endless new exercises of these kinds."""
        self.open(ExerciseSet(kinds, new_seed()))


def open_practice() -> Practice:
    """The visitor's practice. As for the workspace, the address counts only on arrival and after Back or Forward."""
    context = get_script_run_ctx()
    arrived = _PRACTICE not in st.session_state or (context and context.is_history_navigation)
    practice: Practice = st.session_state.setdefault(_PRACTICE, Practice())
    address = st.query_params
    if arrived and SET in address:
        _open_link(practice, address[SET], address.get(AT, ""))
    elif kinds := tuple(kind for kind in KINDS if kind.key in address.get_all(TOPIC)):
        practice.practise(kinds)

    wanted = {SET: practice.exercises.code, AT: str(practice.number)}
    if TOPIC in address or any(address.get(key) != value for key, value in wanted.items()):
        address.from_dict({key: address.get_all(key) for key in address if key != TOPIC} | wanted)
    return practice


def _open_link(practice: Practice, code: str, at: str) -> None:
    try:
        exercises = ExerciseSet.from_code(code)
    except RegressionError as error:
        st.warning(
            text.markdown(f"The set code in this link does not work. {error} Here is ordinary practice instead.")
        )
        practice.practise()
        return
    number = int(at) if at.isdecimal() and len(at) < 7 else 1
    practice.open(exercises, number if 1 <= number <= (exercises.length or number) + 1 else 1)
