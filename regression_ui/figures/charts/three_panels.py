"""The three-panel figure in Plotly, for zooming and export."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from regression_core.results.wording import brief
from regression_ui import text, theme
from regression_ui.figures.axes import Axis
from regression_ui.figures.charts import new_figure
from regression_ui.figures.marks import NO_HOVER, Mark, dots, label, line, segments
from regression_ui.figures.scene import PANELS, Scene, decimals_on

# Each panel's place as (left, right) and (bottom, top), in shares of the figure.
DOMAINS = {
    "total": ((0, 0.46), (0.63, 1)),
    "residual": ((0.54, 1), (0.63, 1)),
    "model": ((0.27, 0.73), (0, 0.37)),
}
MOST_GROUP_NAMES = 12
COLOURS = {"total": theme.TOTAL, "residual": theme.RESIDUAL, "model": theme.MODEL}
_FROM_CORNER: Mark = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom", "align": "left"}


def three_panels(scene: Scene, height: int = 720) -> go.Figure:
    figure = new_figure(height=height)
    layout: dict[str, Any] = {"dragmode": "zoom", "margin": {"t": 60}}
    for number, (panel, (symbol, title)) in enumerate(PANELS.items(), start=1):
        suffix = str(number) if number > 1 else ""
        across, up = DOMAINS[panel]
        figure.add_traces([trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for trace in _traces(scene, panel)])
        for letter, other, axis, domain in (("x", "y", scene.x_axis, across), ("y", "x", scene.y_axis, up)):
            place = {"domain": domain, "anchor": other + suffix, "matches": letter if suffix else None}
            layout[f"{letter}axis{suffix}"] = _axis(axis) | place
        heading = f'<span style="color:{COLOURS[panel]}"><b>{symbol} = {scene.sums[panel]}</b></span><br>{title}'
        label(figure, across[0], up[1], heading, **_FROM_CORNER)
    if scene.note:
        label(figure, 0.75, 0, scene.note.replace(". ", ".<br>"), size=11, **_FROM_CORNER)
    return figure.update_layout(layout)


def _traces(scene: Scene, panel: str) -> list[Mark]:
    x, mean = scene.x + scene.nudge, np.full(len(scene.x), scene.mean)
    start, end = {
        "total": (mean, scene.observed),
        "residual": (scene.fitted, scene.observed),
        "model": (mean, scene.fitted),
    }[panel]
    traces = [segments((x, start), (x, end), COLOURS[panel], name=PANELS[panel][0])]
    if panel != "residual":
        traces.append(line([scene.x_axis.low, scene.x_axis.high], mean[:2], theme.NEUTRAL, 2, "dash", "Mean"))
    if panel != "total" and scene.line:
        traces.append(line(*scene.line, theme.NEUTRAL, name="Line"))
    elif panel != "total":
        traces.append(dots(x, scene.fitted, theme.MODEL, 8, symbol="line-ew-open") | NO_HOVER)
    if panel == "residual" and scene.true_line:
        traces.append(line(*scene.true_line, theme.HIGHLIGHT, 2, "dot", "True line"))
    form = f",.{decimals_on(scene.y_axis, 4)}f"
    hover = {
        "customdata": np.column_stack([scene.rows, scene.fitted, end - start]),
        "hovertemplate": f"Row %{{customdata[0]}}<br>observed %{{y:{form}}}<br>predicted %{{customdata[1]:{form}}}"
        f"<br>this segment %{{customdata[2]:{form}}}<extra></extra>",
    }
    return [*traces, dots(x, scene.observed, opacity=0.35 if panel == "model" else 1) | hover]


def _axis(axis: Axis) -> dict[str, Any]:
    settings = {
        "title": {"text": text.plotly(brief(axis.title, 40))},
        "range": [axis.low, axis.high],
        "zeroline": False,
    }
    if axis.holds_groups:  # numbers keep Plotly's own ticks, which follow a zoom
        places, labels = zip(*axis.ticks[:: math.ceil(len(axis.ticks) / MOST_GROUP_NAMES)], strict=True)
        settings |= {"tickvals": places, "ticktext": [text.plotly(brief(name, 14)) for name in labels]}
    return settings | {"automargin": True, "exponentformat": "power"}
