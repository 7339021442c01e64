"""The usual and the robust (HC3) standard errors, each with one overall F for every categorical predictor."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats, Mask
from regression_core.data.model import Interval
from regression_core.errors import RegressionError
from regression_core.fitting.comparison import Gain, entering_last, own_directions
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.leverage import leverage
from regression_core.fitting.sums import f_test
from regression_core.fitting.t_test import t_test
from regression_core.predictors.structure import has_groups

BLOCK_ROWS = 8_192
F_NAMES: dict[Interval, str] = {"usual": "F", "robust": "robust F", "bootstrap": "usual F"}


@dataclass(frozen=True, eq=False)
class Intervals:
    """A value for each coefficient, intercept first. NaN where it is undefined."""

    method: Interval
    se: Floats
    t: Floats
    p: Floats
    low: Floats
    high: Floats
    overall: dict[str, Gain]  # the test of each predictor with groups
    # For the coordinates in `full_basis`: spread.T @ spread is their covariance, or a row is a resample's shift.
    spread: Floats

    @property
    def resamples(self) -> int:
        """How many the bootstrap could use."""
        return len(self.spread) if self.method == "bootstrap" else 0

    @property
    def excludes_zero(self) -> Mask:
        return np.asarray((self.low > 0) | (self.high < 0))


class Estimates(NamedTuple):
    b: Floats
    se: Floats
    t: Floats
    p: Floats
    low: Floats
    high: Floats


def combined(model: Fit, intervals: Intervals, rows: Floats, *, of_mean: bool = False) -> Estimates:
    """For each row of weights, row @ slopes: a simple slope or a contrast. `of_mean` adds ȳ, for a prediction."""
    b = rows @ model.slopes
    b[np.abs(b) < OWN_PART * (np.abs(rows) @ np.abs(model.slopes))] = 0  # parts that cancel
    weights = np.column_stack([np.full(len(rows), of_mean * model.n**-0.5), rows @ model.decomposition.to_slopes])
    return estimates_from(model, intervals.method, intervals.spread, b + of_mean * model.mean, weights)


def estimates_from(model: Fit, method: Interval, spread: Floats, b: Floats, weights: Floats) -> Estimates:
    """For estimates that are these weighted sums of the coordinates in `full_basis`."""
    shifts, least = weights @ spread.T, OWN_PART * model.standard_error * np.linalg.norm(weights, axis=1)
    if method == "bootstrap":
        shifts[np.abs(shifts) < least[:, None]] = 0
        low, high = b + np.quantile(shifts, [fmt.ALPHA / 2, 1 - fmt.ALPHA / 2], axis=1)
        untested = np.full(len(b), np.nan)
        return Estimates(b, shifts.std(axis=1, ddof=1), untested, untested, low, high)
    se = np.linalg.norm(shifts, axis=1)
    se[se <= least] = np.nan  # it rests on cases without any residual
    t, p, margin = t_test(b, se, model.df_residual)
    return Estimates(b, se, t, p, b - margin, b + margin)


def usual(model: Fit) -> Intervals:
    se, t, p, low, high = (model.estimates[key] for key in ("se", "t", "p", "ci_low", "ci_high"))
    grouped = dict.fromkeys(term.predictor for term in model.terms if has_groups(term))
    overall = {name: entering_last(model, name) for name in grouped}
    return Intervals("usual", se, t, p, low, high, overall, model.standard_error * np.eye(model.df_model + 1))


def robust(model: Fit) -> Intervals:
    """HC3: each case's own residual, divided by 1 − leverage, stands in for the spread at that case."""
    require_residuals(model)
    room = 1 - leverage(model)
    if (alone := room < OWN_PART).any():
        raise RegressionError(
            f"Robust intervals cannot be computed: the model passes exactly through row "
            f"{fmt.listing(model.rows[alone])}, as it does when a group has one case. Merge or leave out such groups."
        )
    # The R of a QR, a block of rows at a time, so that no second copy of the basis is made.
    spread = np.zeros((0, model.df_model + 1))
    for start in range(0, model.n, BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        weighted = full_basis(model, rows) * (model.residuals[rows] / room[rows])[:, None]
        spread = np.asarray(np.linalg.qr(np.vstack([spread, weighted]), mode="r"))

    _, se, t, p, low, high = estimates_from(model, "robust", spread, model.estimates["b"], to_coefficients(model))
    overall = {name: _wald(model, name, spread) for name in usual(model).overall}
    return Intervals("robust", se, t, p, low, high, overall, spread)


def joint_test(model: Fit, intervals: Intervals, predictor: str) -> Gain:
    """The F for all of a predictor's slopes: robust if the intervals are. The bootstrap has none of its own."""
    if intervals.method == "robust":
        return _wald(model, predictor, intervals.spread)
    return entering_last(model, predictor)


def require_residuals(model: Fit) -> None:
    if model.is_perfect:
        raise RegressionError("The model fits every case exactly, so there are no residuals to make intervals from.")


def full_basis(model: Fit, rows: slice = slice(None)) -> Floats:
    """The fit's orthonormal basis with the intercept's direction in front: (n, k + 1)."""
    basis = model.decomposition.basis[rows]
    return np.column_stack([np.full(len(basis), model.n**-0.5), basis])


def to_coefficients(model: Fit) -> Floats:
    """The (k + 1, k + 1) matrix that turns coordinates in `full_basis` into b0, b1, …"""
    parts = model.decomposition
    intercept = np.concatenate([[model.n**-0.5], -parts.means @ parts.to_slopes])
    return np.vstack([intercept, np.column_stack([np.zeros(model.df_model), parts.to_slopes])])


def _wald(model: Fit, predictor: str, spread: Floats) -> Gain:
    test, own = entering_last(model, predictor), own_directions(model, predictor)
    _, sizes, axes = np.linalg.svd(spread[:, 1:] @ own, full_matrices=False)
    if sizes[-1] < OWN_PART * model.standard_error:
        return test._replace(f_ratio=None, p_value=None)
    chi_squared = float(np.sum((axes @ own.T @ model.coordinates / sizes) ** 2))
    f_ratio, p_value = f_test(chi_squared, test.df, model.df_residual, model.df_residual)
    return test._replace(f_ratio=f_ratio, p_value=p_value)
