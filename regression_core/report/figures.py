"""The report's figures, as marks."""

from dataclasses import dataclass

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.checks import plots
from regression_core.checks.assumptions import standardised_residuals
from regression_core.fitting.fit import Fit
from regression_core.fitting.own_line import is_simple
from regression_core.predictors.line_sentences import settings
from regression_core.predictors.new_cases import groups_of
from regression_core.predictors.simple_slopes import SimpleSlopes, simple_slopes
from regression_core.predictors.slopes_panel import slopes_panel
from regression_core.predictors.structure import measured
from regression_core.report.analysis import Analysis
from regression_core.results import colours
from regression_core.results.panel import Marks, Panel

MOST_INTERACTIONS_DRAWN = 4
MOST_GROUP_LINES = 6


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    note: str
    panels: tuple[Panel, ...]


def model_figures(analysis: Analysis) -> list[Figure]:
    """Each interaction's lines. Without any, the model's line or lines; with more variables, its diagonal."""
    model, data = analysis.fit, analysis.data
    if analysis.simple_slopes:
        return [_lines(analysis, result) for result in analysis.simple_slopes[:MOST_INTERACTIONS_DRAWN]]
    names = sorted(measured(data, model), key=lambda name: len(groups_of(model, name)))
    sizes = [len(groups_of(model, name)) for name in names]
    if len(names) == 1 or (len(names) == 2 and not sizes[0] and 0 < sizes[1] <= MOST_GROUP_LINES):
        return [_lines(analysis, simple_slopes(data, model, names[0], names[1] if names[1:] else None))]
    axis, drawn = _axis(model), _drawn(model)
    panel = Panel(
        axis.title, model.label(model.outcome), (_cases(model, axis.values, drawn), _line(model, axis.values))
    )
    return [Figure(f"{panel.y_title} Against {panel.x_title}", _note(model, "The line is the model."), (panel,))]


def sums_figure(model: Fit) -> Figure:
    axis, drawn = _axis(model), _drawn(model)
    x, y, fitted = axis.values[drawn], model.observed[drawn], model.fitted[drawn]
    mean = np.full(len(x), model.mean)
    level, line = Marks("line", _ends(axis.values), np.full(2, model.mean), style=1), _line(model, axis.values)
    parts = (
        ("SSt", model.ss_total, Marks("segments", x, y, colours.TOTAL, start=mean), (level,)),
        ("SSr", model.ss_residual, Marks("segments", x, y, colours.RESIDUAL, start=fitted), (line,)),
        ("SSm", model.ss_model, Marks("segments", x, fitted, colours.MODEL, start=mean), (level, line)),
    )
    panels = tuple(
        Panel(
            axis.title,
            model.label(model.outcome),
            (segments, _cases(model, axis.values, drawn), *lines),
            title=f"{symbol} = {fmt.sum_of_squares(value, model.ss_total)}",
        )
        for symbol, value, segments, lines in parts
    )
    meaning = "SSt sets the data against the mean, SSr the data against the model, and SSm the model against the mean."
    return Figure("The Three Sums of Squares", _note(model, meaning), panels)


def residual_figure(model: Fit, predicted: plots.Axis) -> Figure:
    residuals, drawn, title = standardised_residuals(model), _drawn(model), "Standardised residual"
    edges = plots.bar_edges(model.n, 1.01 * max(3, float(np.abs(residuals).max())))
    counts, scores = np.histogram(residuals, edges)[0].astype(np.float64), plots.normal_scores(residuals)

    def against(x: Floats, slope: float) -> tuple[Marks, Marks]:
        return Marks("line", _ends(x), slope * _ends(x)), Marks("dots", x[drawn], residuals[drawn], colours.RESIDUAL)

    bars = Marks("bars", (edges[:-1] + edges[1:]) / 2, counts, colours.RESIDUAL)
    panels = (
        Panel(predicted.title, title, against(predicted.values, 0), title="Linearity and spread"),
        Panel(title, "Cases", (bars,), title="Histogram"),
        Panel("Expected if normal", title, against(scores, plots.residual_sd(model)), title="Q-Q plot"),
    )
    healthy = "When the assumptions hold, these show an even band, a bell, and dots along the line."
    return Figure("The Residuals", _note(model, healthy), panels)


def _lines(analysis: Analysis, result: SimpleSlopes) -> Figure:
    model = analysis.fit
    panel = slopes_panel(analysis.data, model, result, _drawn(model))
    held = f" Lines and dots are adjusted to {settings(model, result.held)}." * bool(result.held)
    title = f"{panel.y_title} Against {panel.x_title}" + f", by {panel.legend}" * bool(panel.legend)
    return Figure(title, _note(model, f"The {'lines are' if panel.legend else 'line is'} the model.{held}"), (panel,))


def _axis(model: Fit) -> plots.Axis:
    """One along which the model is a straight line."""
    if not model.terms:
        return plots.order_axis(model)
    return plots.Axis(model.term_labels[0], model.design[:, 0]) if is_simple(model) else plots.predicted_axis(model)


def _line(model: Fit, x: Floats) -> Marks:
    ends = [x.argmin(), x.argmax()]
    return Marks("line", x[ends], model.fitted[ends], colours.MODEL)


def _cases(model: Fit, x: Floats, drawn: Integers) -> Marks:
    return Marks("dots", x[drawn], model.observed[drawn], rows=model.rows.to_numpy()[drawn])


def _drawn(model: Fit) -> Integers:
    return plots.drawn_with_extremes(model.residuals)


def _ends(x: Floats) -> Floats:
    return np.array([x.min(), x.max()])


def _note(model: Fit, text: str) -> str:
    return f"{text} {plots.sample_note(model.n)}".strip()
