"""A variable's histograms as sketches, so that looking at data need not wait for Plotly to load."""

import math
from collections.abc import Sequence
from dataclasses import replace
from html import escape

import numpy as np

from regression_core import formatting as fmt
from regression_core.results.panel import Panel
from regression_ui import theme
from regression_ui.figures.axes import Axis, number_axis
from regression_ui.figures.sketch import STYLE, Sketch, bare_axis

TICK_CHARACTERS = 36  # that fit side by side on a phone
_STYLE = f"<style>{theme.compact(STYLE)}</style>"


def histograms_html(panels: Sequence[Panel]) -> str:
    """`panels` are `description.histograms`. The groups stand above one another, on one scale."""
    tallest = max((panel.marks[0].y.max() for panel in panels), default=0)
    counts = number_axis("Cases", (0, tallest), smallest_step=1 if len(panels) == 1 else math.ceil(tallest / 3))
    counts, parts = replace(counts, low=0), [_STYLE]
    for panel in panels:
        title = panel.x_title if panel is panels[-1] else ""
        sketch, marks = _of_groups(panel, counts) if panel.groups else _of_numbers(panel, counts, title)
        height = 2.2 * len(panel.groups) or (5 if panel.title else 13)
        figure = sketch.html(marks, f"Histogram of {panel.x_title}. {panel.title}")
        parts.append(f'<div style="--sketch-height:{height:.1f}rem"><b>{escape(panel.title)}</b>{figure}</div>')
    return "".join(parts)


def _of_numbers(panel: Panel, counts: Axis, title: str) -> tuple[Sketch, str]:
    (bars,) = panel.marks
    width = bars.x[1] - bars.x[0] if len(bars.x) > 1 else max(1, abs(bars.x[0]) / 1000)
    whole_steps = 1 if width == 1 else 0  # a rating scale has no 1.5
    axis = number_axis(title, (bars.x[0] - width / 2, bars.x[-1] + width / 2), smallest_step=whole_steps)
    sketch = Sketch(_thinned(axis), counts)
    sides = (bars.x[:, None] + 0.47 * width * np.array([-1, -1, 1, 1])).ravel()
    return sketch, _coloured(sketch.line(sides, np.outer(bars.y, [0, 1, 1, 0]).ravel(), "area solid"), bars.colour)


def _of_groups(panel: Panel, counts: Axis) -> tuple[Sketch, str]:
    """Lying down, with each name above its bar, where a long one has room."""
    (bars,) = panel.marks
    sketch = Sketch(bare_axis(0, counts.high), bare_axis(len(bars.x), 0))
    sides = (bars.x[:, None] + np.array([0.55, 0.55, 0.9, 0.9])).ravel()
    marks = _coloured(sketch.line(np.outer(bars.y, [0, 1, 1, 0]).ravel(), sides, "area solid"), bars.colour)
    for place, group, cases in zip(bars.x, panel.groups, bars.y, strict=True):
        marks += sketch.label(0, place + 0.42, f"{fmt.shortened(group, 36)}: {fmt.count(int(cases))}", "axis start")
    return sketch, marks


def _thinned(axis: Axis) -> Axis:
    characters = sum(len(words) + 1 for _, words in axis.ticks)
    return replace(axis, ticks=axis.ticks[:: 1 + characters // TICK_CHARACTERS])


def _coloured(marks: str, colour: str) -> str:
    return f'<g style="color:{colour}">{marks}</g>'
