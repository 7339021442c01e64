"""A fit as something to paint: marks, axes and labels. The stage and Plotly both paint from this."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from regression_core import Dataset, Fit
from regression_core import formatting as fmt
from regression_core.arrays import Floats, Integers
from regression_core.fitting.comparison import Comparison
from regression_core.results.sampling import drawn_among
from regression_ui.figures import grids
from regression_ui.figures.axes import Axis, Span, group_axis, number_axis, side_by_side, span_of
from regression_ui.figures.grids import Grid
from regression_ui.figures.views import MOST_NAMED_GROUPS, Placing, ViewName, columns_in, follows_from, placing_of

# straight: one line. diagonal: that too, but x is ŷ. curve: through many points. steps: a level a group.
# lines: one a group. plane: a square mesh of points. marks: no line, only each case's ŷ.
Shape = Literal["straight", "diagonal", "curve", "steps", "lines", "plane", "marks"]

PANELS = {
    "total": ("SSt", "Total: data against the mean"),
    "residual": ("SSr", "Residual: data against the line"),
    "model": ("SSm", "Model: line against the mean"),
}
PANELS_AGAINST_SIMPLER = {
    "total": ("SSr before", "Data against the simpler model"),
    "residual": ("SSr now", "Data against this model"),
    "model": ("Gain", "This model against the simpler one"),
}
GROUP_WIDTH = 0.8
_LINE_WORDS = {"plane": "plane", "lines": "lines", "steps": "levels", "curve": "curve", "marks": "predictions"}


class Line(NamedTuple):
    """A polyline. NaN lifts the pen."""

    x: Floats
    y: Floats


class Room(NamedTuple):
    """Values that the axes should hold besides the data, so that they stay put while the data change."""

    x: Span | None = None
    y: Span | None = None
    depth: Span | None = None


@dataclass(frozen=True, eq=False)
class Depth:
    """A plane's second predictor."""

    variable: str
    axis: Axis
    cases: Floats
    line: Floats  # at each point of the scene's line
    turn: tuple[float, float]  # until the student chooses one: see View.turn


@dataclass(frozen=True, eq=False)
class Groups:
    """The category that marks the dots. Arrays hold positions in `names`."""

    names: list[str]
    marked: bool  # False when there are too many to tell apart
    cases: Integers
    pieces: list[int]  # for each stretch of the scene's line; none if the line is for all groups


@dataclass(frozen=True, eq=False)
class Simpler:
    """A simpler model, which takes the place of the mean."""

    fitted: Floats
    line: Line | None


@dataclass(frozen=True, eq=False)
class Scene:
    """Arrays have a value for each case that is drawn. A case stands at x + nudge."""

    view: ViewName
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
    grid: Grid | None  # the line's points, unless it is the diagonal
    line: Line | None
    true_line: Line | None
    depth: Depth | None
    groups: Groups | None
    simpler: Simpler | None
    headings: dict[str, tuple[str, str]]  # by panel: a symbol and a title
    sums: dict[str, str]  # by panel
    note: str  # what a reader must be told
    remarks: str  # what a reader may wonder about


class _Across(NamedTuple):
    """What a view puts along the horizontal axis, for every case used."""

    shape: Shape
    x: Floats
    axis: Axis
    grid: Grid | None = None
    width: float | None = None  # of a group
    pieces: Integers | None = None  # a case for each stretch of the line


def scene_of(
    model: Fit,
    data: Dataset,
    axis: str = "",
    room: Room | None = None,
    always: Collection[int] = (),
    against: Comparison | None = None,
) -> Scene:
    """`axis` is View.axis. The rows in `always` are drawn even when the others are a sample."""
    room, placing = room or Room(), placing_of(model, data, axis)
    rows = data.frame.index.to_numpy()[model.used]
    drawn = drawn_among(rows, always)
    fitted = model.mean + model.explained[drawn]
    # The vertical scale comes from the whole column, so that it holds still while predictors come and go.
    y_axis = number_axis(model.label(model.outcome), column_span(data, model.outcome, room.y), span_of(fitted))

    if placing.view == "cases":
        across = _case_order(model, rows)
    elif placing.x is None:
        across = _Across("diagonal", model.fitted, number_axis(f"Predicted {y_axis.title}", span_of(fitted, room.y)))
    elif data.columns[placing.x].groups is None:
        across = _numbers(model, data, placing, placing.x, room)
    else:
        across = _categories(model, data, placing, placing.x)
    x, grid = across.x[drawn], across.grid
    line = _line_on(grid, model, data)
    if across.shape == "diagonal":
        line = Line(np.array(span_of(fitted)), np.array(span_of(fitted)))

    depth = None
    if placing.depth and grid:
        depths = _values(model, placing.depth)
        depth_axis = number_axis(data.label(placing.depth), span_of(depths, room.depth))
        turn = _first_turn(across.x, depths, bool(data.variables[placing.depth].true_line))
        depth = Depth(placing.depth, depth_axis, depths[drawn], dict(grid.values)[placing.depth], turn)
    groups = _groups(model, placing.group, drawn, across.pieces) if placing.group else None
    nudge = side_by_side(_apart_by_depth(x, across.axis, depth), across.axis, across.width)

    sums = {"total": model.ss_total, "residual": model.ss_residual, "model": model.ss_model}
    word = _LINE_WORDS.get(across.shape, "line")
    headings = {panel: (symbol, title.replace("line", word)) for panel, (symbol, title) in PANELS.items()}
    simpler = None
    if against:
        simpler = Simpler(against.simpler.fitted[drawn], _line_on(grid, against.simpler, data))
        sums |= {"total": against.simpler.ss_residual, "model": against.ss_change}
        headings = PANELS_AGAINST_SIMPLER
    return Scene(
        view=placing.view,
        shape=across.shape,
        x_variable=placing.x,
        x_axis=across.axis,
        y_axis=y_axis,
        rows=rows[drawn],
        x=x,
        nudge=nudge,
        observed=model.observed[drawn],
        fitted=fitted,
        mean=model.mean,
        mean_label=fmt.number(model.mean, decimals=decimals_on(y_axis, 2)),
        grid=grid,
        line=line,
        true_line=None if depth or across.shape == "lines" else _true_line(model, data, placing.x),
        depth=depth,
        groups=groups,
        simpler=simpler,
        headings=headings,
        sums={panel: fmt.sum_of_squares(value, model.ss_total) for panel, value in sums.items()},
        note=f"Drawn: a fixed sample of {fmt.count(len(x))}. The numbers use all cases." if len(x) < model.n else "",
        remarks=_remarks(model, across, groups, nudge),
    )


