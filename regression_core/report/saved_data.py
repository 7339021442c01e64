"""The data with the model's predicted values and residuals, as the downloads hold them and the syntax reads them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regression_core.checks.case_tables import case_status
from regression_core.data.dataset import Dataset
from regression_core.data.export import csv_bytes
from regression_core.fitting.fit import Fit

FILE_STEM = "regression-data"
CSV_NAME = f"{FILE_STEM}.csv"
_ADDED = ("row", "status", "predicted", "residual")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]+")


@dataclass(frozen=True, eq=False)
class SavedData:
    """The row number, every column of the data, then each row's status, predicted value and residual.

    SPSS reads a case a line and ignores spaces around a text, so names and groups are put on one line and trimmed.
    """

    model: Fit
    data: Dataset

    @cached_property
    def _headers(self) -> list[str]:
        return distinct(map(one_line, [*self.data.frame.columns, *_ADDED]))

    @property
    def headers(self) -> list[str]:
        """In the file's order. Where a name is taken, the data's own column keeps it."""
        own = len(self.data.frame.columns)
        return [self._headers[own], *self._headers[:own], *self._headers[own + 1 :]]

    @property
    def size(self) -> int:
        return len(self.data.frame) * len(self._headers)

    def position(self, name: str) -> int:
        return 1 + self.data.frame.columns.get_loc(name)

    def groups(self, name: str) -> dict[str, str]:
        """Each group of a categorical variable, and its spelling in the file."""
        groups = self.data.columns[name].groups or ()
        return dict(zip(groups, distinct(map(one_line, groups)), strict=True))

    def frame(self) -> pd.DataFrame:
        model, data = self.model, self.data
        results = np.full((2, len(data.frame)), np.nan)
        results[:, model.used] = model.fitted, model.residuals
        columns = [data.frame.index, *map(self._column, data.frame.columns), case_status(model, data), *results]
        return pd.DataFrame(dict(zip(self.headers, columns, strict=True)), index=data.frame.index)

    def csv(self) -> bytes:
        return csv_bytes(self.frame())

    def _column(self, name: str) -> pd.Series:
        column = self.data.frame[name]
        if isinstance(column.dtype, pd.CategoricalDtype):
            return column.cat.rename_categories(list(self.groups(name).values()))
        if column.dtype.kind == "O":
            return column.map(lambda cell: one_line(cell) if isinstance(cell, str) else cell)
        return column


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text).strip()


def distinct(names: Iterable[str], taken: Iterable[str] = (), *, any_case: bool = False) -> list[str]:
    """The names, with a number after each that is empty or in use."""
    key = str.casefold if any_case else str
    seen = {"", *map(key, taken)}
    result = []
    for name in names:
        candidate, number = name, 1
        while key(candidate) in seen:
            number += 1
            candidate = f"{name}_{number}"
        seen.add(key(candidate))
        result.append(candidate)
    return result
