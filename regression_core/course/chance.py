"""What F and R² do when there is nothing to find."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betaln, fdtrc, fdtri

from regression_core import draws
from regression_core.arrays import Floats
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import centre, decompose
from regression_core.fitting.sums import Anova
from regression_core.formatting import ALPHA

NOISE_PREDICTORS = 10
WEAK_R_SQUARED = 0.1
SAMPLE_SIZES = (10, 15, 20, 30, 40, 50, 75, 100, 150, 200)
BARS = 40


def critical_f(model: Anova) -> float:
    return float(fdtri(model.df_model, model.df_residual, 1 - ALPHA))


def chance_above(model: Anova, f_ratio: float) -> float:
    """The share of the F distribution that lies above a value."""
    return float(fdtrc(model.df_model, model.df_residual, f_ratio))


def f_density(model: Anova, values: Floats) -> Floats:
    """The height of the F distribution at values above 0."""
    a, b = model.df_model / 2, model.df_residual / 2
    ratio = values * a / b
    return np.asarray(np.exp(a * np.log(ratio) - (a + b) * np.log1p(ratio) - betaln(a, b)) / values)


@dataclass(frozen=True, eq=False)
class Pile:
    """Shuffled F values counted in bars of equal width, from 0."""

    edges: Floats
    counts: Floats
    beyond: int  # the values past the last bar


def pile_up(model: Anova, shuffled: Floats) -> Pile:
    """The bars reach past the critical value, and past the observed F unless that would flatten the pile."""
    critical, observed = critical_f(model), model.f_ratio or 0.0
    reach = max(2 * critical, 1.2 * observed if observed < 4 * critical else 0)
    width = 2.0 ** math.ceil(math.log2(reach / BARS))  # so that F = 1 falls between two bars, if it can
    edges = width * np.arange(math.ceil(reach / width) + 1, dtype=np.float64)
    counts = np.histogram(shuffled, edges)[0]
    return Pile(edges, counts.astype(np.float64), len(shuffled) - int(counts.sum()))


def with_r_squared(r_squared: float, n: int, k: int = 1) -> Anova:
    return Anova(n, k, 1.0, r_squared, 1 - r_squared)


def first_significant_n(r_squared: float) -> int:
    """The smallest N at which one predictor with this R², above 0, is significant."""
    n = 3
    while (study := with_r_squared(r_squared, n)).p_value is not None and study.p_value >= ALPHA:
        n += 1
    return n


def noise_count(model: Anova) -> int:
    """How many noise predictors there is room for, keeping one residual degree of freedom."""
    return min(NOISE_PREDICTORS, model.df_residual - 1)


def noise_columns(model: Anova, seed: int) -> Floats:
    return np.column_stack([draws.normal(seed, stream, model.n) for stream in range(noise_count(model))])


def with_noise(model: Fit, seed: int) -> list[Anova]:
    """The model as it is, then after each predictor of pure noise is added to it."""
    noise = centre(noise_columns(model, seed))[1]
    new_directions = decompose(noise - model.decomposition.project(noise)).basis
    return _after_gains(model, np.cumsum((new_directions.T @ model.residuals) ** 2))


def with_average_noise(model: Anova) -> list[Anova]:
    """`with_noise`, averaged over all possible noise: each predictor takes one mean square out of SSr."""
    return _after_gains(model, model.ms_residual * np.arange(1, noise_count(model) + 1, dtype=np.float64))


def _after_gains(model: Anova, gains: Floats) -> list[Anova]:
    return [
        Anova(model.n, model.df_model + added, model.ss_total, model.ss_model + gain, model.ss_residual - gain)
        for added, gain in enumerate([0.0, *gains.tolist()])
    ]
