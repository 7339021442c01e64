"""A `Panel` of dots and lines in Plotly."""

import plotly.graph_objects as go

from regression_core.results.panel import Marks, Panel
from regression_ui.figures.charts import LEGEND_BELOW, Legend, new_figure
from regression_ui.figures.marks import SYMBOLS, Mark, dots, hover_rows, line, segments
from regression_ui.text import wrapped

DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def titled_figure(x_title: str, y_title: str, legend: Legend | None = None, height: int = 400) -> go.Figure:
    """An empty chart whose titles are users' text, of any length."""
    return new_figure(wrapped(x_title, 46, 2), wrapped(y_title, 40, 2), height, legend)


def panel_figure(panel: Panel) -> go.Figure:
    legend = LEGEND_BELOW | {"title": {"text": wrapped(panel.legend, 40, 1), "side": "top"}} if panel.legend else None
    figure = titled_figure(panel.x_title, panel.y_title, legend)
    if panel.groups:
        ticks = [wrapped(group, 14, 2) for group in panel.groups]
        figure.layout.xaxis.update(tickvals=list(range(len(ticks))), ticktext=ticks)
    if panel.title:
        figure.layout.title.update(text=wrapped(panel.title, 40, 1), x=0.5, font={"size": 14})
    return figure.add_traces([_trace(marks, panel.n_dots) for marks in panel.marks])


def _trace(marks: Marks, n_dots: int) -> Mark:
    x, y, colour, symbol = marks.x, marks.y, marks.colour, SYMBOLS[marks.style % len(SYMBOLS)]
    if marks.start is not None:
        return segments((x, marks.start), (x, y), colour)
    if marks.kind == "dots":
        return dots(x, y, colour, n=n_dots, symbol=symbol) | ({} if marks.rows is None else hover_rows(marks.rows))
    means = {"mode": "lines+markers", "marker": {"size": 12, "symbol": symbol}} if marks.kind == "means" else {}
    return line(x, y, colour, dash=DASHES[marks.style % len(DASHES)], name=wrapped(marks.name, 30, 1)) | means
