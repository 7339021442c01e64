"""Each group's mean, adjusted for the model's other predictors, and the differences between the groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.data.model import Interval
from regression_core.fitting.fit import Fit
from regression_core.fitting.terms import Factor, Term
from regression_core.predictors.intervals import Estimates, Intervals, combined, usual
from regression_core.predictors.new_cases import groups_of, values_of
from regression_core.predictors.structure import is_estimable, repeats
from regression_core.results.tables import Cell, Table, symbol

MOST_GROUPS_COMPARED = 12


@dataclass(frozen=True, eq=False)
class GroupMeans:
    """NaN where the data say nothing, as with an empty cell of an interaction."""

    variable: str
    groups: list[str]
    sizes: list[int]
    observed: Floats
    adjusted: Estimates
    pairs: list[tuple[int, int]]  # positions in `groups`: the later one minus the earlier one
    differences: Estimates
    p_holm: Floats
    asked: Interval


def categories_of(model: Fit) -> list[str]:
    """The predictors that are categories and have a slope."""
    return [name for name in model.positions if name not in model.columns.interactions and groups_of(model, name)]


def group_means(model: Fit, variable: str, intervals: Intervals | None = None) -> GroupMeans:
    """With every numeric column at its mean, and the groups of other categories weighted equally.

    Holm's correction needs p-values, which the bootstrap lacks: the usual standard errors stand in for it.
    """
    asked = intervals.method if intervals else "usual"
    intervals = intervals if intervals and asked == "robust" else usual(model)
    groups, left_out = groups_of(model, variable), repeats(model)
    deviations = _rows(model, model.terms, variable, groups) - model.decomposition.means
    gaps = left_out.gaps(deviations, _rows(model, left_out.terms, variable, groups))

    def estimated(rows: Floats, gaps: Floats, *, of_mean: bool) -> Estimates:
        known = np.where(is_estimable(gaps), 1, np.nan)
        return combined(model, intervals, rows * known[:, None], of_mean=of_mean)

    pairs = [(b, a) for a, b in combinations(range(len(groups)), 2)] if len(groups) <= MOST_GROUPS_COMPARED else []
    later, earlier = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    differences = estimated(deviations[later] - deviations[earlier], gaps[later] - gaps[earlier], of_mean=False)
    places = np.unique(values_of(model, variable), return_inverse=True)[1]
    sizes = np.bincount(places)
    return GroupMeans(
        variable,
        groups,
        sizes.tolist(),
        np.bincount(places, model.observed) / sizes,
        estimated(deviations, gaps, of_mean=True),
        pairs,
        differences,
        holm(differences.p),
        asked,
    )


def holm(p: Floats) -> Floats:
    """The smallest of m p-values times m, the next times m − 1, and so on, never falling. NaN is no test."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    corrected = np.full(len(p), np.nan)
    corrected[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)))
    return corrected


def group_tables(model: Fit, result: GroupMeans) -> list[Table]:
    """The means and, for up to `MOST_GROUPS_COMPARED` groups, their differences."""
    label, outcome = model.label(result.variable), model.label(model.outcome)
    decimals = fmt.decimals_beside(model.standard_error or (model.ss_total / model.n) ** 0.5)

    def cells(estimates: Estimates, row: int) -> tuple[str, ...]:
        b, se, _, _, low, high = (fmt.number(values[row], 2, decimals) for values in estimates)
        return b, se, f"[{low}, {high}]" if estimates.se[row] > 0 else fmt.UNDEFINED

    columns = dict.fromkeys(source for name in model.positions for source in model.columns.sources(name))
    others = [model.label(name) for name in columns if name != result.variable]
    held = f"Adjusted for {fmt.listing(others)}: numbers are at their means, and other groups count equally."
    notes = [held if others else "No other predictor is in the model, so adjusting changes nothing."]
    notes += ["Standard errors are robust (HC3)."] * (result.asked == "robust")
    notes += ["Standard errors are the usual ones, not the bootstrap's."] * (result.asked == "bootstrap")
    notes += ["A dash means that the data cannot tell."] * any(map(math.isnan, result.adjusted.b))
    notes += [f"Pairs are compared for up to {MOST_GROUPS_COMPARED} groups."] * (not result.pairs)
    adjusted = Cell("Adjusted M", "The mean that the model predicts for this group, were the groups otherwise alike.")
    means = Table(
        f"Means of {outcome} by {label}",
        (label, "n", "M", adjusted, symbol("SE"), symbol("95% CI")),
        tuple(
            (
                group,
                fmt.count(result.sizes[row]),
                fmt.number(result.observed[row], 2, decimals),
                *cells(result.adjusted, row),
            )
            for row, group in enumerate(result.groups)
        ),
        " ".join(notes),
    )
    corrected = Cell("p (Holm)", "p, raised to allow for the number of pairs that are compared.")
    differences = Table(
        f"Differences Between the Adjusted Means by {label}",
        ("Pair", "Difference", symbol("SE"), symbol("95% CI"), symbol("t"), corrected),
        tuple(
            (
                f"{result.groups[later]} {fmt.MINUS} {result.groups[earlier]}",
                *cells(result.differences, row),
                fmt.fixed(result.differences.t[row]),
                fmt.p_value(result.p_holm[row]),
            )
            for row, (later, earlier) in enumerate(result.pairs)
        ),
        f"Each t has {fmt.count(model.df_residual)} df. The p-values have Holm's correction; the intervals do not.",
    )
    return [means, differences] if result.pairs else [means]


def _rows(model: Fit, terms: Sequence[Term], variable: str, groups: list[str]) -> Floats:
    """The terms' values for a typical case of each group: (groups, terms)."""

    def typical(factor: Factor) -> Floats | float:
        if factor.column == variable:
            return np.array([group == factor.group for group in groups], dtype=np.float64)
        if factor.group is None:
            return float(values_of(model, factor.column).mean())
        return 1 / len(groups_of(model, factor.column))

    rows = np.ones((len(groups), len(terms)))
    for position, term in enumerate(terms):
        for factor in term.factors:
            rows[:, position] *= typical(factor)
    return rows
