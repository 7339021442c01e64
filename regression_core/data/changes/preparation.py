"""The changes that prepare data for a model: new variables, and which cases to keep."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regression_core.data.changes.base import Change, checked_name, existing, with_columns, without_variables
from regression_core.data.conditions import Condition, Relation
from regression_core.data.dataset import Dataset, Kind, Variable
from regression_core.data.model_rules import impossible_answer
from regression_core.data.prepared import Cut, Difference, Prepared, Recoded, Scale
from regression_core.data.reading import parse_number
from regression_core.errors import RegressionError
from regression_core.formatting import count, listing
from regression_core.limits import MAX_CELLS, MAX_GROUPS

MOST_ITEMS = 100
MOST_CONDITIONS = 20
FEWEST_KEPT = 3


@dataclass(frozen=True)
class MakeScale(Change):
    """The mean or sum of `items`, for cases that answered `least` of them. A reversed answer is low + high − it."""

    code = "scale"
    alters_values = False
    name: str
    items: tuple[str, ...]
    reverse: tuple[str, ...]
    low: float
    high: float
    score: Literal["mean", "sum"]
    least: int

    @property
    def scale(self) -> Scale:
        is_reversed = tuple(item in self.reverse for item in self.items)
        return Scale(self.items, is_reversed, (self.low, self.high), self.score, self.least)

    def applied_to(self, data: Dataset) -> Dataset:
        if not 2 <= len(set(self.items)) == len(self.items) <= MOST_ITEMS or not set(self.reverse) <= set(self.items):
            raise RegressionError(f"A scale is made from 2 to {MOST_ITEMS} different items.")
        if not 1 <= self.least <= len(self.items):
            raise RegressionError(f"The number of answers that a case needs must lie between 1 and {len(self.items)}.")
        if not (math.isfinite(self.low + self.high) and (self.low < self.high or not self.reverse)):
            raise RegressionError("The lowest possible answer must be below the highest.")
        return _with_prepared(data, self.name, self.scale, "number", "number")

    def check(self, before: Dataset, after: Dataset) -> None:
        if self.reverse and (problem := impossible_answer(before, self.scale)):
            raise RegressionError(problem)

    def describe(self) -> str:
        return f"Made the scale {self.name} from {count(len(self.items), 'item')}"


@dataclass(frozen=True)
class Subtract(Change):
    code = "minus"
    alters_values = False
    name: str
    first: str
    second: str

    def applied_to(self, data: Dataset) -> Dataset:
        if self.first == self.second:
            raise RegressionError("A difference is made from two different numbers.")
        return _with_prepared(data, self.name, Difference((self.first, self.second)), "number", "number")

    def describe(self) -> str:
        return f"Made {self.name} as {self.first} minus {self.second}"


@dataclass(frozen=True)
class Recode(Change):
    """The group `old[i]` becomes `new[i]`, or missing if that is empty. Groups with the same new name merge."""

    code = "recode"
    alters_values = False
    name: str
    variable: str
    old: tuple[str, ...]
    new: tuple[str, ...]
    kind: Literal["category", "number"]

    def applied_to(self, data: Dataset) -> Dataset:
        if not len(set(self.old)) == len(self.old) == len(self.new) or not any(text.strip() for text in self.new):
            raise RegressionError("Give at least one group a new value.")
        recoded = Recoded((self.variable,), dict(zip(self.old, self._values(), strict=True)), self.kind == "number")
        return _with_prepared(data, self.name, recoded, "category", self.kind)

    def _values(self) -> Sequence[str | float | None]:
        texts = [" ".join(text.split()) for text in self.new]
        if self.kind == "number":
            return [typed_number(text) if text else None for text in texts]
        spellings: dict[str, str] = {}  # "other" must not start a second group beside "Other"
        return [spellings.setdefault(text.casefold(), text) or None for text in texts]

    def describe(self) -> str:
        return f"Recoded {self.variable} into {self.name}"


@dataclass(frozen=True)
class CutIntoGroups(Change):
    code = "cut"
    alters_values = False
    name: str
    variable: str
    points: tuple[float, ...]

    def applied_to(self, data: Dataset) -> Dataset:
        if not (0 < len(self.points) < MAX_GROUPS and all(map(math.isfinite, self.points))):
            raise RegressionError(f"Give 1 to {MAX_GROUPS - 1} cut points, such as 30 50.")
        cut = Cut((self.variable,), tuple(sorted(set(self.points))))
        return _with_prepared(data, self.name, cut, "number", "category")

    def check(self, before: Dataset, after: Dataset) -> None:
        if after.sample(self.name).nunique() < 2:
            raise RegressionError("These cut points put every case in one group. Choose points inside the range.")

    def describe(self) -> str:
        return f"Cut {self.variable} into the groups of {self.name}"


@dataclass(frozen=True)
class RemovePrepared(Change):
    """A prepared variable goes, with all that was made from it."""

    code = "unmake"
    alters_values = False
    name: str

    def applied_to(self, data: Dataset) -> Dataset:
        if not existing(data, self.name).prepared:
            raise RegressionError(f"“{data.label(self.name)}” is part of the data, so it cannot be removed.")
        gone = [name for name in data.variables if self.name in data.lineage(name)]
        if any(condition.variable in gone for condition in data.conditions):
            raise RegressionError(
                f"“{data.label(self.name)}” decides which cases are kept. Remove that condition first."
            )
        return without_variables(data, gone)

    def describe(self) -> str:
        return f"Removed {self.name}"


@dataclass(frozen=True)
class KeepCases(Change):
    """From now on only the cases that meet all of exactly these conditions count."""

    code = "keep"
    alters_values = False
    variables: tuple[str, ...]
    relations: tuple[Relation, ...]
    values: tuple[float | tuple[str, ...], ...]  # a number, or for "in" the groups

    @classmethod
    def of(cls, conditions: Iterable[Condition]) -> "KeepCases":
        unique = dict.fromkeys(conditions)
        values = tuple(each.groups if each.relation == "in" else each.value for each in unique)
        return cls(tuple(each.variable for each in unique), tuple(each.relation for each in unique), values)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(
            Condition(name, relation, groups=value) if isinstance(value, tuple) else Condition(name, relation, value)
            for name, relation, value in zip(self.variables, self.relations, self.values, strict=True)
        )

    def applied_to(self, data: Dataset) -> Dataset:
        if not len(self.variables) == len(self.relations) == len(self.values) <= MOST_CONDITIONS:
            raise RegressionError(f"Give at most {MOST_CONDITIONS} conditions, each with a variable and a value.")
        for each, value in zip(self.conditions, self.values, strict=True):
            _check_source(data, each.variable, "category" if each.relation == "in" else "number")
            if not (each.groups if each.relation == "in" else not isinstance(value, tuple) and math.isfinite(value)):
                raise RegressionError(f"Say which values of “{data.label(each.variable)}” to keep.")
        return replace(data, conditions=self.conditions)

    def check(self, before: Dataset, after: Dataset) -> None:
        is_stricter = not set(self.conditions) <= set(before.conditions)
        if is_stricter and (kept := int(after.included.sum())) < FEWEST_KEPT:
            raise RegressionError(f"That would keep {count(kept, 'case')}, and a model needs at least {FEWEST_KEPT}.")

    def describe(self) -> str:
        if not self.variables:
            return "Kept all cases again"
        return f"Kept the cases where {listing((each.in_words() for each in self.conditions), 3)}"


def typed_number(text: str) -> float:
    number = parse_number(text)
    if number is None or not math.isfinite(number):
        raise RegressionError(f"“{text[:30]}” is not a number." if text.strip() else "Type a number.")
    return number


def _check_source(data: Dataset, name: str, kind: Kind) -> None:
    """A centred variable depends on which cases are kept, so it cannot help to decide that."""
    variable = existing(data, name)
    if variable.derived:
        raise RegressionError(f"“{variable.label}” is a term of a model. Use the variable that it is made from.")
    if variable.kind != kind:
        raise RegressionError(f"“{variable.label}” is not a {kind}.")


def _with_prepared(data: Dataset, name: str, prepared: Prepared, takes: Kind, gives: Kind) -> Dataset:
    for source in prepared.sources:
        _check_source(data, source, takes)
    if name != checked_name(name):
        raise RegressionError("A name has no spaces at its ends, and no double ones.")
    if any(name in (other, variable.label) for other, variable in data.variables.items()):
        raise RegressionError(f"Another variable is called “{name}” already. Choose a different name.")
    if len(data.frame) * (len(data.variables) + 1) > MAX_CELLS:
        raise RegressionError(f"There is no room for another variable: the limit is {count(MAX_CELLS, 'cell')}.")
    # Derived columns are filled in last, but keep their places before this one.
    waiting = [other for other, known in data.variables.items() if known.kind == "number" and other not in data.frame]
    data = with_columns(data, dict.fromkeys(waiting, np.nan) | {name: prepared.column(data.frame)})
    return replace(data, variables={**data.variables, name: Variable(name, gives, prepared=prepared)})
