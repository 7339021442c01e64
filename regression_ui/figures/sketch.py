"""Small figures as plain SVG: they print, need no library in the browser, and are cheap enough to send by the dozen.

Places are percentages of the figure, so it fills any width while its text and dots keep their size.
A mark's `style` is a list of classes from sketch.css. Words are plain text.
"""

from dataclasses import dataclass
from html import escape
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from regression_core.arrays import Floats
from regression_ui.figures.axes import Axis

STYLE = Path(__file__).with_suffix(".css")


def bare_axis(low: float, high: float) -> Axis:
    return Axis("", low, high, ())


@dataclass(frozen=True)
class Sketch:
    x_axis: Axis
    y_axis: Axis

    def html(self, marks: str, description: str, shape: str = "") -> str:
        """The marks within their axes. `shape` is "" or "low"."""
        x_axis, y_axis = self.x_axis, self.y_axis
        levels = [value for value, _ in y_axis.ticks] + [y_axis.low] * bool(x_axis.ticks)
        frame = [self.segments((x_axis.low, levels), (x_axis.high, levels), "grid")]
        frame += [self.label(x_axis.low, y, words, "axis end", -6, 4) for y, words in y_axis.ticks]
        frame += [self.label(x, y_axis.low, words, "axis", dy=17) for x, words in x_axis.ticks]
        widest = max((len(words) for _, words in y_axis.ticks), default=0)
        return (
            f'<div class="sketch {shape}" role="img" aria-label="{escape(description)}">'
            f'<span>{escape(y_axis.title)}</span><svg style="--ticks:{widest}ch">{"".join(frame)}{marks}</svg>'
            f"<span>{escape(x_axis.title)}</span></div>"
        )

    def line(self, x: ArrayLike, y: ArrayLike, style: str = "") -> str:
        """Through these points, and cut off at the edge of the figure."""
        return _path("M" + " ".join(f"{a},{b}" for a, b in self._places(x, y)), style)

    def segments(self, start: tuple[ArrayLike, ArrayLike], end: tuple[ArrayLike, ArrayLike], style: str) -> str:
        x0, y0, x1, y1 = np.broadcast_arrays(*start, *end)
        ends = zip(self._places(x0, y0), self._places(x1, y1), strict=True)
        return _path("".join(f"M{a},{b} {c},{d}" for (a, b), (c, d) in ends), style)

    def dots(self, x: ArrayLike, y: ArrayLike, style: str = "", radius: float = 0) -> str:
        places = self._places(x, y)
        radius = radius or (4.5 if len(places) <= 30 else 3 if len(places) <= 200 else 1.5)
        circles = "".join(f'<circle cx="{a}%" cy="{b}%" r="{radius}"/>' for a, b in places)
        return f'<g class="{style}">{circles}</g>'

    def label(self, x: ArrayLike, y: ArrayLike, words: str, style: str = "", dx: int = 0, dy: int = 0) -> str:
        """Centred, unless the style holds "start" or "end". The nudges are in pixels, to the right and down."""
        ((a, b),) = self._places(x, y)
        return f'<text class="{style}" x="{a}%" y="{b}%" dx="{dx}" dy="{dy}">{escape(words)}</text>'

    def inwards(self, x: float) -> str:
        """The style that keeps a label at this x inside the figure."""
        return "start" if x < (self.x_axis.low + self.x_axis.high) / 2 else "end"

    def _places(self, x: ArrayLike, y: ArrayLike) -> list[list[float]]:
        across, up = np.broadcast_arrays(_share(x, self.x_axis), _share(y, self.y_axis))
        return list(np.column_stack([100 * across, 100 - 100 * up]).round(2).tolist())


def _share(values: ArrayLike, axis: Axis) -> Floats:
    return (np.atleast_1d(np.asarray(values, dtype=np.float64)) - axis.low) / (axis.high - axis.low)


def _path(steps: str, style: str) -> str:
    """A path takes no percentages, so it gets a stretched square of its own."""
    return f'<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="{style}" d="{steps}"/></svg>'
