"""A generated sample against X1, with the true line and the fitted one."""

import numpy as np
import plotly.graph_objects as go

from regression_core import Dataset, Recipe
from regression_core import formatting as fmt
from regression_core.simulation.recipes import GROUP, OUTCOME
from regression_ui import theme
from regression_ui.figures.charts import LEGEND_BELOW, new_figure
from regression_ui.figures.marks import NO_HOVER, SYMBOLS, dots, fitted_line, label, line

MOST_DOTS = 1_000


def sample_chart(recipe: Recipe, sample: Dataset) -> go.Figure:
    shown = sample.frame.head(MOST_DOTS)
    cut = f" (the first {fmt.count(MOST_DOTS, 'case')})" if recipe.n > MOST_DOTS else ""
    figure = new_figure(f"X1{cut}", "Y", 340, LEGEND_BELOW)
    clouds = list(shown.groupby(GROUP)) if recipe.groups else [("", shown)]
    colours = (*theme.GROUPS[1:], theme.GROUPS[0])  # the first is the true line's
    for (group, cases), colour, symbol in zip(clouds, colours, SYMBOLS, strict=False):
        cloud = dots(cases["x1"], cases[OUTCOME], colour if group else theme.NEUTRAL, n=len(shown), symbol=symbol)
        figure.add_trace(cloud | NO_HOVER)
        if group:
            top = cases.loc[cases[OUTCOME].idxmax()]
            label(figure, top["x1"], top[OUTCOME], f"<b>{group}</b>", size=12, yshift=12)

    x = np.linspace(shown["x1"].min(), shown["x1"].max(), 40)
    others = len(recipe.true_model.predictors) > 1
    true, fitted = ("True effect of X1", "Fitted to X1 alone") if others else ("True line", "Fitted line")
    figure.add_trace(line(x, recipe.true_line("x1", x), theme.HIGHLIGHT, dash="dash", name=true))
    return figure.add_trace(fitted_line(sample.fit(OUTCOME, ["x1"]), x, name=fitted))
