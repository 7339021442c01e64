"""One variable among the cases that count: its mean and spread, its histogram, and the same for each group."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset
from regression_core.data.prepared import Scale
from regression_core.errors import RegressionError
from regression_core.fitting.fit import LARGEST_VALUE
from regression_core.fitting.least_squares import OWN_PART
from regression_core.results import colours
from regression_core.results.panel import Marks, Panel
from regression_core.results.tables import Cell, Table

MOST_BARS = 30
ALL = "All cases"
_SD = Cell("SD", "Standard deviation: √(Σ(y − ȳ)² / (N − 1)), the typical distance from the mean.")


def samples(data: Dataset, name: str, by: str | None = None) -> dict[str, pd.Series]:
    """The variable in each group of `by`, or in all cases. Missing values stay in."""
    values = data.sample(name)
    if data.variables[name].kind == "number":
        values = values.astype(np.float64)
        if len(huge := values[values.abs() > LARGEST_VALUE]):
            raise RegressionError(f"“{data.label(name)}” is too large to describe in row {huge.index[0]}. Correct it.")
    if by is None:
        return {ALL: values}
    return {str(group): part for group, part in values.groupby(data.sample(by), observed=True)}


def summary(data: Dataset, name: str) -> str:
    values = samples(data, name)[ALL]
    present, missing = values.dropna(), int(values.isna().sum())
    cases = f"N = {fmt.count(len(present))}" + f", {fmt.count(missing)} missing" * bool(missing)
    if present.empty:
        return f"No case has a value ({cases})."
    if data.variables[name].kind == "category":
        counts = present.value_counts()
        return f"{fmt.count(int((counts > 0).sum()), 'group')}; the largest has {fmt.count(counts.iloc[0])} ({cases})."
    _, _, mean, sd, _, low, high = _numbers(values, _decimals(present))
    return f"M = {mean}, SD = {sd}, from {low} to {high} ({cases})."


def description_table(data: Dataset, name: str, by: str | None = None) -> Table:
    parts = [*(samples(data, name, by).items() if by else ()), *samples(data, name).items()]
    first, whole = data.label(by) if by else "", parts[-1][1]
    ungrouped = int(data.sample(by).isna().sum()) if by else 0
    note = f"{fmt.count(ungrouped, 'case')} without a group count only under “{ALL}”." if ungrouped else ""
    if data.variables[name].kind == "number":
        decimals = _decimals(whole)
        header = (first, "N", "Missing", Cell("M", "The mean."), _SD, "Median", "Lowest", "Highest")
        return Table("", header, tuple((group, *_numbers(part, decimals)) for group, part in parts), note)
    counts = [part.value_counts(sort=False) for _, part in parts]
    rows = tuple(
        (group, *(f"{fmt.count(n[group])} ({n[group] / max(n.sum(), 1):.0%})" for n in counts))
        for group in whole.cat.categories
        if counts[-1][group]
    )
    return Table("", (data.label(name), *(group for group, _ in parts)), rows, note)


def histograms(data: Dataset, name: str, by: str | None = None) -> list[Panel]:
    """One for each group, all on the same bars. A category has a bar for each of its groups."""
    whole = samples(data, name)[ALL].dropna()
    if whole.empty:
        return []
    groups = tuple(whole.cat.remove_unused_categories().cat.categories) if whole.dtype == "category" else ()
    edges = np.arange(len(groups) + 1) - 0.5 if groups else bar_edges(whole.to_numpy())
    panels = []
    for number, (group, part) in enumerate(samples(data, name, by).items()):
        values = part.cat.set_categories(groups).cat.codes if groups else part.dropna()
        colour = colours.GROUPS[number % len(colours.GROUPS)] if by else colours.NEUTRAL
        bars = Marks("bars", (edges[:-1] + edges[1:]) / 2, np.histogram(values, edges)[0].astype(np.float64), colour)
        panels.append(Panel(data.label(name), "Cases", (bars,), groups, title=group if by else ""))
    return panels


def bar_edges(values: Floats) -> Floats:
    """A bar for each point of a rating scale; otherwise round edges, with a value on an edge in the higher bar."""
    low, high = float(values.min()), float(values.max())
    if high - low <= OWN_PART * abs(high):
        return np.array([-0.5, 0.5]) * max(1, abs(high) / 1000) + low
    if (
        high - low < MOST_BARS
        and (values == values.round()).all()
        and (high - low <= 10 or high - low < len(values) / 3)
    ):
        return np.arange(low - 0.5, high + 1)
    wanted = (high - low) / min(MOST_BARS, 2 * len(values) ** (1 / 3) + 2)
    power = 10.0 ** math.floor(math.log10(wanted))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= 0.7 * wanted)
    # The edges lie a hair low, so that rounding cannot put 0.3 below the edge 3 × 0.1.
    return (np.arange(math.floor(low / width + 1e-7), math.floor(high / width + 1e-7) + 2) - 1e-7) * width


@dataclass(frozen=True)
class Reliability:
    """Among the n cases that answered every item. NaN where it is undefined."""

    alpha: float
    n: int
    item_rest: dict[str, float]  # each item's correlation with the sum of the others
    alpha_without: dict[str, float]


def reliability(data: Dataset, scale: Scale) -> Reliability:
    """Cronbach's α = k / (k − 1) · (1 − Σ item variances / variance of the sum), after reversing."""
    items = scale.items(data.frame)[data.included]
    items = items[(items.abs() < LARGEST_VALUE).all(axis=1)]
    k = len(scale.sources)
    covariance = items.cov().to_numpy() if len(items) > 1 else np.zeros((k, k))
    own, total = covariance.diagonal(), covariance.sum()
    with_rest = covariance.sum(axis=1) - own
    rest = total - own - 2 * with_rest

    def varying(variance: Floats) -> Floats:
        return np.where(variance > OWN_PART * own.sum(), variance, np.nan)

    without = (k - 1) / ((k - 2) or np.nan) * (1 - (own.sum() - own) / varying(rest))
    return Reliability(
        float(k / (k - 1) * (1 - own.sum() / varying(total))),
        len(items),
        dict(zip(scale.sources, (with_rest / np.sqrt(varying(own) * varying(rest))).tolist(), strict=True)),
        dict(zip(scale.sources, without.tolist(), strict=True)),
    )


