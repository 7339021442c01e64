"""The predictions along one measured variable, at a few levels of a second, and the slope of each line."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.data.dataset import Dataset
from regression_core.data.model import Interval
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.predictors.intervals import Intervals, combined, usual
from regression_core.predictors.new_cases import (
    NewCases,
    Value,
    groups_of,
    new_cases,
    typical_case,
    values_of,
)
from regression_core.predictors.structure import NEGLIGIBLE, entangled, is_estimable, measured, root, roots_of

POINTS = 60
MAX_SLOPES = 200
# Half the distance over which a curve's slope is taken, in SDs. For a parabola any distance is exact.
STEP = 1e-4


@dataclass(frozen=True)
class Slope:
    """A line's slope or, along groups, one group's difference from the reference. NaN where undefined."""

    level: str
    group: str
    reference: str  # the group that `group` is compared with
    b: float
    se: float
    t: float
    p: float
    low: float
    high: float
    weights: tuple[float, ...]  # of the model's slopes: b is their weighted sum

    @property
    def contrast(self) -> str:
        return self.group and f"{self.group} {fmt.MINUS} {self.reference}"

    @property
    def name(self) -> str:
        """Empty for the slope of the only line."""
        return ": ".join(filter(None, (self.level, self.contrast)))


@dataclass(frozen=True, eq=False)
class Line:
    level: str
    x: Floats  # along groups, positions in `SimpleSlopes.groups`
    y: Floats  # NaN where the data say nothing


@dataclass(frozen=True, eq=False)
class SimpleSlopes:
    focal: str
    moderator: str | None
    held: dict[str, Value]  # the other variables
    groups: list[str]  # of a categorical focal variable
    unit: str  # the slopes are per 1 of this column: the focal variable as it entered the model
    curved: bool  # if so, the slopes are those at the focal variable's mean
    interacts: bool
    lines: list[Line]
    slopes: list[Slope]
    method: Interval


def simple_slopes(
    data: Dataset, model: Fit, focal: str, moderator: str | None = None, intervals: Intervals | None = None
) -> SimpleSlopes:
    """`focal` and `moderator` are two of the model's measured variables. Without `intervals`, the usual ones."""
    intervals = intervals or usual(model)
    held = typical_case(data, model)
    if focal not in held or moderator == focal or (moderator is not None and moderator not in held):
        raise RegressionError("Choose two different variables that are in the model.")
    held = {name: value for name, value in held.items() if name not in (focal, moderator)}
    groups, unit = groups_of(model, focal), _unit(data, model, focal)
    curved = not groups and _is_curved(data, model, focal, unit)
    levels = _levels(model, moderator) if moderator else {"": ""}
    if len(levels) * (len(groups) - 1) > MAX_SLOPES:
        raise RegressionError("These two variables have too many groups to compare in one picture.")

    # Every level's line, followed by the points between which its slopes are taken, in one batch of new cases.
    seen = values_of(model, focal)
    grids: list[Any] = [groups or _grid(model, seen, moderator, value, curved) for value in levels.values()]
    size = len(grids[0])
    settings: dict[str, Any] = held | {focal: np.concatenate(grids)}
    if moderator:
        settings[moderator] = np.repeat(np.array(list(levels.values())), size)
    cases = new_cases(data, model, settings)
    predicted = np.where(cases.estimable, model.mean + cases.deviations @ model.slopes, np.nan)

    lines, slopes = [], []
    for start, level, grid in zip(range(0, len(predicted), size), levels, grids, strict=True):
        if groups:
            lines.append(Line(level, np.arange(size, dtype=float), predicted[start : start + size]))
            for place, group in enumerate(groups[1:], start + 1):
                slopes.append(Slope(level, group, groups[0], *_rise(model, intervals, cases, start, place, 1)))
        else:
            lines.append(Line(level, grid[:POINTS], predicted[start : start + POINTS]))
            below = start + POINTS
            run = float(cases.frame[unit].iloc[below + 1] - cases.frame[unit].iloc[below])
            slopes.append(Slope(level, "", "", *_rise(model, intervals, cases, below, below + 1, run)))

    sources = [roots_of(data, term) for term in model.terms]
    interacts = any(focal in names and moderator in names for names in sources)
    return SimpleSlopes(focal, moderator, held, groups, unit, curved, interacts, lines, slopes, intervals.method)


