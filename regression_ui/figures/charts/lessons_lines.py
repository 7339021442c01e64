"""Lesson charts about one line and its sums of squares."""

import numpy as np
import plotly.graph_objects as go

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.course.placeholders import fill, short_sum
from regression_core.course.study import Study
from regression_core.fitting.sums import Anova
from regression_core.results.sampling import drawn_positions
from regression_ui import text, theme
from regression_ui.figures.charts import LEGEND_ABOVE, new_figure
from regression_ui.figures.charts.lessons_marks import NO_CLICKS, axes_of, cases, ends_of, scatter
from regression_ui.figures.marks import dots, fitted_line, label, line, segments

MOST_PIECES = 60


def residual_chart(study: Study) -> go.Figure:
    """One case, picked out with its observed and predicted value."""
    model, case = study.model, study.chosen_case
    x, observed, fitted = model.design[case, 0], model.observed[case], model.fitted[case]
    figure = scatter(model)
    figure.add_traces([line([x, x], [observed, fitted], theme.RESIDUAL), dots([x], [observed], theme.RESIDUAL, 14)])
    away = 20 if observed > fitted else -20
    label(figure, x, observed, text.plotly(fill("{case}: y = {case_y}", study)), theme.RESIDUAL, yshift=away)
    label(figure, x, fitted, fill("ŷ = {case_prediction}", study), theme.MODEL, yshift=-1.2 * away)
    return figure


def misses_chart(model: Fit) -> go.Figure:
    drawn = drawn_positions(model.n)
    x = model.design[drawn, 0]
    residuals = segments((x, model.observed[drawn]), (x, model.fitted[drawn]), theme.RESIDUAL)
    return axes_of(model).add_traces([residuals, fitted_line(model), cases(model)])


def split_chart(study: Study) -> go.Figure:
    """One case's deviation, beside the two steps that make it up."""
    model, case = study.model, study.clearest_split
    x, observed, fitted = model.design[case, 0], model.observed[case], model.fitted[case]
    ends = ends_of(model)
    beside = x - 0.025 * np.ptp(ends)
    figure = axes_of(model, 210, LEGEND_ABOVE | NO_CLICKS)
    figure.add_trace(line(ends, [model.mean] * 2, theme.NEUTRAL, 1.5, "dash"))
    figure.add_trace(fitted_line(model, colour=theme.NEUTRAL, width=2))
    for place, start, end, colour, name in (
        (beside, model.mean, observed, theme.TOTAL, "deviation {split_total}"),
        (x, model.mean, fitted, theme.MODEL, "model's part {split_model}"),
        (x, fitted, observed, theme.RESIDUAL, "residual {split_residual}"),
    ):
        figure.add_trace(line([place, place], [start, end], colour, 5, name=fill(name, study)))
    figure.add_trace(cases(model))
    label(figure, x, observed, text.plotly(study.case_name(case)), xanchor="left", xshift=8)
    return figure


def anscombe_chart(name: str, model: Fit, shows_dots: bool) -> go.Figure:
    figure = new_figure(height=200).add_trace(fitted_line(model, [3.0, 20.0], width=2))
    if shows_dots:
        figure.add_trace(dots(model.design[:, 0], model.observed, size=8))
    else:
        label(figure, 8, 11, "?", size=30)
    title = {"text": f"{name}: R² = {fmt.bounded(model.r_squared, 2)}", "font": {"size": 14}}
    bare = {"showticklabels": False, "automargin": False}  # the numbers have no unit, and a phone has no room for them
    return figure.update_layout(title=title, xaxis=bare | {"range": [2, 21]}, yaxis=bare | {"range": [2, 14]})


def pieces_chart(model: Anova, cut: tuple[str, ...], sized: bool = False) -> go.Figure:
    """The three sums as bars on one scale. Those named in `cut` are cut into df equal pieces."""
    figure = new_figure(height=220)
    bars = (
        ("SSt", model.ss_total, model.df_total, theme.TOTAL, ""),
        ("SSm", model.ss_model, model.df_model, theme.MODEL, "MSm"),
        ("SSr", model.ss_residual, model.df_residual, theme.RESIDUAL, "MSr"),
    )
    for row, (name, total, df, colour, piece) in enumerate(bars):
        words = f"<b>{name} = {short_sum(total, model)}</b>"
        widths = np.array([total])
        if name in cut:
            words += f" in {fmt.count(df, 'piece')}"
            widths = np.full(df, total / df) if df <= MOST_PIECES else np.array([1, df - 1]) * total / df
            words += f" of {piece} = {fmt.short(total / df, 4)}" if sized and piece else ""
            words += "" if df <= MOST_PIECES else "<br>(too many to draw)"
        faded = np.where((np.arange(len(widths)) > 0) | (not piece), 0.35, 1) if sized else 1
        edge = {"color": "white", "width": 2 if 1 < df <= MOST_PIECES and name in cut else 0}
        bar = {"x": widths, "base": np.cumsum(widths) - widths, "y": [-row] * len(widths), "width": 0.45}
        style = {"marker": {"color": colour, "opacity": faded, "line": edge}, "hoverinfo": "skip"}
        figure.add_trace({"type": "bar", "orientation": "h"} | bar | style)
        label(figure, 0, 0.24 - row, words, xanchor="left", yanchor="bottom", align="left")
    hidden = {"visible": False, "fixedrange": True}
    x_axis, y_axis = hidden | {"range": [0, model.ss_total]}, hidden | {"range": [-2.3, 0.65]}
    return figure.update_layout(barmode="overlay", xaxis=x_axis, yaxis=y_axis)


def share_chart(model: Anova, percents: bool) -> go.Figure:
    """SSt as one bar, made of SSm and SSr."""
    figure = new_figure(height=90)
    for name, value, colour in (("SSm", model.ss_model, theme.MODEL), ("SSr", model.ss_residual, theme.RESIDUAL)):
        words = f"{name} = {short_sum(value, model)}" + percents * f" ({fmt.percent(value / model.ss_total)})"
        style = {"marker_color": colour, "textfont": {"color": "white", "size": 15}, "insidetextanchor": "middle"}
        bar = {"x": [value], "y": [0], "text": [words], "textposition": "inside", "textangle": 0, "hoverinfo": "skip"}
        figure.add_trace({"type": "bar", "orientation": "h"} | bar | style)
    label(
        figure,
        0.5,
        1,
        f"<b>SSt = {short_sum(model.ss_total, model)}</b>",
        theme.TOTAL,
        xref="paper",
        yref="paper",
        yshift=20,
    )
    x_axis = {"visible": False, "range": [0, model.ss_total]}
    return figure.update_layout(barmode="stack", xaxis=x_axis, yaxis_visible=False)
