"""Variables computed from other variables: centred, standardised, log, square and interaction."""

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
