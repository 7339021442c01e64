"""Predict one new case."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.model import Interval
from regression_core.data.prepared import Prepared
from regression_core.errors import RegressionError
from regression_core.fitting.fit import LARGEST_VALUE, Fit
from regression_core.fitting.leverage import leverage
from regression_core.fitting.t_test import critical_t
from regression_core.predictors.intervals import Intervals, combined
from regression_core.predictors.new_cases import Value, groups_of, new_cases, values_of, variance_factor
from regression_core.predictors.structure import NEGLIGIBLE, measured
from regression_core.results.preparation import prepared_variables


@dataclass(frozen=True)
class Prediction:
    case: dict[str, Value]
    value: float
    confidence: tuple[float, float]  # 95%, for the mean of all such cases
    prediction: tuple[float, float]  # 95%, for one such case
    outside: dict[str, tuple[float, float]]  # the observed range of each variable whose value lies beyond it
    remote: bool  # its leverage is higher than that of any case used
    method: Interval  # of `confidence`; the interval for one case is always the usual one


def predict(data: Dataset, model: Fit, values: Mapping[str, Value], intervals: Intervals | None = None) -> Prediction:
    """`values` gives each measured variable in its own units. Derived terms are computed from them."""
    case = {name: _checked(model, name, values.get(name)) for name in asked_for(data, model)}
    for name, prepared in _following(data, model).items():
        case[name] = _checked(model, name, prepared.computed(pd.DataFrame([case])).iloc[0])
    new = new_cases(data, model, case)
    for term, deviation in zip(model.terms, new.deviations[0], strict=True):
        if np.isnan(deviation):
            raise RegressionError(f"“{term.label(model.columns)}” needs a value above 0 inside the logarithm.")
        if abs(deviation) > LARGEST_VALUE:
            raise RegressionError(f"“{term.label(model.columns)}” becomes too large. Choose a value nearer the data.")
    if not new.estimable[0]:
        raise RegressionError(
            "The data hold too few cases with this combination of values for the model to predict it. Try another."
        )

    value = model.mean + float(new.deviations[0] @ model.slopes)
    own_leverage = 1 / model.n + float(variance_factor(model, new.deviations)[0])
    reach = critical_t(model.df_residual) * model.standard_error
    for_mean, for_case = reach * own_leverage**0.5, reach * (1 + own_leverage) ** 0.5
    confidence = value - for_mean, value + for_mean
    method: Interval = "usual"
    # In a group without any spread the other methods give no interval.
    if intervals and (mean := combined(model, intervals, new.deviations, of_mean=True)).se[0] > 0:
        confidence, method = (float(mean.low[0]), float(mean.high[0])), intervals.method

    outside = {}
    for name, given in case.items():
        seen = values_of(model, name)
        if not isinstance(given, str) and not seen.min() <= given <= seen.max():
            outside[name] = (float(seen.min()), float(seen.max()))
    remote = bool(own_leverage > leverage(model).max() * (1 + NEGLIGIBLE))
    return Prediction(case, value, confidence, (value - for_case, value + for_case), outside, remote, method)


def asked_for(data: Dataset, model: Fit) -> list[str]:
    """The variables that describe a new case."""
    following = _following(data, model)
    return [name for name in measured(data, model) if name not in following]


def _following(data: Dataset, model: Fit) -> dict[str, Prepared]:
    """The prepared variables whose sources are all in the model too, as with age and its groups."""
    names = measured(data, model)
    return {name: how for name, how in prepared_variables(data).items() if {name, *how.sources} <= set(names)}


def in_own_units(data: Dataset, outcome: str, value: float) -> tuple[str, float] | None:
    """The variable behind a log, centred or standardised outcome, and this value in its units."""
    name = outcome
    while (derived := data.variables[name].derived) and not derived.is_product:
        name = derived.sources[0]
        value = derived.source_value(value, data.sample(name), 0)
    return None if name == outcome else (name, value)


def _checked(model: Fit, name: str, value: Value | None) -> Value:
    if groups := groups_of(model, name):
        if value not in groups:
            raise RegressionError(f"Choose one of the groups of “{model.label(name)}”: {fmt.listing(groups)}.")
        return str(value)
    if value is None or isinstance(value, str) or np.isnan(value):
        raise RegressionError(f"Type a number for “{model.label(name)}”.")
    if abs(value) > LARGEST_VALUE:
        raise RegressionError(f"The value for “{model.label(name)}” is too large. Choose one nearer the data.")
    return float(value)
