"""Many refits of one model to other outcomes. X does not change, so they all share its one QR."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from regression_core import draws
from regression_core.arrays import Floats, Mask
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.t_test import critical_t

SEED = 36  # its first noise, shuffles and intervals are typical ones
MOST_SHUFFLES = 5_000
MOST_SAMPLES = 1_000
INTERVALS = 100
BLOCK_VALUES = 100_000  # random values held at once, or one repeat's if that is more
MOST_VALUES = 5_000_000  # random values in one call, so that a large data set gets fewer repeats


def affordable(n: int, wanted: int) -> int:
    """How many of the wanted repeats are done on n cases."""
    return min(wanted, max(1, MOST_VALUES // n))


def shuffled_f(model: Fit, count: int = MOST_SHUFFLES, seed: int = SEED) -> Floats:
    """F after each of `affordable(n, count)` shuffles of the outcome. More shuffles start with the same ones.

    The model needs a predictor. A shuffle that happens to fit exactly has an infinite F.
    """
    deviations = model.explained + model.residuals
    basis = model.decomposition.basis
    ss_model = np.concatenate(
        [((deviations[keys.argsort(axis=1)] @ basis) ** 2).sum(axis=1) for keys in _blocks(model.n, count, seed)]
    )
    ss_residual = model.ss_total - ss_model  # a shuffle leaves the mean and SSt as they were
    ss_residual[ss_residual < OWN_PART * model.ss_total] = 0
    with np.errstate(divide="ignore"):
        return (ss_model / model.df_model) / (ss_residual / model.df_residual)


def shuffled_outcome(model: Fit, number: int, seed: int = SEED) -> Floats:
    """The outcome in shuffle `number` of `shuffled_f`, counted from 1."""
    block, row = divmod(number - 1, _block_rows(model.n))
    keys = draws.uniform(seed, block, (row + 1) * model.n)[-model.n :]
    return model.observed[keys.argsort()]


@dataclass(frozen=True, eq=False)
class Samples:
    """A line's estimates in each of several samples, from a population whose slope is known."""

    true_slope: float
    means: Floats  # each line's height at the mean of x
    slopes: Floats
    margins: Floats  # half of each confidence interval

    @property
    def covers(self) -> Mask:
        return np.abs(self.slopes - self.true_slope) <= self.margins


def repeated_samples(model: Fit, count: int = MOST_SAMPLES, seed: int = SEED) -> Samples:
    """Takes a one-predictor fit as the population, and gives the same x values new normal noise in each sample."""
    basis, to_slope = model.decomposition.basis[:, 0], model.decomposition.to_slopes[0, 0]
    sums = []
    for keys in _blocks(model.n, count, seed):
        noise = model.standard_error * ndtri(keys)
        sums.append([noise.mean(axis=1), noise @ basis, (noise**2).sum(axis=1)])
    level, tilt, squares = np.concatenate(sums, axis=1)
    ms_residual = np.maximum(squares - model.n * level**2 - tilt**2, 0) / model.df_residual
    margins = critical_t(model.df_residual) * np.sqrt(ms_residual) * abs(to_slope)
    return Samples(float(model.slopes[0]), model.mean + level, model.slopes[0] + to_slope * tilt, margins)


def t_shape(t: Floats, df: int) -> Floats:
    """The height of the t distribution, as a share of its peak."""
    return np.asarray(np.exp(-(df + 1) / 2 * np.log1p(t**2 / df)))


def _block_rows(n: int) -> int:
    return max(1, BLOCK_VALUES // n)


def _blocks(n: int, count: int, seed: int) -> Iterator[Floats]:
    """Uniform values, (some repeats, n) at a time."""
    count, rows = affordable(n, count), _block_rows(n)
    for stream, done in enumerate(range(0, count, rows)):
        yield draws.uniform(seed, stream, min(rows, count - done) * n).reshape(-1, n)
