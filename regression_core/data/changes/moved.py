"""The change that keeps what was dragged or added in the Lab."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from regression_core.data.changes.base import Change, check_room_for_rows, check_rows, measured, with_preparation
from regression_core.data.dataset import Dataset
from regression_core.errors import RegressionError
from regression_core.formatting import count, rows_text


@dataclass(frozen=True)
class MoveCases(Change):
    """A copy of each row in `copies` is added at the end. Then `rows[i]` of `variables[i]` becomes `values[i]`."""

    code = "moved"
    rows: tuple[int, ...]
    variables: tuple[str, ...]
    values: tuple[float, ...]
    copies: tuple[int, ...] = ()

    def applied_to(self, data: Dataset) -> Dataset:
        if not len(self.rows) == len(self.variables) == len(self.values) or not all(map(math.isfinite, self.values)):
            raise RegressionError("A moved case needs a row, a variable and a number.")
        frame = data.frame.copy(deep=False)
        if self.copies:
            check_rows(data, self.copies)
            check_room_for_rows(data, len(self.copies))
            copies = frame.loc[list(self.copies)].drop(columns=data.case_names or [])
            frame = pd.concat([frame, copies]).set_axis(pd.RangeIndex(1, len(frame) + len(copies) + 1))
        new_rows = dict(enumerate(self.copies, len(data.frame) + 1))
        data = replace(data, frame=frame)
        check_rows(data, self.rows)
        for row, name, value in zip(self.rows, self.variables, self.values, strict=True):
            if measured(data, name, or_prepared=True).kind != "number":
                raise RegressionError(f"“{data.label(name)}” is not a number, so a case cannot move along it.")
            frame.at[row, name] = value
        # A prepared variable would be computed anew, so it remembers where its cases were put.
        for name, variable in data.variables.items():
            if variable.prepared:
                before = variable.prepared.by_hand
                copied = {row: before[old] for row, old in new_rows.items() if old in before}
                moves = zip(self.rows, self.variables, self.values, strict=True)
                moved = {row: value for row, along, value in moves if along == name}
                data = with_preparation(data, name, by_hand={**before, **copied, **moved})
        return data

    def describe(self) -> str:
        added = f"Added {count(len(self.copies), 'imagined case')}" if self.copies else ""
        moved = f"values by hand in {rows_text(sorted(set(self.rows)))}" if self.rows else ""
        return f"{added} and set {moved}" if added and moved else added or f"Set {moved}"

    def for_another_sample(self, n: int) -> None:
        return None

    def on_rows(self, new_rows: Mapping[int, int]) -> "MoveCases | None":
        if not all(row in new_rows for row in (*self.rows, *self.copies)):
            return None
        rows, copies = (tuple(new_rows[row] for row in old) for old in (self.rows, self.copies))
        return replace(self, rows=rows, copies=copies)
