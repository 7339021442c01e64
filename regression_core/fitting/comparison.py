"""Compare a simpler model with a fuller one. This one operation gives F-change and each predictor's test.

`gain` is the test. The other functions find its sum of squares: from two fits, or from the one QR that a fit holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regression_core.arrays import Floats
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit, fit_columns
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.sums import Anova, f_test, sum_of_squares


class Gain(NamedTuple):
    """What `df` more slopes add to SSm, and its test."""

    ss: float
    df: int
    f_ratio: float | None
    p_value: float | None


def gain(ss: float, df: int, fuller: Anova) -> Gain:
    """F = (ss / df) / MSr, with the MSr of the model that holds these slopes."""
    if df == 0 or ss < OWN_PART**2 * fuller.ss_total:
        ss = 0.0
    return Gain(ss, df, *f_test(ss, df, fuller.ss_residual, fuller.df_residual))


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `fuller` adds to `simpler`. Both are fitted on the same cases."""

    simpler: Fit
    fuller: Fit
    ss_change: float
    df_change: int
    f_change: float | None
    p_value: float | None

    @property
    def r_squared_change(self) -> float:
        return self.ss_change / self.fuller.ss_total


def compare(simpler: Fit, fuller: Fit) -> Comparison:
    """Test what `fuller` adds. If it lost cases to missing values, `simpler` is refitted without them."""
    if simpler.outcome != fuller.outcome or not set(simpler.predictors) <= set(fuller.predictors):
        raise RegressionError(
            "Two models can be compared only if they have the same outcome "
            "and the fuller one holds every predictor of the simpler one."
        )
    if simpler.columns is not fuller.columns and not _agree(simpler, fuller):
        raise RegressionError("Two models can be compared only if they were fitted on the same data.")
    if simpler.columns is not fuller.columns or not np.array_equal(simpler.used, fuller.used):
        simpler = fuller.with_predictors(simpler.predictors)
    # Equal to the difference in SSm, without subtracting two nearly equal sums.
    ss_change = sum_of_squares(fuller.explained - simpler.explained)
    return Comparison(simpler, fuller, *gain(ss_change, fuller.df_model - simpler.df_model, fuller))


def contribution(model: Fit, predictor: str) -> Comparison:
    """`entering_last`, with the model that it is tested against."""
    others = [term for term in model.terms if term.predictor != predictor]
    names = [term.predictor for term in others]
    simpler = fit_columns(model.columns, model.outcome, names, among=model.used, only=others)
    return Comparison(simpler, model, *entering_last(model, predictor))


def entering_last(model: Fit, predictor: str) -> Gain:
    """The test that all of a predictor's slopes are 0. It needs no new fit.

    A term that was left out as redundant stays out, so the test is about the very slopes that are printed.
    """
    own = own_directions(model, predictor)
    return gain(sum_of_squares(own.T @ model.coordinates), own.shape[1], model)


def entering_first(model: Fit, predictor: str) -> float:
    """The SSm of a predictor's terms on their own. It needs no new fit."""
    parts = model.decomposition
    columns = np.linalg.inv(parts.to_slopes * parts.lengths[:, None])[:, model.positions[predictor]]
    return sum_of_squares(np.linalg.qr(columns).Q.T @ model.coordinates)


def contributions(model: Fit) -> dict[str, Gain]:
    """`entering_last` for every predictor with a slope."""
    return {name: entering_last(model, name) for name in model.positions}


def entering_in_order(model: Fit, blocks: Sequence[Sequence[str]]) -> Iterator[tuple[Anova, Gain]]:
    """The model after each block, and what that block added. The blocks follow the order of `model.predictors`."""
    squares, k = model.coordinates**2, 0
    squares[squares < OWN_PART**2 * model.ss_total] = 0
    for block in blocks:
        before, k = k, k + sum(term.predictor in block for term in model.terms)
        ss_model, ss_to_come = float(squares[:k].sum()), float(squares[k:].sum())
        so_far = Anova(model.n, k, model.ss_total, ss_model, model.ss_residual + ss_to_come)
        yield so_far, gain(float(squares[before:k].sum()), k - before, so_far)


def own_directions(model: Fit, predictor: str) -> Floats:
    """An orthonormal basis, (k, its slopes), for what a predictor's terms hold and the other terms do not."""
    parts, terms = model.decomposition, model.positions.get(predictor, [])
    return np.linalg.qr((parts.to_slopes[terms] * parts.lengths[terms, None]).T).Q


def _agree(simpler: Fit, fuller: Fit) -> bool:
    """Whether two frames hold the same values in the simpler model's variables."""
    names = [simpler.outcome, *(source for name in simpler.predictors for source in simpler.columns.sources(name))]
    return all(np.array_equal(simpler.columns[n].values, fuller.columns[n].values, equal_nan=True) for n in names)
