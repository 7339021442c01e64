"""The intervals that a model asks for."""

from regression_core.data.model import Model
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
