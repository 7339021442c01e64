"""Percentile intervals from resampling whole cases. A seed gives the same resamples in every release."""

import numpy as np

from regression_core import draws
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.data.model import Model
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.predictors.intervals import (
    Intervals,
    estimates_from,
    full_basis,
    require_residuals,
    to_coefficients,
    usual,
)

RESAMPLES = 2_000
BATCH = 50  # resamples drawn from one stream; changing it changes every result
# These bound the time and the memory. The values are cases · (k + 2).
MAX_SLOPES = 30
MAX_VALUES = 50_000
# With more resamples lost than this, the rest are no fair picture of sampling.
MOST_LOST = 0.1


def bootstrap(model: Fit, seed: int = Model.seed) -> Intervals:
    """A resample in which some b cannot be estimated, because it lacks a group for instance, is skipped."""
    require_residuals(model)
    _check_size(model)
    cases = np.column_stack([full_basis(model), model.residuals])
    shifts = _refit(_cross_products(cases, seed))
    if (lost := 1 - len(shifts) / RESAMPLES) > MOST_LOST:
        raise RegressionError(
            f"The bootstrap does not work here: {fmt.percent(lost)} of the resamples miss a group or hold too few "
            "different cases to fit this model. Merge small groups or take out a predictor."
        )
    _, se, t, p, low, high = estimates_from(model, "bootstrap", shifts, model.estimates["b"], to_coefficients(model))
    return Intervals("bootstrap", se, t, p, low, high, usual(model).overall, shifts)


def resamples(seed: int, batch: int, n: int) -> Integers:
    """(BATCH, n) positions of cases, drawn with replacement."""
    return (draws.uniform(seed, batch, BATCH * n) * n).astype(np.int64).reshape(BATCH, n)


def _cross_products(cases: Floats, seed: int) -> Floats:
    """Each resample's cases.T @ cases: every case's own products, times how often that case was drawn."""
    n, width = cases.shape
    own = (cases[:, :, None] * cases[:, None, :]).reshape(n, -1)
    sums = []
    for batch in range(RESAMPLES // BATCH):
        times = np.array([np.bincount(drawn, minlength=n) for drawn in resamples(seed, batch, n)], dtype=np.float64)
        sums.append(times @ own)
    return np.vstack(sums).reshape(RESAMPLES, width, width)


def _refit(products: Floats) -> Floats:
    """How far each resample's fit lies from the original, as coordinates.

    products: (resamples, k + 2, k + 2), of the basis and then the residual. The basis is nearly orthonormal in a
    resample too, so the normal equations lose no precision here.
    """
    products = products[np.linalg.eigvalsh(products[:, :-1, :-1])[:, 0] > 1e-12]
    return np.asarray(np.linalg.solve(products[:, :-1, :-1], products[:, :-1, -1:])[:, :, 0], dtype=float)


def _check_size(model: Fit) -> None:
    most_cases = MAX_VALUES // (model.df_model + 2)
    if model.df_model > MAX_SLOPES:
        limit = f"at most {MAX_SLOPES} slopes, and this model has {model.df_model}"
    elif model.n > most_cases:
        limit = f"at most {fmt.count(most_cases, 'case')} for a model of this size, and here N = {fmt.count(model.n)}"
    else:
        return
    raise RegressionError(
        f"The bootstrap would take too long: it handles {limit}. "
        "Use the robust intervals, which come close to it in large samples."
    )
