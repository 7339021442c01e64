"""Charts that draw cases: the added-variable plot, simple slopes and a new case."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from regression_core import Dataset, Fit, draws
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.predictors.alone_and_together import AddedVariable
from regression_core.predictors.new_cases import values_of
from regression_core.predictors.prediction import Prediction
from regression_core.predictors.simple_slopes import SimpleSlopes, adjusted_cases, simple_slopes
from regression_core.results.sampling import drawn_positions
from regression_ui import theme
from regression_ui.figures.charts import new_figure
from regression_ui.figures.charts.predictors import LEGEND
from regression_ui.text import wrapped

HEIGHT = 400
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
MARKS = ("circle", "square", "diamond", "triangle-up", "cross")


def added_variable_plot(model: Fit, position: int, result: AddedVariable) -> go.Figure:
    rest = "others taken out" if model.df_model > 1 else "mean taken out"
    figure = _figure(f"{model.term_labels[position]}, {rest}", f"{model.label(model.outcome)}, {rest}")
    drawn = drawn_positions(model.n)
    _dots(figure, model, drawn, result.x[drawn], result.y[drawn])
    ends = np.array([result.x.min(), result.x.max()])
    _line(figure, ends, result.slope * ends)
    return figure


def slopes_plot(data: Dataset, model: Fit, result: SimpleSlopes) -> go.Figure:
    figure = _figure(model.label(result.focal), model.label(model.outcome))
    drawn = drawn_positions(model.n)
    x, y = adjusted_cases(data, model, result, drawn)
    if result.groups:
        x = x + 0.3 * (draws.uniform(0, 1, len(x)) - 0.5)
        ticks = [wrapped(group, 14, 2) for group in result.groups]
        figure.update_layout(xaxis={"tickvals": list(range(len(ticks))), "ticktext": ticks})

    groups = model.columns[result.moderator].groups if result.moderator else None
    if not groups:
        _dots(figure, model, drawn, x, y)
    for index, line in enumerate(result.lines):
        colour = theme.GROUPS[index % len(theme.GROUPS)] if result.moderator else theme.MODEL
        mark = MARKS[index % len(MARKS)]
        if groups and result.moderator:
            own = values_of(model, result.moderator)[drawn] == groups.index(line.level)
            _dots(figure, model, drawn[own], x[own], y[own], color=colour, symbol=mark)
        figure.add_scatter(
            x=line.x,
            y=line.y,
            mode="lines+markers" if result.groups else "lines",
            name=wrapped(line.level, 30, 1),
            line={"color": colour, "width": 3, "dash": DASHES[index % len(DASHES)]},
            marker={"size": 12, "symbol": mark},
            hoverinfo="skip",
        )
    title = {"text": wrapped(model.label(result.moderator), 40, 1), "side": "top"} if result.moderator else None
    return figure.update_layout(showlegend=bool(result.moderator), legend=LEGEND | {"title": title})


def prediction_plot(data: Dataset, model: Fit, result: Prediction) -> go.Figure:
    """The new case among the others: along the only variable if there is one, else along the predictions."""
    outcome, drawn = model.label(model.outcome), drawn_positions(model.n)
    name, place = next(iter(result.case.items())) if len(result.case) == 1 else ("", "")
    if isinstance(place, str):
        figure, x, place = _figure(f"Predicted {outcome}", outcome), model.fitted, result.value
        line_x = line_y = np.array([x.min(), x.max()])
    else:
        figure, x = _figure(model.label(name), outcome), values_of(model, name)
        (line,) = simple_slopes(data, model, name).lines
        line_x, line_y = line.x, line.y
    _dots(figure, model, drawn, x[drawn], model.observed[drawn])
    _line(figure, line_x, line_y)

    for title, ends, width in (
        ("Interval for one case", result.prediction, 3),
        ("Interval for the mean", result.confidence, 22),
    ):
        style = {"color": theme.HIGHLIGHT, "width": width}
        figure.add_scatter(x=[place] * 2, y=ends, mode="lines", name=title, line=style, hoverinfo="skip")
    figure.add_scatter(
        x=[place],
        y=[result.value],
        mode="markers",
        name="Prediction",
        marker={"symbol": "diamond", "size": 9, "color": "#fff", "line": {"color": "#14171c", "width": 2}},
        hovertext=fmt.number(result.value),
        hoverinfo="text",
    )
    return figure.update_layout(showlegend=True, legend=LEGEND)


def _figure(x_title: str, y_title: str) -> go.Figure:
    return new_figure(wrapped(x_title, 46, 2), wrapped(y_title, 40, 2), HEIGHT)


def _dots(figure: go.Figure, model: Fit, positions: Integers, x: Floats, y: Floats, **marker: Any) -> None:
    many = model.n > 200
    figure.add_scatter(
        x=x,
        y=y,
        mode="markers",
        marker={"color": theme.NEUTRAL, "size": 5 if many else 8, "opacity": 0.4 if many else 0.65} | marker,
        customdata=model.rows[positions].to_numpy(),
        hovertemplate="Row %{customdata}<extra></extra>",
        showlegend=False,
    )


def _line(figure: go.Figure, x: Floats, y: Floats) -> None:
    figure.add_scatter(
        x=x, y=y, mode="lines", line={"color": theme.MODEL, "width": 3}, hoverinfo="skip", showlegend=False
    )
