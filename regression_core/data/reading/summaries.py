"""Rows that sum up the cases: totals, subtotals, and a block of means and SDs at the foot.

A row is judged by its numbers. A match weighs the digits in which it agrees, so that it is unlikely to be chance. A
name such as Total and an empty row above add weight, but neither is enough.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from regression_core.arrays import Floats, Integers, Mask

FOOT_ROWS = 12
LONGEST_SECTION = 2_000
MOST_SECTIONS = 500

CERTAIN, SUSPECT = 4.0, 2.0
FOR_NAME, FOR_GAP, FOR_NO_NAME = 3.0, 2.0, 1.0

NAMED_TOTAL = r"(?:.* )?(?:grand ?|sub-?|eind)?(?:tota(?:a?l|ls|le)|sum|som|summe|gesamt)(?:[ :.(].*)?"
NAMED_STATISTIC = (
    r"(?:mean|average|avg|gem(?:iddelde?)?|media+n|m|s\.?[de]\.?|sem|std?\.? ?(?:dev\w*|error)?|standa+rd ?\w+"
    r"|var(?:ian[ct]i?e)?|min(?:imum)?|max(?:imum)?|n|count|aantal)[:.]?"
)

Way = tuple[list[int], float]  # rows that may be totals, and the weight of the evidence
Statistic = Callable[[Floats], Any]
_SUM_OR_MEAN: tuple[Statistic, ...] = (np.sum, np.mean)  # one row may have either, by column
_OTHERS: tuple[Statistic, ...] = (
    len,
    np.min,
    np.max,
    np.median,
    np.std,
    lambda values: np.std(values, ddof=1),
    lambda values: np.var(values, ddof=1),
    lambda values: np.std(values, ddof=1) / np.sqrt(len(values)),
)


@dataclass(frozen=True, eq=False)
class Rows:
    columns: list[Floats]
    named_total: Mask
    named_statistic: Mask
    unnamed: Mask  # blank where the cases have a name
    after_gap: Mask

    def is_named(self, row: int) -> bool:
        return bool(self.named_total[row] or self.named_statistic[row])

    def context(self, row: int) -> float:
        return float(FOR_NAME * self.is_named(row) + FOR_GAP * self.after_gap[row] + FOR_NO_NAME * self.unnamed[row])

    def evidence(self, row: int, others: slice | Integers, statistics: tuple[Statistic, ...]) -> float | None:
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

    def any_evidence(self, row: int, others: slice) -> float | None:
        weights = (self.evidence(row, others, kinds) for kinds in (_SUM_OR_MEAN, *((one,) for one in _OTHERS)))
        return next((weight for weight in weights if weight is not None), None)


def _match(value: float, cases: Floats, statistics: tuple[Statistic, ...]) -> float | None:
    if len(cases) < 2:
        return None
    decimals = next((digits for digits in range(9) if round(value, digits) == value), 9)
    slack = 0.5 * 10.0**-decimals
    for statistic in statistics:
        is_sum = statistic is np.sum
        # A published total is rounded apart from its parts.
        allowed = max(1e-3 * abs(value), slack * 0.2) if is_sum else max(slack, 1e-9 * abs(value))
        if abs(statistic(cases) - value) <= allowed * 1.0001:
            if (cases == value).any():
                return 0.0
            reach = max(float(np.ptp(cases)), abs(value - cases.mean()))
            digits = max(float(np.log10(reach / (2 * max(allowed, slack)))), 0.0)
            if is_sum and value > 2 * cases.max() > 0:  # a case seldom towers over all the others
                return digits + float(np.log2(value / cases.max()) + np.log10(len(cases) / 2))
            return digits
    return None


def summary_rows(rows: Rows) -> tuple[list[int], list[int]]:
    """The rows that are no cases, and those that may be none."""
    with np.errstate(all="ignore"):
        foot, suspects = _foot(rows)
        every = np.ones(len(rows.unnamed), dtype=bool)
        ways = chain(_totals(rows, every), _totals(rows, ~np.isin(np.arange(len(every)), foot)) if foot else ())
        totals, weight = max(ways, key=lambda way: (min(way[1], CERTAIN), len({*way[0], *foot})), default=([], 0.0))
    if weight >= CERTAIN:
        return sorted({*foot, *totals}), [row for row in suspects if row not in totals]
    return foot, sorted({*suspects, *(totals if weight >= SUSPECT + 1 else ())} - {*foot})


def _foot(rows: Rows) -> tuple[list[int], list[int]]:
    n, suspects = len(rows.unnamed), list[list[int]]()
    for first in range(max(2, n - FOOT_ROWS), n):
        is_above_named = first + 1 < n and rows.is_named(first + 1)
        is_count = is_above_named and rows.evidence(first, slice(first), (len,)) is not None  # by whatever name
        context = rows.context(first) or FOR_NO_NAME * is_count
        if not context and first < n - 3:
            continue
        weight = rows.any_evidence(first, slice(first)) if context else rows.evidence(first, slice(first), _SUM_OR_MEAN)
        if weight is None and context < FOR_NAME:
            continue
        below = {row: rows.any_evidence(row, slice(first)) for row in range(first + 1, n)}
        named = [row for row in below if rows.is_named(row)]
        block = [first, *(row for row, found in below.items() if found or row in named)]
        reaches_end = len(block) == n - first
        support = sum(found or 0 for found in below.values()) + len(named) if reaches_end else 0
        is_near_sum = any(0.8 < values[first] / np.nansum(values[:first]) < 1.25 for values in rows.columns)
        is_rough_total = rows.named_total[first] and is_near_sum and first > 3
        # Rounded to whole numbers, a mean agrees in few digits.
        is_mean = (
            context >= FOR_NAME and rows.columns[1:] and rows.evidence(first, slice(first), (np.mean,)) is not None
        )
        total = (weight or 0) + context + support + is_rough_total + bool(is_mean)
        # The centre of an experiment's design equals the mean too, so a lone mean needs more than other rows do.
        is_backed = context or support or total >= 2 * CERTAIN
        has_match = weight is not None or is_rough_total or any(found is not None for found in below.values())
        could_be_people = not has_match and len(named) < 2 and not rows.after_gap[first]  # Min and Max
        if total >= CERTAIN and is_backed and not could_be_people and (reaches_end or (weight or 0) >= SUSPECT):
            return list(range(first, n)) if rows.after_gap[first] else block, []
        is_hinted = weight or rows.named_total[first] or (named and could_be_people)
        if is_hinted and total >= SUSPECT + (0 if context else 0.3):
            suspects.append(block if could_be_people and reaches_end else [first])
    return [], next(iter(suspects), [])


def _totals(rows: Rows, cases: Mask) -> Iterator[Way]:
    """Each way in which some of these rows could be totals of the others."""
    if len(at := np.flatnonzero(cases)) >= 3:
        columns = [np.nan_to_num(values[at]) for values in rows.columns]
        for find in (_one_total, _named_totals, _subtotals):
            yield from find(rows, at, columns)


def _one_total(rows: Rows, at: Integers, columns: list[Floats]) -> Iterator[Way]:
    largest = {int(at[values.argmax()]) for values in columns if _is_near(2 * values.max(), values.sum())}
    named = at[(rows.named_total | rows.named_statistic)[at]].tolist()
    for row in {*largest, *(named if len(named) <= 3 else ())}:
        if weight := rows.evidence(row, at[at != row], _SUM_OR_MEAN if row in named else (np.sum,)):
            yield [row], weight + rows.context(row)


def _named_totals(rows: Rows, at: Integers, columns: list[Floats]) -> Iterator[Way]:
    """Rows called Total that together hold the other rows once, or again for each level of totals."""
    is_total = rows.named_total[at]
    if is_total.sum() > 1 and not is_total.all():
        for values in columns:
            totals, parts = values[is_total], values[~is_total]
            if totals.max() > parts.max() and any(_is_near(totals.sum(), times * parts.sum()) for times in (1, 2, 3)):
                yield at[is_total].tolist(), FOR_NAME + float(np.log10(max(totals.sum(), 1)))


def _subtotals(rows: Rows, at: Integers, columns: list[Floats]) -> Iterator[Way]:
    """One below each section, or one above it."""
    for values in columns[:3]:
        has_grand_total = _is_near(3 * values.max(), values.sum())
        grand = [int(values.argmax())] if has_grand_total else []
        for step in (1, -1):
            sections = _sections(np.delete(values, grand)[::step], np.delete(at, grand)[::step])
            weights = [rows.evidence(row, parts, (np.sum,)) for row, parts in sections]
            if sections and None not in weights:  # small counts add up by chance, so each must earn its share
                found = [*at[grand].tolist(), *(row for row, _ in sections)]
                yield found, sum((weight or 0) - 0.5 for weight in weights) + rows.context(found[-1])


def _sections(values: Floats, rows: Integers) -> list[tuple[int, slice]]:
    """Each subtotal and the rows that it sums, if such sections fill the whole column."""
    sections: list[tuple[int, slice]] = []
    start = 0
    while start < len(values) and len(sections) < MOST_SECTIONS:
        window = values[start : start + LONGEST_SECTION]
        closes = np.flatnonzero(_is_near(window[2:], window.cumsum()[1:-1]))
        if not closes.size:
            return []
        end = start + 2 + int(closes[0])
        low, high = sorted((rows[start], rows[end - 1]))
        sections.append((int(rows[end]), slice(low, high + 1)))
        start = end + 1
    return sections if start == len(values) and len(sections) > 1 else []


def _is_near(a: Floats | float, b: Floats | float) -> Mask:
    return np.isclose(a, b, rtol=1e-3, atol=0) & (np.asarray(a) > 0)
