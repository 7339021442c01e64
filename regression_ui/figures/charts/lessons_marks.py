"""The scatterplot that many of the lessons' charts start from."""

import numpy as np
import plotly.graph_objects as go

from regression_core import Fit
from regression_core.arrays import Floats
from regression_core.results.sampling import drawn_positions
from regression_ui.figures.charts import Legend
from regression_ui.figures.charts.panel import titled_figure
from regression_ui.figures.marks import Mark, dots, fitted_line

HEIGHT = 350
# A click on the legend would hide a mark that the lesson speaks of.
NO_CLICKS: Legend = {"itemclick": False, "itemdoubleclick": False}


def axes_of(model: Fit, height: int = HEIGHT, legend: Legend | None = None) -> go.Figure:
    """An empty chart of the outcome against the first predictor."""
    return titled_figure(model.label(model.predictors[0]), model.label(model.outcome), legend, height)


def cases(model: Fit) -> Mark:
    drawn = drawn_positions(model.n)
    return dots(model.design[drawn, 0], model.observed[drawn])


def ends_of(model: Fit) -> Floats:
    x = model.design[:, 0]
    return np.array([x.min(), x.max()])


def scatter(model: Fit, height: int = HEIGHT) -> go.Figure:
    return axes_of(model, height).add_traces([fitted_line(model), cases(model)])
