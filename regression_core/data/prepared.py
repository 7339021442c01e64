"""Variables prepared from others: a scale, a difference, recoded groups, or a number cut into groups.

Each follows its sources case by case, so it stays right when a cell or a missing code changes. To a model it is a
measured variable: a slope is per point of the scale, not of its items.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, Self

import numpy as np
import pandas as pd

from regression_core.formatting import exact


@dataclass(frozen=True)
class Prepared(ABC):
    sources: tuple[str, ...]
    reference: str | None = field(default=None, kw_only=True)  # the group to put first
    by_hand: Mapping[int, float] = field(default_factory=dict, kw_only=True)  # by row: where a case was dragged

    @abstractmethod
    def computed(self, frame: pd.DataFrame) -> pd.Series: ...

    def column(self, frame: pd.DataFrame) -> pd.Series:
        values = self.computed(frame)
        if self.by_hand:
            values.loc[list(self.by_hand)] = list(self.by_hand.values())
        if values.dtype != "category":
            return values
        values = values.cat.remove_unused_categories()
        return values.cat.reorder_categories(sorted(values.cat.categories, key=lambda group: group != self.reference))

    def renamed(self, new_name: Callable[[str], str]) -> Self:
        return replace(self, sources=tuple(map(new_name, self.sources)))


@dataclass(frozen=True)
class Scale(Prepared):
    """The mean or sum of items. In a sum, a missing item counts as the mean of the case's other items."""

    is_reversed: tuple[bool, ...]
    ends: tuple[float, float]  # the lowest and the highest possible answer
    score: Literal["mean", "sum"]
    least: int  # with fewer items answered a case gets no score

    def items(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The answers, with the reversed items turned round."""
        items = {name: frame[name].astype(np.float64) for name in self.sources}
        for name in self.reversed_items:
            items[name] = sum(self.ends) - items[name]
        return pd.DataFrame(items, copy=False)

    @property
    def reversed_items(self) -> list[str]:
        return [name for name, is_reversed in zip(self.sources, self.is_reversed, strict=True) if is_reversed]

    def computed(self, frame: pd.DataFrame) -> pd.Series:
        items = self.items(frame)
        total, answered = items.sum(axis=1), items.count(axis=1)
        return total * (len(self.sources) if self.score == "sum" else 1) / answered.where(answered >= self.least)


@dataclass(frozen=True)
class Difference(Prepared):
    """The first source minus the second."""

    def computed(self, frame: pd.DataFrame) -> pd.Series:
        first, second = (frame[name].astype(np.float64) for name in self.sources)
        return first - second


@dataclass(frozen=True)
class Recoded(Prepared):
    """Each group of a category becomes another group, a number, or missing (None)."""

    becomes: Mapping[str, str | float | None]
    gives_numbers: bool

    def of(self, group: str) -> str | float | None:
        """A group that was added later keeps its name, and has no number."""
        return self.becomes.get(group, None if self.gives_numbers else group)

    def computed(self, frame: pd.DataFrame) -> pd.Series:
        source = frame[self.sources[0]].astype("category")
        new = [self.of(group) for group in source.cat.categories]
        values = pd.Series(np.array([*new, None], dtype=object)[source.cat.codes], index=source.index)
        if self.gives_numbers:
            return values.astype(np.float64)
        groups = dict.fromkeys(group for group in (*self.becomes.values(), *new) if group is not None)
        return values.astype(pd.CategoricalDtype(pd.Index(list(groups), dtype="str")))


@dataclass(frozen=True)
class Cut(Prepared):
    """A number in groups. A value on a cut point goes to the higher group."""

    points: tuple[float, ...]

    @property
    def groups(self) -> list[str]:
        points = list(map(exact, self.points))
        between = (f"{low} to under {high}" for low, high in pairwise(points))
        return [f"Under {points[0]}", *between, f"{points[-1]} or more"]

    def computed(self, frame: pd.DataFrame) -> pd.Series:
        source = frame[self.sources[0]].astype(np.float64)
        codes = np.where(source.isna(), -1, np.searchsorted(self.points, source, side="right"))
        return pd.Series(pd.Categorical.from_codes(codes, self.groups), index=source.index)
