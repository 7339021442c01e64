"""A line that the student chose, held against the least-squares line."""

from dataclasses import dataclass

from regression_core.arrays import Floats
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.sums import sum_of_squares


@dataclass(frozen=True, eq=False)
class OwnLine:
    """For any line but the best one SSm + SSr need not be SSt, so it has no R² and no F."""

    b0: float
    b1: float
    fitted: Floats
    ss_residual: float
    ss_model: float
    excess: float  # how far its SSr lies above the minimum
    gap: float  # SSm + SSr − SSt


def is_simple(model: Fit) -> bool:
    """Whether the model is one straight line over one numeric predictor."""
    if len(model.predictors) != 1 or model.df_model != 1:
        return False
    factors = model.terms[0].factors
    return len(factors) == 1 and factors[0].group is None


def own_line(model: Fit, b0: float, b1: float) -> OwnLine:
    if not is_simple(model):
        raise RegressionError("To fit a line yourself, put exactly one numeric predictor in the model.")
    fitted = b0 + b1 * model.design[:, 0]
    ss_residual = sum_of_squares(model.observed - fitted)
    ss_model = sum_of_squares(fitted - model.mean)
    excess, gap = (
        value if abs(value) > OWN_PART * model.ss_total else 0.0
        for value in (sum_of_squares(fitted - model.fitted), ss_model + ss_residual - model.ss_total)
    )
    return OwnLine(b0, b1, fitted, ss_residual, ss_model, excess, gap)
