"""Numbers for what the residual plots show. Each is None where the model leaves nothing to measure.

scipy.stats is imported where it is used: it loads slowly, and the Lab opens without it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from regression_core.arrays import Floats, Integers
from regression_core.fitting.comparison import gain
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import centre
from regression_core.fitting.sums import Anova, sum_of_squares

# The approximation behind Shapiro-Wilk's p holds up to this N.
SHAPIRO_WILK_MOST = 5_000
# On the scale of a standardised variable, a mean square below this is rounding.
_NOTHING = 1e-14


@dataclass(frozen=True)
class Result:
    statistic: float
    df: tuple[int, ...]
    p: float


@dataclass(frozen=True)
class Shape:
    """Skewness and excess kurtosis with the small-sample correction, and their SEs under normality."""

    skewness: float
    skewness_se: float
    kurtosis: float
    kurtosis_se: float


def standardised_residuals(model: Fit) -> Floats:
    """e / √MSr, or zeros for a perfect fit."""
    return model.residuals / (model.standard_error or 1)


def unexplained(model: Fit, values: Floats) -> Floats:
    """The residuals that `values` would have as the outcome of this model."""
    deviations = centre(values)[1]
    return deviations - model.decomposition.project(deviations)


def bend(model: Fit, x: Floats) -> tuple[float, Result] | None:
    """The share of SSr that adding x² to the model would remove, and the F-change for it."""
    deviations = centre(x)[1]
    if model.is_perfect or model.df_residual < 2 or not deviations.any():
        return None
    square = unexplained(model, (deviations / deviations.std()) ** 2)
    if sum_of_squares(square) < _NOTHING * model.n:
        return None
    residuals = standardised_residuals(model)
    curve = square * (square @ residuals) / sum_of_squares(square)
    removed, left = sum_of_squares(curve), max(sum_of_squares(residuals - curve), _NOTHING)
    curved = Anova(model.n, model.df_model + 1, removed + left, removed, left)  # with the residuals as its outcome
    test = gain(removed, 1, curved)
    if test.f_ratio is None or test.p_value is None:
        return None
    return curved.r_squared, Result(test.f_ratio, (test.df, curved.df_residual), test.p_value)


def levene(residuals: Floats, parts: Integers) -> Result | None:
    """Levene's test: an ANOVA on the distances from each part's mean. `parts` counts from 0 without gaps."""
    from scipy import stats

    groups = [residuals[parts == part] for part in range(parts.max() + 1)]
    distances_differ = max(np.abs(group - group.mean()).var() for group in groups) > _NOTHING * residuals.var()
    if len(groups) < 2 or not distances_differ:
        return None
    statistic, p = stats.levene(*groups, center="mean")
    return Result(float(statistic), (len(groups) - 1, len(parts) - len(groups)), float(p))


def breusch_pagan(model: Fit) -> Result | None:
    """Koenker's studentised form: N · R² of the squared residuals on the model's terms, as χ² on k df."""
    squares = centre(standardised_residuals(model) ** 2)[1]
    total = sum_of_squares(squares)
    if model.df_model == 0 or model.df_residual < 2 or total < _NOTHING * model.n:
        return None
    statistic = model.n * sum_of_squares(model.decomposition.project(squares)) / total
    return Result(statistic, (model.df_model,), float(chdtrc(model.df_model, statistic)))


def shapiro_wilk(model: Fit) -> Result | None:
    if model.is_perfect or model.df_residual < 2 or model.n > SHAPIRO_WILK_MOST:
        return None
    from scipy import stats

    statistic, p = stats.shapiro(standardised_residuals(model))
    return Result(float(statistic), (), float(p))


def shape(model: Fit) -> Shape | None:
    n = model.n
    if model.is_perfect or n < 4:
        return None
    from scipy import stats

    residuals = standardised_residuals(model)
    skewness_se = (6 * n * (n - 1) / ((n - 2) * (n + 1) * (n + 3))) ** 0.5
    return Shape(
        skewness=float(stats.skew(residuals, bias=False)),
        skewness_se=skewness_se,
        kurtosis=float(stats.kurtosis(residuals, bias=False)),
        kurtosis_se=2 * skewness_se * ((n * n - 1) / ((n - 3) * (n + 5))) ** 0.5,
    )


def durbin_watson(model: Fit) -> float | None:
    """Σ(e − previous e)² / SSr in row order, from 0 to 4. Rows that are not in the model are skipped."""
    return None if model.is_perfect else sum_of_squares(np.diff(model.residuals)) / model.ss_residual


def neighbour_correlation(model: Fit) -> float | None:
    """The lag-1 autocorrelation of the residuals in row order."""
    return None if model.is_perfect else float(model.residuals[1:] @ model.residuals[:-1]) / model.ss_residual
