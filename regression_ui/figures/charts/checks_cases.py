"""Which cases steer the model, and the line with and without one of them."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from regression_core import Fit
from regression_core.arrays import Integers
from regression_ui import theme
from regression_ui.figures.charts.checks import HEIGHT, compact_figure, dot_size, short

_LARGEST_DOT = 28
# Unless a case reaches this Cook's distance no dot gets the full size, so that harmless cases look harmless.
_LARGEST_DOT_COOK = 0.5
_RING = {"symbol": "circle-open", "color": theme.HIGHLIGHT, "line": {"width": 3}}


def influence_plot(statistics: pd.DataFrame, ranked: Integers, chosen: int) -> go.Figure:
    """`ranked` holds the positions to draw, most influential first. Each dot's customdata is its row."""
    cases = statistics.iloc[ranked]
    # A case with leverage 1 has no studentised residual or Cook's distance: it sits on 0, as large as any.
    x, y, cook = cases["leverage"].to_numpy(), cases["studentised"].fillna(0).to_numpy(), cases["cook"].to_numpy()
    share = np.nan_to_num(cook / max(np.nanmax(cook), _LARGEST_DOT_COOK), nan=1)
    smallest = dot_size(len(cases))
    sizes = smallest + (_LARGEST_DOT - smallest) * np.sqrt(share)
    figure = compact_figure("Leverage (unusual predictor values)", "Studentised residual", HEIGHT + 70)
    figure.add_scatter(
        x=x,
        y=y,
        customdata=cases.index.tolist(),
        mode="markers",
        marker={"color": theme.RESIDUAL, "size": sizes.round(1).tolist(), "opacity": 0.6, "line": {"width": 0}},
        unselected={"marker": {"opacity": 0.6}},
        hovertemplate="Row %{customdata}<extra></extra>",
    )
    at = ranked == chosen
    figure.add_scatter(
        x=x[at],
        y=y[at],
        mode="markers+text",
        text=[f"Row {statistics.index[chosen]}"],
        textposition="top center",
        cliponaxis=False,
        marker=_RING | {"size": float(sizes[at][0]) + 8},
        hoverinfo="skip",
    )
    figure.layout.yaxis.update(zeroline=True, zerolinecolor=theme.NEUTRAL, fixedrange=True)
    figure.layout.xaxis.update(rangemode="tozero", fixedrange=True)
    figure.layout.margin.t = 28
    return figure


def has_two_lines(model: Fit, without: Fit) -> bool:
    """Whether both models are a straight line in the same single variable."""
    factors = [factor for term in model.terms for factor in term.factors]
    return len(factors) == 1 and factors[0].group is None and without.terms == model.terms


def two_lines(model: Fit, without: Fit, drawn: Integers, chosen: int) -> go.Figure:
    x = model.design[:, 0]
    ends = np.array([x.min(), x.max()])
    figure = compact_figure(short(model.terms[0].label(model.columns)), short(model.label(model.outcome), 24), 195)
    dots = {"color": theme.NEUTRAL, "size": dot_size(len(drawn)) - 1, "opacity": 0.6}
    quiet = {"hoverinfo": "skip", "showlegend": False, "mode": "markers"}
    figure.add_scatter(x=x[drawn], y=model.observed[drawn], marker=dots, **quiet)
    for name, fitted, line in (
        ("With it", model, {"color": theme.MODEL}),
        ("Without it", without, {"color": theme.HIGHLIGHT, "dash": "dash"}),
    ):
        figure.add_scatter(
            x=ends, y=fitted.predict(ends[:, None]), name=name, mode="lines", line=line, hoverinfo="skip"
        )
    figure.add_scatter(x=x[[chosen]], y=model.observed[[chosen]], marker=_RING | {"size": 16}, **quiet)
    figure.update_layout(showlegend=True, legend={"orientation": "h", "y": 1, "yanchor": "bottom"})
    return figure
