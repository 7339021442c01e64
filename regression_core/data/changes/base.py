"""What a change is, and how changes are applied and undone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import ClassVar

import pandas as pd

from regression_core.data.dataset import Dataset, Variable
from regression_core.errors import RegressionError


class Change(ABC):
    """A frozen dataclass whose fields are strings, numbers or tuples of them.

    `code` and the order of the fields are stored in share links, so they never change. A change without a
    code holds what the student typed; data with such a change cannot be shared.
    """

    code: ClassVar[str | None]

    @abstractmethod
    def applied_to(self, data: Dataset) -> Dataset:
        """The changed data, or a RegressionError that says why not."""

    @abstractmethod
    def describe(self) -> str: ...

    def renamed(self, name: str) -> str:
        """What a variable is called after this change."""
        return name

    def former(self, name: str) -> str:
        """What a variable was called before this change."""
        return name


def apply(data: Dataset, change: Change) -> Dataset:
    return replace(change.applied_to(data), changes=(*data.changes, change), original=data.original or data)


def replay(original: Dataset, changes: Iterable[Change]) -> Dataset:
    return reduce(apply, changes, original)


def undo(data: Dataset) -> Dataset:
    return replay(data.original or data, data.changes[:-1])


def measured(data: Dataset, name: str) -> Variable:
    """A variable that has values of its own, and so can be changed."""
    if name not in data.variables:
        raise RegressionError(f"The data have no variable called “{name[:60]}”.")
    if data.variables[name].derived:
        raise RegressionError(f"“{data.label(name)}” is computed from other variables. Change those instead.")
    return data.variables[name]


def with_columns(data: Dataset, columns: dict[str, pd.Series]) -> Dataset:
    frame = data.frame.copy(deep=False)
    for name, values in columns.items():
        frame[name] = values
    return data.with_frame(frame)
