"""The entries that Practice keeps in the student's progress. They name exercises by set code and number."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import msgspec

from regression_core import RegressionError
from regression_core.exercises import Attempt, ExerciseSet, Kind
from regression_core.exercises.entries import LONGEST_ENTRY
from regression_ui.state.progress import current_progress

_PLACE, _SET, _EXERCISE = "practice", "set/", "exercise/"

Entries = dict[str, Annotated[str, msgspec.Meta(max_length=LONGEST_ENTRY)]]  # by question


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    open: str = ""  # the code of the set on the screen
    endless: str = ""  # the code of the latest endless practice, which holds its topics


class Position(msgspec.Struct, frozen=True, omit_defaults=True):
    at: int = 1


class Work(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a student did with one exercise. Marks are not kept: they follow from `checked`."""

    typed: Entries = {}
    checked: Entries = {}  # what was typed at the last check
    hinted: frozenset[str] = frozenset()
    slipped: bool = False
    solved: bool = False
    solution_seen: bool = False

    def score(self, kind: Kind) -> Attempt:
        """The attempt as far as the score needs it, without making the exercise."""
        return Attempt(kind, slipped=self.slipped, solved=self.solved, solution_seen=self.solution_seen)


def open_set() -> ExerciseSet | None:
    return _set_of(current_progress().get(_PLACE, Place, Place()).open)


def endless_set() -> ExerciseSet | None:
    exercises = _set_of(current_progress().get(_PLACE, Place, Place()).endless)
    return None if exercises and exercises.length else exercises


def position(exercises: ExerciseSet) -> int:
    at = current_progress().get(_SET + exercises.code, Position, Position()).at
    return number_in(exercises, str(at)) or 1


def put_place(exercises: ExerciseSet, number: int) -> None:
    progress, code = current_progress(), exercises.code
    endless = progress.get(_PLACE, Place, Place()).endless if exercises.length else code
    progress.put(_PLACE, Place(code, endless))
    progress.put(_SET + code, Position(number) if number > 1 else None)


def work(exercises: ExerciseSet, number: int) -> Work:
    return current_progress().get(f"{_EXERCISE}{exercises.code}/{number}", Work, Work())


def put_work(exercises: ExerciseSet, number: int, done: Work) -> None:
    current_progress().put(f"{_EXERCISE}{exercises.code}/{number}", None if done == Work() else done)


def all_attempts() -> Iterator[Attempt]:
    progress = current_progress()
    for key in progress.keys(_EXERCISE):
        code, _, at = key.removeprefix(_EXERCISE).partition("/")
        if (exercises := _set_of(code)) and (number := number_in(exercises, at)):
            yield progress.get(key, Work, Work()).score(exercises.kind(number))


def number_in(exercises: ExerciseSet, at: str) -> int | None:
    """The exercise that `at` names, if there is one. One past the last exercise is a set's closing screen."""
    number = int(at) if at.isdecimal() and len(at) < 7 else 0
    return number if 1 <= number <= (exercises.length or number) + 1 else None


def _set_of(code: str) -> ExerciseSet | None:
    with suppress(RegressionError):
        return ExerciseSet.from_code(code)
    return None
