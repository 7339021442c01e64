"""A plot as plain marks and plain text. The pages paint it with Plotly, and documents with Matplotlib."""

from dataclasses import dataclass
from typing import Literal

from regression_core.arrays import Floats, Integers
from regression_core.results import colours


@dataclass(frozen=True, eq=False)
class Marks:
    """In a line, NaN lifts the pen. "means" are large dots joined by a line. Bars are equally far apart."""

    kind: Literal["dots", "line", "means", "bars", "segments"]
    x: Floats
    y: Floats
    colour: str = colours.NEUTRAL
    style: int = 0  # groups differ in their dashes and symbols too
    name: str = ""  # in the legend
    rows: Integers | None = None  # of the dots
    start: Floats | None = None  # a segment runs upright from here to y


@dataclass(frozen=True, eq=False)
class Panel:
    x_title: str
    y_title: str
    marks: tuple[Marks, ...]
    groups: tuple[str, ...] = ()  # the names of the places 0, 1, … on the horizontal axis
    legend: str = ""  # its title
    title: str = ""

    @property
    def n_dots(self) -> int:
        return sum(len(marks.x) for marks in self.marks if marks.kind == "dots")
