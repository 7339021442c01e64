"""The dots, lines and labels that every Plotly chart is made of.

Only a mark with a `name` appears in a legend. Any other setting of a trace can be added with `|`.
Words may hold Plotly's markup, so users' text must come through `text.plotly`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from regression_core import Fit
from regression_core.arrays import Floats
from regression_ui import theme

Mark = dict[str, Any]
NO_HOVER: Mark = {"hoverinfo": "skip"}
# Groups differ in shape as well as in colour.
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x")


def dot_size(n: int) -> int:
    return 11 if n <= 15 else 9 if n <= 60 else 6 if n <= 600 else 4


def dots(
    x: ArrayLike, y: ArrayLike, colour: Any = theme.NEUTRAL, size: Any = None, name: str = "", n: int = 0, **marker: Any
) -> Mark:
    """Without a `size`, dots shrink and fade as they crowd. `n` is the whole crowd, when these are a part of it."""
    n = n or np.size(x)
    if size is None:
        size, marker = dot_size(n), {"opacity": 1 if n <= 15 else 0.75 if n <= 200 else 0.5} | marker
    style = {"color": colour, "size": size, **marker}
    return _trace(x, y, name) | {"mode": "markers", "marker": style, "hoverinfo": "x+y"}


def line(
    x: ArrayLike, y: ArrayLike, colour: str = theme.MODEL, width: float = 3, dash: str = "solid", name: str = ""
) -> Mark:
    return _trace(x, y, name) | {"mode": "lines", "line": {"color": colour, "width": width, "dash": dash}} | NO_HOVER


def fitted_line(model: Fit, across: ArrayLike | None = None, **style: Any) -> Mark:
    """The line of a model with one predictor, as wide as its cases or as the values in `across`."""
    x = model.design[:, 0] if across is None else np.asarray(across)
    ends = np.array([x.min(), x.max()])
    return line(ends, model.predict(ends[:, None]), **style)


def segments(
    start: Sequence[ArrayLike], end: Sequence[ArrayLike], colour: str, width: float = 0, name: str = ""
) -> Mark:
    """Many separate lines as one trace, from (x, y) to (x, y) or from (x, y, z) to (x, y, z). Thin in a crowd."""
    x, y, *z = map(_with_gaps, start, end)
    crowded = len(x) > 3 * 200
    mark = line(x, y, colour, width or (1 if crowded else 2), name=name)
    return mark | in_3d(z[0]) if z else mark


def in_3d(z: ArrayLike) -> Mark:
    return {"type": "scatter3d", "z": z} | NO_HOVER


def surface(x: ArrayLike, y: ArrayLike, z: ArrayLike, colour: str, opacity: float) -> Mark:
    style = {"colorscale": [[0, colour], [1, colour]], "showscale": False, "opacity": opacity}
    return {"type": "surface", "x": x, "y": y, "z": z} | style | NO_HOVER


def hover_rows(rows: Any) -> Mark:
    """Each dot names its row of the data, and a click reports that row."""
    return {"customdata": rows, "hovertemplate": "Row %{customdata}<extra></extra>"}


def hover_words(words: str | Sequence[str]) -> Mark:
    return {"hovertext": words, "hoverinfo": "text"}


def label(figure: go.Figure, x: float, y: float, words: str, colour: str = "", size: int = 14, **place: Any) -> None:
    font = {"size": size, "color": colour or None}
    figure.add_annotation({"x": float(x), "y": float(y), "text": words, "showarrow": False, "font": font} | place)


def vertical_line(figure: go.Figure, x: float, words: str, colour: str, height: float = 1, dash: str = "solid") -> None:
    """Up to a share of the chart's height, with a label on top."""
    style = {"color": colour, "width": 2, "dash": dash}
    figure.add_shape({"type": "line", "x0": x, "x1": x, "y0": 0, "y1": height, "yref": "paper", "line": style})
    label(figure, x, height, words, colour, yref="paper", yanchor="bottom")


def _trace(x: ArrayLike, y: ArrayLike, name: str) -> Mark:
    return {"x": np.asarray(x), "y": np.asarray(y), "name": name or None, "showlegend": bool(name)}


def _with_gaps(start: ArrayLike, end: ArrayLike) -> Floats:
    """One coordinate of the segments. Plotly lifts the pen at NaN."""
    first, last = np.broadcast_arrays(start, end)
    return np.column_stack([first, last, np.full(len(first), np.nan)]).ravel()
