"""Residual plots. Each is drawn twice on the same scales: for the model, and for a simulated healthy sample."""

from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from regression_core import Fit, draws
from regression_core.arrays import Floats
from regression_core.checks import plots
from regression_core.checks.plots import Axis
from regression_ui import text, theme
from regression_ui.figures.charts import Legend, new_figure
from regression_ui.figures.marks import NO_HOVER, Mark, dots, hover_rows, line

HEIGHT = 300
SMALL_HEIGHT = 190
SHADE = "rgba(123,132,148,0.2)"
RESIDUAL_TITLE = "Standardised residual"
_JITTER = 0.5
_JITTER_SEED = 1886
_LONGEST_TITLE = 40
_LONGEST_TICK = 16


@dataclass(frozen=True, eq=False)
class Sample:
    """Standardised residuals, and how far from 0 their axis reaches."""

    model: Fit
    residuals: Floats
    reach: float
    is_real: bool

    @property
    def colour(self) -> str:
        return theme.RESIDUAL if self.is_real else theme.NEUTRAL


def trend_plot(sample: Sample, axis: Axis) -> go.Figure:
    figure = _residual_plot(sample, axis)
    if axis.groups is None and np.ptp(axis.values) > 0:
        figure.add_trace(line(*plots.trend(axis.values, sample.residuals)))
    return figure


def spread_plot(sample: Sample, axis: Axis) -> go.Figure:
    parts = plots.parts_of(axis)
    spreads = plots.part_spreads(sample.residuals, parts)
    margin = 0.4 if axis.groups is not None else 0.03 * (float(np.ptp(axis.values)) or 1)
    x: list[float | None] = []
    y: list[float | None] = []
    for part in np.flatnonzero(np.isfinite(spreads)):
        inside = parts == part
        left, right = axis.values[inside].min(), axis.values[inside].max()
        if left == right:
            left, right = left - margin, right + margin
        low, high = sample.residuals[inside].mean() + np.array([-2, 2]) * spreads[part]
        x += [left, right, right, left, left, None]
        y += [low, low, high, high, low, None]
    return _residual_plot(sample, axis, behind=_shade(x, y))


def order_plot(sample: Sample, axis: Axis) -> go.Figure:
    figure = _residual_plot(sample, axis)
    if sample.model.n <= 400:  # more lines would hide the dots
        figure.update_traces(mode="lines+markers", line={"color": SHADE, "width": 1.5})
    return figure


def histogram(sample: Sample) -> go.Figure:
    edges = plots.bar_edges(sample.model.n, sample.reach)
    width = float(edges[1] - edges[0])
    x = np.unique(np.r_[np.linspace(-4, 4, 81).clip(edges[0], edges[-1]), edges[0], edges[-1]])
    figure = compact_figure(RESIDUAL_TITLE, "Cases", SMALL_HEIGHT)
    figure.add_bar(
        x=edges[:-1] + width / 2,
        y=np.histogram(sample.residuals, edges)[0],
        width=width * 0.94,
        marker={"color": sample.colour, "opacity": 0.75},
        hovertemplate="%{y} cases<extra></extra>",
    )
    if width <= 1:  # a wider bar holds most of the bell, and its height no longer follows the curve
        figure.add_trace(line(x, plots.normal_counts(sample.model, x, width), width=2.5))
    return figure


def quantile_plot(sample: Sample) -> go.Figure:
    scores, low, high = plots.normal_band(sample.model)
    ends = scores[[0, -1]]
    figure = compact_figure("Expected if normal (Q-Q plot)", "Std. residual", SMALL_HEIGHT + 30)
    figure.add_trace(_shade(np.r_[scores, scores[::-1]].tolist(), np.r_[low, high[::-1]].tolist()))
    figure.add_trace(line(ends, ends * plots.residual_sd(sample.model), width=2))
    figure.add_trace(_residual_dots(sample, plots.normal_scores(sample.residuals)))
    figure.layout.yaxis.range = (-sample.reach, sample.reach)
    return figure


def one_line(label: str, longest: int = _LONGEST_TITLE) -> str:
    """A user's label, safe for Plotly and short enough for half a page."""
    return text.wrapped(label, longest, lines=1)


def compact_figure(x_title: str, y_title: str, height: int, legend: Legend | None = None) -> go.Figure:
    """Its few buttons stand beside the plot: on a phone they are always shown, and must not cover a dot."""
    figure = new_figure(x_title, y_title, height, legend)
    figure.layout.margin.update(t=8, r=32)
    figure.layout.modebar.update(
        orientation="v", remove=["zoom", "pan", "zoomin", "zoomout", "autoscale", "resetscale"]
    )
    return figure


def _residual_plot(sample: Sample, axis: Axis, behind: Mark | None = None) -> go.Figure:
    figure = compact_figure(one_line(axis.title), RESIDUAL_TITLE, HEIGHT)
    x = axis.values
    if axis.groups is not None:
        x = x + _JITTER * (draws.uniform(_JITTER_SEED, 0, len(x)) - 0.5)
        ticks = [one_line(group, _LONGEST_TICK) for group in axis.groups]
        figure.layout.xaxis.update(tickvals=list(range(len(ticks))), ticktext=ticks)
    if behind:
        figure.add_trace(behind)
    figure.add_trace(_residual_dots(sample, x))
    figure.layout.yaxis.update(range=(-sample.reach, sample.reach), zeroline=True, zerolinecolor=theme.NEUTRAL)
    return figure


def _residual_dots(sample: Sample, x: Floats) -> Mark:
    drawn = plots.drawn_with_extremes(sample.residuals, x)
    hover = hover_rows(sample.model.rows[drawn]) if sample.is_real else NO_HOVER
    return dots(x[drawn], sample.residuals[drawn].astype(np.float32), sample.colour) | hover


def _shade(x: list[float | None], y: list[float | None]) -> Mark:
    return {"x": x, "y": y, "mode": "none", "fill": "toself", "fillcolor": SHADE} | NO_HOVER
