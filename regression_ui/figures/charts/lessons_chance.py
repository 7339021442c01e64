"""Lesson charts about what luck does: noise predictors, shuffles and repeated samples."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.course import chance, lines, repeats
from regression_core.course.placeholders import fill
from regression_core.course.study import Study
from regression_core.formatting import short
from regression_ui import theme
from regression_ui.figures.charts import LEGEND_BELOW, new_figure
from regression_ui.figures.charts.lessons_marks import HEIGHT, NO_CLICKS, axes_of, ends_of, scatter
from regression_ui.figures.marks import Mark, dots, fitted_line, label, line, segments, vertical_line

MOST_LINES = 40


def noise_chart(study: Study) -> go.Figure:
    figure = new_figure("Noise predictors added", "", HEIGHT, LEGEND_BELOW | NO_CLICKS)
    shown = study.noisy[: study.noise_predictors + 1]
    average = chance.with_average_noise(study.model)
    added = np.arange(len(average))
    series = [("R²", "r_squared", theme.MODEL, "circle")]
    if study.noise_predictors:
        series.append(("Adjusted R²", "adjusted_r_squared", theme.HIGHLIGHT, "diamond"))
    for name, measure, colour, symbol in series:
        values = [getattr(step, measure) for step in shown]
        style = {"mode": "lines+markers", "marker": {"size": 10, "symbol": symbol}}
        figure.add_trace(line(added[: len(shown)], values, colour, name=name) | style)
        label(figure, len(shown) - 1, values[-1], fmt.bounded(values[-1]), colour, xanchor="left", xshift=9)
        if study.noise_predictors:
            expected = [getattr(step, measure) for step in average]
            figure.add_trace(line(added, expected, colour, 1.5, "dot", f"{name} on average"))
    lowest = min(0, *(step.adjusted_r_squared for step in shown))
    x_axis = {"range": [-0.4, len(added) + 0.6], "tickvals": added}
    return figure.update_layout(xaxis=x_axis, yaxis_range=[lowest, 1.02])


def shuffled_chart(study: Study, height: int) -> go.Figure:
    """The data after the last shuffle, or before the first."""
    model, done = study.model, len(study.shuffles)
    outcome = repeats.shuffled_outcome(model, done, study.seed) if done else model.observed
    refitted = lines.refitted(model, model.design[:, 0], outcome)
    title = f"Shuffle {fmt.count(done)}" if done else "The real data"
    words = {"text": f"{title}: F = {fmt.fixed(refitted.f_ratio)}", "font": {"size": 14}}
    return scatter(refitted, height).update_layout(title=words)


def pile_chart(
    study: Study,
    height: int,
    *,
    curve: bool = False,
    tail: float | None = None,
    close_up: bool = False,
    critical: bool = False,
) -> go.Figure:
    """The shuffled F values. `curve` adds the F distribution, and `tail` colours everything from that F on.

    `close_up` cuts off the tall bars, beside which a tail of a few percent cannot be seen.
    """
    model, pile = study.model, chance.pile_up(study.model, study.shuffles)
    width, end = pile.edges[1], pile.edges[-1]
    figure = new_figure("F after shuffling", "Number of shuffles", height)
    in_tail = np.zeros(len(pile.counts))
    if tail is not None:
        in_tail = np.histogram(study.shuffles[study.shuffles >= tail], pile.edges)[0]
    for counts, colour in ((in_tail, theme.HIGHLIGHT), (pile.counts - in_tail, theme.NEUTRAL)):
        figure.add_trace(_bars(pile.edges, counts, colour))
    top = 1.15 * max(4, pile.counts.max())
    if close_up:
        at_critical = len(study.shuffles) * width * chance.f_density(model, np.array([chance.critical_f(model)]))[0]
        top = min(top, max(4, 3 * at_critical))
        if pile.counts.max() > top:
            figure.update_layout(title={"text": "Close-up: the tall bars are cut off", "font": {"size": 14}})
    if curve:
        grid = np.linspace(width / 8, end, 300)
        heights = len(study.shuffles) * width * chance.f_density(model, grid)
        figure.add_trace(line(grid, heights, theme.MODEL, 2.5))
    if curve and not close_up:
        at = int(np.searchsorted(grid, max(1.5, end / 8) if model.df_model < 5 else chance.critical_f(model) * 0.8))
        label(figure, grid[at], heights[at], "F distribution", theme.MODEL, xanchor="left", yanchor="bottom", yshift=8)
    if critical:
        vertical_line(
            figure, chance.critical_f(model), fill("critical<br>value {critical_f}", study), theme.NEUTRAL, 0.5, "dash"
        )
    observed = model.f_ratio or 0.0
    ours = fill("<b>our F = {f}</b>" + critical * "<br>{p_statement}", study).replace("< ", "&lt; ")
    if tail == 1:
        vertical_line(figure, 1, "<b>F = 1</b>", theme.HIGHLIGHT, 0.9)
    elif observed <= end:
        vertical_line(figure, observed, ours, theme.HIGHLIGHT, 0.75)
    else:
        label(figure, end, 0.8, f"{ours} →", theme.HIGHLIGHT, yref="paper", xanchor="right")
    if not len(study.shuffles):
        label(figure, end / 2, 0.4, "No shuffles yet", yref="paper")
    if pile.beyond:
        words = f"{fmt.count(pile.beyond)} more →"
        label(figure, end, 0.08, words, yref="paper", xanchor="right", size=12)
    return figure.update_layout(barmode="stack", xaxis_range=[0, end], yaxis=_count_axis(top))


def sampled_lines_chart(study: Study, height: int) -> go.Figure:
    """The latest samples' lines around the true one."""
    model, samples = study.model, study.samples
    ends = ends_of(model)
    heights = (samples.means[:, None] + samples.slopes[:, None] * (ends - model.decomposition.means[0]))[-MOST_LINES:]
    earlier = segments((np.full(len(heights), ends[0]), heights[:, 0]), (ends[1], heights[:, 1]), theme.NEUTRAL, 1)
    traces = [earlier | {"opacity": 0.5}, fitted_line(model), line(ends, heights[-1], theme.HIGHLIGHT, 2.5)]
    words = (
        f'<span style="color:{theme.MODEL}">True line</span>, <span style="color:{theme.HIGHLIGHT}">last sample</span>'
    )
    title = {"text": words, "font": {"size": 14}}
    figure = axes_of(model, height).add_traces(traces).update_layout(title=title)
    return figure.update_yaxes(range=[model.observed.min(), model.observed.max()])


