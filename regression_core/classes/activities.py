"""The two activities: what a student sends, and what Python makes of it."""

import math
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Literal

from regression_core import draws
from regression_core.data.model_rules import is_made_from
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.fitting.own_line import is_simple, own_line
from regression_core.fitting.sums import Anova
from regression_core.record import Work
from regression_core.simulation.recipes import MAX_SEED, SPREAD_X, Recipe, generate

Numbers = tuple[float, ...]  # a line's b0 and b1, or a sample's seed
SMALLEST_SAMPLE, LARGEST_SAMPLE = 5, 200
LARGEST_EFFECT = 0.6
MOST_SIMULATED = 300
FARTHEST_LINE = 1e6  # in multiples of SSt, far past anything that can be dragged


@dataclass(frozen=True)
class Round:
    """All that the lecturer decides. Her browser keeps it, to bring it back after a restart."""

    activity: Literal["line", "sample"]
    predictor: str = ""  # of a line
    n: int = 30  # of a sample
    effect: float = 0.0  # the population's R²
    revealed: bool = False
    simulated: int = 0  # students who are not there, for a rehearsal
    id: str = field(default_factory=lambda: token_hex(4))  # another one clears the answers

    def __post_init__(self) -> None:
        if not (SMALLEST_SAMPLE <= self.n <= LARGEST_SAMPLE and 0 <= self.effect <= LARGEST_EFFECT):
            raise RegressionError("This sample size or effect is out of range.")
        if not 0 <= self.simulated <= MOST_SIMULATED:
            raise RegressionError(f"The limit is {MOST_SIMULATED} simulated students.")


@dataclass(frozen=True)
class Answer:
    numbers: Numbers
    value: float  # the line's SSr, or the sample's F
    simulated: bool = False


class Lines:
    """Everyone fits a line."""

    def __init__(self, work: Work, predictor: str) -> None:
        if predictor not in line_predictors(work):
            raise RegressionError("Fitting a line takes a numeric predictor.")
        self.fit: Fit = work.data.fit(work.model.outcome, [predictor])
        if not is_simple(self.fit):
            raise RegressionError(f"“{work.data.label(predictor)}” does not vary, so it gives no line.")

    @property
    def best(self) -> tuple[float, float]:
        b0, b1 = self.fit.estimates["b"].tolist()
        return b0, b1

    def value(self, numbers: Numbers) -> float:
        if len(numbers) == 2 and all(abs(number) < 1e60 for number in numbers):
            # Its distance from the best line is added, so rounding can never put it below least squares.
            excess = own_line(self.fit, *numbers).excess
            if excess <= FARTHEST_LINE * self.fit.ss_total:
                return self.fit.ss_residual + excess
        raise RegressionError("That line is too far from the data to send.")

    def simulate(self, seed: int, student: int) -> Numbers:
        """A line by eye: a little too high or low, and a little too steep or flat."""
        x, miss = self.fit.design[:, 0], 0.25 * math.sqrt(self.fit.ss_total / self.fit.n)
        lift, tilt = (miss * draws.normal(seed, student, 2)).tolist()
        b1 = self.best[1] + tilt / float(x.std())
        return self.fit.mean + lift - b1 * float(x.mean()), b1


@dataclass(frozen=True)
class Samples:
    """Everyone draws a sample from one population."""

    n: int
    effect: float

    def recipe(self, seed: float) -> Recipe:
        slope = Recipe.noise / SPREAD_X * math.sqrt(self.effect / (1 - self.effect))
        return Recipe(self.n, (slope,), seed=seed)  # type: ignore[arg-type]  # it refuses all but whole numbers

    def anova(self, f_ratio: float) -> Anova:
        """A sample with this F."""
        return Anova(self.n, 1, f_ratio + self.n - 2, f_ratio, self.n - 2)

    def value(self, numbers: Numbers) -> float:
        if len(numbers) != 1:
            raise RegressionError("A sample is sent as one number.")
        recipe = self.recipe(numbers[0])
        return generate(recipe).fit(*recipe.true_model).f_ratio or 0.0

    def simulate(self, seed: int, student: int) -> Numbers:
        return (int(draws.uniform(seed, student, 1)[0] * MAX_SEED),)


Activity = Lines | Samples


def activity_of(round_: Round, work: Work) -> Activity:
    return Lines(work, round_.predictor) if round_.activity == "line" else Samples(round_.n, round_.effect)


def line_predictors(work: Work) -> list[str]:
    """The model's own come first."""
    outcome, predictors = work.model
    numbers = [name for name in work.data.names("number") if not is_made_from(work.data, name, outcome)]
    return [name for name in dict.fromkeys([*predictors, *numbers]) if name in numbers]
