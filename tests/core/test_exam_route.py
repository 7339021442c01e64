import pytest

from regression_core.course.lessons import LESSONS
from regression_core.exercises import KINDS, Attempt
from regression_core.exercises.route import IDEAS, Route, Task
from regression_core.exercises.texts import STATEMENTS

KNOWN_MISTAKES = (
    "small-ssm", "f-above-1", "b-is-r", "e-is-se", "squares-per-case", "higher-r2", "own-share", "ssr-letters",
)  # fmt: skip
NAMES = {statement.text: statement.name for statement in STATEMENTS}


def name_of(task):
    return NAMES.get(task.exercises.exercise(task.number).given, task.exercises.kinds[0].key)


def tasks_of(route):
    return [step for step in route.steps() if isinstance(step, Task)]


def student(slips_on=(), skips=()):
    def attempt(task):
        name = name_of(task)
        return Attempt(task.exercises.kinds[0], slipped=name in slips_on, solved=name not in skips)

    return attempt


@pytest.mark.parametrize("seed", [100_000, 482_913, 999_999])
def test_the_route_asks_every_idea_every_kind_and_every_known_mistake(seed):
    tasks = tasks_of(Route(seed))
    assert {task.idea for task in tasks} == set(IDEAS.values())
    assert {task.exercises.kinds[0] for task in tasks} == set(KINDS)
    assert set(KNOWN_MISTAKES) <= set(map(name_of, tasks))
    assert all(name_of(task) in task.idea.exercises and task.idea.lesson in LESSONS for task in tasks)


def test_no_two_tasks_share_their_answers():
    tasks = tasks_of(Route(482_913, 2, tuple(IDEAS))) + Route(482_913, 3, tuple(IDEAS)).review()
    assert len({(task.exercises.code, task.number) for task in tasks}) == len(tasks)


@pytest.mark.parametrize("name", [*KNOWN_MISTAKES, "anova", "sums"])
def test_a_slip_comes_back_until_it_is_solved_without_one(name):
    route = Route(482_913)
    for _ in range(3):
        ((idea, slips),) = route.shaky(student(slips_on=[name])).items()
        assert set(map(name_of, slips)) == {name}
        route = Route(route.seed, route.round + 1, (idea.key,))
        assert name in map(name_of, route.review()) and {task.idea for task in route.review()} == {idea}
    assert not route.shaky(student())


def test_an_idea_that_was_only_skipped_is_shaky_too():
    assert Route(482_913).shaky(student(skips=["dummies"])) == {IDEAS["dummies"]: []}
