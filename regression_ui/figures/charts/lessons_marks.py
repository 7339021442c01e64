"""The marks that the lessons' charts are made of."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from regression_core import Fit
from regression_core.arrays import Floats
from regression_core.results.sampling import drawn_positions
from regression_ui import text, theme
from regression_ui.figures.charts import new_figure

Mark = dict[str, Any]
HEIGHT = 380


def line(x: ArrayLike, y: ArrayLike, colour: str = theme.MODEL, width: float = 3, dash: str = "solid") -> Mark:
    style = {"color": colour, "width": width, "dash": dash}
    return {"x": np.asarray(x), "y": np.asarray(y), "mode": "lines", "line": style, "hoverinfo": "skip"}


def dots(x: ArrayLike, y: ArrayLike, colour: str = theme.NEUTRAL, size: float = 0, **marker: Any) -> Mark:
    across = np.asarray(x)
    few = len(across) <= 50
    style = {"color": colour, "size": size or (11 if few else 5), "opacity": 1 if few else 0.45, **marker}
    return {"x": across, "y": np.asarray(y), "mode": "markers", "marker": style, "hoverinfo": "x+y"}


def label(figure: go.Figure, x: float, y: float, words: str, colour: str = "", **place: Any) -> None:
    """`words` may hold Plotly's markup, so users' text must come through `text.plotly`."""
    font = {"size": 14, "color": colour or None}
    figure.add_annotation({"x": float(x), "y": float(y), "text": words, "showarrow": False, "font": font} | place)


def upright(figure: go.Figure, x: float, words: str, colour: str, height: float = 1, dash: str = "solid") -> None:
    """A labelled vertical line, up to a share of the chart's height."""
    style = {"color": colour, "width": 2, "dash": dash}
    figure.add_shape({"type": "line", "x0": x, "x1": x, "y0": 0, "y1": height, "yref": "paper", "line": style})
    label(figure, x, height, words, colour, yref="paper", yanchor="bottom")


def legend_below(figure: go.Figure) -> go.Figure:
    place = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}
    return figure.update_layout(showlegend=True, legend=place | {"itemclick": False, "itemdoubleclick": False})


def axes_of(model: Fit, height: int = HEIGHT) -> go.Figure:
    """An empty chart of the outcome against the first predictor."""
    return new_figure(text.plotly(model.label(model.predictors[0])), text.plotly(model.label(model.outcome)), height)


def cases(model: Fit, colour: str = theme.NEUTRAL) -> Mark:
    drawn = drawn_positions(model.n)
    return dots(model.design[drawn, 0], model.observed[drawn], colour) | {"showlegend": False}


def ends_of(model: Fit) -> Floats:
    x = model.design[:, 0]
    return np.array([x.min(), x.max()])


def fitted_line(model: Fit, **style: Any) -> Mark:
    ends = ends_of(model)
    return line(ends, model.predict(ends[:, None]), **style)


def scatter(model: Fit, height: int = HEIGHT) -> go.Figure:
    return axes_of(model, height).add_traces([fitted_line(model), cases(model)])
