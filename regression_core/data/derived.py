"""Variables computed from other variables: centred, standardised, log, square and interaction."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

DerivedKind = Literal["centred", "standardised", "log", "square", "interaction"]

_NAMES: dict[DerivedKind, str] = {
    "centred": "{} (centred)",
    "standardised": "{} (z)",
    "log": "ln({})",
    "square": "{}²",
    "interaction": "{} × {}",
}


@dataclass(frozen=True)
class Derived:
    """How a variable follows from its sources: two for an interaction, otherwise one number.

    An interaction has no column in the frame, because with groups it takes several terms.
    """

    kind: DerivedKind
    sources: tuple[str, ...]

    @property
    def is_product(self) -> bool:
        """A product joins its sources in a model. Any other kind takes its source's place."""
        return self.kind in ("square", "interaction")

    def title(self, *source_titles: str) -> str:
        """Its name from its sources' names, or its label from their labels."""
        return _NAMES[self.kind].format(*source_titles)

    def values(self, source: pd.Series, sample: pd.Series) -> pd.Series:
        """The new values for `source`. A mean or SD comes from `sample`. Undefined values are missing."""
        if self.kind == "square":
            return source**2
        if self.kind == "log":
            return pd.Series(np.log(source.where(source > 0)), index=source.index)
        sample = sample[np.isfinite(sample)]
        centred = source - sample.mean()
        return centred if self.kind == "centred" else centred / (sample.std() or np.nan)

    def source_value(self, value: float, sample: pd.Series, row: int) -> float:
        """The reverse of `values`, for one row. A square root keeps the sign that the row has in `sample`."""
        sample = sample[np.isfinite(sample)]
        if self.kind == "square":
            return math.copysign(math.sqrt(max(value, 0)), sample.get(row, sample.mean()))
        if self.kind == "log":
            return math.exp(min(value, 700))
        return float(sample.mean() + value * (1 if self.kind == "centred" else sample.std()))
