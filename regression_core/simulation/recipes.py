"""Invented data whose true model is known. Links hold recipes, so a recipe's numbers must never change.

Each source of chance has its own stream of draws, so changing a setting changes nothing else, and a larger
sample starts with the smaller one. The outcome is affine in the slopes and the noise, jointly.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from regression_core import draws
from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.errors import RegressionError
from regression_core.formatting import exact

Shape = Literal["line", "outlier", "curve", "fan"]

OUTCOME, GROUP = "y", "group"
GROUP_NAMES = "ABCDEF"
CENTRE_X, SPREAD_X, CENTRE_Y = 10.0, 2.0, 50.0
BEND = -1.0  # a curve's coefficient for (x1 − 10)²
FAN = 0.6  # in a fan, the log of the noise grows by this much for each SD of x1
OUTLIER_X, OUTLIER_MISS = 20.0, -45.0  # row 1's x1, and how far its outcome is from the true line

MIN_N, MAX_N = 3, 100_000
MAX_PREDICTORS = 8
MAX_SIZE = 1e6  # of a slope, the noise, or a difference between groups
MAX_SEED = 2**32 - 1
MAX_CORRELATION = 0.999


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a generated data set."""

    n: int = 50
    slopes: tuple[float, ...] = (2.0,)
    noise: float = 4.0  # the SD of the errors
    seed: int = 1
    correlation: float = 0.0  # between each pair of predictors, within a group
    groups: int = 0  # 0 for no group variable
    gap: float = 0.0  # how much higher the outcome is in each next group, at the same predictor values
    shift: float = 0.0  # how much higher x1 is in each next group
    shape: Shape = "line"

    def __post_init__(self) -> None:
        _check("The number of predictors", len(self.slopes), 1, MAX_PREDICTORS)
        lowest = lowest_correlation(len(self.slopes))
        checked = {
            "n": _whole("The number of cases", self.n, MIN_N, MAX_N),
            "slopes": tuple(_check("A slope", slope, -MAX_SIZE, MAX_SIZE) for slope in self.slopes),
            "noise": _check("The noise", self.noise, 0, MAX_SIZE),
            "seed": _whole("The seed", self.seed, 0, MAX_SEED),
            "correlation": _check(
                f"With {fmt.count(len(self.slopes), 'predictor')}, the correlation between them",
                self.correlation,
                lowest,
                MAX_CORRELATION,
            ),
            "groups": _whole("The number of groups", self.groups, 2, len(GROUP_NAMES)) if self.groups else 0,
            "gap": _check("The groups' difference in Y", self.gap, -MAX_SIZE, MAX_SIZE),
            "shift": _check("The groups' difference in X1", self.shift, -MAX_SIZE, MAX_SIZE),
        }
        if self.shape not in get_args(Shape):
            raise RegressionError(f"The shape must be one of {fmt.listing(get_args(Shape))}.")
        for name, value in checked.items():  # plain ints and floats, whatever came in
            object.__setattr__(self, name, value)

    @property
    def predictors(self) -> tuple[str, ...]:
        """The numeric predictors' column names, in the order of `slopes`."""
        return tuple(f"x{number}" for number in range(1, len(self.slopes) + 1))

    @property
    def true_model(self) -> Model:
        return Model(OUTCOME, (*self.predictors, GROUP) if self.groups else self.predictors)

    @property
    def places(self) -> Floats:
        """Each group's distance from the middle one: −1, 0, 1 for three groups, and just 0 for none."""
        groups = max(self.groups, 1)
        return np.arange(groups, dtype=np.float64) - (groups - 1) / 2

    def true_line(self, predictor: str, values: Floats) -> Floats:
        """The true outcome at these values of one predictor, with every other effect at its population mean.

        With the shape "curve", the line for x1 bends.
        """
        line = CENTRE_Y + self.slopes[self.predictors.index(predictor)] * (values - CENTRE_X)
        if self.shape == "curve" and predictor == "x1":
            line = line + BEND * ((values - CENTRE_X) ** 2 - SPREAD_X**2 - self.shift**2 * self.places.var())
        return line

    def to_params(self) -> dict[str, str]:
        """The recipe as link parameters. The optional ones are left out at their defaults."""
        params = {"n": str(self.n), "slopes": ",".join(map(exact, self.slopes))}
        params |= {"noise": exact(self.noise), "seed": str(self.seed)}
        optional = {"r": self.correlation, "groups": self.groups, "gap": self.gap, "shift": self.shift}
        params |= {key: exact(value) for key, value in optional.items() if value}
        return params if self.shape == "line" else params | {"shape": self.shape}

    @classmethod
    def from_params(cls, params: Mapping[str, str]) -> "Recipe":
        settings = {}
        for key, (field, read) in _PARAMS.items():
            try:
                if key in params or key in _REQUIRED:
                    settings[field] = read(params[key])
            except (KeyError, ValueError):
                raise RegressionError(f"The generator's setting “{key}” is missing or is not a number.") from None
        return cls(**settings)


