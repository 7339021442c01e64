"""An exercise's figures as SVG, so that the screen and the printed worksheet show the same picture."""

import numpy as np

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.exercises import Interval, Pieces, Plot
from regression_ui.figures.axes import Axis, group_axis, number_axis, side_by_side, span_of
from regression_ui.figures.scene import PANELS
from regression_ui.figures.sketch import Sketch, bare_axis

GROUP_WIDTH = 0.7


def figure_html(figure: Plot | Pieces | Interval) -> str:
    if not isinstance(figure, Plot):
        panels = [_pieces(figure) if isinstance(figure, Pieces) else _interval(figure)]
    elif figure.show == "sums":
        panels = [
            f'<div><b class="{panel}">{symbol}</b> <small>{title}</small>{_scatter(figure.model, panel)}</div>'
            for panel, (symbol, title) in PANELS.items()
        ]
    elif figure.show == "mirrored":
        rises = bool(figure.model.slopes[0] > 0)
        panels = [
            f"<div><b>{name}: R² = {fmt.share_by_hand(figure.model.r_squared)}</b>"
            f"{_scatter(figure.model, 'residual', mirrored=mirrored)}</div>"
            for name, mirrored in (("Downwards", rises), ("Upwards", not rises))
        ]
    else:
        panels = [_scatter(figure.model, "residual" if figure.show == "residuals" else None, figure.case)]
    return f'<div class="practice-figure{" several" * (len(panels) > 1)}">{"".join(panels)}</div>'


def _horizontal(model: Fit, mirrored: bool) -> tuple[Floats, Axis]:
    """The one predictor, or with several the predicted value."""
    name, column = model.predictors[0], model.columns[model.predictors[0]]
    if len(model.predictors) > 1:
        return model.fitted, number_axis(f"Predicted {model.outcome}", span_of(model.fitted))
    if column.groups:
        return column.values, group_axis(name.capitalize(), list(column.groups))
    x = sum(span_of(column.values)) - column.values if mirrored else column.values
    return x, number_axis(name.capitalize() + ", reversed" * mirrored, span_of(x))


def _scatter(model: Fit, panel: str | None, case: int | None = None, mirrored: bool = False) -> str:
    """The cases and the line, with one panel's distances: those of all cases, or of the one that is ringed."""
    y, fitted, mean = model.observed, model.fitted, np.full(model.n, model.mean)
    places, x_axis = _horizontal(model, mirrored)
    sketch = Sketch(x_axis, number_axis(model.outcome.capitalize(), span_of(y), span_of(fitted)))
    x, marks = places + side_by_side(places, x_axis, GROUP_WIDTH if x_axis.holds_groups else None), ""
    if panel:
        start, end = {"total": (mean, y), "residual": (fitted, y), "model": (mean, fitted)}[panel]
        chosen = slice(None) if case is None else slice(case, case + 1)
        marks += sketch.segments((x[chosen], start[chosen]), (x[chosen], end[chosen]), panel)
    if panel in ("total", "model"):
        marks += sketch.line([x_axis.low, x_axis.high], mean[:2], "thin dashed")
    if x_axis.holds_groups:
        marks += sketch.segments((places - GROUP_WIDTH / 2, fitted), (places + GROUP_WIDTH / 2, fitted), "fit")
    elif panel != "total":
        ends = [places.argmin(), places.argmax()]
        marks += sketch.line(places[ends], fitted[ends], "fit")
    marks += sketch.dots(x, y, "faint" if panel == "model" else "")
    if case is not None:
        marks += sketch.dots(x[case], y[case], "chosen ring", 10)
    about = f"{model.outcome} against {x_axis.title.lower()}, for {fmt.count(model.n, 'case')}"
    return sketch.html(marks, f"Scatterplot of {about}. {PANELS[panel][1] if panel else 'With the line'}.")


def _pieces(figure: Pieces) -> str:
    model = figure.model
    longest = max(model.ss_model, model.ss_residual)
    sketch, marks, labels = Sketch(bare_axis(0, longest), bare_axis(0, 2)), "", []
    bars = (("model", model.ss_model, model.df_model, 1.0), ("residual", model.ss_residual, model.df_residual, 0.0))
    for name, (colour, total, df, foot) in zip(figure.shares or ("SSm", "SSr"), bars, strict=True):
        size = total / df
        whole, piece = (
            (fmt.bounded(total, 2), fmt.bounded(size, 4)) if figure.shares else map(fmt.by_hand, (total, size))
        )
        labels.append(f"{name} = {whole}: {fmt.count(df, 'piece')} of {piece}")
        marks += sketch.label(0, foot + 0.65, labels[-1], f"{colour} start")
        for place in range(df):
            sides = np.repeat([place * size, (place + 1) * size - min(size / 4, longest / 200)], 2)
            marks += sketch.line(sides, foot + np.array([0, 0.55, 0.55, 0]), f"{colour} area{' solid' * (not place)}")
    return sketch.html(marks, ". ".join(labels), "low")


def _interval(figure: Interval) -> str:
    b, low, high = figure.b, figure.low, figure.high
    sketch = Sketch(number_axis("Slope", (min(low, 0), max(high, 0))), bare_axis(0, 1))
    marks = sketch.line([0, 0], [0, 1], "muted thin dashed") + sketch.line([low, high], [0.5, 0.5], "model thick")
    marks += sketch.dots(b, 0.5, "model", 8) + sketch.label(b, 0.5, f"b = {fmt.by_hand(b)}", "model", dy=-14)
    marks += "".join(sketch.label(end, 0.5, fmt.by_hand(end), "model", dy=22) for end in (low, high))
    return sketch.html(marks, f"The interval from {fmt.by_hand(low)} to {fmt.by_hand(high)}, beside 0.", "low")
