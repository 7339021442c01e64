"""What the residual plots draw, as arrays. Residuals are standardised throughout."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, ndtri

from regression_core import draws
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.checks.assumptions import unexplained
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import sum_of_squares
from regression_core.fitting.terms import design_matrix
from regression_core.results.sampling import MOST_DRAWN, drawn_positions

EXTREMES_KEPT = 25
TREND_POINTS = 100
TREND_SPAN = 0.75
BAND_POINTS = 60
MOST_BARS = 60
_HEALTHY_SEED = 1805


@dataclass(frozen=True, eq=False)
class Axis:
    """Something to plot residuals against. With `groups`, the values are positions in it."""

    title: str
    values: Floats
    groups: tuple[str, ...] | None = None


def variables_of(model: Fit) -> list[str]:
    """The columns that the model's slopes are made from."""
    return list(dict.fromkeys(factor.column for term in model.terms for factor in term.factors))


def predicted_axis(model: Fit) -> Axis:
    # Cases with the same predictor values must get the same ŷ, to the last bit.
    predicted = np.full(model.n, model.mean)
    for term, mean, slope in zip(model.terms, model.decomposition.means, model.slopes, strict=True):
        predicted += slope * (design_matrix(model.columns, [term], model.used)[:, 0] - mean)
    return Axis(f"Predicted {model.label(model.outcome)}", predicted)


def order_axis(model: Fit) -> Axis:
    return Axis("Row number", np.flatnonzero(model.used).astype(np.float64) + 1)


def variable_axis(model: Fit, name: str) -> Axis:
    column = model.columns[name]
    values = column.values[model.used]
    if column.groups is None:
        return Axis(model.label(name), values)
    present = model.columns.groups_among(name, model.used)
    groups = tuple(column.groups[position] for position in present)
    return Axis(model.label(name), np.searchsorted(present, values).astype(np.float64), groups)


def healthy_residuals(model: Fit, sample: int = 0) -> Floats:
    """The residuals of this same model on these same predictor values, had every assumption held."""
    residuals = unexplained(model, draws.normal(_HEALTHY_SEED, sample, model.n))
    return residuals / (sum_of_squares(residuals) / model.df_residual) ** 0.5


def extremes(values: Floats) -> Integers:
    """The positions of the lowest and the highest values."""
    if len(values) <= 2 * EXTREMES_KEPT:
        return np.arange(len(values))
    order = np.argpartition(values, (EXTREMES_KEPT, -EXTREMES_KEPT))
    return np.concatenate([order[:EXTREMES_KEPT], order[-EXTREMES_KEPT:]])


def drawn_with_extremes(*measures: Floats) -> Integers:
    """The positions to draw: the fixed sample, and the cases at both ends of each measure."""
    return np.unique(np.concatenate([drawn_positions(len(measures[0])), *map(extremes, measures)]))


def sample_note(n: int) -> str:
    """Empty when every case is drawn."""
    if n <= MOST_DRAWN:
        return ""
    return (
        f"The dots are a fixed sample of about {fmt.count(MOST_DRAWN)} cases. The most extreme are always in it, "
        f"so they may look like a separate group. Everything else uses all {fmt.count(n)}."
    )


def trend(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A smooth line through y: local lines with tricube weights (lowess), on at most 100 means of neighbours."""
    order = np.argsort(x, kind="stable")
    starts = np.linspace(0, len(x), min(len(x), TREND_POINTS), endpoint=False).astype(np.intp)
    sizes = np.diff(starts, append=len(x))
    x, y = (np.add.reduceat(values[order], starts) / sizes for values in (x, y))

    offsets = (x - x[:, None]) / (np.ptp(x) or 1)
    reach = np.sort(np.abs(offsets), axis=1)[:, max(1, int(TREND_SPAN * len(x))) - 1, None]
    weights = np.clip(1 - (np.abs(offsets) / np.maximum(reach, 1e-9)) ** 3, 0, None) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    middle = (weights * offsets).sum(axis=1)
    deviations = offsets - middle[:, None]
    spread = (weights * deviations**2).sum(axis=1)
    slopes = (weights * deviations) @ y / np.where(spread > 1e-18, spread, np.inf)
    return x, weights @ y - slopes * middle


def parts_of(axis: Axis) -> Integers:
    """Each case's group, or its third of the axis, counted from 0. Equal values stay together."""
    values = axis.values
    distinct, positions = np.unique(values, return_inverse=True)
    if axis.groups is not None or len(distinct) <= 3:
        return positions
    # A value's place is the middle of the ranks that its cases take.
    counts = np.bincount(positions)
    thirds = (3 * (np.cumsum(counts) - counts / 2) / len(values)).astype(np.int64)
    return np.unique(thirds, return_inverse=True)[1][positions]


def part_spreads(residuals: Floats, parts: Integers) -> Floats:
    """The SD of the residuals in each part. NaN for a part with one case."""
    sizes = np.bincount(parts)
    deviations = residuals - (np.bincount(parts, residuals) / sizes)[parts]
    return np.sqrt(np.bincount(parts, deviations**2) / np.where(sizes > 1, sizes - 1, np.nan))


def normal_scores(residuals: Floats) -> Floats:
    """Where each residual would lie, given its rank, in a normal distribution (Blom's positions)."""
    n = len(residuals)
    scores = np.empty(n)
    scores[np.argsort(residuals, kind="stable")] = _blom(np.arange(1.0, n + 1), n)
    return scores


def normal_band(model: Fit) -> tuple[Floats, Floats, Floats]:
    """Normal scores, and the range in which a normal sample's value of that rank falls 95% of the time."""
    n = model.n
    evenly = np.linspace(-1, 1, BAND_POINTS) * np.log(n)  # on the logit scale, so that the tails get their share
    ranks = np.unique(np.clip(np.round((n + 1) / (1 + np.exp(-evenly))), 1, n))
    low, high = (ndtri(betaincinv(ranks, n + 1 - ranks, tail)) * residual_sd(model) for tail in (0.025, 0.975))
    return _blom(ranks, n), low, high


def residual_sd(model: Fit) -> float:
    """The SD of the standardised residuals: just under 1, because fitting used up k degrees of freedom."""
    return float((model.df_residual / model.df_total) ** 0.5)


def bar_edges(n: int, reach: float) -> Floats:
    """Histogram edges from −reach to reach, with a bar centred on 0."""
    width = max(min(1.0, 2.7 / n ** (1 / 3)), 2 * reach / MOST_BARS)
    bars = np.ceil(reach / width - 0.5)
    return (np.arange(-bars, bars + 2) - 0.5) * width


def normal_counts(model: Fit, x: Floats, width: float) -> Floats:
    """The height that a normal distribution gives a bar of this width at x."""
    from scipy import stats

    return np.asarray(model.n * width * stats.norm.pdf(x, scale=residual_sd(model)))


def _blom(ranks: Floats, n: int) -> Floats:
    return np.asarray(ndtri((ranks - 3 / 8) / (n + 1 / 4)))
