"""The three-panel figure in Plotly, for zooming and export."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from regression_core.arrays import Floats
from regression_core.results.wording import brief
from regression_ui import text, theme
from regression_ui.figures.axes import Axis
from regression_ui.figures.charts import new_figure, strokes
from regression_ui.figures.scene import PANELS, Scene, decimals_on

# Each panel's place as (left, right) and (bottom, top), in shares of the figure.
DOMAINS = {
    "total": ((0, 0.46), (0.63, 1)),
    "residual": ((0.54, 1), (0.63, 1)),
    "model": ((0.27, 0.73), (0, 0.37)),
}
MOST_GROUP_NAMES = 12
COLOURS = {"total": theme.TOTAL, "residual": theme.RESIDUAL, "model": theme.MODEL}


def three_panels(scene: Scene, height: int = 720) -> go.Figure:
    figure = new_figure(height=height)
    layout: dict[str, Any] = {"dragmode": "zoom", "margin": {"t": 60}, "annotations": []}
    for number, (panel, (symbol, title)) in enumerate(PANELS.items(), start=1):
        suffix = str(number) if number > 1 else ""
        across, up = DOMAINS[panel]
        figure.add_traces([trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for trace in _traces(scene, panel)])
        for letter, other, axis, domain in (("x", "y", scene.x_axis, across), ("y", "x", scene.y_axis, up)):
            place = {"domain": domain, "anchor": other + suffix, "matches": letter if suffix else None}
            layout[f"{letter}axis{suffix}"] = _axis(axis) | place
        heading = f'<span style="color:{COLOURS[panel]}"><b>{symbol} = {scene.sums[panel]}</b></span><br>{title}'
        layout["annotations"].append(_annotation(heading, across[0], up[1]))
    if scene.note:
        layout["annotations"].append(_annotation(scene.note.replace(". ", ".<br>"), 0.75, 0) | {"font": {"size": 11}})
    return figure.update_layout(layout)


def _traces(scene: Scene, panel: str) -> list[dict[str, Any]]:
    x, mean = scene.x + scene.nudge, np.full(len(scene.x), scene.mean)
    start, end = {
        "total": (mean, scene.observed),
        "residual": (scene.fitted, scene.observed),
        "model": (mean, scene.fitted),
    }[panel]
    many = len(x) > 200
    segments = strokes(x, x), strokes(start, end)
    traces = [_line(*segments, PANELS[panel][0], color=COLOURS[panel], width=1 if many else 2)]
    if panel != "residual":
        ends = np.array([scene.x_axis.low, scene.x_axis.high])
        traces.append(_line(ends, mean[:2], "Mean", color=theme.NEUTRAL, dash="dash"))
    if panel != "total" and scene.line:
        traces.append(_line(*scene.line, "Line", color=theme.NEUTRAL, width=3))
    elif panel != "total":
        mark = {"symbol": "line-ew-open", "color": theme.MODEL, "size": 8}
        traces.append({"x": x, "y": scene.fitted, "mode": "markers", "marker": mark, "hoverinfo": "skip"})
    if panel == "residual" and scene.true_line:
        traces.append(_line(*scene.true_line, "True line", color=theme.HIGHLIGHT, dash="dot"))
    form = f",.{decimals_on(scene.y_axis, 4)}f"
    dots = {
        "x": x,
        "y": scene.observed,
        "mode": "markers",
        "marker": {"color": theme.NEUTRAL, "size": 4 if many else 8, "opacity": 0.35 if panel == "model" else 1},
        "customdata": np.column_stack([scene.rows, scene.fitted, end - start]),
        "hovertemplate": f"Row %{{customdata[0]}}<br>observed %{{y:{form}}}<br>predicted %{{customdata[1]:{form}}}"
        f"<br>this segment %{{customdata[2]:{form}}}<extra></extra>",
    }
    return [*traces, dots]


def _line(x: Floats, y: Floats, name: str, **style: Any) -> dict[str, Any]:
    return {"x": x, "y": y, "name": name, "mode": "lines", "line": style, "hoverinfo": "skip"}


def _axis(axis: Axis) -> dict[str, Any]:
    settings = {
        "title": {"text": text.plotly(brief(axis.title, 40))},
        "range": [axis.low, axis.high],
        "zeroline": False,
    }
    if axis.holds_groups:  # numbers keep Plotly's own ticks, which follow a zoom
        places, labels = zip(*axis.ticks[:: math.ceil(len(axis.ticks) / MOST_GROUP_NAMES)], strict=True)
        settings |= {"tickvals": places, "ticktext": [text.plotly(brief(label, 14)) for label in labels]}
    return settings | {"automargin": True, "exponentformat": "power"}


def _annotation(content: str, x: float, y: float) -> dict[str, Any]:
    place = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom", "align": "left"}
    return {"text": content, "x": x, "y": y, "showarrow": False, "font": {"size": 14}} | place
