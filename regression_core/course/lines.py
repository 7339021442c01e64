"""One line looked at more closely: in other units, among all other lines, and with a second predictor held still."""

import numpy as np
import pandas as pd

from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.simulation.recipes import Recipe

MINUTES_IN_AN_HOUR = 60
UNITS = ("Hours", "Minutes", "Standard deviations")


def refitted(model: Fit, x: Floats, y: Floats, x_label: str = "", y_label: str = "") -> Fit:
    """A one-predictor model on other values, under its own labels unless others are given."""
    labels = {"x": x_label or model.label(model.predictors[0]), "y": y_label or model.label(model.outcome)}
    return Dataset.of(pd.DataFrame({"x": x, "y": y}), "", labels).fit("y", ["x"])


def in_units(model: Fit, unit: str) -> Fit:
    """A line over hours studied, measured in one of UNITS."""
    x, y = model.design[:, 0], model.observed
    if unit == "Minutes":
        return refitted(model, x * MINUTES_IN_AN_HOUR, y, "Minutes studied")
    if unit == "Standard deviations":
        x, y = ((values - values.mean()) / values.std(ddof=1) for values in (x, y))
        return refitted(model, x, y, "Study time (SDs from the mean)", f"{model.label(model.outcome)} (SDs)")
    return model


def bowl(model: Fit, ss_residual: Floats, points: int = 61) -> tuple[Floats, Floats]:
    """b0 and b1, each (levels, points), around the ring of lines that share each of these values of SSr.

    A line's SSr is the minimum + N·(its shift at the mean of x)² + Σ(x − x̄)²·(its change in slope)².
    """
    radius = np.sqrt(ss_residual - model.ss_residual)[:, None]
    angle = np.linspace(0, 2 * np.pi, points)
    b1 = model.slopes[0] + radius * np.sin(angle) / model.decomposition.lengths[0]
    height = model.mean + radius * np.cos(angle) / np.sqrt(model.n)
    return height - b1 * model.decomposition.means[0], b1


def away_from_best(model: Fit, b0: Floats | float, b1: Floats | float) -> tuple[Floats, Floats]:
    """A line's shift and its tilt, scaled so that their squares add up to its extra SSr: the inverse of `bowl`."""
    parts = model.decomposition
    return np.sqrt(model.n) * (b0 + b1 * parts.means[0] - model.mean), parts.lengths[0] * (b1 - model.slopes[0])


def regenerated(model: Fit, start: Recipe, recipe: Recipe) -> Floats:
    """The outcome of data that were generated from `start`, with another slope and noise."""
    name, x = model.predictors[0], model.design[:, 0]
    return recipe.true_line(name, x) + (model.observed - start.true_line(name, x)) * recipe.noise / start.noise


def line_through(model: Fit, y: Floats) -> tuple[float, float]:
    """b0 and b1 for other outcomes at the same x. Unlike a fit, it also takes outcomes that are all equal."""
    b1 = float(model.decomposition.slopes(y - y.mean())[0])
    return float(y.mean() - b1 * model.decomposition.means[0]), b1


def held_at(model: Fit, first: Floats, second: float) -> Floats:
    """A plane's predictions along its first predictor, with the second held at one value."""
    return model.predict(np.column_stack([first, np.full(len(first), second)]))
