"""Rows that sum up the cases: totals, subtotals, and a block of means and SDs at the foot.

A row is judged by its numbers. A match weighs the digits in which it agrees, so that it is unlikely to be chance. A
name such as Total and an empty row above add weight, but neither is enough.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from regression_core.arrays import Floats, Integers, Mask
from regression_core.data.reading.cells import Grid
from regression_core.data.reading.text import matches

MOST_COLUMNS, FOOT_ROWS, LONGEST_SECTION, MOST_SECTIONS = 8, 12, 2_000, 500

CERTAIN, SUSPECT = 4.0, 2.3
FOR_NAME, FOR_GAP, FOR_NO_NAME, FOR_BARE_MEAN = 3.0, 2.0, 1.5, 0.9

_TOTAL = r"(?:.* )?(?:grand ?|sub-?|eind)?(?:tota(?:a?l|ls|le)|sum|som|summe|gesamt)(?:[ :.(].*)?"
_STATISTIC = (
    r"(?:mean|average|avg|gem(?:iddelde?)?|media+n|m|s\.?[de]\.?|sem|std?\.? ?(?:dev\w*|error)?|standa+rd ?\w+"
    r"|var(?:ian[ct]i?e)?|min(?:imum)?|max(?:imum)?|n|count|aantal)[:.]?"
)

Guess = tuple[list[int], float]  # rows that may be no cases, and the weight of the evidence
Statistics = tuple[Callable[[Floats], Any], ...]  # those that one row may have, a different one in each column
_SUM_OR_MEAN: Statistics = (np.sum, np.mean)
_sd = partial(np.std, ddof=1)
_OTHERS = (len, np.min, np.max, np.median, np.std, _sd, lambda x: _sd(x) ** 2, lambda x: _sd(x) / np.sqrt(len(x)))


def summary_rows(cases: Grid, numeric: list[int]) -> tuple[list[int], list[int]]:
    """The rows that are no cases, and those that may be none. `numeric` has the places of the numeric columns."""
    rows, every = _Rows(cases, numeric[:MOST_COLUMNS]), np.arange(len(cases.lines))
    with np.errstate(all="ignore"):
        foot, weight = max(_feet(rows), key=lambda guess: guess[1], default=([], 0))
        foot, suspects = (foot, []) if weight >= CERTAIN else ([], foot if weight >= SUSPECT else [])
        # A total at the foot may be the last of the subtotals, or stand apart from them.
        totals = [*_totals(rows, every), *(_totals(rows, np.delete(every, foot)) if foot else ())]
    certain = max((sorted({*found, *foot}) for found, weight in totals if weight >= CERTAIN), key=len, default=foot)
    suspects = next((found for found, weight in totals if CERTAIN - 1 <= weight < CERTAIN), suspects)
    return certain, [row for row in suspects if row not in certain]


class _Rows:
    """What speaks for each row being a summary."""

    def __init__(self, cases: Grid, numeric: list[int]) -> None:
        n = len(cases.lines)
        self.columns = [cases.columns[at].numbers.likeliest() for at in numeric]
        self.after_gap = cases.after_gap
        self.is_total, self.is_named = np.zeros((2, n), dtype=bool)
        for at, cells in enumerate(cases.columns[:3]):
            could_name = at not in numeric or cells.numbers.stray.any()
            if could_name and (rows := np.flatnonzero(matches(cells.text, f"{_TOTAL}|{_STATISTIC}"))).size:
                words = cells.text.take(rows)
                self.is_total[rows] |= matches(words, _TOTAL)
                # An "Average" that comes back is a group.
                self.is_named[rows] |= self.is_total[rows] | ~words.to_pandas().duplicated(keep=False)
        has_name = cases.columns[0].filled()
        self.lacks_name = ~has_name & has_name[: n // 2].all()
        self.context = FOR_NAME * self.is_named + FOR_GAP * cases.after_gap + FOR_NO_NAME * self.lacks_name

    def evidence(self, row: int, others: slice | Integers, statistics: Statistics) -> float | None:
        """None unless its numbers match. A total may stand beside a percentage or a year that is like the others."""
        weights, is_total, is_partial = [], False, False
        for values in self.columns:
            if np.isnan(value := values[row]):
                continue
            cases = values[others][~np.isnan(values[others])]
            if (weight := _match(value, cases, statistics)) is not None:
                weights.append(weight)
                is_total |= value > cases.max()
            elif np.sum in statistics and cases.size and cases.min() <= value <= cases.max():
                is_partial = True
            else:
                return None
        return sum(weights) if weights and (is_total or not is_partial) else None

    def of_rows_above(self, row: int, end: int) -> float:
        """The evidence that a row is a statistic of the rows before `end`. The rarer ones never come alone."""
        kinds = [_SUM_OR_MEAN, *((one,) for one in _OTHERS if row > end or self.context[end:].any())]
        weight = next(filter(None, (self.evidence(row, slice(end), kind) for kind in kinds)), 0)
        if row == end and self.lacks_name[row] and self.evidence(row, slice(end), (np.mean,)) == 0:
            return FOR_BARE_MEAN  # it happens to equal one of the cases
        if weight >= 1 or not self.is_named[row]:
            return weight
        # The total of a longer list is only near the sum, and a rounded mean agrees in few digits.
        is_near_sum = end > 3 and any(0.8 < values[row] / np.nansum(values[:end]) < 1.25 for values in self.columns)
        is_near_mean = len(self.columns) > 1 and self.evidence(row, slice(end), (np.mean,)) is not None
        return 1 if is_near_mean or (is_near_sum and self.is_total[row]) else weight


def _match(value: float, cases: Floats, statistics: Statistics) -> float | None:
    if len(cases) < 2:
        return None
    decimals = next((digits for digits in range(9) if round(value, digits) == value), 9)
    slack = 0.5 * 10.0**-decimals
    for statistic in statistics:
        is_sum = statistic is np.sum
        # A published total is rounded apart from its parts.
        allowed = max(1e-3 * abs(value), slack * 0.2) if is_sum else max(slack, 1e-9 * abs(value))
        if abs(statistic(cases) - value) <= allowed * 1.0001:
            if (cases == value).any() and statistic is not len:
                return 0.0
            reach = max(float(np.ptp(cases)), abs(value - cases.mean()))
            digits = max(float(np.log10(reach / (2 * max(allowed, slack)))), 0.0)
            if is_sum and value > 2 * cases.max() > 0:  # a case seldom towers over all the others
                return digits + float(np.log2(value / cases.max()) + np.log10(len(cases) / 2))
            return digits
    return None


def _feet(rows: _Rows) -> Iterator[Guess]:
    """Each block of last rows that could sum up the rows above it."""
    n = len(rows.context)
    for first in range(max(2, n - FOOT_ROWS), n):
        is_marked = rows.context[first] or rows.is_named[first : first + 2].any()
        if not (is_marked or first >= n - 3) or not (rows.is_named[first] or rows.of_rows_above(first, first)):
            continue
        weights = {row: rows.of_rows_above(row, first) for row in range(first, n)}
        if not rows.context[first] and rows.context[first:].any() and weights[first] < FOR_GAP:
            continue  # a last case that lies near the mean
        block = [row for row in weights if weights[row] or rows.is_named[row] or rows.after_gap[first]]
        weight = sum(weights.values())
        if len(block) < len(weights):  # cases follow, so its numbers must speak for it
            yield block, weight + rows.context[first] * (weights[first] >= FOR_GAP)
        elif not is_marked and len(block) == 1:  # the centre of an experiment's design equals the mean too
            yield block, weight if weight >= 2 * CERTAIN else min(weight, SUSPECT)
        elif weight or rows.after_gap[first]:  # where the block starts is for the numbers to say, not the names
            yield block, weight + min(rows.context[block].sum(), CERTAIN)
        elif block[1:] or rows.is_total[first]:  # two people may be called Min and Max
            yield block, FOR_NAME + len(block[2:])


def _totals(rows: _Rows, at: Integers) -> Iterator[Guess]:
    """Each way in which some of the rows `at` could be totals of the others."""
    if len(at) < 3:
        return
    columns = [np.nan_to_num(values[at]) for values in rows.columns]

    # One row anywhere, which is half of the column's sum or has a name.
    largest = {int(at[values.argmax()]) for values in columns if _is_near(2 * values.max(), values.sum())}
    named = at[rows.is_named[at]].tolist()
    for row in {*largest, *(named if len(named) <= 3 else ())}:
        if weight := rows.evidence(row, at[at != row], _SUM_OR_MEAN if row in named else (np.sum,)):
            yield [row], weight + rows.context[row]

    # Rows called Total that together hold the other rows once, or again for each level of totals.
    is_total = rows.is_total[at]
    for values in columns if 1 < is_total.sum() < len(at) else ():
        totals, parts = values[is_total], values[~is_total]
        if totals.max() > parts.max() and _is_near(totals.sum(), parts.sum() * np.arange(1, 4)).any():
            yield at[is_total].tolist(), FOR_NAME + float(np.log10(max(totals.sum(), 1)))

    # A subtotal below each section or above it, and perhaps a grand total.
    for values in columns[:3]:
        grand = [int(values.argmax())] if _is_near(3 * values.max(), values.sum()) else []
        for step in (1, -1):
            sections = _sections(np.delete(values, grand)[::step], np.delete(at, grand)[::step])
            weights = [rows.evidence(row, parts, (np.sum,)) for row, parts in sections]
            if sections and None not in weights:  # small counts add up by chance, so each must earn its share
                found = [*at[grand].tolist(), *(row for row, _ in sections)]
                yield found, sum((weight or 0) - 0.5 for weight in weights) + rows.context[found[-1]]


def _sections(values: Floats, rows: Integers) -> list[tuple[int, slice]]:
    """Each subtotal and the rows that it sums, if such sections fill the whole column."""
    sections: list[tuple[int, slice]] = []
    start = 0
    while start < len(values) and len(sections) < MOST_SECTIONS:
        window = values[start : start + LONGEST_SECTION]
        if not (closes := np.flatnonzero(_is_near(window[2:], window.cumsum()[1:-1]))).size:
            return []
        end = start + 2 + int(closes[0])
        low, high = sorted((rows[start], rows[end - 1]))
        sections.append((int(rows[end]), slice(low, high + 1)))
        start = end + 1
    return sections if start == len(values) and len(sections) > 1 else []


def _is_near(a: Floats | float, b: Floats | float) -> Mask:
    return (np.abs(a - b) <= 1e-3 * np.abs(b)) & (a > 0)
