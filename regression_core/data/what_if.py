"""What if a case were somewhere else, or not there? These edits never touch the student's own data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from regression_core.data.dataset import Dataset


@dataclass(frozen=True)
class WhatIf:
    """`added` gives each new row the row it was copied from; `moved` then sets cells, in old and new rows."""

    moved: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    added: Mapping[int, int] = field(default_factory=dict)
    removed: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.moved or self.added or self.removed)

    def applied_to(self, data: Dataset) -> Dataset:
        """A private copy of the data with these edits. Row numbers stay the same."""
        if not self:
            return data
        frame = data.frame
        if self.added:
            copies = frame.loc[list(self.added.values())].set_axis(list(self.added))
            if data.case_names:
                copies = copies.drop(columns=data.case_names)
            frame = pd.concat([frame, copies])
        # A derived column follows its source, unless it was itself the one that was moved.
        frame = self._with_moves(data.with_frame(self._with_moves(frame)).frame)
        if self.removed:
            frame = frame.drop(index=list(self.removed))
        return replace(data, frame=frame, origin=None, changes=(), original=None)

    def _with_moves(self, frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame.copy(deep=False)
        for row, cells in self.moved.items():
            for column, value in cells.items():
                frame.at[row, column] = value
        return frame
