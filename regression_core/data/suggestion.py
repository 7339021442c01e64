"""A sensible first model for data that come without one.

Only names, order and completeness count. Picking the predictor that correlates best would open every data set,
pure noise included, on a flattering result.
"""

import re

import numpy as np
import pandas as pd

from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.data.variable_names import names_a_case_number, names_metadata, words
from regression_core.errors import RegressionError

CANDIDATES = 20
SAMPLE_ROWS = 2_000

# Each pattern is matched against the words of a name. Dutch joins its words, so some match an ending.
_DECLARED_OUTCOME = re.compile(r"y|dv|outcome|dependent|target|uitkomst|afhankelijke?")
_OUTCOME = re.compile(
    r"grades?|marks?|gpa|results?|performance|post(test)?|final|total|income|salary|wages?|earnings|price|sales"
    r"|revenue|profit|satisfaction|happiness|wellbeing|mood|depression|expectancy|exam"
    r"|\w*(score|cijfer|resultaat|prestatie|inkomen|salaris|prijs|omzet|tevredenheid|verwachting)"
    r"|loon|winst|geluk|welzijn|stemming|depressie|nameting|totaal"
)
_PREDICTOR = re.compile(
    r"x|iv|predictor|hours?|study|dose|dosage|experience|education|pre(test)?|budget|sleep"
    r"|\w*uren|uur|studietijd|dosis|ervaring|opleiding|voormeting|slaap"
)
_BACKGROUND = re.compile(r"age|leeftijd|year|jaar|sex|gender|geslacht|pre(test)?|prior|previous|voormeting")


def starting_model(data: Dataset) -> Model:
    """The model that these data open with."""
    if not data.names("number"):
        raise RegressionError(
            "A regression needs a numeric outcome, and no column holds numbers. "
            "On the Data page, check how the columns were read."
        )
    start = data.start
    if start and start.outcome in data.names("number") and set(start.predictors) <= set(data.names()):
        return start
    return suggest_model(data)


def suggest_model(data: Dataset) -> Model:
    """An outcome and, if any fits, one predictor."""
    sample = data.frame.iloc[data.included.nonzero()[0][:: len(data.frame) // SAMPLE_ROWS + 1]]
    fitness = {name: _fitness(data, name, sample[name]) for name in data.names("number", "category")}

    def suggests(pattern: re.Pattern[str], name: str) -> bool:
        return any(map(pattern.fullmatch, words(f"{name} {data.label(name)}")))

    def as_outcome(name: str) -> tuple[bool, ...]:
        varies, measures, is_graded, is_complete = fitness[name]
        declared = bool(_DECLARED_OUTCOME.fullmatch(name.lower()))
        foreground = not suggests(_BACKGROUND, name)
        named = suggests(_OUTCOME, name) and foreground
        return varies, measures, declared, is_graded, is_complete, named, foreground, not suggests(_PREDICTOR, name)

    def as_predictor(name: str) -> tuple[bool, ...]:
        varies, measures, is_graded, is_complete = fitness[name]
        is_number = data.variables[name].kind == "number"
        return varies, measures, is_complete, is_number, suggests(_PREDICTOR, name), is_graded

    # Among equals, the last column is the outcome and the first the predictor.
    outcome = max(reversed(data.names("number")), key=as_outcome)
    others = (name for name in fitness if data.lineage(name).isdisjoint(data.lineage(outcome)))
    for name in sorted(others, key=as_predictor, reverse=True)[:CANDIDATES]:
        try:
            if data.fit(outcome, [name]).df_model:
                return Model(outcome, (name,))
        except RegressionError:
            continue
    return Model(outcome)


def _fitness(data: Dataset, name: str, values: pd.Series) -> tuple[bool, bool, bool, bool]:
    """Whether a variable varies, is a measurement, has more than two values, and is mostly filled in."""
    distinct = values.nunique()
    is_bookkeeping = names_metadata(name, data.label(name)) or names_a_case_number(name) or _counts_rows(data, name)
    measures = not (is_bookkeeping or data.variables[name].derived)
    return distinct > 1, measures, distinct > 2, bool(2 * values.count() >= len(values))


def _counts_rows(data: Dataset, name: str) -> bool:
    """1, 2, 3 and so on to the last row, unless its name says that it was chosen so."""
    if data.variables[name].kind != "number" or len(data.frame) < 4:
        return False
    values = data.frame[name].to_numpy()
    counts = values[0] in (0, 1) and values[-1] - values[0] == len(values) - 1 and (np.diff(values) == 1).all()
    return bool(counts) and not (
        _DECLARED_OUTCOME.fullmatch(name.lower()) or any(map(_PREDICTOR.fullmatch, words(name)))
    )