def decimals_on(axis: Axis, digits: int) -> int:
    """The decimals that tell places on an axis apart, to `digits` digits of its length."""
    return fmt.decimals_for(axis.high - axis.low, digits)


def column_span(data: Dataset, name: str, also: Span | None = None) -> Span:
    values = data.columns[name].values
    return span_of(values[data.included & (np.abs(values) < 1e100)], also)


def _values(model: Fit, name: str) -> Floats:
    return model.columns[name].values[model.used]


def _places(model: Fit, name: str) -> tuple[list[str], Integers]:
    """The groups that occur, and each case's position among them."""
    present, groups = model.columns.groups_among(name, model.used), model.columns[name].groups or ()
    return [groups[position] for position in present], np.searchsorted(present, _values(model, name))


def _case_order(model: Fit, rows: Integers) -> _Across:
    x = rows.astype(np.float64)
    axis = number_axis("Case (row number)", span_of(x), smallest_step=1)
    if model.df_model:
        return _Across("marks", x, axis)
    return _Across("straight", x, axis, Grid(np.array([axis.low, axis.high])))


def _numbers(model: Fit, data: Dataset, placing: Placing, name: str, room: Room) -> _Across:
    x = _values(model, name)
    axis = number_axis(data.label(name), span_of(x, room.x))
    bends = bool(columns_in(model) - {name, placing.group})
    if placing.view == "line":
        return _Across("curve" if bends else "straight", x, axis, grids.along(name, x, bends))
    if placing.depth:
        return _Across("plane", x, axis, grids.plane(name, x, placing.depth, _values(model, placing.depth)))
    if placing.view == "group-lines" and placing.group:
        codes = _values(model, placing.group)
        firsts = np.unique(codes, return_index=True)[1]
        return _Across("lines", x, axis, grids.by_group(name, x, bends, placing.group, codes), pieces=firsts)
    return _Across("marks", x, axis)


def _categories(model: Fit, data: Dataset, placing: Placing, name: str) -> _Across:
    names, places = _places(model, name)
    x, width, axis = places.astype(np.float64), GROUP_WIDTH, group_axis(data.label(name), names)
    if placing.view != "groups":
        return _Across("marks", x, axis, width=width)
    categories = {name: _values(model, name)}
    if placing.group:  # its groups stand side by side within each group on the axis
        inner, within = _places(model, placing.group)
        x, width = x + (within - (len(inner) - 1) / 2) * width / len(inner), 0.85 * width / len(inner)
        categories[placing.group] = _values(model, placing.group)
    grid, cases = grids.levels(x, width, categories)
    return _Across("steps", x, axis, grid, width, cases)


def _groups(model: Fit, name: str, drawn: Integers, pieces: Integers | None) -> Groups:
    names, places = _places(model, name)
    return Groups(
        names, len(names) <= MOST_NAMED_GROUPS, places[drawn], [] if pieces is None else places[pieces].tolist()
    )


def _first_turn(x: Floats, depths: Floats, is_generated: bool) -> tuple[float, float]:
    """Correlated predictors form a ridge, which should run across the panel. Sliders need a turn that stays put."""
    rises = is_generated or np.corrcoef(x, depths)[0, 1] > 0.2
    return -22 if rises else 35, 20


def _apart_by_depth(x: Floats, axis: Axis, depth: Depth | None) -> Floats:
    """Over a floor, cases are tied only if they share both values."""
    return x + np.unique(depth.cases, return_inverse=True)[1] * (axis.high - axis.low) if depth else x


def _line_on(grid: Grid | None, model: Fit, data: Dataset) -> Line | None:
    if grid and follows_from(model, data, dict(grid.values)):
        return Line(grid.x, grids.predicted_on(grid, model, data))
    return None


def _true_line(model: Fit, data: Dataset, name: str | None) -> Line | None:
    true_line = data.variables[name].true_line if name else None
    if not (name and true_line and data.start and model.outcome == data.start.outcome):
        return None
    x = grids.along(name, _values(model, name), bends=True).x
    return Line(x, true_line(x))


def _remarks(model: Fit, across: _Across, groups: Groups | None, nudge: Floats) -> str:
    has_fewer_slopes_than_cells = across.pieces is not None and model.df_model + 1 < len(across.pieces)
    remarks = {
        "A dash marks each case's predicted value.": across.shape == "marks",
        "Tied cases are drawn side by side.": across.width is None and nudge.any(),
        "There are too many groups to name: follow a dot to see its group.": groups and not groups.marked,
        "The levels become each cell's own mean when the two categories interact.": has_fewer_slopes_than_cells,
    }
    return " ".join(remark for remark, applies in remarks.items() if applies)
