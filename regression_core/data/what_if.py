"""What if a case were somewhere else, or not there? Until they are kept, only the Lab shows these edits."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from regression_core.data.changes import Change, LeaveOut, MoveCases, replay
from regression_core.data.dataset import Dataset
from regression_core.errors import RegressionError


@dataclass(frozen=True, slots=True)  # without slots, msgspec writes no defaults for one that it has read
class WhatIf:
    moved: tuple[tuple[int, str, float], ...] = ()  # row, variable and value, in old and new rows
    added: tuple[tuple[int, int], ...] = ()  # each new row, and the row that it copies
    removed: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.moved or self.added or self.removed)

    def as_changes(self, data: Dataset) -> list[Change]:
        if any(row != expected for expected, (row, _) in enumerate(self.added, len(data.frame) + 1)):
            raise RegressionError("An added case must get the next row number.")
        changes: list[Change] = []
        if self.moved or self.added:
            rows, variables, values = zip(*self.moved, strict=True) if self.moved else ((), (), ())
            changes.append(MoveCases(rows, variables, values, tuple(copied for _, copied in self.added)))
        if self.removed:
            changes.append(LeaveOut(tuple(sorted(data.left_out.union(self.removed)))))
        return changes

    def applied_to(self, data: Dataset) -> Dataset:
        return replay(data, self.as_changes(data))

    def renamed(self, new_name: Callable[[str], str]) -> "WhatIf":
        return replace(self, moved=tuple((row, new_name(name), value) for row, name, value in self.moved))

    def at_source(self, seen: Dataset) -> "WhatIf":
        """With each move along a computed variable turned into a move of the measured one behind it.

        `seen` is what was on screen during the move: its mean and SD are the ones to undo.
        """
        cells = {}
        for row, name, value in self.moved:
            while name in seen.variables and (derived := seen.variables[name].derived):
                name = derived.sources[0]
                value = derived.source_value(value, seen.sample(name), row)
            cells[row, name] = value
        return replace(self, moved=tuple((*cell, value) for cell, value in cells.items()))
