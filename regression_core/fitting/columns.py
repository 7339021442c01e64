"""A DataFrame's columns as the plain arrays that a fit needs, each checked and converted once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Mask
from regression_core.errors import RegressionError
from regression_core.formatting import count
from regression_core.limits import MAX_GROUPS


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or for a categorical variable each case's position in `groups`. Missing is NaN."""

    values: Floats
    present: Mask
    groups: tuple[str, ...] | None = None


class Columns:
    """What a model can be fitted on: a frame, its variables' labels, and any interactions between them."""

    def __init__(
        self,
        frame: pd.DataFrame,
        labels: Mapping[str, str] | None = None,
        interactions: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        self.frame = frame
        self.interactions = interactions or {}
        self._labels = labels or {}
        self._converted: dict[str, Column] = {}

    def label(self, name: str) -> str:
        return self._labels.get(name, str(name))

    def sources(self, predictor: str) -> tuple[str, ...]:
        """The columns that a predictor is made from: two for an interaction, otherwise itself."""
        return self.interactions.get(predictor, (predictor,))

    def __getitem__(self, name: str) -> Column:
        if name not in self._converted:
            self._converted[name] = self._convert(name)
        return self._converted[name]

    def _convert(self, name: str) -> Column:
        label = self.label(name)
        if name not in self.frame.columns:
            raise RegressionError(f"The data have no variable called “{label}”. Check its spelling.")
        series = self.frame[name]
        if isinstance(series, pd.DataFrame):
            raise RegressionError(f"Several columns are called “{label}”. Give each its own name.")
        if series.dtype == object and pd.api.types.infer_dtype(series) in _NUMBERS_AS_OBJECTS:
            series = pd.to_numeric(series)
        if series.dtype.kind in "iuf":
            values = series.to_numpy(dtype=np.float64, na_value=np.nan)
            return Column(values, ~np.isnan(values))
        if series.dtype.kind in "Mmc":
            raise RegressionError(f"“{label}” holds neither plain numbers nor groups. Turn it into a number first.")
        categories = as_categories(series)
        present = categories.codes >= 0
        groups = tuple(str(group) for group in categories.categories)
        return Column(np.where(present, categories.codes, np.nan), present, groups)

    def groups_among(self, name: str, used: Mask) -> list[int]:
        """The positions of the groups that occur among the cases used. The first is the reference."""
        found = np.flatnonzero(np.bincount(self[name].values[used].astype(np.intp)))
        if len(found) > MAX_GROUPS:
            raise RegressionError(
                f"“{self.label(name)}” has {count(len(found), 'group')}; a predictor can have at most "
                f"{MAX_GROUPS}. Merge groups, or use it as a number."
            )
        return list(map(int, found))


_NUMBERS_AS_OBJECTS = {"integer", "floating", "mixed-integer-float", "decimal"}


def as_categories(series: pd.Series) -> pd.Categorical:
    """Groups in their declared order, else alphabetical."""
    if isinstance(series.array, pd.Categorical):
        return series.array
    groups = sorted(series.dropna().unique(), key=lambda group: (str(group).casefold(), str(group)))
    return pd.Categorical(series, categories=groups)
