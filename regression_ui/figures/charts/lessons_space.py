"""Lesson charts with three quantities at once: the bowl of SSr, and a model with two predictors."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from regression_core.course import lines
from regression_core.course.placeholders import fill
from regression_core.course.study import Study
from regression_ui import theme
from regression_ui.figures.charts import LEGEND_BELOW, new_figure
from regression_ui.figures.charts.lessons_marks import HEIGHT, NO_CLICKS, axes_of, ends_of
from regression_ui.figures.marks import dots, fitted_line, in_3d, label, line, surface

NEAR = 0.5  # in SDs of the predictor that is held


def map_chart(study: Study, height: int) -> go.Figure:
    """The student's line as a spot on the map of b0 and b1."""
    tried = study.tried
    b0, b1 = lines.bowl(study.model, np.array([2 * study.model.ss_total]))
    figure = new_figure("b0", "b1", height).add_trace(dots([tried.b0], [tried.b1], theme.HIGHLIGHT, 14))
    label(figure, tried.b0, tried.b1, fill("this line<br>SSr = {tried_ssr}", study), theme.HIGHLIGHT, yshift=30)
    return figure.update_layout(xaxis_range=[b0.min(), b0.max()], yaxis_range=[b1.min(), b1.max()])


def bowl_chart(study: Study, height: int) -> go.Figure:
    model, tried = study.model, study.tried
    rim = max(2 * model.ss_total, 1.1 * tried.ss_residual)
    levels = model.ss_residual + (rim - model.ss_residual) * np.linspace(0, 1, 13) ** 2
    b0, b1 = lines.bowl(model, levels)
    heights = np.broadcast_to(levels[:, None], b0.shape)
    x, y, z = (np.pad(grid[2::2], ((0, 0), (0, 1)), constant_values=np.nan).ravel() for grid in (b0, b1, heights))
    traces = [surface(b0, b1, heights, theme.RESIDUAL, 0.12), line(x, y, theme.RESIDUAL, 2) | in_3d(z)]
    figure = _figure_3d(("b0", "b1", "SSr"), height, {"x": 1.85, "y": 1.55, "z": 0.95}).add_traces(traces)
    _named_dot(figure, (model.intercept, model.slopes[0], model.ss_residual), "best", theme.MODEL, (45, 15))
    _named_dot(figure, (tried.b0, tried.b1, tried.ss_residual), "yours", theme.HIGHLIGHT, (-30, 35))
    return figure.update_scenes(zaxis_range=[0, rim])


def holding_chart(study: Study, revealed: bool) -> go.Figure:
    """The line of the first predictor alone, and the plane's slice at one value of the second."""
    model = study.model
    alone = model.with_predictors(model.predictors[:1])
    figure = axes_of(model, HEIGHT - 30, LEGEND_BELOW | NO_CLICKS)
    name = fill("all students: slope {b1_alone}", study)
    figure.add_trace(fitted_line(alone, colour=theme.NEUTRAL, width=2, dash="dash", name=name))
    first, second = model.design.T
    near = (np.abs(second - study.chosen_x) <= NEAR * second.std()) & revealed
    figure.add_trace(dots(first[~near], model.observed[~near], n=model.n, opacity=0.35 if revealed else 1))
    if revealed:
        ends = ends_of(model)
        held, alike = fill("at {x} hours: slope {b1}", study), fill("studied about {x} hours", study)
        figure.add_trace(line(ends, lines.held_at(model, ends, study.chosen_x), name=held))
        figure.add_trace(dots(first[near], model.observed[near], theme.MODEL, 11, alike, symbol="diamond"))
    return figure.update_yaxes(range=[model.observed.min() - 0.5, model.observed.max() + 0.5])


def _figure_3d(titles: Any, height: int, eye: dict[str, float]) -> go.Figure:
    axes = {f"{axis}axis": {"title": {"text": title}, "nticks": 5} for axis, title in zip("xyz", titles, strict=True)}
    camera = {"eye": eye, "center": {"x": 0, "y": 0, "z": -0.12}}
    scene = axes | {"camera": camera, "aspectmode": "cube", "dragmode": "turntable", "hovermode": False}
    return new_figure(height=height).update_layout(scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0}, uirevision=1)


def _named_dot(figure: go.Figure, place: tuple[float, ...], name: str, colour: str, offset: tuple[int, int]) -> None:
    """A dot with a label that stays in front of the surface."""
    x, y, z = place
    figure.add_trace(dots([x], [y], colour, 6) | in_3d([z]))
    words = {"text": f"<b>{name}</b>", "font": {"color": colour, "size": 14}, "arrowcolor": colour, "arrowhead": 0}
    figure.layout.scene.annotations += ({"x": x, "y": y, "z": z, "ax": offset[0], "ay": offset[1]} | words,)
