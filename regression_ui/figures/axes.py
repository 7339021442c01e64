"""Axes with round ticks, and room between cases that share a value."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats

Span = tuple[float, float]

MARGIN = 0.07
WIDEST_TIE = 0.08  # of the axis
TIE_SPACING = 0.009


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    holds_groups: bool = False


def span_of(values: Floats, *others: Span | None) -> Span:
    spans = [(float(values.min()), float(values.max())), *filter(None, others)]
    return min(low for low, _ in spans), max(high for _, high in spans)


def number_axis(title: str, span: Span, reach: Span | None = None, smallest_step: float = 0) -> Axis:
    """An axis with a margin around `span`. It grows only if `reach` does not fit within that margin."""
    low, high = span
    margin = MARGIN * (high - low) if high - low > 1e-14 * abs(high) else abs(high) / 10 or 1.0
    low, high = low - margin, high + margin
    if reach:
        low = low if reach[0] >= low else reach[0] - margin / 3
        high = high if reach[1] <= high else reach[1] + margin / 3
    step = max(smallest_step, round_step((high - low) / 7))
    places = [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return Axis(title, low, high, tuple((place, fmt.tick(place, step)) for place in places))


def group_axis(title: str, groups: list[str]) -> Axis:
    ticks = tuple((float(place), group) for place, group in enumerate(groups))
    return Axis(title, -0.55, len(groups) - 0.45, ticks, holds_groups=True)


def round_step(at_least: float) -> float:
    """The first of 1, 2, 5, 10, 20, … (times a power of ten) that is large enough."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= at_least)


def side_by_side(x: Floats, axis: Axis, width: float | None = None) -> Floats:
    """A sideways nudge for each case, so that tied cases do not hide each other's segments.

    Each tie fills `width`; by default it takes what it needs of the usual room between two values.
    """
    order = np.argsort(x, kind="stable")
    gaps = np.diff(x[order])
    length = axis.high - axis.low
    breaks = np.flatnonzero(gaps > 1e-9 * length)
    nudges = np.zeros(len(x))
    if len(breaks) == len(x) - 1:
        return nudges
    edges = np.concatenate([[0], breaks + 1, [len(x)]])
    sizes = edges[1:] - edges[:-1]
    if width:
        spacing = width / sizes
    else:
        usual_gap = np.sort(gaps[breaks])[len(breaks) // 2] if len(breaks) else length
        room = min(WIDEST_TIE * length, max(0.8 * usual_gap, TIE_SPACING * length))
        spacing = np.minimum(TIE_SPACING * length, room / sizes)
    nudges[order] = (np.arange(len(x)) - np.repeat(edges[:-1] + (sizes - 1) / 2, sizes)) * np.repeat(spacing, sizes)
    return nudges
