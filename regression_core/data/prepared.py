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

from regression_core.arrays import Floats
from regression_core.fitting.least_squares import ROUNDING
from regression_core.formatting import exact

# A computed number is rounded to this many decimals, where that removes nothing but floating-point error.
DECIMALS = 9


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

    def answers(self, frame: pd.DataFrame) -> Floats:
        """(items, cases), with the reversed items turned round."""
        answers = _numbers(frame, self.sources)
        turned = np.array(self.is_reversed)
        answers[turned] = sum(self.ends) - answers[turned]
        return answers

    @property
    def reversed_items(self) -> list[str]:
        return [name for name, is_reversed in zip(self.sources, self.is_reversed, strict=True) if is_reversed]

    def computed(self, frame: pd.DataFrame) -> pd.Series:
        answers = self.answers(frame)
        missing = np.isnan(answers)
        answers[missing] = 0
        answered = len(answers) - missing.sum(axis=0)
        with np.errstate(all="ignore"):  # a cell may be infinite
            total = answers.sum(axis=0) * (len(answers) if self.score == "sum" else 1)
            scores = total / np.where(answered >= self.least, answered, np.nan)
            return pd.Series(_as_on_paper(scores, answers), index=frame.index)


@dataclass(frozen=True)
class Difference(Prepared):
    """The first source minus the second."""

    def computed(self, frame: pd.DataFrame) -> pd.Series:
        parts = _numbers(frame, self.sources)
        with np.errstate(all="ignore"):  # a cell may be infinite
            return pd.Series(_as_on_paper(parts[0] - parts[1], parts), index=frame.index)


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
        codes = source.cat.codes.to_numpy()  # −1, for a missing value, picks the last place
        if self.gives_numbers:
            return pd.Series(np.array([*new, None], dtype=np.float64)[codes], index=source.index)
        named = dict.fromkeys(group for group in (*self.becomes.values(), *new) if group is not None)
        groups = pd.Index(list(named), dtype="str")
        places = np.append(groups.get_indexer(pd.Index(new, dtype="str")), -1)
        return pd.Series(pd.Categorical.from_codes(places[codes], groups), index=source.index)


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


def _numbers(frame: pd.DataFrame, names: tuple[str, ...]) -> Floats:
    """(names, cases)."""
    return np.array([frame[name].to_numpy(np.float64) for name in names])


def _as_on_paper(values: Floats, parts: Floats) -> Floats:
    """8.2 − 7.2 is 1, and not the 0.9999999999999991 that would fail "at least 1" and fall into the lower group."""
    rounded = values.round(DECIMALS) + 0.0  # never −0
    has_room = np.abs(values) * 10**DECIMALS < 2**53  # above this, rounding adds an error of its own
    is_error = np.abs(rounded - values) <= ROUNDING * np.abs(parts).sum(axis=0)
    return np.where(has_room & is_error, rounded, values)
