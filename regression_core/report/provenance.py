"""Which data a result rests on. A report lists every row that was left out, however many."""

import math

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.prepared import Scale
from regression_core.fitting.fit import Fit
from regression_core.results.preparation import definition, missing_rule, prepared_for
from regression_core.results.reliability import reliability


def weighting(data: Dataset) -> list[str]:
    said = "The data were weighted: the sample size and any row numbers count each row as often as its weight."
    return [said] * data.is_weighted


def preparation(model: Fit, data: Dataset) -> list[str]:
    """How each prepared variable that the result rests on was made."""
    sentences = []
    for name, prepared in prepared_for(model, data).items():
        sentences.append(f"{data.label(name)} was computed as {definition(data, prepared)}.")
        if isinstance(prepared, Scale):
            sentences.append(missing_rule(prepared))
            if not math.isnan((result := reliability(data, prepared)).alpha):
                cases = fmt.count(result.n, "case")
                sentences.append(f"Cronbach's α was {fmt.bounded(result.alpha, 2)} ({cases} with every item).")
    return sentences


def exclusions(model: Fit, data: Dataset) -> list[str]:
    """A sentence for each reason that cases are not in the model."""
    sentences = []
    if data.conditions:
        where = fmt.series([each.in_words(data.label, "was") for each in data.conditions])
        removed = f"{fmt.count(data.n_filtered)} of {fmt.count(len(data.frame), 'case')}"
        sentences.append(f"Only cases where {where} were kept, which removed {removed}.")
    if missing := data.n_missing(model):
        sentences.append(f"Listwise deletion removed {fmt.count(missing, 'case')} with missing values.")
    if left_out := data.left_out_rows:
        rows, one = fmt.series(list(map(str, left_out))), len(left_out) == 1
        sentences.append(f"The {'case in row' if one else 'cases in rows'} {rows} {'was' if one else 'were'} excluded.")
    return sentences


def about_the_data(model: Fit, data: Dataset) -> list[str]:
    """From the file to the cases used."""
    edits = [line.rstrip(".") for line in data.history]
    return [
        f"The data ({data.name}) had {fmt.count(len(data.frame), 'case' if data.is_weighted else 'row')}.",
        *([data.file.weighting] if data.file and data.file.weighting else weighting(data)),
        *[f"Changes to the data: {'; '.join(edits)}."] * bool(edits),
        *preparation(model, data),
        *exclusions(model, data),
        f"The analysis used {'all' if model.n == len(data.frame) else 'the remaining'} {fmt.count(model.n, 'case')}.",
    ]
