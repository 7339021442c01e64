"""Each b in the variables' own units. Plain text: whoever shows it must escape it.

A reading compares cases that are equal on the other *measured* variables. A square or a product cannot stay the
same while its source changes, so a b that shares a variable with one is read only where that is true.
"""

import math
from typing import NamedTuple

import numpy as np

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.fitting.terms import Factor, Term
from regression_core.predictors.new_cases import values_of
from regression_core.predictors.structure import measured, repeats, root, roots_of, unscaled


class Interpretation(NamedTuple):
    label: str
    sentence: str


def interpretations(data: Dataset, model: Fit) -> list[Interpretation]:
    """One for each slope."""
    left_out = repeats(model)
    found = []
    for term, b, weights in zip(model.terms, model.slopes.tolist(), left_out.weights, strict=True):
        if weights.any():
            names = fmt.listing((left_out.terms[i].label(model.columns) for i in np.flatnonzero(weights)), 3)
            sentence = f"b = {fmt.number(b)} is mixed up with {names}: these data cannot tell them apart."
        elif len(term.factors) == 2:
            sentence = _product(data, model, term, b)
        else:
            sentence = _single(data, model, term, b)
        found.append(Interpretation(term.label(model.columns), sentence))
    return found


def proviso(data: Dataset, model: Fit) -> str:
    """What all the readings take for granted."""
    equal = "Each b compares cases that are equal on the model's other variables. "
    return equal * (len(measured(data, model)) > 1) + "A slope shows what goes together, not what causes what."


def intercept_interpretation(data: Dataset, model: Fit) -> str:
    start = f"b0 = {fmt.number(model.intercept)} is the predicted {model.label(model.outcome)}"
    factors = dict.fromkeys(_before_squaring(data, factor) for term in model.terms for factor in term.factors)
    where = _conditions(data, model, list(factors))
    if where is None:
        return f"{start} when every term is 0. It only sets the height of the line."
    numbers = (values_of(model, factor.column) for factor in factors if factor.group is None)
    beyond = any(values.min() > 0 or values.max() < 0 for values in numbers)
    return f"{start}{where}." + " That lies outside the data, so it only sets the height of the line." * beyond


def _single(data: Dataset, model: Fit, term: Term, b: float) -> str:
    (factor,) = term.factors
    outcome, label = model.label(model.outcome), model.label(factor.column)
    vanishing = _must_vanish(data, model, term)
    where = None if vanishing is None else _conditions(data, model, vanishing)
    if where is None:
        return _not_by_itself(data, model, term, b)
    if factor.group is not None:
        reference = model.reference_group(factor.column)
        than = "than" if b else "as"
        return f"Predicted {outcome} is {_higher(b)} for {factor.group} {than} for {reference}{where}."
    if source := _square_of(data, factor.column):
        if b == 0:
            return f"The line does not bend{where}."
        return (
            f"The line bends {'upward' if b > 0 else 'downward'}{where}: with each 1 more on {model.label(source)} "
            f"its slope {'rises' if b > 0 else 'falls'} by {fmt.number(abs(2 * b))}, which is twice b."
        )
    if any(root(data, other.column) == root(data, factor.column) for other in vanishing or ()):
        return f"The curve has a slope of {fmt.number(b)} per 1 on {label}{where}. Elsewhere its slope differs."

    derived = data.variables[factor.column].derived
    step = f"{label} is 1 higher"
    if derived and derived.kind == "standardised":
        sd = fmt.number(float(data.frame[derived.sources[0]].std()))
        step = f"{model.label(derived.sources[0])} is one standard deviation ({sd}) higher"
    elif derived and derived.kind == "log":
        doubled = f"{model.label(derived.sources[0])} is twice as large"
        return f"When {doubled}, predicted {outcome} is {_higher(b * math.log(2))} (b × ln 2){where}."
    return f"When {step}, predicted {outcome} is {_higher(b)}{where}."


def _product(data: Dataset, model: Fit, term: Term, b: float) -> str:
    roots = set(roots_of(data, term))
    rivals = [
        other for other in model.terms if other.predictor != term.predictor and set(roots_of(data, other)) == roots
    ]
    if len(roots) == 1 or rivals:
        return _not_by_itself(data, model, term, b)
    first, second = sorted(term.factors, key=lambda factor: factor.group is not None)
    if first.group is None:
        what = f"The slope of {model.label(first.column)}"
    else:
        what = f"The difference {first.group} {fmt.MINUS} {model.reference_group(first.column)}"
    if second.group is None:
        return f"{what} is {_higher(b)} when {model.label(second.column)} is 1 higher."
    return (
        f"{what} is {_higher(b)} for {second.group} {'than' if b else 'as'} for {model.reference_group(second.column)}."
    )


def _must_vanish(data: Dataset, model: Fit, term: Term) -> list[Factor] | None:
    """The factors that must be 0 for this b to tell the whole story. None if no such place exists."""
    column = term.factors[0].column
    measure, source = root(data, column), _square_of(data, column)
    vanishing = []
    for other in model.terms:
        related = [factor for factor in other.factors if root(data, factor.column) == measure]
        if other.predictor == term.predictor or not related:
            continue
        if source and len(related) == 1 and unscaled(data, related[0].column) == unscaled(data, source):
            continue  # a straight part does not change how the line bends
        if len(related) < len(other.factors):
            vanishing += [factor for factor in other.factors if factor not in related]
            continue
        squared = _square_of(data, related[0].column)
        if source or len(related) > 1 or not squared or unscaled(data, squared) != unscaled(data, column):
            return None
        vanishing.append(Factor(squared))
    return vanishing


def _conditions(data: Dataset, model: Fit, vanishing: list[Factor]) -> str | None:
    """ ", if …" for the place where all these factors are 0. None if they cannot be 0 together."""
    columns = list(dict.fromkeys(_before_squaring(data, factor).column for factor in vanishing))
    if len({root(data, column) for column in columns}) < len(columns):
        return None
    return f", if {fmt.listing(_at_zero(data, model, column) for column in columns)}" if columns else ""


def _at_zero(data: Dataset, model: Fit, column: str) -> str:
    if (reference := model.reference_group(column)) is not None:
        return f"{model.label(column)} is {reference}"
    derived = data.variables[column].derived
    if derived is None:
        return f"{model.label(column)} is 0"
    source = derived.sources[0]
    place = "1" if derived.kind == "log" else f"at its mean ({fmt.number(float(data.frame[source].mean()))})"
    return f"{model.label(source)} is {place}"


def _square_of(data: Dataset, column: str) -> str | None:
    derived = data.variables[column].derived
    return derived.sources[0] if derived and derived.kind == "square" else None


def _before_squaring(data: Dataset, factor: Factor) -> Factor:
    source = _square_of(data, factor.column)
    return _before_squaring(data, Factor(source)) if source else factor


def _not_by_itself(data: Dataset, model: Fit, term: Term, b: float) -> str:
    names = fmt.listing(map(model.label, dict.fromkeys(roots_of(data, term))))
    return (
        f"b = {fmt.number(b)} has no reading by itself, because other terms change along with {names}. "
        "Look at the lines under Curves and interactions."
    )


def _higher(change: float) -> str:
    return f"{fmt.number(abs(change))} {'higher' if change > 0 else 'lower'}" if change else "the same"
