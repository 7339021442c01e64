"""Which cases steer the model, and the line with and without one of them."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from regression_core import Fit
from regression_core.arrays import Floats, Integers
from regression_ui import theme
from regression_ui.figures.charts import LEGEND_ABOVE
from regression_ui.figures.charts.checks import HEIGHT, compact_figure, one_line
from regression_ui.figures.marks import NO_HOVER, Mark, dot_size, dots, fitted_line, hover_rows

_LARGEST_DOT = 28
# Unless a case reaches this Cook's distance no dot gets the full size, so that harmless cases look harmless.
_LARGEST_DOT_COOK = 0.5


def influence_plot(statistics: pd.DataFrame, ranked: Integers, chosen: int) -> go.Figure:
    """`ranked` holds the positions to draw, most influential first. Each dot's customdata is its row."""
    cases = statistics.iloc[ranked]
    # A case with leverage 1 has no studentised residual or Cook's distance: it sits on 0, as large as any.
    x, y, cook = cases["leverage"].to_numpy(), cases["studentised"].fillna(0).to_numpy(), cases["cook"].to_numpy()
    share = np.nan_to_num(cook / max(np.nanmax(cook), _LARGEST_DOT_COOK), nan=1)
    smallest = dot_size(len(cases))
    sizes = smallest + (_LARGEST_DOT - smallest) * np.sqrt(share)
    figure = compact_figure("Leverage (unusual predictor values)", "Studentised residual", HEIGHT + 70)
    cloud = dots(x, y, theme.RESIDUAL, sizes.round(1).tolist(), opacity=0.6, line={"width": 0})
    figure.add_trace(cloud | hover_rows(cases.index.tolist()))
    at = ranked == chosen
    words = {"mode": "markers+text", "text": [f"Row {statistics.index[chosen]}"], "textposition": "top center"}
    figure.add_trace(_ring(x[at], y[at], float(sizes[at][0]) + 8) | words | {"cliponaxis": False})
    figure.layout.yaxis.update(zeroline=True, zerolinecolor=theme.NEUTRAL, fixedrange=True)
    figure.layout.xaxis.update(rangemode="tozero", fixedrange=True)
    figure.layout.margin.t = 28
    return figure


def has_two_lines(model: Fit, without: Fit) -> bool:
    """Whether both models are a straight line in the same single variable."""
    factors = [factor for term in model.terms for factor in term.factors]
    return len(factors) == 1 and factors[0].group is None and without.terms == model.terms


def two_lines(model: Fit, without: Fit, drawn: Integers, chosen: int) -> go.Figure:
    x, y = model.design[:, 0], model.observed
    titles = one_line(model.terms[0].label(model.columns)), one_line(model.label(model.outcome), 24)
    marks = [
        dots(x[drawn], y[drawn], size=dot_size(len(drawn)) - 1, opacity=0.6) | NO_HOVER,
        fitted_line(model, x, width=2, name="With it"),
        fitted_line(without, x, colour=theme.HIGHLIGHT, width=2, dash="dash", name="Without it"),
        _ring(x[[chosen]], y[[chosen]], 16),
    ]
    return compact_figure(*titles, 195, LEGEND_ABOVE).add_traces(marks)


def _ring(x: Floats, y: Floats, size: float) -> Mark:
    return dots(x, y, theme.HIGHLIGHT, size, symbol="circle-open", line={"width": 3}) | NO_HOVER
