"""From predictors to the columns of X: a number is one term, a categorical one dummy per non-reference group."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from regression_core import room
from regression_core.arrays import Floats, Mask
from regression_core.errors import RegressionError
from regression_core.fitting.columns import Columns
from regression_core.limits import MAX_TERMS


@dataclass(frozen=True)
class Factor:
    """A numeric column, or the 0/1 dummy for one group of a categorical column."""

    column: str
    group: str | None = None


@dataclass(frozen=True)
class Term:
    """One estimated slope. Its values are the product of its factors: one, or two in an interaction."""

    predictor: str
    factors: tuple[Factor, ...]

    @property
    def name(self) -> str:
        return self._join([str(factor.column) for factor in self.factors])

    def label(self, columns: Columns) -> str:
        return self._join([columns.label(factor.column) for factor in self.factors])

    def _join(self, names: list[str]) -> str:
        return " × ".join(
            name if factor.group is None else f"{name}: {factor.group}"
            for name, factor in zip(names, self.factors, strict=True)
        )


def terms_of(columns: Columns, predictors: Sequence[str], used: Mask) -> list[Term]:
    terms = [
        Term(predictor, factors)
        for predictor in predictors
        for factors in product(*(_factors_of(columns, source, used) for source in columns.sources(predictor)))
    ]
    if len(terms) > MAX_TERMS:
        raise RegressionError(
            f"This model needs {len(terms)} slopes; the limit is {MAX_TERMS}. "
            "Take out a predictor, preferably one with many groups."
        )
    return terms


def design_matrix(columns: Columns, terms: Sequence[Term], used: Mask) -> Floats:
    """X without the intercept's column of ones: (cases used, terms)."""
    n = int(np.count_nonzero(used))
    with room.for_numbers(n * len(terms)):
        matrix = np.ones((n, len(terms)), order="F")
    for position, term in enumerate(terms):
        for factor in term.factors:
            column = columns[factor.column]
            values = column.values[used]
            if column.groups is None:
                matrix[:, position] *= values
            else:
                # New cases to predict need not include every group.
                matrix[:, position] *= factor.group in column.groups and values == column.groups.index(factor.group)
    return matrix


def _factors_of(columns: Columns, name: str, used: Mask) -> list[Factor]:
    groups = columns[name].groups
    if groups is None:
        return [Factor(name)]
    return [Factor(name, groups[position]) for position in columns.groups_among(name, used)[1:]]
