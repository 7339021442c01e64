"""The intervals and tests that a model asks for."""

import numpy as np

from regression_core.arrays import Floats
from regression_core.data.model import Interval, Model
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.predictors.bootstrap import bootstrap
from regression_core.predictors.intervals import Intervals, robust, usual


def chosen_intervals(model: Fit, asked: Model | None) -> tuple[Intervals, str]:
    """Where they cannot be had: the usual ones, and a sentence that says why."""
    try:
        if asked and asked.interval != "usual":
            return (robust(model) if asked.interval == "robust" else bootstrap(model, asked.seed)), ""
    except RegressionError as error:
        return usual(model), f"{error} The usual results are shown."
    return usual(model), ""


def chosen_tests(model: Fit, asked: Model | None) -> Intervals:
    """For p-values. The bootstrap gives none, so the usual ones stand in for it."""
    return chosen_intervals(model, asked if asked and asked.interval == "robust" else None)[0]


def p_values(model: Fit, method: Interval) -> Floats:
    """For a second model, beside one that was tested this way. NaN where that cannot be done."""
    try:
        return robust(model).p if method == "robust" else model.estimates["p"]
    except RegressionError:
        return np.full(model.df_model + 1, np.nan)


def about_tests(asked: Model | None, used: Interval = "usual") -> str:
    """Which kind some p-values are. Empty if no other kind was asked for."""
    if not asked or asked.interval == "usual":
        return ""
    if used == "robust":
        return "The p-values here are robust (HC3)."
    reason = ", not the robust ones" if asked.interval == "robust" else ", because the bootstrap gives none"
    return f"The p-values here are the usual ones{reason}."
