"""What a lesson runs on: data, their fit, and where the student has put the lesson's controls."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, reduce
from typing import Any

import numpy as np

from regression_core import draws
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Mask
from regression_core.course import chance, repeats
from regression_core.course.lessons import Lesson
from regression_core.course.students import small_group, three_programmes, whole_class
from regression_core.data.dataset import Dataset
from regression_core.data.examples import load_example
from regression_core.data.model import Model
from regression_core.data.suggestion import starting_model
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit, fit_columns
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.own_line import OwnLine, own_line
from regression_core.fitting.sums import Anova
from regression_core.fitting.terms import terms_of
from regression_core.simulation.recipes import Recipe, generate

CLASS_MODELS = {
    "class-hours": ("hours",),
    "class-sleep": ("sleep",),
    "class-hours-sleep": ("hours", "sleep"),
    "class-lectures-hours": ("lectures", "hours"),
}
FEWEST_SPARE_CASES = 3
MOST_VALUES = 1_000_000  # cases × slopes


@dataclass(frozen=True, eq=False)
class Study:
    data: Dataset
    model: Fit
    story: str  # a plain sentence about where the data come from
    recipe: Recipe | None = None  # of generated data
    x: float | None = None  # a predictor's value to look at
    case: int | None = None  # the position of a case to look at
    line: tuple[float, float] | None = None  # a b0 and b1 to try
    count: int = 0  # shuffles or samples so far
    seed: int = repeats.SEED
    noise_predictors: int = 0
    sample_size: int = chance.SAMPLE_SIZES[0]
    se_factor: float = 1.0
    more_digits: Mapping[str, int] = field(default_factory=dict)  # by placeholder

    def with_(self, **settings: Any) -> "Study":
        return replace(self, **settings)

    @property
    def chosen_x(self) -> float:
        """Until the student chooses, a value that occurs in the data, above the middle."""
        return float(np.quantile(self.model.design[:, -1], 0.7, method="lower")) if self.x is None else self.x

    @property
    def tried(self) -> OwnLine:
        """Until the student chooses, the flat line at the mean."""
        return own_line(self.model, *(self.line or (self.model.mean, 0.0)))

    @cached_property
    def chosen_case(self) -> int:
        """Until the student chooses, the case furthest below the line; of equals, the last."""
        if self.case is not None:
            return self.case
        misses = np.round(self.model.residuals / self.model.standard_error, 9)
        return int(np.flatnonzero(misses == misses.min())[-1])

    @cached_property
    def clearest_split(self) -> int:
        """The position of the case whose two squares fall furthest short of its total square."""
        shortfall = self.model.explained * self.model.residuals
        if shortfall.max() < OWN_PART * self.model.ms_residual:
            raise RegressionError("Every case lies either on the line or where the line crosses the mean.")
        return int(shortfall.argmax())

    @cached_property
    def shuffles(self) -> Floats:
        return repeats.shuffled_f(self.model, self.count, self.seed) if self.count else np.zeros(0)

    @cached_property
    def samples(self) -> repeats.Samples:
        return repeats.repeated_samples(self.model, max(1, self.count), self.seed)

    @cached_property
    def noisy(self) -> list[Anova]:
        return chance.with_noise(self.model, self.seed)

    def case_name(self, position: int) -> str:
        row = self.model.rows[position]
        name = self.data.frame.at[row, self.data.case_names] if self.data.case_names else None
        return name if isinstance(name, str) else f"case {row}"


@cache
def course_study(name: str) -> Study:
    """The data that a lesson names in its `data` field."""
    if name == "small-group":
        data, model = small_group(), Model("grade", ("hours",))
        story = f"Invented data on {len(data.frame)} students: hours studied for a test, and the grade out of ten."
    elif name == "three-groups":
        data, model = three_programmes(), Model("grade", ("programme",))
        story = f"Invented data on {len(data.frame)} students from three programmes, and their grades out of ten."
    elif name == "generated":
        return generated_study()
    elif name == "none":  # the figure needs no cases
        data, model, story = small_group(), Model("grade"), "Imagined studies, each with one predictor."
    elif name == "anscombe":
        data = load_example(name)
        model, story = starting_model(data), "Data invented by the statistician Francis Anscombe (1973)."
    else:
        data, model = whole_class(), Model("grade", CLASS_MODELS[name])
        names = fmt.listing(map(data.label, model.predictors)).lower()
        story = f"A class of {len(data.frame)} invented students: their grades out of ten, predicted from {names}."
    return Study(data, data.fit(*model), story)


def generated_study(sample: int = 0) -> Study:
    recipe = Recipe(n=20, slopes=(2.0,), noise=2.0, seed=1 + sample)
    data, story = generate(recipe), "Data made by the computer, so that you can change them."
    return Study(data, data.fit(*recipe.true_model), story, recipe)


def own_study(lesson: Lesson, data: Dataset, model: Model) -> Study:
    """A lesson on the student's own data. Raises a RegressionError that says why, if it does not suit them."""
    wanted = {"line": 1, "plane": 2}.get(lesson.own_data)
    predictors = model.predictors
    if wanted:
        numbers = [name for name in predictors if data.variables[name].kind == "number"]
        if lesson.own_data == "plane":  # a square or a logarithm would bend it, and the text calls it flat
            numbers = [name for name in numbers if not data.variables[data.unscaled(name)].derived]
        predictors = tuple(numbers[:wanted])
    cases = _affordable_cases(data, predictors)
    fitted = fit_columns(data.columns, model.outcome, predictors, among=cases)
    if fitted.df_model < (wanted or 1):
        needed = fmt.count(wanted, "numeric predictor") if wanted else "a predictor"
        raise RegressionError(f"It needs {needed} with a slope in your model. You can add one in the Lab.")
    if fitted.is_perfect or fitted.r_squared < OWN_PART:
        raise RegressionError(f"Your model explains {'everything' if fitted.is_perfect else 'exactly nothing'}.")
    if fitted.df_residual < FEWEST_SPARE_CASES:
        raise RegressionError(f"It needs at least {fitted.df_model + 1 + FEWEST_SPARE_CASES} cases.")

    names = fmt.listing(map(data.label, predictors), most=4)
    story = f"{data.name}: {data.label(model.outcome)} predicted from {names}, {fmt.count(fitted.n, 'case')}."
    if cases is not data.included:
        story += " To stay quick this is a fixed sample of your cases, so its numbers differ from the Lab's."
    if predictors != model.predictors:
        story += " The rest of your model is left out in this lesson."
    return Study(data, fitted, story)


def _affordable_cases(data: Dataset, predictors: tuple[str, ...]) -> Mask:
    """All the cases, or a fixed random sample of them if the model is both long and wide."""
    most = MOST_VALUES // max(1, len(terms_of(data.columns, predictors, _complete(data, predictors))))
    if np.count_nonzero(data.included) <= most:
        return data.included
    tickets = np.where(data.included, draws.uniform(0, 0, len(data.frame)), np.inf)
    return np.asarray(tickets < np.partition(tickets, most)[most])


def _complete(data: Dataset, predictors: tuple[str, ...]) -> Mask:
    present = (data.columns[source].present for name in predictors for source in data.columns.sources(name))
    return reduce(np.logical_and, present, data.included)
