"""Everything that a student would be sorry to lose, as one immutable value."""

import math
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Literal

from regression_core.data.changes import Change
from regression_core.data.model import Model
from regression_core.data.what_if import WhatIf
from regression_core.errors import RegressionError
from regression_core.simulation.recipes import Recipe

Tool = Literal["", "own-line", "sliders"]

STEEPEST_TILT = 45


@dataclass(frozen=True)
class OwnData:
    """Names a table that the student brought. Its cells travel apart from the record, and only once."""

    name: str
    key: str = field(default_factory=lambda: token_hex(8))


Source = str | Recipe | OwnData  # a string is an example's key


@dataclass(frozen=True)
class View:
    """How the Lab shows the model. No other page depends on it."""

    axis: str = ""  # "" lets the model decide; else "predicted", "cases", or "x:" and a predictor's name
    squares: bool = False
    tool: Tool = ""
    lecture: bool = False
    own_line: tuple[float, float] | None = None  # the student's b0 and b1
    previous: tuple[str, ...] | None = None  # the predictors before the last change
    what_if: WhatIf = field(default_factory=WhatIf)
    turn: tuple[float, float] | None = None  # of a plane, in degrees: round the vertical axis, and above the floor
    against: bool = False  # whether a simpler model takes the place of the mean

    def __post_init__(self) -> None:
        if not all(math.isfinite(b) and abs(b) < 1e150 for b in self.own_line or ()):
            raise RegressionError("A line needs two ordinary numbers.")
        if self.turn and not (abs(self.turn[0]) <= 360 and 0 <= self.turn[1] <= STEEPEST_TILT):
            raise RegressionError("It asks for a turn that does not exist.")


@dataclass(frozen=True)
class Record:
    source: Source
    changes: tuple[Change, ...] = ()
    model: Model | None = None  # None opens the model that the data start with
    view: View = field(default_factory=View)

    @property
    def is_private(self) -> bool:
        """Whether it holds or names values that the student brought or typed."""
        return isinstance(self.source, OwnData) or any(change.is_private for change in self.changes)

    @property
    def recipe(self) -> Recipe | None:
        return self.source if isinstance(self.source, Recipe) else None

    @property
    def table_key(self) -> str | None:
        return self.source.key if isinstance(self.source, OwnData) else None