def slopes_chart(study: Study, height: int) -> go.Figure:
    samples, se = study.samples, study.model.estimates["se"][1]
    edges = samples.true_slope + se * np.linspace(-4.5, 4.5, 28)
    counts = np.histogram(samples.slopes, edges)[0]
    top = 1.35 * max(4, counts.max())
    figure = new_figure("Slope in a sample", "Number of samples", height)
    figure.add_trace(_bars(edges, counts, theme.NEUTRAL))
    vertical_line(figure, samples.true_slope, "true slope", theme.MODEL)
    reach = [samples.true_slope, samples.true_slope + se]
    figure.add_trace(line(reach, [0.85 * top] * 2, theme.HIGHLIGHT, 4))
    label(figure, reach[1], 0.85 * top, f"SE = {short(se)}", theme.HIGHLIGHT, xanchor="left", xshift=3)
    return figure.update_layout(xaxis_range=[edges[0], edges[-1]], yaxis=_count_axis(top))


def intervals_chart(study: Study, revealed: bool) -> go.Figure:
    """Our own interval, or else one from each of many samples."""
    estimates = study.model.estimates
    b, low, high = (estimates[key][1] for key in ("b", "ci_low", "ci_high"))
    if not revealed:
        figure = new_figure("Slope", "", 220).add_traces(
            [line([low, high], [0, 0], width=5), dots([b], [0], theme.MODEL, 16)]
        )
        label(figure, b, 0, fill("b = {b1}", study), yshift=22)
        label(figure, b, 0, fill("{interval}", study), yshift=-22)
        vertical_line(figure, 0, "no relation", theme.NEUTRAL, dash="dash")
        room = (max(high, 0) - min(low, 0)) / 4
        return figure.update_layout(xaxis_range=[min(low, 0) - room, max(high, 0) + room], yaxis_visible=False)
    samples = study.samples
    numbers = np.arange(1, len(samples.slopes) + 1)
    figure = new_figure("Sample", "Slope", HEIGHT - 30, LEGEND_BELOW | NO_CLICKS)
    for chosen, colour, width, name in (
        (samples.covers, theme.NEUTRAL, 1.5, "holds it"),
        (~samples.covers, theme.HIGHLIGHT, 4, "misses it"),
    ):
        slopes, margins, places = samples.slopes[chosen], samples.margins[chosen], numbers[chosen]
        figure.add_trace(segments((places, slopes - margins), (places, slopes + margins), colour, width, name))
    return figure.add_trace(line([0, numbers[-1] + 1], [b, b], width=2, name="true slope") | {"legendrank": 1})


def _bars(edges: Floats, counts: ArrayLike, colour: str) -> Mark:
    width = edges[1] - edges[0]
    place = {"x": edges[:-1] + width / 2, "y": counts, "width": 0.92 * width}
    return {"type": "bar", "marker_color": colour, "hoverinfo": "skip"} | place


def _count_axis(top: float) -> dict[str, object]:
    return {"range": [0, top], "dtick": 1 if top < 8 else None}
