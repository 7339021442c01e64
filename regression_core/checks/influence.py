"""How unusual each case is and how much it steers the model, under SPSS's names. All from the one fit."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Integers
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit, fit_columns
from regression_core.fitting.least_squares import ROUNDING
from regression_core.fitting.leverage import leverage
from regression_core.fitting.sums import sum_of_squares

# Below this share of SSr, subtracting one case's part leaves too few correct digits.
_CANCELLATION = 1e-6


def case_statistics(model: Fit) -> pd.DataFrame:
    """A row a case used. NaN where undefined: at leverage 1, or where there is no error to divide by."""
    hat = leverage(model)
    room = _positive(1 - hat)
    typical = model.standard_error or np.nan
    deleted = model.residuals / room
    studentised = model.residuals / (typical * np.sqrt(room))
    centred = np.maximum(hat - 1 / model.n, 0)
    columns = {
        "residual": model.residuals,
        "standardised": model.residuals / typical,
        "studentised": studentised,
        "deleted": deleted,
        "studentised_deleted": model.residuals / (_errors_without(model, deleted) * np.sqrt(room)),
        "leverage": hat,
        "centred_leverage": centred,
        "mahalanobis": model.df_total * centred,
        "cook": studentised**2 * hat / (room * (model.df_model + 1)),
    }
    return pd.DataFrame(columns, index=model.rows)


def dfbetas(model: Fit, positions: Integers | None = None, *, standardised: bool = False) -> pd.DataFrame:
    """b with the case − b without it: a row a case, a column a term, intercept first.

    `positions` picks among the cases used. Standardised values are in SEs that leave the case out.
    """
    parts = model.decomposition
    chosen = slice(None) if positions is None else positions
    deleted = model.residuals / _positive(1 - leverage(model))
    # Each b is a weighted sum of y. The intercept's weights follow from b0 = ȳ − Σ b·x̄.
    to_b = np.vstack([-parts.means @ parts.to_slopes, parts.to_slopes])
    change = parts.basis[chosen] @ to_b.T
    change[:, 0] += 1 / model.n
    change *= deleted[chosen, None]
    if standardised:
        squared_weights = (to_b**2).sum(axis=1)
        squared_weights[0] += 1 / model.n
        change /= np.sqrt(squared_weights)
        change /= _errors_without(model, deleted)[chosen, None]
    return pd.DataFrame(change, index=model.rows[chosen], columns=model.coefficients.index, copy=False)


def without_case(model: Fit, row: Hashable) -> Fit:
    """The same model without one row. Raises RegressionError if the others cannot carry it."""
    others = model.used & (model.columns.frame.index != row)
    if others.sum() == model.n:
        raise RegressionError(f"Row {row} is not in this model.")
    return fit_columns(model.columns, model.outcome, model.predictors, among=others)


def by_influence(statistics: pd.DataFrame) -> Integers:
    """Positions from the largest Cook's distance down. A case that alone decides a slope comes first."""
    return np.argsort(-np.nan_to_num(statistics["cook"].to_numpy(), nan=np.inf), kind="stable")


def _errors_without(model: Fit, deleted: Floats) -> Floats:
    """For each case, the standard error of the estimate when that case is left out."""
    if model.df_residual == 1 or model.is_perfect:
        return np.full(model.n, np.nan)
    left = model.ss_residual - model.residuals * deleted
    basis = model.decomposition.basis
    # Only a case that holds nearly all of SSr, such as a typing error, comes here.
    for position in np.flatnonzero(left < _CANCELLATION * model.ss_residual):
        residuals = model.residuals + (1 / model.n + basis @ basis[position]) * deleted[position]
        left[position] = sum_of_squares(np.delete(residuals, position))
    rounding = ROUNDING**2 * sum_of_squares(model.observed)
    return np.sqrt(np.where(left > rounding, left, np.nan) / (model.df_residual - 1))


def _positive(values: Floats) -> Floats:
    return np.where(values > 0, values, np.nan)
