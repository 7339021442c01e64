"""A generated sample against X1, with the true line and the fitted one."""

import numpy as np
import plotly.graph_objects as go

from regression_core import Dataset, Recipe
from regression_core import formatting as fmt
from regression_core.simulation.recipes import GROUP, OUTCOME
from regression_ui import theme
from regression_ui.figures.charts import new_figure

MOST_DOTS = 1_000
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x")


def sample_chart(recipe: Recipe, sample: Dataset) -> go.Figure:
    shown = sample.frame.head(MOST_DOTS)
    cut = f" (the first {fmt.count(MOST_DOTS, 'case')})" if recipe.n > MOST_DOTS else ""
    figure = new_figure(f"X1{cut}", "Y", height=340)
    clouds = list(shown.groupby(GROUP)) if recipe.groups else [("", shown)]
    colours = (*theme.GROUPS[1:], theme.GROUPS[0])  # the first is the true line's
    for (group, cases), colour, symbol in zip(clouds, colours, SYMBOLS, strict=False):
        figure.add_scatter(
            x=cases["x1"].to_numpy(),
            y=cases[OUTCOME].to_numpy(),
            mode="markers",
            marker={"color": colour if group else theme.NEUTRAL, "symbol": symbol, "size": 6, "opacity": 0.75},
            showlegend=False,
            hoverinfo="skip",
        )
        if group:
            top = cases.loc[cases[OUTCOME].idxmax()]
            figure.add_annotation(x=top["x1"], y=top[OUTCOME], text=f"<b>{group}</b>", showarrow=False, yshift=12)

    x = np.linspace(shown["x1"].min(), shown["x1"].max(), 40)
    alone = sample.fit(OUTCOME, ["x1"])
    others = len(recipe.true_model.predictors) > 1
    for name, y, line in (
        (
            "True effect of X1" if others else "True line",
            recipe.true_line("x1", x),
            {"color": theme.HIGHLIGHT, "dash": "dash"},
        ),
        ("Fitted to X1 alone" if others else "Fitted line", alone.predict(x[:, None]), {"color": theme.MODEL}),
    ):
        figure.add_scatter(x=x, y=y, mode="lines", name=name, line={"width": 3, **line}, hoverinfo="skip")
    return figure.update_layout(
        showlegend=True, legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}
    )
