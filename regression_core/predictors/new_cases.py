"""Cases that are not in the data, described by their measured variables, as a model sees them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Mask
from regression_core.data.dataset import Dataset
from regression_core.fitting.columns import Columns
from regression_core.fitting.fit import Fit
from regression_core.fitting.terms import design_matrix
from regression_core.predictors.structure import is_estimable, measured, repeats

Value = float | str


def values_of(model: Fit, name: str) -> Floats:
    """A variable among the cases used: numbers, or positions in its list of groups."""
    return model.columns[name].values[model.used]


def groups_of(model: Fit, name: str) -> list[str]:
    """The groups among the cases used, reference first. Empty for a number."""
    groups = model.columns[name].groups
    return [groups[position] for position in model.columns.groups_among(name, model.used)] if groups else []


def typical_case(data: Dataset, model: Fit) -> dict[str, Value]:
    """Every number at its mean, and every categorical variable at its reference group."""
    case: dict[str, Value] = {}
    for name in measured(data, model):
        groups = groups_of(model, name)
        case[name] = groups[0] if groups else float(values_of(model, name).mean())
    return case


@dataclass(frozen=True, eq=False)
class NewCases:
    """Rows of X − X̄. The difference between two of them is a row too, and gives a slope or a contrast.

    gaps: how far each row breaks the rules by which left-out terms follow from the others, in their SDs.
    """

    frame: pd.DataFrame  # with the derived columns
    deviations: Floats
    gaps: Floats

    @property
    def estimable(self) -> Mask:
        return is_estimable(self.gaps)


def new_cases(data: Dataset, model: Fit, values: Mapping[str, Any]) -> NewCases:
    """`values` holds one value, or one for each case, for every measured variable in the model."""
    size = max((np.size(value) for value in values.values()), default=1)
    frame = data.with_derived(pd.DataFrame(values, index=range(size)))
    deviations = model.design_for(frame) - model.decomposition.means

    left_out = repeats(model)
    known = left_out.only([i for i, term in enumerate(left_out.terms) if all(f.column in frame for f in term.factors)])
    actual = design_matrix(Columns(frame), known.terms, np.ones(size, dtype=bool))
    return NewCases(frame, deviations, known.gaps(deviations, actual))


def variance_factor(model: Fit, deviations: Floats) -> Floats:
    """For each row d, the variance of d @ slopes in units of MSr."""
    return np.asarray(((deviations @ model.decomposition.to_slopes) ** 2).sum(axis=1))
