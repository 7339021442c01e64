"""The exam route: ten lessons with an exercise each, a mixed test, and then the shaky ideas until they are firm."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from regression_core.course.lessons import LESSONS, Lesson
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.kinds import KINDS
from regression_core.exercises.progress import Attempt
from regression_core.exercises.sets import ExerciseSet
from regression_core.exercises.texts import ROUTE, statements

VERSION = 1  # of the exercises. Students' browsers hold a route's answers under their codes.
TAUGHT, TESTED = 0, 1  # the first two rounds; in each later one the shaky ideas come back
_KINDS = {kind.key: kind for kind in KINDS}


@dataclass(frozen=True, eq=False)
class Idea:
    key: str
    title: str
    lesson: str
    exercises: list[str]  # each the key of a kind, or the name of a true-or-false statement


IDEAS = {key: Idea(key, **entry) for key, entry in ROUTE["idea"].items()}
_IDEA_OF = {name: idea for idea in IDEAS.values() for name in idea.exercises}


@dataclass(frozen=True)
class Task:
    """One exercise on the route."""

    idea: Idea
    round: int
    exercises: ExerciseSet
    number: int


@dataclass(frozen=True)
class Route:
    seed: int
    round: int = TESTED  # the latest that has begun
    again: Collection[str] = ()  # the keys of the ideas in that round, if it comes after the test

    def lessons(self) -> list[tuple[Lesson, Task]]:
        return [(LESSONS[slug], self._task(name, TAUGHT)) for slug, name in ROUTE["lessons"].items()]

    def test(self) -> list[Task]:
        return self._mixed(ROUTE["test"], TESTED)

    def review(self) -> list[Task]:
        return self._mixed((name for name, idea in _IDEA_OF.items() if idea.key in self.again), self.round)

    def steps(self) -> list[Lesson | Task]:
        """All that lies between the overview and the result."""
        return [*(step for pair in self.lessons() for step in pair), *self.test(), *self.review()]

    def shaky(self, attempt: Callable[[Task], Attempt]) -> dict[Idea, list[Task]]:
        """The ideas that had a slip or no right answer when they were last asked, each with its tasks that slipped."""
        latest = self.review() or [*(task for _, task in self.lessons()), *self.test()]
        found = {}
        for idea in IDEAS.values():
            attempts = {task: attempt(task) for task in latest if task.idea is idea}
            slips = [task for task, each in attempts.items() if each.tried and not each.right_at_once]
            if slips or (attempts and not any(each.right_at_once for each in attempts.values())):
                found[idea] = slips
        return found

    def _mixed(self, names: Iterable[str], round_: int) -> list[Task]:
        return Chooser(VERSION, self.seed, "#", round_).shuffled([self._task(name, round_) for name in names])

    def _task(self, name: str, round_: int) -> Task:
        """Each round has its own turn of a kind, and its own lap through the statements."""
        kind, number = _KINDS.get(name, _KINDS["true-false"]), round_ + 1
        if name not in _KINDS:
            deck = [statement.name for statement in statements(VERSION)]
            number = round_ * len(deck) + Chooser(VERSION, self.seed, kind.letter, 0).lap(deck, round_).index(name) + 1
        return Task(_IDEA_OF[name], round_, ExerciseSet((kind,), self.seed, version=VERSION), number)
