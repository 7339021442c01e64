"""Charts with a row for each term or predictor."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.predictors.hierarchy import Step
from regression_core.predictors.intervals import Intervals
from regression_core.predictors.sentences import names
from regression_core.predictors.shares import Shares
from regression_core.predictors.tables import variable_labels
from regression_core.results.tables import interval
from regression_ui import text, theme
from regression_ui.figures.charts import LEGEND_BELOW, new_figure
from regression_ui.figures.marks import NO_HOVER, dots, hover_words, segments
from regression_ui.text import wrapped

MOST_WRITTEN_CORRELATIONS = 11
# Blocks are parts of SSm, so they take its hue.
BLUES = ("#4AA3DB", "#BBDDF3", "#7FBFE7", "#DCEDF9")


def coefficient_plot(model: Fit, intervals: Intervals) -> go.Figure:
    """Slopes in different units share the scale of β. A dot is white where its interval includes 0."""
    labels = model.term_labels
    b, low, high = model.slopes, intervals.low[1:], intervals.high[1:]
    scale = model.decomposition.lengths / model.ss_total**0.5
    ticks = [
        f"{wrapped(label, lines=2)}<br><b>b = {fmt.number(slope)}</b>, β = {fmt.bounded(beta, 2)}"
        for label, slope, beta in zip(labels, b, b * scale, strict=True)
    ]
    figure = _row_figure(ticks, "Standardised slope β", row_height=58)
    rows, includes_zero = np.arange(len(b)), (low <= 0) & (high >= 0)
    figure.add_trace(segments((low * scale, rows), (high * scale, rows), theme.MODEL, 3))
    hover = [
        f"{text.plotly(label)}<br>b = {fmt.number(slope)} {interval(*ends)}<br>β = {fmt.bounded(beta)}"
        for label, slope, beta, *ends in zip(labels, b, b * scale, low, high, strict=True)
    ]
    colours, edge = np.where(includes_zero, "#fff", theme.MODEL), {"color": theme.MODEL, "width": 2}
    figure.add_trace(dots(b * scale, rows, colours, 12, line=edge) | hover_words(hover))
    return _around_zero(figure, np.concatenate([b * scale, low * scale, high * scale]))


def alone_and_together_plot(model: Fit, table: pd.DataFrame) -> go.Figure:
    """`table` is `alone_and_together`."""
    figure = _row_figure([wrapped(label) for label in model.term_labels], "Standardised slope β", legend=True)
    rows = np.arange(len(table))
    figure.add_trace(segments((table["beta_alone"], rows), (table["beta"], rows), theme.NEUTRAL, 2))
    ring: dict[str, Any] = {"symbol": "circle-open", "line": {"width": 2}}
    for name, suffix, colour, size, marker in (
        ("Alone", "_alone", theme.NEUTRAL, 16, ring),
        ("With the others", "", theme.MODEL, 11, {}),
    ):
        values = zip(table[f"b{suffix}"], table[f"beta{suffix}"], strict=True)
        hover = [f"{name}: b = {fmt.number(b)}, β = {fmt.bounded(beta)}" for b, beta in values]
        figure.add_trace(dots(table[f"beta{suffix}"], rows, colour, size, name, **marker) | hover_words(hover))
    return _around_zero(figure, table[["beta_alone", "beta"]].to_numpy())


def share_plot(model: Fit, result: Shares) -> go.Figure:
    """A waterfall, in which a negative shared part can run backward. Circles or slices cannot show that."""
    unique = list(result.unique.values())
    sizes = [*unique, result.shared, model.r_squared, 1 - model.r_squared]
    starts = [*np.cumsum([0, *unique]).tolist(), 0, model.r_squared]
    labels = [f"Unique to {model.label(name)}" for name in result.unique]
    labels += ["Shared" + " (negative)" * (result.shared < 0), "Together: R²", "Left over"]
    figure = _row_figure([wrapped(label, 19, 2) for label in labels], "Share of SSt", row_height=42)
    figure.add_bar(
        x=sizes,
        base=starts,
        y=np.arange(len(sizes)),
        orientation="h",
        width=0.62,
        marker={
            "color": [*[theme.MODEL] * (len(sizes) - 1), theme.RESIDUAL],
            "opacity": [*[0.7] * (len(sizes) - 2), 1, 1],
            "pattern": {"shape": [*[""] * len(unique), "/", "", ""]},
        },
        hoverinfo="skip",
    )
    ends = [max(start, start + size) for start, size in zip(starts, sizes, strict=True)]
    written = {"mode": "text", "text": [f" {fmt.bounded(size)}" for size in sizes], "textposition": "middle right"}
    figure.add_trace({"x": ends, "y": np.arange(len(sizes)), "cliponaxis": False} | written | NO_HOVER)
    return figure.update_layout(xaxis={"range": [0, max(ends) * 1.05]}, margin={"r": 40})


def order_plot(model: Fit, steps: Sequence[Step], reverse: Sequence[Step]) -> go.Figure:
    """SSt as a bar, cut in the student's order of entry and in the opposite one."""
    orders = {"Your<br>order": steps, "Reversed": reverse} if len(steps) > 1 else {"SSt": steps}
    figure = _row_figure(list(orders), "Share of SSt", legend=True)
    for index, step in enumerate(steps):
        places = [[other.block for other in order].index(step.block) for order in orders.values()]
        entries = [order[place] for order, place in zip(orders.values(), places, strict=True)]
        sizes = [entry.r_squared_change for entry in entries]
        starts = [entry.r_squared - entry.r_squared_change for entry in entries]
        name = wrapped(f"({index + 1}) {names(model, step.block, 3)}", 34, 1)
        _add_bar(figure, name, starts, sizes, BLUES[index % len(BLUES)], index + 1)
    _add_bar(
        figure, "Left over (SSr)", [model.r_squared] * len(orders), [1 - model.r_squared] * len(orders), theme.RESIDUAL
    )
    return figure.update_layout(
        barmode="overlay",
        height=250 + 20 * min(len(steps), 20),
        uniformtext={"mode": "hide", "minsize": 12},
        xaxis={"range": [0, 1]},
        margin={"r": 20},
    )


