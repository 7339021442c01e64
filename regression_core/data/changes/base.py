"""What a change is, and how changes are applied."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

import pandas as pd

from regression_core import room
from regression_core.data.dataset import Dataset, Variable, with_values
from regression_core.errors import RegressionError
from regression_core.formatting import count, listing
from regression_core.limits import MAX_CELLS, MAX_ROWS

LONGEST_NAME = 100


class Change(ABC):
    """A frozen dataclass whose fields are strings, numbers or tuples of them.

    Users store `code` and the order of the fields, so those never change.
    """

    code: ClassVar[str]
    is_private: ClassVar[bool] = False  # it holds what the student typed, so it stays out of links
    alters_values: ClassVar[bool] = True

    @abstractmethod
    def applied_to(self, data: Dataset) -> Dataset:
        """The changed data, or a RegressionError that says why not. `replay` computes the derived columns."""

    @abstractmethod
    def describe(self) -> str: ...

    def check(self, before: Dataset, after: Dataset) -> None:  # noqa: B027
        """Refuses a change that is possible but unwise. A stored change is not asked again."""

    def for_another_sample(self, n: int) -> "Change | None":
        """The change for n other cases of the same variables, if it means anything there."""
        return self

    def on_rows(self, new_rows: Mapping[int, int]) -> "Change | None":
        """The change for the same cases under other numbers. A case that is gone has none."""
        return self

    def renamed(self, name: str) -> str:
        """What a variable is called after this change."""
        return name

    def former(self, name: str) -> str:
        """What a variable was called before this change."""
        return name


def apply(data: Dataset, change: Change) -> Dataset:
    changed = replay(data, [change])
    change.check(data, changed)
    return changed


def replay(data: Dataset, changes: Iterable[Change]) -> Dataset:
    if not (changes := tuple(changes)):
        return data
    for change in changes:
        data = change.applied_to(data)
    history = (*data.history, *(change.describe() for change in changes if change.alters_values))
    with room.for_numbers(len(data.frame) * sum(bool(variable.derived) for variable in data.variables.values())):
        return replace(data, history=history).recomputed()


def check_rows(data: Dataset, rows: Iterable[int]) -> None:
    if unknown := [row for row in rows if not 1 <= row <= len(data.frame)]:
        raise RegressionError(f"The data have no row {listing(unknown)}.")


def check_room_for_rows(data: Dataset, more: int) -> None:
    rows, columns = data.frame.shape
    if rows + more > MAX_ROWS or (rows + more) * columns > MAX_CELLS:
        raise RegressionError(f"The limit is {count(MAX_ROWS, 'row')} and {count(MAX_CELLS, 'cell')}.")


def existing(data: Dataset, name: str) -> Variable:
    if name not in data.variables:
        raise RegressionError(f"The data have no variable called “{name[:60]}”.")
    return data.variables[name]


def measured(data: Dataset, name: str, *, or_prepared: bool = False) -> Variable:
    """A variable that has values of its own, and so can be changed."""
    variable = existing(data, name)
    if variable.derived or (variable.prepared and not or_prepared):
        raise RegressionError(f"“{data.label(name)}” is computed from other variables. Change those instead.")
    return variable


def check_not_prepared_from(data: Dataset, name: str) -> None:
    users = [f"“{v.label}”" for v in data.variables.values() if v.prepared and name in v.prepared.sources]
    if users := users or ["a condition" for condition in data.conditions if condition.variable == name]:
        raise RegressionError(f"“{data.label(name)}” is used in {users[0]}. Remove that first, under Prepare.")


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise RegressionError(f"A name needs 1 to {LONGEST_NAME} ordinary characters.")
    return name


def with_preparation(data: Dataset, name: str, **settings: Any) -> Dataset:
    """With other settings for one prepared variable."""
    variable = data.variables[name]
    prepared = variable.prepared and replace(variable.prepared, **settings)
    return replace(data, variables={**data.variables, name: replace(variable, prepared=prepared)})


def without_variables(data: Dataset, gone: Collection[str]) -> Dataset:
    variables = {name: variable for name, variable in data.variables.items() if name not in gone}
    return replace(data, frame=data.frame.drop(columns=list(gone), errors="ignore"), variables=variables)


def with_columns(data: Dataset, columns: dict[str, pd.Series | float]) -> Dataset:
    return replace(data, frame=with_values(data.frame, columns))