def adjusted_cases(data: Dataset, model: Fit, result: SimpleSlopes, positions: Integers) -> tuple[Floats, Floats]:
    """Where these cases lie once the held variables are made equal: each keeps its residual."""
    own = data.frame.loc[model.rows[positions]]
    varying = {name: own[name].to_numpy() for name in (result.focal, result.moderator) if name}
    cases = new_cases(data, model, result.held | varying)
    y = np.where(cases.estimable, model.mean + cases.deviations @ model.slopes + model.residuals[positions], np.nan)
    x = values_of(model, result.focal)[positions]
    if result.groups:
        x = np.searchsorted(model.columns.groups_among(result.focal, model.used), x).astype(float)
    return x, y


def moderations(data: Dataset, model: Fit, moderator: str = "") -> list[tuple[str, str]]:
    """The focal variable and moderator of each interaction. Unless `moderator` is one of them, a number is focal."""
    variables, pairs = measured(data, model), {}
    for term in (*model.terms, *model.redundant):
        names = list(dict.fromkeys(roots_of(data, term)))
        if len(names) == 2 and set(names) <= set(variables):
            names.sort(key=lambda name: (name == moderator, bool(groups_of(model, name))))
            pairs[frozenset(names)] = names[0], names[1]
    return list(pairs.values())


def first_view(data: Dataset, model: Fit, moderator: str = "") -> tuple[str, str | None]:
    """The focal variable and moderator that show the newest interaction, else the newest curve or the first slope."""
    if pairs := moderations(data, model, moderator):
        return next((pair for pair in reversed(pairs) if pair[1] == moderator), pairs[-1])
    for term in reversed(model.terms):
        name = roots_of(data, term)[0]
        if data.unscaled(term.factors[0].column) != name or name in entangled(data, model):
            return name, None
    return measured(data, model)[0], None


def _levels(model: Fit, moderator: str) -> dict[str, Value]:
    """Its groups, its two values, or its mean and one SD to either side but not beyond the data."""
    if groups := groups_of(model, moderator):
        return {group: group for group in groups}
    seen = values_of(model, moderator)
    lowest, highest, mean, sd = float(seen.min()), float(seen.max()), float(seen.mean()), float(seen.std(ddof=1))
    if np.isin(seen, [lowest, highest]).all():
        levels = {"lowest": lowest, "highest": highest}
    else:
        low = {"mean − 1 SD": mean - sd} if mean - sd >= lowest else {"lowest": lowest}
        high = {"mean + 1 SD": mean + sd} if mean + sd <= highest else {"highest": highest}
        levels = low | {"mean": mean if abs(mean) > NEGLIGIBLE * sd else 0.0} | high
    return {f"{fmt.number(value, decimals=fmt.decimals_for(sd, 2))} ({name})": value for name, value in levels.items()}


def _grid(model: Fit, seen: Floats, moderator: str | None, level: Value, curved: bool) -> Floats:
    """A line's points, which for a group span only that group's values, and two to take its slope between."""
    own = seen
    if moderator and (groups := model.columns[moderator].groups):
        own = seen[values_of(model, moderator) == groups.index(str(level))]
    mean = seen.mean()
    step = max(min(STEP * seen.std(), mean - seen.min()), 4 * np.spacing(abs(mean)))
    ends = [mean - step, mean + step] if curved else [seen.min(), seen.max()]
    return np.concatenate([np.linspace(own.min(), own.max(), POINTS), ends])


def _rise(
    model: Fit, intervals: Intervals, cases: NewCases, start: int, end: int, run: float
) -> tuple[float, float, float, float, float, float, tuple[float, ...]]:
    """The numbers of the `Slope` from one new case to another."""
    estimable = is_estimable(cases.gaps[end] - cases.gaps[start])
    weights = (cases.deviations[[end]] - cases.deviations[[start]]) / (run if estimable and run else np.nan)
    b, se, t, p, low, high = (float(values[0]) for values in combined(model, intervals, weights))
    return b, se, t, p, low, high, tuple(weights[0].tolist())


def _columns(data: Dataset, model: Fit, focal: str) -> set[str]:
    return {f.column for term in model.terms for f in term.factors if root(data, f.column) == focal}


def _unit(data: Dataset, model: Fit, focal: str) -> str:
    """The one column, squares apart, through which the focal variable enters. Otherwise that variable itself."""

    def is_squared(column: str) -> bool:
        derived = data.variables[column].derived
        return derived is not None and (derived.kind == "square" or is_squared(derived.sources[0]))

    plain = [column for column in _columns(data, model, focal) if not is_squared(column)]
    return plain[0] if len(plain) == 1 else focal


def _is_curved(data: Dataset, model: Fit, focal: str, unit: str) -> bool:
    bent = any(data.unscaled(column) != data.unscaled(unit) for column in _columns(data, model, focal))
    return bent or any(roots_of(data, term).count(focal) == 2 for term in model.terms)
