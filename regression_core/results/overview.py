"""A data set at a glance: each variable in a line, and its cells as text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset

BARS = 14


@dataclass(frozen=True)
class Profile:
    kind: str  # in a student's words
    missing: int
    detail: str  # the range, the groups, or why it stays off the shelf
    bars: tuple[int, ...] = ()  # counts for a small histogram


def size(data: Dataset) -> str:
    return f"{fmt.count(len(data.frame), 'case')}, {fmt.count(data.frame.shape[1], 'variable')}"


def profile(data: Dataset, name: str) -> Profile:
    """A variable among the cases that are not left out."""
    variable, included = data.variables[name], data.sample(name)
    present = included.dropna()
    kind, missing = variable.kind.capitalize(), len(included) - len(present)
    if not variable.usable:
        return Profile(kind, missing, f"Not offered in the Lab. {variable.reason}")
    if variable.kind == "category":
        counts = present.value_counts(sort=False)
        counts = counts[counts > 0]
        groups = [f"{group} (reference)" if place == 0 else group for place, group in enumerate(counts.index)]
        return Profile(kind, missing, fmt.listing(groups, 4), tuple(counts.tolist()[: 2 * BARS]))
    values = present.to_numpy()[np.isfinite(present.to_numpy())]
    if not len(values):
        return Profile(kind, missing, "No values")
    low, high = float(values.min()), float(values.max())
    if low == high:
        return Profile(kind, missing, f"Always {fmt.typable(low)}", (len(values),))
    whole = high - low < BARS and bool((values == values.round()).all())
    bins = int(high - low) + 1 if whole else min(BARS, math.isqrt(len(values)) + 2)
    places = (values / 2 - low / 2) / (high / 2 - low / 2 or 1)  # halves cannot overflow
    bars = np.bincount(np.minimum(places * bins, bins - 1).astype(int), minlength=bins)
    return Profile(kind, missing, f"{fmt.typable(low)} to {fmt.typable(high)}", tuple(bars.tolist()))


def cell_text(value: object) -> str:
    if pd.isna(value):
        return ""
    return fmt.typable(value) if isinstance(value, float) else str(value)


def cell_texts(data: Dataset, rows: Sequence[int], name: str) -> list[str]:
    return [cell_text(value) for value in data.frame[name].loc[list(rows)].tolist()]
