"""What the other predictors do to a slope: b alone against b together with them, and the added-variable plot."""

from dataclasses import dataclass

import pandas as pd

from regression_core.arrays import Floats
from regression_core.data.model import Interval
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import sum_of_squares
from regression_core.predictors.chosen import p_values


def alone_and_together(model: Fit, method: Interval = "usual") -> pd.DataFrame:
    """A row a slope: b, β and p with its predictor as the only one, on the same cases, and in the whole model."""
    keys = ("b", "beta", "p")
    rows, together = [], {**model.estimates, "p": p_values(model, method)}
    for name, terms in model.positions.items():
        alone = model.with_predictors([name])
        own = {**alone.estimates, "p": p_values(alone, method)}
        for position in terms:
            there = alone.terms.index(model.terms[position])
            rows.append([*(own[key][there + 1] for key in keys), *(together[key][position + 1] for key in keys)])
    columns = [*(f"{key}_alone" for key in keys), *keys]
    return pd.DataFrame(rows, index=model.coefficients.index[1:], columns=columns, dtype=float)


@dataclass(frozen=True, eq=False)
class AddedVariable:
    """What the other terms leave over of one term (x) and of the outcome (y). The line through them has its b."""

    x: Floats
    y: Floats
    slope: float


def added_variable(model: Fit, position: int) -> AddedVariable:
    """For `model.terms[position]`."""
    weights = model.decomposition.to_slopes[position]
    x = model.decomposition.basis @ (weights / sum_of_squares(weights))
    slope = float(model.slopes[position])
    return AddedVariable(x, slope * x + model.residuals, slope)