def correlation_plot(model: Fit, matrix: pd.DataFrame) -> go.Figure:
    """The lower triangle. Columns go by number, which leaves the width to the cells."""
    labels = [f"{number}. {label}" for number, label in enumerate(variable_labels(model), 1)]
    r, size = matrix.to_numpy(), len(labels)
    shown = np.tri(size, dtype=bool)
    lines = 2 if size <= 12 else 1
    figure = _row_figure([wrapped(label, 19, lines) for label in labels], "", row_height=23 * lines)
    figure.add_heatmap(
        z=np.where(shown & ~np.eye(size, dtype=bool), r, np.nan),
        x=np.arange(1, size + 1),
        text=[[fmt.bounded(r[i, j], 2) if j < i else "" for j in range(size)] for i in range(size)],
        texttemplate="%{text}" if size <= MOST_WRITTEN_CORRELATIONS else None,
        textfont={"color": "#14171c"},
        hovertemplate="r = %{text}<extra></extra>",
        hoverongaps=False,
        colorscale=[[0, theme.HIGHLIGHT], [0.5, "#EEF0F3"], [1, theme.GROUPS[2]]],
        zmin=-1,
        zmax=1,
        showscale=size > MOST_WRITTEN_CORRELATIONS,
        colorbar={"thickness": 10},
        xgap=2,
        ygap=2,
    )
    axis = {"showgrid": False, "range": [0.5, size - 0.5], "dtick": 1 + size // 25, "tick0": 1}
    return figure.update_layout(xaxis=axis | {"title": {"text": "Variable number"}})


def _row_figure(labels: Sequence[str], x_title: str, row_height: int = 54, legend: bool = False) -> go.Figure:
    """Rows go by position, because two labels may be alike. The labels are escaped already."""
    figure = new_figure(x_title, height=max(230, 100 + row_height * len(labels) + 20 * legend))
    rows = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "range": [len(labels) - 0.5, -0.6],
        "showgrid": False,
        "tickfont": {"size": 13},
    }
    return figure.update_layout(yaxis=rows, xaxis={"showgrid": True}, showlegend=legend, legend=LEGEND_BELOW)


def _around_zero(figure: go.Figure, values: Any) -> go.Figure:
    low, high = float(np.nanmin(values, initial=0)), float(np.nanmax(values, initial=0))
    room = 0.08 * (high - low) or 1
    zero = {"zeroline": True, "zerolinecolor": theme.NEUTRAL, "zerolinewidth": 2}
    return figure.update_layout(xaxis={"range": [low - room, high + room], **zero})


def _add_bar(
    figure: go.Figure, name: str, starts: list[float], sizes: list[float], colour: str, block: int = 0
) -> None:
    """Each block has a number too, and is hatched once the colours repeat."""
    number, hatched = f"({block})<br>" * bool(block), block > len(BLUES)
    figure.add_bar(
        x=sizes,
        base=starts,
        y=list(range(len(sizes))),
        orientation="h",
        width=0.74,
        name=name,
        marker={"color": colour, "line": {"color": "#fff", "width": 1}, "pattern": {"shape": "/" * hatched}},
        text=[f"{number}{fmt.bounded(size, 2)}" for size in sizes],
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont={"color": "#000"},
        hovertext=[f"{name}: {fmt.bounded(size)}" for size in sizes],
        hoverinfo="text",
    )
