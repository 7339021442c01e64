"""A student's own route, and its exercises. Step 0 is the overview, and the step after the last is the result."""

from dataclasses import dataclass

from regression_core.exercises import KINDS, Attempt
from regression_core.exercises.route import Route, Task
from regression_ui.sections.learn.screen import go_to_step
from regression_ui.sections.practice import stored
from regression_ui.sections.practice.state import Practice, easy_set

OVERVIEW = 0


@dataclass(frozen=True)
class RouteExercise(Practice):
    """An exercise whose way on is the route's next step."""

    step: int
    onward_label: str

    def buttons(self) -> tuple[str, str]:
        return "", self.onward_label

    def go_to(self, number: int) -> None:
        go_to_step(self.step + number - self.number)


def current_route() -> Route:
    return stored.route() or _new_route()


def attempt_at(task: Task) -> Attempt:
    return stored.work(task.exercises, task.number).score(task.exercises.kind(task.number))


def start_again(route: Route) -> None:
    if route == current_route():  # else this is a late second click
        _new_route()
        go_to_step(OVERVIEW)


def bring_back(route: Route) -> None:
    """Starts a round with the ideas that are shaky."""
    if route == current_route():
        following = Route(route.seed, route.round + 1, tuple(idea.key for idea in route.shaky(attempt_at)))
        stored.put_route(following)
        go_to_step(len(following.steps()) - len(following.review()) + 1)


def _new_route() -> Route:
    route = Route(easy_set(KINDS[:1]).seed)
    stored.put_route(route)
    stored.forget_old_answers()
    return route
