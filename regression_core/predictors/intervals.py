"""The usual and the robust (HC3) standard errors, each with one overall F for every categorical predictor."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats, Mask
from regression_core.errors import RegressionError
from regression_core.fitting.comparison import Gain, entering_last, own_directions
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.leverage import leverage
from regression_core.fitting.sums import f_test
from regression_core.fitting.t_test import t_test
from regression_core.predictors.structure import has_groups

Method = Literal["usual", "robust", "bootstrap"]


@dataclass(frozen=True, eq=False)
class Intervals:
    """A value for each coefficient, intercept first. NaN where it is undefined."""

    method: Method
    se: Floats
    t: Floats
    p: Floats
    low: Floats
    high: Floats
    overall: dict[str, Gain]  # the test of each predictor with groups
    resamples: int = 0  # how many the bootstrap could use

    @property
    def excludes_zero(self) -> Mask:
        return np.asarray((self.low > 0) | (self.high < 0))


def usual(model: Fit) -> Intervals:
    se, t, p, low, high = (model.estimates[key] for key in ("se", "t", "p", "ci_low", "ci_high"))
    grouped = dict.fromkeys(term.predictor for term in model.terms if has_groups(term))
    overall = {name: entering_last(model, name) for name in grouped}
    return Intervals("usual", se, t, p, low, high, overall)


def robust(model: Fit) -> Intervals:
    """HC3: each case's own residual, divided by 1 − leverage, stands in for the spread at that case."""
    require_residuals(model)
    room = 1 - leverage(model)
    if (alone := room < OWN_PART).any():
        raise RegressionError(
            f"Robust intervals cannot be computed: the model passes exactly through row "
            f"{fmt.listing(model.rows[alone])}, as it does when a group has one case. Merge or leave out such groups."
        )
    weighted = full_basis(model)
    weighted *= (model.residuals / room)[:, None]
    spread = np.asarray(np.linalg.qr(weighted, mode="r"))  # the coordinates have covariance spread.T @ spread

    b = model.estimates["b"]
    se = np.linalg.norm(to_coefficients(model) @ spread.T, axis=1)
    se[se < OWN_PART * model.estimates["se"]] = np.nan  # a b that rests on cases without any residual
    t, p, margin = t_test(b, se, model.df_residual)
    overall = {name: _wald(model, name, test, spread[:, 1:]) for name, test in usual(model).overall.items()}
    return Intervals("robust", se, t, p, b - margin, b + margin, overall)


def require_residuals(model: Fit) -> None:
    if model.is_perfect:
        raise RegressionError("The model fits every case exactly, so there are no residuals to make intervals from.")


def full_basis(model: Fit) -> Floats:
    """The fit's orthonormal basis with the intercept's direction in front: (n, k + 1)."""
    return np.column_stack([np.full(model.n, model.n**-0.5), model.decomposition.basis])


def to_coefficients(model: Fit) -> Floats:
    """The (k + 1, k + 1) matrix that turns coordinates in `full_basis` into b0, b1, …"""
    parts = model.decomposition
    intercept = np.concatenate([[model.n**-0.5], -parts.means @ parts.to_slopes])
    return np.vstack([intercept, np.column_stack([np.zeros(model.df_model), parts.to_slopes])])


def _wald(model: Fit, predictor: str, test: Gain, spread: Floats) -> Gain:
    own = own_directions(model, predictor)
    _, sizes, axes = np.linalg.svd(spread @ own, full_matrices=False)
    if sizes[-1] < OWN_PART * model.standard_error:
        return test._replace(f_ratio=None, p_value=None)
    chi_squared = float(np.sum((axes @ own.T @ model.coordinates / sizes) ** 2))
    f_ratio, p_value = f_test(chi_squared, test.df, model.df_residual, model.df_residual)
    return test._replace(f_ratio=f_ratio, p_value=p_value)