def about_reliability(data: Dataset, result: Reliability) -> str:
    if math.isnan(result.alpha):
        return "Cronbach's α cannot be computed: too few cases answered every item, or their sum never varies."
    text = f"Cronbach's α = {fmt.bounded(result.alpha, 2)}, among {fmt.count(result.n, 'case')} with every item."
    # One at a time: an item that was not reversed can make the others look wrong too.
    if against := [item for item, r in result.item_rest.items() if r < 0]:
        worst = data.label(min(against, key=result.item_rest.__getitem__))
        return f"{text} Check whether to reverse {worst}: it goes against the other items."
    return f"{text} From about .70, items are usually taken to hang together."


def reliability_table(data: Dataset, scale: Scale, result: Reliability) -> Table:
    rest = Cell("r with the rest", "The item's correlation with the sum of the other items.")
    return Table(
        "",
        ("Item", rest, Cell("α without it", "Cronbach's α of the other items, among the same cases.")),
        tuple(
            (
                data.label(item) + ", reversed" * (item in scale.reversed_items),
                fmt.bounded(result.item_rest[item], 2),
                fmt.bounded(result.alpha_without[item], 2),
            )
            for item in scale.sources
        ),
    )


def _decimals(values: pd.Series) -> int:
    sd = float(values.std())
    return min(fmt.decimals_for(sd, 3), 12) if sd > 0 else 0


def _numbers(values: pd.Series, decimals: int) -> tuple[str, ...]:
    present = values.dropna()
    counts = fmt.count(len(present)), fmt.count(len(values) - len(present))
    if present.empty:
        return (*counts, *[fmt.UNDEFINED] * 5)
    mean, sd = float(present.mean()), float(present.std())
    mean = 0.0 if abs(mean) < OWN_PART * sd else mean  # a centred variable
    places = (fmt.short(value, 4) for value in (present.median(), present.min(), present.max()))
    return (*counts, fmt.number(mean, decimals=decimals), fmt.number(sd, decimals=decimals), *places)
