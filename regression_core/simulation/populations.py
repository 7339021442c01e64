"""What is true of the population behind generated data, to set beside what a sample estimates."""

import math

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.errors import RegressionError
from regression_core.fitting.fit import INTERCEPT, Fit
from regression_core.results.tables import Cell, Table, interval, symbol
from regression_core.simulation.recipes import BEND, CENTRE_X, CENTRE_Y, SPREAD_X, Recipe


def true_coefficients(recipe: Recipe) -> Floats:
    """The population's values for `recipe.true_model`: the intercept, the slopes, then each group against A."""
    levels = _group_levels(recipe)
    return np.array([CENTRE_Y - CENTRE_X * sum(recipe.slopes) + levels[0], *recipe.slopes, *(levels[1:] - levels[0])])


def true_r_squared(recipe: Recipe) -> float | None:
    """The population's R² for `recipe.true_model`. None if the outcome does not vary at all."""
    total = _straight_variance(recipe) + _bent_variance(recipe) + recipe.noise**2
    return _straight_variance(recipe) / total if total else None


def noise_for(recipe: Recipe, r_squared: float) -> float:
    """The noise that gives this true R², to four digits."""
    if not 0 < r_squared <= 1:
        raise RegressionError("A target R² must be above 0 and at most 1. For 0, make every slope 0.")
    explained, bent = _straight_variance(recipe), _bent_variance(recipe)
    if not explained:
        raise RegressionError("With every slope at 0 the true R² is 0, whatever the noise. Give a slope first.")
    variance = explained * (1 - r_squared) / r_squared - bent
    if variance < 0:
        most = fmt.bounded(explained / (explained + bent))
        raise RegressionError(f"A straight line through this curve reaches at most R² = {most}, even without noise.")
    return float(f"{math.sqrt(variance):.4g}")


def population_table(recipe: Recipe, model: Fit) -> Table:
    """`model` is `recipe.true_model`, fitted on the recipe's data."""
    if model.df_model + 1 != len(truths := true_coefficients(recipe)):
        raise RegressionError("These cases are too few, or too alike, to estimate every slope. Use more cases.")
    names: list[Cell | str] = [symbol("b0", INTERCEPT), *model.term_labels]
    columns = (model.estimates[key].tolist() for key in ("b", "ci_low", "ci_high"))
    rows = [
        (name, fmt.number(true), fmt.number(b), interval(low, high))
        for name, true, b, low, high in zip(names, truths.tolist(), *columns, strict=True)
    ]
    overall: list[tuple[Cell | str, ...]] = [
        ("Noise (SD)", fmt.number(recipe.noise), fmt.number(model.standard_error), ""),
        (symbol("R²"), fmt.bounded(true_r_squared(recipe)), fmt.bounded(model.r_squared), ""),
    ]
    note = "Estimated with all the predictors in the model. " if len(recipe.true_model.predictors) > 1 else ""
    return Table(
        "",
        ("Term", "True", "Estimate", symbol("95% CI")),
        (*rows, *overall),
        (note + _SHAPE_NOTES.get(recipe.shape, "")).strip(),
    )


_SHAPE_NOTES = {
    "outlier": "The true values hold for every case but the outlier in row 1.",
    "curve": "The true values are those of the best straight line; the estimated noise includes the missed bend.",
    "fan": "The noise grows with X1; its true SD is that of all cases together.",
}


def _group_levels(recipe: Recipe) -> Floats:
    """Each group's effect. Groups that lie along a curve also take up the part of the bend that is between them."""
    squares = (recipe.shift * recipe.places) ** 2
    return recipe.gap * recipe.places + (BEND * (squares - squares.mean()) if recipe.shape == "curve" else 0)


def _straight_variance(recipe: Recipe) -> float:
    """The variance of the outcome that the slopes and the groups account for."""
    slopes, r = np.array(recipe.slopes), recipe.correlation
    within = SPREAD_X**2 * ((1 - r) * slopes @ slopes + r * slopes.sum() ** 2)
    return float(within + (slopes[0] * recipe.shift * recipe.places + _group_levels(recipe)).var())


def _bent_variance(recipe: Recipe) -> float:
    """The variance of a curve's squared term within groups. x1 is symmetric, so no slope accounts for any of it."""
    if recipe.shape != "curve":
        return 0.0
    return float(BEND**2 * (2 * SPREAD_X**4 + 4 * SPREAD_X**2 * (recipe.shift * recipe.places).var()))
