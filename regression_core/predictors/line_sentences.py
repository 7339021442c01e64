"""Simple slopes and predictions in plain words. Plain text: whoever shows it must escape it."""

import math
from collections.abc import Mapping

import numpy as np

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.fitting.fit import Fit
from regression_core.predictors.chosen import chosen_tests
from regression_core.predictors.intervals import F_NAMES, joint_test
from regression_core.predictors.new_cases import Value
from regression_core.predictors.prediction import Prediction, in_own_units
from regression_core.predictors.simple_slopes import SimpleSlopes
from regression_core.predictors.structure import NEGLIGIBLE

# What to add when the test of a term is not significant.
_DOUBTS = {
    "interaction": " Chance alone could give an interaction of this size.",
    "square": " Chance alone could give a bend of this size.",
}


def about_lines(model: Fit, result: SimpleSlopes) -> str:
    focal, slopes = model.label(result.focal), [slope for slope in result.slopes if not math.isnan(slope.b)]
    moderator = model.label(result.moderator or "")
    if not slopes:
        return f"These data cannot separate {focal} from the other variables in the model."
    if any(np.isnan(line.y).any() for line in result.lines):
        return "Part of the picture is empty: the data hold too few such cases for the model to predict them."
    if result.moderator and not result.interacts:
        return f"The lines are parallel, because the model has no interaction between {focal} and {moderator}."
    if result.groups and result.moderator:
        return f"The interaction lets the differences between the groups of {focal} depend on {moderator}."
    if result.groups:
        return f"The model predicts one value for each group of {focal}."

    slope = f"slope of {model.label(result.unit)}"
    start = f"The model draws a curve. At the mean of {focal}, the {slope}" if result.curved else f"The {slope}"
    if result.moderator is None:
        return f"{start} is {fmt.number(slopes[0].b)}{'' if result.curved else ', the same along the whole line'}."
    low, high = min(slopes, key=lambda slope: slope.b), max(slopes, key=lambda slope: slope.b)
    return (
        f"{start} depends on {moderator} in this sample: it runs from {fmt.number(low.b)}, "
        f"where that is {low.level}, to {fmt.number(high.b)}, where it is {high.level}."
    )


def about_shape(data: Dataset, model: Fit, result: SimpleSlopes, asked: Model | None = None) -> list[str]:
    """The test of each interaction and square that shapes these lines. It is robust if `asked` is."""
    shaping = {
        name: derived.kind
        for name in model.positions
        if (derived := data.variables[name].derived)
        and derived.kind in _DOUBTS
        and result.focal in data.roots(name)
        and data.roots(name) <= {result.focal, result.moderator}
    }
    intervals = chosen_tests(model, asked if shaping else None)
    symbol = "usual F" if asked and asked.interval != intervals.method else F_NAMES[intervals.method]
    found = []
    for name, kind in shaping.items():
        if (test := joint_test(model, intervals, name)).p_value is not None:
            statement = fmt.f_statement(symbol, test.df, model.df_residual, test.f_ratio, test.p_value)
            found.append(f"Test of {model.label(name)}: {statement}." + _DOUBTS[kind] * (test.p_value >= fmt.ALPHA))
    return found


def settings(model: Fit, values: Mapping[str, Value]) -> str:
    """ "Hours = 16.2 and Programme = Education"."""
    return fmt.listing(
        f"{model.label(name)} = {value if isinstance(value, str) else fmt.as_typed(value)}"
        for name, value in values.items()
    )


def about_prediction(model: Fit, result: Prediction, asked: Model | None = None) -> list[str]:
    def written(value: float) -> str:
        spread = result.confidence[1] - result.confidence[0] or (model.ss_total / model.n) ** 0.5
        return fmt.number(value if abs(value) > NEGLIGIBLE * spread else 0, decimals=fmt.decimals_for(spread, 2))

    who = f"For {settings(model, result.case)}, the" if result.case else "With no predictor, the"
    found = [f"{who} predicted {model.label(model.outcome)} is {written(result.value)}."]
    if model.is_perfect:
        return [*found, "The model fits every case exactly, so there are no intervals."]
    mean, one = (" and ".join(map(written, ends)) for ends in (result.confidence, result.prediction))
    if asked and asked.interval != "usual":
        kind, usual, remark = f"{result.method} ", "usual ", "That one assumes normal residuals with an even spread."
    else:
        kind, usual, remark = "", "", "That is wider, because single cases scatter around their mean."
    return [
        *found,
        f"The mean of all such cases probably lies between {mean} ({kind}95% confidence interval).",
        f"One such case probably lies between {one} ({usual}95% prediction interval). {remark}",
    ]


def about_own_units(data: Dataset, model: Fit, result: Prediction) -> str:
    """Empty unless the outcome is a log, centred or standardised."""
    back = [in_own_units(data, model.outcome, value) for value in (result.value, *result.prediction)]
    if not (found := list(filter(None, back))):
        return ""
    (name, value), (_, low), (_, high) = found
    digits = fmt.digits_against(value, high - low) if high > low else 3
    value_text, low_text, high_text = (fmt.number(number, digits) for number in (value, low, high))
    text = f"In its own units, the predicted {model.label(name)} is {value_text}"
    text += "." if model.is_perfect else f", and one such case probably lies between {low_text} and {high_text}."
    is_log = data.unscaled(model.outcome) != name
    return text + " Taken back from a logarithm, that is a typical value (the median); the mean lies higher." * is_log


def about_extrapolation(model: Fit, result: Prediction) -> str:
    """Empty for a case that resembles the data."""
    ranges = [
        f"{model.label(name)} runs from {fmt.as_typed(low)} to {fmt.as_typed(high)}"
        for name, (low, high) in result.outside.items()
    ]
    if ranges:
        reason = f"in the data {fmt.listing(ranges, 4)}"
    elif result.remote:
        reason = "each value lies within its range, but this case is more unusual than any in the data"
    else:
        return ""
    return f"This is an extrapolation: {reason}. The intervals assume that the model still holds out there."
