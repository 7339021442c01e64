"""The points at which a model's line, lines or plane are drawn, and what a model predicts there."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from regression_core import Dataset, Fit
from regression_core.arrays import Floats, Integers
from regression_core.fitting.columns import Column, Columns
from regression_core.fitting.terms import design_matrix
from regression_ui.figures.axes import span_of

CURVE_POINTS = 60
PLANE_POINTS = 13  # along each side


class Grid(NamedTuple):
    x: Floats  # where each point stands on the horizontal axis; NaN lifts the pen
    values: tuple[tuple[str, Floats], ...] = ()  # each variable there; a category as the position of its group


def along(name: str, values: Floats, bends: bool) -> Grid:
    x = _spread(values, CURVE_POINTS if bends else 2)
    return Grid(x, ((name, x),))


def by_group(name: str, values: Floats, bends: bool, category: str, codes: Floats) -> Grid:
    """A line for each group, as wide as that group's own cases."""
    present = np.unique(codes)
    pieces = [np.append(along(name, values[codes == code], bends).x, np.nan) for code in present]
    x = np.concatenate(pieces)
    return Grid(x, ((name, x), (category, np.repeat(present, len(pieces[0])))))


def levels(x: Floats, width: float, categories: dict[str, Floats]) -> tuple[Grid, Integers]:
    """A level stretch at each place in `x`, and a case that stands there."""
    places, cases = np.unique(x, return_index=True)
    ends = (places[:, None] + [-width / 2, width / 2, np.nan]).ravel()
    return Grid(ends, tuple((name, np.repeat(codes[cases], 3)) for name, codes in categories.items())), cases


def plane(name: str, values: Floats, depth: str, depths: Floats) -> Grid:
    """Row by row, from the front to the back."""
    x = np.tile(_spread(values, PLANE_POINTS), PLANE_POINTS)
    return Grid(x, ((name, x), (depth, np.repeat(_spread(depths, PLANE_POINTS), PLANE_POINTS))))


def predicted_on(grid: Grid, model: Fit, data: Dataset) -> Floats:
    return np.where(np.isnan(grid.x), np.nan, model.predict(_design_on(grid, model, data)))


def basis_on(grid: Grid, model: Fit, data: Dataset) -> Floats:
    """The points in the fit's orthonormal basis, (points, k). The line is ȳ + this @ the fit's coordinates."""
    parts = model.decomposition
    return (_design_on(grid, model, data) - parts.means) @ parts.to_slopes


def _design_on(grid: Grid, model: Fit, data: Dataset) -> Floats:
    return design_matrix(_GridColumns(grid, data), model.terms, np.ones(len(grid.x), dtype=bool))


def _spread(values: Floats, points: int) -> Floats:
    return np.linspace(*span_of(values), points)


class _GridColumns(Columns):
    """A grid as columns. Building a DataFrame for it would cost more than the fit."""

    def __init__(self, grid: Grid, data: Dataset) -> None:
        super().__init__(data.frame)
        self.given, self.data = dict(grid.values), data

    def __getitem__(self, name: str) -> Column:
        if name not in self.given and (derived := self.data.variables[name].derived):
            source = derived.sources[0]
            self.given[name] = derived.values(pd.Series(self[source].values), self.data.sample(source)).to_numpy()
        return Column(self.given[name], ~np.isnan(self.given[name]), self.data.columns[name].groups)
