"""A fit as something to paint: marks, axes and labels. The stage and Plotly both paint from this."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from regression_core import Dataset, Fit
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.fitting.own_line import is_simple
from regression_core.results.sampling import drawn_among
from regression_ui.figures.axes import Axis, Span, group_axis, number_axis, side_by_side, span_of

# straight: one line. diagonal: that too, but x is ŷ. curve: through many points. steps: a level a group.
# marks: no line, only each case's ŷ.
Shape = Literal["straight", "diagonal", "curve", "steps", "marks"]

PANELS = {
    "total": ("SSt", "Total: data against the mean"),
    "residual": ("SSr", "Residual: data against the line"),
    "model": ("SSm", "Model: line against the mean"),
}
GROUP_WIDTH = 0.8
CURVE_POINTS = 60


class Line(NamedTuple):
    """A polyline. NaN lifts the pen."""

    x: Floats
    y: Floats


class Room(NamedTuple):
    """Values that the axes should hold besides the data, so that they stay put while the data change."""

    x: Span | None = None
    y: Span | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    """Arrays have a value for each case that is drawn. A case stands at x + nudge."""

    shape: Shape
    x_variable: str | None
    x_axis: Axis
    y_axis: Axis
    rows: Integers
    x: Floats
    nudge: Floats
    observed: Floats
    fitted: Floats
    mean: float
    mean_label: str
    line: Line | None
    true_line: Line | None
    sums: dict[str, str]  # by panel
    note: str


def scene_of(
    model: Fit, data: Dataset, axis: str = "", room: Room | None = None, always: Collection[int] = ()
) -> Scene:
    """`axis` is View.axis. The rows in `always` are drawn even when the others are a sample."""
    room = room or Room()
    rows = data.frame.index.to_numpy()[model.used]
    drawn = drawn_among(rows, always)
    fitted = model.mean + model.explained[drawn]
    # The vertical scale comes from the whole column, so that it holds still while predictors come and go.
    y_axis = number_axis(model.label(model.outcome), column_span(data, model.outcome, room.y), span_of(fitted))

    name = horizontal_variable(model, data, axis)
    only_cause = name is not None and _follows_from(model, data, name)
    shape: Shape = "marks"
    line = true_line = width = None
    if name is None and (axis == "cases" or model.df_model == 0):
        x = rows[drawn].astype(np.float64)
        x_axis = number_axis("Case (row number)", span_of(x), smallest_step=1)
        if model.df_model == 0:
            shape, line = "straight", Line(np.array([x_axis.low, x_axis.high]), np.full(2, model.mean))
    elif name is None:
        x, ends = fitted, np.array(span_of(fitted))
        x_axis = number_axis(f"Predicted {y_axis.title}", span_of(fitted, room.y))
        shape, line = "diagonal", Line(ends, ends)
    elif (groups := data.columns[name].groups) is not None:
        present = data.columns.groups_among(name, model.used)
        places = np.searchsorted(present, data.columns[name].values[model.used])
        x, width = places[drawn].astype(np.float64), GROUP_WIDTH
        x_axis = group_axis(data.label(name), [groups[position] for position in present])
        if only_cause:
            shape, line = "steps", _steps(np.bincount(places, model.fitted) / np.bincount(places))
    else:
        values = data.columns[name].values[model.used]
        x, ends = values[drawn], np.array(span_of(values))
        x_axis = number_axis(data.label(name), span_of(values, room.x))
        if is_simple(model) and model.predictors == (name,):
            shape, line = "straight", Line(ends, model.predict(ends[:, None]))
        elif only_cause:
            shape, line = "curve", _curve(model, data, name, ends)
        true_line = _true_line(data, model.outcome, name, ends)

    nudge = side_by_side(x, x_axis, width)
    notes = [f"Drawn: a fixed sample of {fmt.count(len(x))}. The numbers use all cases."] if len(x) < model.n else []
    if shape == "marks":
        notes.append("A dash marks each case's predicted value.")
    if width is None and nudge.any():
        notes.append("Tied cases are drawn side by side.")
    sums = {"total": model.ss_total, "residual": model.ss_residual, "model": model.ss_model}
    return Scene(
        shape=shape,
        x_variable=name,
        x_axis=x_axis,
        y_axis=y_axis,
        rows=rows[drawn],
        x=x,
        nudge=nudge,
        observed=model.observed[drawn],
        fitted=fitted,
        mean=model.mean,
        mean_label=fmt.number(model.mean, decimals=decimals_on(y_axis, 2)),
        line=line,
        true_line=true_line,
        sums={panel: fmt.sum_of_squares(value, model.ss_total) for panel, value in sums.items()},
        note=" ".join(notes),
    )


def decimals_on(axis: Axis, digits: int) -> int:
    """The decimals that tell places on an axis apart, to `digits` digits of its length."""
    return fmt.decimals_for(axis.high - axis.low, digits)


def column_span(data: Dataset, name: str, also: Span | None = None) -> Span:
    values = data.columns[name].values
    return span_of(values[data.included & (np.abs(values) < 1e100)], also)


def axis_choices(model: Fit, data: Dataset) -> list[str]:
    """The variables that can go on the horizontal axis."""
    sources = (source for predictor in model.predictors for source in data.columns.sources(predictor))
    return list(dict.fromkeys(sources))


def horizontal_variable(model: Fit, data: Dataset, axis: str) -> str | None:
    """The variable on the horizontal axis. None stands for case order or the predicted value."""
    choices = axis_choices(model, data)
    if axis == "cases" or model.df_model == 0:
        return None
    if axis.startswith("x:") and axis[2:] in choices:
        return axis[2:]
    if len(choices) == 1:
        derived = data.variables[choices[0]].derived
        # A log or a square is a curve in the variable it was made from.
        bends = derived is not None and derived.kind in ("log", "square")
        if not bends:
            return choices[0]
    roots = {root for name in choices for root in data.roots(name)}
    return roots.pop() if len(roots) == 1 else None


def _follows_from(model: Fit, data: Dataset, name: str) -> bool:
    """Whether this one variable decides the predicted value."""
    return all(source == name or data.roots(source) == {name} for source in axis_choices(model, data))


def _steps(means: Floats) -> Line:
    places = np.arange(len(means))[:, None] + [-GROUP_WIDTH / 2, GROUP_WIDTH / 2, np.nan]
    return Line(places.ravel(), np.repeat(means, 3))


def _curve(model: Fit, data: Dataset, name: str, ends: Floats) -> Line:
    grid = np.linspace(ends[0], ends[1], CURVE_POINTS)
    return Line(grid, model.predict(model.design_for(data.with_derived(pd.DataFrame({name: grid})))))


def _true_line(data: Dataset, outcome: str, name: str, ends: Floats) -> Line | None:
    true_line = data.variables[name].true_line
    if not (true_line and data.start and outcome == data.start.outcome):
        return None
    grid = np.linspace(ends[0], ends[1], CURVE_POINTS)
    return Line(grid, true_line(grid))
