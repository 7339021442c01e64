"""Which variable goes where in the figure of a model."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from regression_core import Dataset, Fit
from regression_core.fitting.own_line import is_simple

# "predictor" is one of several on the axis, so it has no line.
ViewName = Literal["cases", "line", "groups", "group-lines", "plane", "predicted", "predictor"]

MOST_NAMED_GROUPS = 6  # as many as there are colours and shapes


class Placing(NamedTuple):
    view: ViewName
    x: str | None = None  # None stands for case order or the predicted value
    depth: str | None = None
    group: str | None = None  # the category that marks the dots


def placing_of(model: Fit, data: Dataset, axis: str = "") -> Placing:
    """`axis` is View.axis. One that this model lacks gives way to the model's own view."""
    own = _own_placing(model, data)
    if model.df_model == 0:
        return own
    if axis == "cases":
        return Placing("cases", group=own.group)
    if axis == "predicted":
        return Placing("predicted", group=own.group)
    if not (axis.startswith("x:") and (name := axis[2:]) in axis_choices(model, data)):
        return own
    if follows_from(model, data, [name]):
        return Placing("groups" if _is_category(data, name) else "line", name)
    return Placing("predictor", name, group=own.group)


def straight_axis(model: Fit) -> str:
    """The View.axis on which a model is one straight line, also if its predictor is a logarithm. Else ""."""
    return f"x:{model.predictors[0]}" if is_simple(model) else ""


def axis_choices(model: Fit, data: Dataset) -> list[str]:
    """The variables that can go on the horizontal axis."""
    sources = (source for predictor in model.predictors for source in data.columns.sources(predictor))
    return list(dict.fromkeys(sources))


def follows_from(model: Fit, data: Dataset, names: Collection[str]) -> bool:
    """Whether these variables decide the predicted value. A prepared variable follows from no other here."""

    def follows(column: str) -> bool:
        derived = data.variables[column].derived
        return column in names or bool(derived and follows(derived.sources[0]))

    return all(map(follows, columns_in(model)))


def columns_in(model: Fit) -> set[str]:
    return {factor.column for term in model.terms for factor in term.factors}


def _own_placing(model: Fit, data: Dataset) -> Placing:
    names = _variables(model, data)
    categories = [name for name in names if _is_category(data, name)]
    numbers = [name for name in names if name not in categories]
    match numbers, categories:
        case [], []:
            return Placing("cases")
        case [number], []:
            return Placing("line", number)
        case [first, second], []:
            return Placing("plane", first, depth=second)
        case [number], [category]:
            return Placing("group-lines", number, group=category)
        case [], [category]:
            return Placing("groups", category)
        case [], [_, _]:
            sizes = {name: len(data.columns.groups_among(name, model.used)) for name in categories}
            larger, smaller = sorted(categories, key=lambda name: -sizes[name])
            if sizes[smaller] <= MOST_NAMED_GROUPS:
                return Placing("groups", larger, group=smaller)
    return Placing("predicted")


def _variables(model: Fit, data: Dataset) -> list[str]:
    """One for each measured variable, in the data's order, so that reordering the model leaves the figure alone."""
    made_from: dict[str, list[str]] = {}
    for column in columns_in(model):
        (root,) = data.roots(column)
        made_from.setdefault(root, []).append(column)

    def on_axis(root: str) -> str:
        """A log or a square is a curve in the variable it was made from."""
        column, *others = made_from[root]
        derived = data.variables[column].derived
        return root if others or (derived and derived.kind in ("log", "square")) else column

    return [on_axis(name) for name in data.variables if name in made_from]


def _is_category(data: Dataset, name: str) -> bool:
    return data.columns[name].groups is not None
