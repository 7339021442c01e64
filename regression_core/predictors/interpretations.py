"""Each b in the variables' own units. Plain text: whoever shows it must escape it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.fitting.terms import Factor, Term
from regression_core.predictors.meaning import Meaning, ZeroPoint, before_squaring, meanings, square_of, where_zero
from regression_core.predictors.new_cases import values_of
from regression_core.predictors.structure import measured, roots_of


class Interpretation(NamedTuple):
    label: str
    sentence: str


def interpretations(data: Dataset, model: Fit) -> list[Interpretation]:
    """One for each slope."""
    found = []
    for (term, meaning), b in zip(meanings(data, model).items(), model.slopes.tolist(), strict=True):
        if meaning.mixed_with:
            names = fmt.listing(meaning.mixed_with, 3)
            sentence = f"b = {fmt.number(b)} is mixed up with {names}: these data cannot tell them apart."
        elif meaning.kind == "inseparable":
            sentence = _not_by_itself(data, model, term, b)
        elif meaning.kind == "interaction":
            sentence = _product(model, term, b)
        else:
            sentence = _single(data, model, term.factors[0], meaning, b)
        found.append(Interpretation(term.label(model.columns), sentence))
    return found


def proviso(data: Dataset, model: Fit) -> str:
    """What all the interpretations take for granted."""
    equal = "Each b compares cases that are equal on the model's other variables. "
    return equal * (len(measured(data, model)) > 1) + "A slope shows what goes together, not what causes what."


def intercept_interpretation(data: Dataset, model: Fit) -> str:
    start = f"b0 = {fmt.number(model.intercept)} is the predicted {model.label(model.outcome)}"
    factors = dict.fromkeys(before_squaring(data, factor) for term in model.terms for factor in term.factors)
    where = where_zero(data, model, factors)
    if where is None:
        return f"{start} when every term is 0. It only sets the height of the line."
    numbers = (values_of(model, factor.column) for factor in factors if factor.group is None)
    beyond = any(values.min() > 0 or values.max() < 0 for values in numbers)
    return (
        f"{start}{_if(data, model, where)}."
        + " That lies outside the data, so it only sets the height of the line." * beyond
    )


def _single(data: Dataset, model: Fit, factor: Factor, meaning: Meaning, b: float) -> str:
    outcome, label = model.label(model.outcome), model.label(factor.column)
    where = _if(data, model, meaning.where)
    if meaning.kind == "difference":
        reference = model.reference_group(factor.column)
        than = "than" if b else "as"
        return f"Predicted {outcome} is {_higher(b)} for {factor.group} {than} for {reference}{where}."
    if source := square_of(data, factor.column):
        if b == 0:
            return f"The line does not bend{where}."
        return (
            f"The line bends {'upward' if b > 0 else 'downward'}{where}: with each 1 more on {model.label(source)} "
            f"its slope {'rises' if b > 0 else 'falls'} by {fmt.number(abs(2 * b))}, which is twice b."
        )
    if meaning.kind == "tangent":
        return f"The curve has a slope of {fmt.number(b)} per 1 on {label}{where}. Elsewhere its slope differs."

    derived = data.variables[factor.column].derived
    step = f"{label} is 1 higher"
    if derived and derived.kind == "standardised":
        sd = fmt.number(float(data.sample(derived.sources[0]).std()))
        step = f"{model.label(derived.sources[0])} is one standard deviation ({sd}) higher"
    elif derived and derived.kind == "log":
        doubled = f"{model.label(derived.sources[0])} is twice as large"
        return f"When {doubled}, predicted {outcome} is {_higher(b * math.log(2))} (b × ln 2){where}."
    return f"When {step}, predicted {outcome} is {_higher(b)}{where}."


def _product(model: Fit, term: Term, b: float) -> str:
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


def _if(data: Dataset, model: Fit, where: Sequence[ZeroPoint]) -> str:
    """The end of a sentence that holds only there."""

    def value(point: ZeroPoint) -> str:
        if point.value is not None:
            return point.value
        return f"at its mean ({fmt.number(float(data.sample(point.variable).mean()))})"

    return f", if {fmt.listing(f'{model.label(each.variable)} is {value(each)}' for each in where)}" if where else ""


def _not_by_itself(data: Dataset, model: Fit, term: Term, b: float) -> str:
    names = fmt.listing(map(model.label, dict.fromkeys(roots_of(data, term))))
    return (
        f"b = {fmt.number(b)} has no meaning by itself, because other terms change along with {names}. "
        "Look at the lines under Curves and interactions."
    )


def _higher(change: float) -> str:
    return f"{fmt.number(abs(change))} {'higher' if change > 0 else 'lower'}" if change else "the same"
