"""One variable among the cases that count: its mean and spread, its histogram, and the same for each group."""

import math

import numpy as np
import pandas as pd

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset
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
    _, _, mean, sd, _, low, high = _numbers(values, fmt.decimals_beside(present.std()))
    return f"M = {mean}, SD = {sd}, from {low} to {high} ({cases})."


def description_table(data: Dataset, name: str, by: str | None = None) -> Table:
    parts = [*(samples(data, name, by).items() if by else ()), *samples(data, name).items()]
    first, whole = data.label(by) if by else "", parts[-1][1]
    ungrouped = int(data.sample(by).isna().sum()) if by else 0
    note = f"{fmt.count(ungrouped, 'case')} without a group count only under “{ALL}”." if ungrouped else ""
    if data.variables[name].kind == "number":
        decimals = fmt.decimals_beside(whole.std())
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


def _numbers(values: pd.Series, decimals: int) -> tuple[str, ...]:
    present = values.dropna()
    counts = fmt.count(len(present)), fmt.count(len(values) - len(present))
    if present.empty:
        return (*counts, *[fmt.UNDEFINED] * 5)
    mean, sd = float(present.mean()), float(present.std())
    mean = 0.0 if abs(mean) < OWN_PART * sd else mean  # a centred variable
    places = (fmt.short(value, 4) for value in (present.median(), present.min(), present.max()))
    return (*counts, fmt.number(mean, decimals=decimals), fmt.number(sd, decimals=decimals), *places)