_PARAMS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "n": ("n", int),
    "slopes": ("slopes", lambda text: tuple(map(float, text.split(",")))),
    "noise": ("noise", float),
    "seed": ("seed", int),
    "r": ("correlation", float),
    "groups": ("groups", int),
    "gap": ("gap", float),
    "shift": ("shift", float),
    "shape": ("shape", str),
}
_REQUIRED = ("n", "slopes", "noise", "seed")
LINK_KEYS = tuple(_PARAMS)


def lowest_correlation(predictors: int) -> float:
    """Many variables cannot all be strongly opposed: their common correlation must exceed −1 / (k − 1)."""
    return -MAX_CORRELATION if predictors <= 2 else -(99 // (predictors - 1)) / 100


def generate(recipe: Recipe) -> Dataset:
    standard = _correlated(recipe)
    group = np.arange(recipe.n) % len(recipe.places)
    place = recipe.places[group]
    predictors = {name: CENTRE_X + SPREAD_X * z for name, z in zip(recipe.predictors, standard, strict=True)}
    predictors["x1"] += recipe.shift * place

    errors = recipe.noise * draws.normal(recipe.seed, 0, recipe.n)
    if recipe.shape == "fan":
        errors *= np.exp(FAN * standard[0] - FAN**2)  # the average variance stays noise²
    elif recipe.shape == "outlier":
        predictors["x1"][0], errors[0] = OUTLIER_X, OUTLIER_MISS

    effects = sum(recipe.true_line(name, values) - CENTRE_Y for name, values in predictors.items())
    frame = pd.DataFrame({OUTCOME: CENTRE_Y + effects + recipe.gap * place + errors, **predictors})
    if recipe.groups:
        frame[GROUP] = pd.Categorical.from_codes(group, pd.Index(list(GROUP_NAMES[: recipe.groups])))
    data = Dataset.of(frame, "Generated data", {name: name.capitalize() for name in frame.columns})
    lines = {name: replace(data.variables[name], true_line=partial(recipe.true_line, name)) for name in predictors}
    return replace(data, variables={**data.variables, **lines}, start=Model(OUTCOME, recipe.predictors[:1]))


def _correlated(recipe: Recipe) -> list[Floats]:
    """Standard normal predictors, each drawn given the ones before it, so that adding one changes no other."""
    r, columns = recipe.correlation, list[Floats]()
    for earlier in range(len(recipe.slopes)):
        weight = r / (1 + (earlier - 1) * r)
        own = math.sqrt(1 - earlier * weight * r) * draws.normal(recipe.seed, earlier + 1, recipe.n)
        columns.append(weight * sum(columns) + own)
    return columns


def _check(what: str, value: float, low: float, high: float) -> float:
    if not low <= value <= high:  # NaN fails too
        ends = (fmt.fixed(end, fmt.exact_decimals(end, 6) or 0) for end in (low, high))
        raise RegressionError(f"{what} must lie between {' and '.join(ends)}.")
    return float(value) + 0.0  # never −0


def _whole(what: str, value: float, low: int, high: int) -> int:
    if not _check(what, value, low, high).is_integer():
        raise RegressionError(f"{what} must be a whole number.")
    return int(value)
