"""A condition that a case must meet to be kept."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from regression_core.arrays import Mask
from regression_core.formatting import exact

Relation = Literal[">=", ">", "<=", "<", "==", "!=", "in"]

COMPARISONS: dict[Relation, tuple[str, Callable[[pd.Series, float], pd.Series]]] = {
    ">=": ("at least", operator.ge),
    ">": ("above", operator.gt),
    "<=": ("at most", operator.le),
    "<": ("below", operator.lt),
    "==": ("equal to", operator.eq),
    "!=": ("other than", operator.ne),
}


@dataclass(frozen=True)
class Condition:
    """A number compared with `value`, or a category that is "in" one of `groups`. A missing value meets none."""

    variable: str
    relation: Relation
    value: float = 0.0
    groups: tuple[str, ...] = ()

    def met_by(self, frame: pd.DataFrame) -> Mask:
        column = frame[self.variable]
        if self.relation == "in":
            return column.isin(self.groups).to_numpy()
        return (COMPARISONS[self.relation][1](column.astype(float), self.value) & column.notna()).to_numpy()

    def in_words(self, label: Callable[[str], str] = str, verb: str = "is") -> str:
        if self.relation == "in":
            return f"{label(self.variable)} {verb} {' or '.join(self.groups)}"
        return f"{label(self.variable)} {verb} {COMPARISONS[self.relation][0]} {exact(self.value)}"
