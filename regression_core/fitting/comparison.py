"""Compare a simpler model with a fuller one. This one operation gives F, F-change and each predictor's test."""

from dataclasses import dataclass

import numpy as np

from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.sums import f_test, sum_of_squares


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `fuller` adds to `simpler`. Both are fitted on the same cases."""

    simpler: Fit
    fuller: Fit
    ss_change: float
    df_change: int
    r_squared_change: float
    f_change: float | None
    p_value: float | None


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
    df_change = fuller.df_model - simpler.df_model
    # Equal to the difference in SSm, without subtracting two nearly equal sums.
    ss_change = sum_of_squares(fuller.explained - simpler.explained)
    if df_change == 0 or ss_change < OWN_PART**2 * fuller.ss_total:
        ss_change = 0.0
    f_change, p_value = f_test(ss_change, df_change, fuller.ss_residual, fuller.df_residual)
    return Comparison(simpler, fuller, ss_change, df_change, ss_change / fuller.ss_total, f_change, p_value)


def _agree(simpler: Fit, fuller: Fit) -> bool:
    """Whether two frames hold the same values in the simpler model's variables."""
    names = [simpler.outcome, *(source for name in simpler.predictors for source in simpler.columns.sources(name))]
    return all(np.array_equal(simpler.columns[n].values, fuller.columns[n].values, equal_nan=True) for n in names)


def contribution(model: Fit, predictor: str) -> Comparison:
    """What one predictor adds when it enters last."""
    return compare(model.with_predictors([name for name in model.predictors if name != predictor]), model)
