"""The model as one figure for a paper: the cases and the line."""

import plotly.graph_objects as go

from regression_core import Dataset, Fit
from regression_core.checks.plots import extremes
from regression_ui.figures.charts import new_figure
from regression_ui.figures.marks import dots, hover_rows, line
from regression_ui.figures.scene import Scene, scene_of
from regression_ui.figures.views import placing_of
from regression_ui.text import wrapped


def report_scene(model: Fit, data: Dataset) -> Scene:
    """A scene with a single line. A sample of the cases includes those furthest from it."""
    placing = placing_of(model, data)
    axis = "predicted" if placing.depth or placing.group else ""
    return scene_of(model, data, axis, always=model.rows[extremes(model.residuals)].tolist())


def figure_title(scene: Scene) -> str:
    return f"{scene.y_axis.title} Against {scene.x_axis.title}"


def model_figure(scene: Scene) -> go.Figure:
    figure = new_figure(wrapped(scene.x_axis.title, 60), wrapped(scene.y_axis.title, 44), height=380)
    x = scene.x
    if scene.x_axis.holds_groups:
        x = x + scene.nudge
        places, labels = zip(*scene.x_axis.ticks, strict=True)
        figure.layout.xaxis.update(tickvals=places, ticktext=[wrapped(label) for label in labels])
    figure.add_trace(dots(x, scene.observed) | hover_rows(scene.rows))
    return figure.add_trace(line(*scene.line)) if scene.line else figure
