"""The three-panel figure in Plotly, for zooming and export."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from regression_core.arrays import Floats
from regression_core.results.wording import brief
from regression_ui import text, theme
from regression_ui.figures.axes import Axis
from regression_ui.figures.charts import LEGEND_BELOW, new_figure
from regression_ui.figures.grids import PLANE_POINTS
from regression_ui.figures.marks import NO_HOVER, Mark, dots, in_3d, label, line, segments, surface
from regression_ui.figures.scene import Depth, Line, Scene, decimals_on

# Each panel's place as (left, right) and (bottom, top), in shares of the figure.
DOMAINS = {
    "total": ((0, 0.46), (0.63, 1)),
    "residual": ((0.54, 1), (0.63, 1)),
    "model": ((0.27, 0.73), (0, 0.37)),
}
MOST_GROUP_NAMES = 12
COLOURS = {"total": theme.TOTAL, "residual": theme.RESIDUAL, "model": theme.MODEL}
# The stage's hues and shapes for groups, in tones that hold on light and dark backgrounds.
GROUP_COLOURS = ("#667080", "#A45FC8", "#A89000", "#E0457B", "#A3ABB8", "#96653F")
GROUP_SYMBOLS = ("circle", "triangle-up", "square", "diamond", "triangle-down", "star-diamond")
_FROM_CORNER: Mark = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom", "align": "left"}


def three_panels(scene: Scene, height: int = 720, turn: tuple[float, float] | None = None) -> go.Figure:
    """`turn` is View.turn."""
    figure = new_figure(height=height)
    layout: dict[str, Any] = {"margin": {"t": 60}, "legend": LEGEND_BELOW}
    for number, (panel, (symbol, title)) in enumerate(scene.headings.items(), start=1):
        suffix = str(number) if number > 1 else ""
        across, up = DOMAINS[panel]
        if scene.depth:
            figure.add_traces([trace | {"scene": f"scene{suffix}"} for trace in _in_depth(scene, scene.depth, panel)])
            up = (0, 0.45) if panel == "model" else (0.55, 1)  # its axes lie within its domain
            layout[f"scene{suffix}"] = _space(scene, scene.depth, turn) | {"domain": {"x": across, "y": up}}
        else:
            figure.add_traces([trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for trace in _flat(scene, panel)])
            layout["dragmode"] = "zoom"
            for letter, other, axis, domain in (("x", "y", scene.x_axis, across), ("y", "x", scene.y_axis, up)):
                place = {"domain": domain, "anchor": other + suffix, "matches": letter if suffix else None}
                layout[f"{letter}axis{suffix}"] = _axis(axis) | place | {"automargin": True}
        heading = f'<b>{symbol} = {scene.sums[panel]}</b><br><span style="color:{theme.NEUTRAL}">{title}</span>'
        label(figure, across[0], up[1], heading, _colour(scene, panel), **_FROM_CORNER)
    if scene.note:
        label(figure, 0.75, 0, scene.note.replace(". ", ".<br>"), size=11, **_FROM_CORNER)
    return figure.update_layout(layout, showlegend=bool(scene.groups and scene.groups.marked))


def _colour(scene: Scene, panel: str) -> str:
    return theme.NEUTRAL if scene.simpler and panel == "total" else COLOURS[panel]


def _ends(scene: Scene, panel: str) -> tuple[Floats, Floats]:
    base = scene.simpler.fitted if scene.simpler else np.full(len(scene.x), scene.mean)
    return {"total": (base, scene.observed), "residual": (scene.fitted, scene.observed), "model": (base, scene.fitted)}[
        panel
    ]


def _flat(scene: Scene, panel: str) -> list[Mark]:
    x, (start, end) = scene.x + scene.nudge, _ends(scene, panel)

    def dashes(y: Floats, colour: str) -> Mark:
        return dots(x, y, colour, 8, symbol="line-ew-open") | NO_HOVER

    traces = [segments((x, start), (x, end), _colour(scene, panel), name=scene.headings[panel][0])]
    if panel != "residual":
        level = Line(np.array([scene.x_axis.low, scene.x_axis.high]), np.full(2, scene.mean))
        base = scene.simpler.line if scene.simpler else level
        traces.append(line(*base, theme.NEUTRAL, 2, "dash") if base else dashes(start, theme.NEUTRAL))
    if panel != "total":
        traces += _lines(scene, scene.line) if scene.line else [dashes(scene.fitted, theme.MODEL)]
    if panel == "residual" and scene.true_line:
        traces.append(line(*scene.true_line, theme.HIGHLIGHT, 2, "dot"))
    return [trace | {"showlegend": False} for trace in traces] + _cases(scene, panel, x, end - start)


def _lines(scene: Scene, drawn: Line) -> list[Mark]:
    groups = scene.groups
    if not (groups and groups.marked and groups.pieces):
        return [line(*drawn, theme.NEUTRAL, 1 if groups and groups.pieces else 3)]
    pieces = (np.split(values, len(groups.pieces)) for values in drawn)
    return [line(x, y, GROUP_COLOURS[group]) for group, x, y in zip(groups.pieces, *pieces, strict=True)]


def _cases(scene: Scene, panel: str, x: Floats, lengths: Floats) -> list[Mark]:
    form = f",.{decimals_on(scene.y_axis, 4)}f"
    facts = np.column_stack([scene.rows, scene.fitted, lengths])
    template = (
        f"Row %{{customdata[0]}}<br>observed %{{y:{form}}}<br>predicted %{{customdata[1]:{form}}}"
        f"<br>this segment %{{customdata[2]:{form}}}<extra></extra>"
    )
    opacity, groups = 0.35 if panel == "model" else 1, scene.groups
    if not (groups and groups.marked):
        return [dots(x, scene.observed, opacity=opacity) | {"customdata": facts, "hovertemplate": template}]
    traces = []
    for group, name in enumerate(groups.names):
        own, style = groups.cases == group, {"symbol": GROUP_SYMBOLS[group], "opacity": opacity}
        marks = dots(
            x[own], scene.observed[own], GROUP_COLOURS[group], None, text.plotly(brief(name, 24)), len(x), **style
        )
        legend = {"legendgroup": str(group), "showlegend": panel == "total"}
        traces.append(marks | legend | {"customdata": facts[own], "hovertemplate": template})
    return traces


def _in_depth(scene: Scene, depth: Depth, panel: str) -> list[Mark]:
    x, z, (start, end) = scene.x + scene.nudge, depth.cases, _ends(scene, panel)
    few = len(x) <= 200
    traces = [
        segments((x, z, start), (x, z, end), _colour(scene, panel), 4 if few else 1, scene.headings[panel][0]),
        dots(x, z, size=3 if few else 1.5, opacity=0.35 if panel == "model" else 1) | in_3d(scene.observed),
    ]
    if not scene.line:
        return traces
    heights = [] if panel == "total" else [scene.line.y]
    if panel != "residual" and not scene.simpler:
        heights.append(np.full(len(depth.line), scene.mean))
    elif panel != "residual" and scene.simpler and scene.simpler.line:
        heights.append(scene.simpler.line.y)
    meshes = [np.reshape([scene.line.x, depth.line, y], (3, PLANE_POINTS, PLANE_POINTS)) for y in heights]
    return traces + [surface(across, back, up, theme.NEUTRAL, 0.3) for across, back, up in meshes]


def _space(scene: Scene, depth: Depth, turn: tuple[float, float] | None) -> dict[str, Any]:
    """Without perspective, so that equal residuals are equally long."""
    axes = {"xaxis": scene.x_axis, "yaxis": depth.axis, "zaxis": scene.y_axis}
    around, tilt = map(math.radians, turn or depth.turn)
    eye = {"x": -2 * math.sin(around), "y": -2 * math.cos(around), "z": 2 * math.tan(tilt)}
    camera = {"eye": eye, "projection": {"type": "orthographic"}}
    shape = {"aspectmode": "manual", "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.95}, "dragmode": "turntable"}
    return {name: _axis(axis) | {"nticks": 5} for name, axis in axes.items()} | shape | {"camera": camera}


def _axis(axis: Axis) -> dict[str, Any]:
    settings = {
        "title": {"text": text.plotly(brief(axis.title, 40))},
        "range": [axis.low, axis.high],
        "zeroline": False,
    }
    if axis.holds_groups:  # numbers keep Plotly's own ticks, which follow a zoom
        places, labels = zip(*axis.ticks[:: math.ceil(len(axis.ticks) / MOST_GROUP_NAMES)], strict=True)
        settings |= {"tickvals": places, "ticktext": [text.plotly(brief(name, 14)) for name in labels]}
    return settings | {"exponentformat": "power"}
