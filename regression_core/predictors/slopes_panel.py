"""Simple slopes as a plot: the lines, and the cases adjusted to match."""

from regression_core import draws
from regression_core.arrays import Integers
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.predictors.new_cases import values_of
from regression_core.predictors.simple_slopes import SimpleSlopes, adjusted_cases
from regression_core.results import colours
from regression_core.results.panel import Marks, Panel


def slopes_panel(data: Dataset, model: Fit, result: SimpleSlopes, drawn: Integers) -> Panel:
    """`drawn` holds the positions of the cases to draw."""
    rows, (x, y) = model.rows.to_numpy()[drawn], adjusted_cases(data, model, result, drawn)
    if result.groups:
        x = x + 0.3 * (draws.uniform(0, 1, len(x)) - 0.5)
    groups = model.columns[result.moderator].groups if result.moderator else None
    cases = [] if groups else [Marks("dots", x, y, rows=rows)]
    lines = []
    for index, line in enumerate(result.lines):
        colour = colours.GROUPS[index % len(colours.GROUPS)] if result.moderator else colours.MODEL
        if groups and result.moderator:
            own = values_of(model, result.moderator)[drawn] == groups.index(line.level)
            cases.append(Marks("dots", x[own], y[own], colour, index, rows=rows[own]))
        lines.append(Marks("means" if result.groups else "line", line.x, line.y, colour, index, line.level))
    legend = model.label(result.moderator) if result.moderator else ""
    return Panel(model.label(result.focal), model.label(model.outcome), (*cases, *lines), tuple(result.groups), legend)
