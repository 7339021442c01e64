"""What each b means, and where it holds. The Predictors page and the APA text both put this into words.

A b compares cases that are equal on the other *measured* variables. A square or a product cannot stay the same
while its source changes, so a b that shares a variable with one holds only where that is true.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.fitting.terms import Factor, Term
from regression_core.predictors.structure import repeats, root, roots_of

Kind = Literal[
    "slope",  # of a straight line
    "difference",  # between a group and the reference group
    "tangent",  # a curve's slope at one point
    "bend",  # half the change in a curve's slope
    "interaction",  # a difference between slopes, or between differences
    "inseparable",  # other terms always change along with this one
]


@dataclass(frozen=True)
class ZeroPoint:
    """A variable, and the value at which it makes its terms 0."""

    variable: str
    value: str | None  # a reference group, "0" or "1"; None for its mean


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    where: tuple[ZeroPoint, ...]  # empty if it holds everywhere
    mixed_with: tuple[str, ...]  # the labels of the redundant terms that this b also stands for


def meanings(data: Dataset, model: Fit) -> dict[Term, Meaning]:
    """One for each slope, in the model's order."""
    redundant = repeats(model)
    return {
        term: Meaning(
            *_kind_and_place(data, model, term),
            mixed_with=tuple(redundant.terms[i].label(model.columns) for i in np.flatnonzero(weights)),
        )
        for term, weights in zip(model.terms, redundant.weights, strict=True)
    }


def where_zero(data: Dataset, model: Fit, factors: Iterable[Factor]) -> tuple[ZeroPoint, ...] | None:
    """The place where all these factors are 0. None if they cannot be 0 together."""
    columns = list(dict.fromkeys(before_squaring(data, factor).column for factor in factors))
    if len({root(data, column) for column in columns}) < len(columns):
        return None
    return tuple(_zero_point(data, model, column) for column in columns)


def square_of(data: Dataset, column: str) -> str | None:
    derived = data.variables[column].derived
    return derived.sources[0] if derived and derived.kind == "square" else None


def before_squaring(data: Dataset, factor: Factor) -> Factor:
    source = square_of(data, factor.column)
    return before_squaring(data, Factor(source)) if source else factor


def _kind_and_place(data: Dataset, model: Fit, term: Term) -> tuple[Kind, tuple[ZeroPoint, ...]]:
    if len(term.factors) == 2:
        roots = set(roots_of(data, term))
        rivalled = any(
            other.predictor != term.predictor and set(roots_of(data, other)) == roots for other in model.terms
        )
        return "inseparable" if len(roots) == 1 or rivalled else "interaction", ()
    (factor,) = term.factors
    vanishing = _must_vanish(data, model, term)
    if vanishing is None or (where := where_zero(data, model, vanishing)) is None:
        return "inseparable", ()
    if factor.group is not None:
        return "difference", where
    if square_of(data, factor.column):
        return "bend", where
    on_a_curve = any(root(data, other.column) == root(data, factor.column) for other in vanishing)
    return "tangent" if on_a_curve else "slope", where


def _must_vanish(data: Dataset, model: Fit, term: Term) -> list[Factor] | None:
    """The factors that must be 0 for this b to tell the whole story. None if no such place exists."""
    column = term.factors[0].column
    measure, source = root(data, column), square_of(data, column)
    vanishing = []
    for other in model.terms:
        related = [factor for factor in other.factors if root(data, factor.column) == measure]
        if other.predictor == term.predictor or not related:
            continue
        if source and len(related) == 1 and data.unscaled(related[0].column) == data.unscaled(source):
            continue  # a straight part does not change how the line bends
        if len(related) < len(other.factors):
            vanishing += [factor for factor in other.factors if factor not in related]
            continue
        squared = square_of(data, related[0].column)
        if source or len(related) > 1 or not squared or data.unscaled(squared) != data.unscaled(column):
            return None
        vanishing.append(Factor(squared))
    return vanishing


def _zero_point(data: Dataset, model: Fit, column: str) -> ZeroPoint:
    if (reference := model.reference_group(column)) is not None:
        return ZeroPoint(column, reference)
    derived = data.variables[column].derived
    if derived is None:
        return ZeroPoint(column, "0")
    return ZeroPoint(derived.sources[0], "1" if derived.kind == "log" else None)
