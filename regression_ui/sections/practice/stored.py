"""The entries that Practice keeps in the student's progress. They name exercises by set code and number."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import msgspec

from regression_core import RegressionError
from regression_core.exercises import KINDS, Attempt, ExerciseSet, Kind
from regression_core.exercises.entries import LONGEST_ENTRY
from regression_core.exercises.route import IDEAS, TESTED, Route
from regression_core.exercises.sets import SEEDS
from regression_ui.state.progress import current_progress

_PLACE, _SET, _EXERCISE, _ROUTE, _EARLIER = "practice", "set/", "exercise/", "route", "earlier/"
_SHARED = "shared-set"
MOST_ENDLESS = 100  # exercises of endless practice whose answers are kept
FORGOTTEN_AT_ONCE = 20  # well within the changes that the browser is told of

Entry = Annotated[str, msgspec.Meta(max_length=LONGEST_ENTRY)]
Entries = dict[str, Entry]  # by question
Count = Annotated[int, msgspec.Meta(ge=0, le=30_000)]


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
    slips: dict[str, list[Entry]] = {}
    slipped: bool = False
    solved: bool = False
    solution_seen: bool = False

    def score(self, kind: Kind) -> Attempt:
        """The attempt as far as the score needs it, without making the exercise."""
        return Attempt(
            kind, slips=dict(self.slips), slipped=self.slipped, solved=self.solved, solution_seen=self.solution_seen
        )


class Earlier(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the score keeps of one kind's exercises after their answers are forgotten."""

    at_once: Count = 0
    after_a_slip: Count = 0
    unsolved: Count = 0


class StoredRoute(msgspec.Struct, frozen=True, omit_defaults=True):
    seed: Annotated[int, msgspec.Meta(ge=SEEDS.start, lt=SEEDS.stop)]
    round: Count = TESTED
    again: tuple[str, ...] = ()


def open_set() -> ExerciseSet | None:
    return _set_of(current_progress().get(_PLACE, Place, Place()).open)


def endless_set() -> ExerciseSet | None:
    exercises = _set_of(current_progress().get(_PLACE, Place, Place()).endless)
    return None if exercises and exercises.length else exercises


def shared_set() -> ExerciseSet | None:
    return _set_of(current_progress().get(_SHARED, str, ""))


def put_shared_set(exercises: ExerciseSet) -> None:
    current_progress().put(_SHARED, exercises.code)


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


def route() -> Route | None:
    kept = current_progress().get(_ROUTE, StoredRoute, None)
    return Route(kept.seed, kept.round, tuple(key for key in kept.again if key in IDEAS)) if kept else None


def put_route(now: Route) -> None:
    current_progress().put(_ROUTE, StoredRoute(now.seed, now.round, tuple(now.again)))


def all_attempts() -> Iterator[Attempt]:
    for exercises, number in _worked_on():
        yield work(exercises, number).score(exercises.kind(number))
    for kind in KINDS:
        earlier = current_progress().get(_EARLIER + kind.key, Earlier, Earlier())
        yield from [Attempt(kind, solved=True)] * earlier.at_once
        yield from [Attempt(kind, slipped=True, solved=True)] * earlier.after_a_slip
        yield from [Attempt(kind, slipped=True)] * earlier.unsolved


def forget_old_answers() -> None:
    """Endless practice would fill the browser. Its oldest answers go, and only their score stays."""
    progress, latest, on_route = current_progress(), endless_set(), route()
    route_seed = on_route and on_route.seed
    endless = [(each, number) for each, number in _worked_on() if not each.length and each.seed != route_seed]
    if len(endless) <= MOST_ENDLESS:
        return
    here = position(latest) if latest else 0
    endless.sort(key=lambda entry: (entry[0] == latest, -abs(entry[1] - here)))
    for exercises, number in endless[:FORGOTTEN_AT_ONCE]:
        attempt = work(exercises, number).score(exercises.kind(number))
        if attempt.tried:
            before = progress.get(key := _EARLIER + attempt.kind.key, Earlier, Earlier())
            outcome = "at_once" if attempt.right_at_once else "after_a_slip" if attempt.solved else "unsolved"
            progress.put(key, msgspec.structs.replace(before, **{outcome: getattr(before, outcome) + 1}))
        put_work(exercises, number, Work())
        if exercises != latest:
            progress.put(_SET + exercises.code, None)


def _worked_on() -> Iterator[tuple[ExerciseSet, int]]:
    for key in current_progress().keys(_EXERCISE):
        code, _, at = key.removeprefix(_EXERCISE).partition("/")
        if (exercises := _set_of(code)) and (number := number_in(exercises, at)):
            yield exercises, number


def number_in(exercises: ExerciseSet, at: str) -> int | None:
    """The exercise that `at` names, if there is one. One past the last exercise is a set's closing screen."""
    number = int(at) if at.isdecimal() and len(at) < 7 else 0
    return number if 1 <= number <= (exercises.length or number) + 1 else None


def _set_of(code: str) -> ExerciseSet | None:
    with suppress(RegressionError):
        return ExerciseSet.from_code(code)
    return None
