"""A workspace as link parameters, and back. Links are stored by users: format 1 must open in every release."""

import json
from collections.abc import Mapping
from dataclasses import astuple, fields
from typing import Any, get_args, get_origin, get_type_hints
from weakref import WeakValueDictionary

from regression_core import Dataset, Model, Recipe, RegressionError, generate, load_example
from regression_core.data import changes
from regression_core.data.examples import DEFAULT_EXAMPLE
from regression_core.simulation.recipes import LINK_KEYS
from regression_ui.server import memory
from regression_ui.state.workspace import Tool, View, Workspace

Params = Mapping[str, list[str]]

GENERATED = "generated"
OWN = "own"  # stands in for data that no link may hold
KEYS = frozenset({"v", "data", "change", "y", "x", "axis", "squares", "tool", "lecture", *LINK_KEYS})
MAX_CHANGES = 100
BYTES_PER_CELL = 40  # at the peak, while data are generated and fitted

_in_use: WeakValueDictionary[Recipe, Dataset] = WeakValueDictionary()


def is_shareable(data: Dataset) -> bool:
    return not data.is_private and len(data.changes) <= MAX_CHANGES


def data_params(data: Dataset) -> dict[str, list[str]]:
    if not is_shareable(data):
        return {"data": [OWN]}
    if isinstance(data.origin, Recipe):
        params = {"data": [GENERATED]} | {key: [value] for key, value in data.origin.to_params().items()}
    else:
        params = {"data": [str(data.origin)]}
    if data.changes:
        params["change"] = [_change_text(change) for change in data.changes]
    return params


def to_params(workspace: Workspace) -> dict[str, list[str]]:
    params = data_params(workspace.dataset)
    if not is_shareable(workspace.dataset):
        return params
    view = workspace.view
    optional = {"axis": view.axis, "squares": "1" * view.squares, "tool": view.tool, "lecture": "1" * view.lecture}
    params["y"] = [workspace.model.outcome]
    if workspace.model.predictors:
        params["x"] = list(workspace.model.predictors)
    return params | {key: [value] for key, value in optional.items() if value}


def from_params(params: Params) -> Workspace:
    """Raises a RegressionError that says what is wrong with a broken link."""
    single = {key: values[-1] for key, values in params.items() if values}
    if single.get("v", "1") != "1":
        raise RegressionError("It was made by a newer version of Regression Lab.")
    if len(params.get("change", [])) > MAX_CHANGES:
        raise RegressionError(f"It holds more than {MAX_CHANGES} changes to the data.")
    data = changes.replay(_original(single), map(_change, params.get("change", [])))

    start = data.starting_model()
    model = Model(single.get("y", start.outcome), tuple(dict.fromkeys(params.get("x", []))))
    if "y" not in single and "x" not in single:
        model = start
    for name in (model.outcome, *model.predictors):
        if name not in data.names():
            raise RegressionError(f"These data have no variable called “{name[:60]}”.")
    if model.outcome not in data.names("number"):
        raise RegressionError(f"Its outcome, “{model.outcome}”, is not a number.")
    if model.outcome in model.predictors:
        raise RegressionError(f"It has “{model.outcome}” both as the outcome and as a predictor.")

    axis: str = single.get("axis", "")
    tool: Any = single.get("tool", "")
    if axis not in ("", "cases", *(f"x:{name}" for name in data.names())) or tool not in get_args(Tool):
        raise RegressionError("It asks for a view that does not exist.")
    return Workspace(data, model, View(axis, single.get("squares") == "1", tool, single.get("lecture") == "1"))


def _original(single: dict[str, str]) -> Dataset:
    key = single.get("data", DEFAULT_EXAMPLE)
    if key != GENERATED:
        return load_example(key[:60])
    return generated(Recipe.from_params(single))


def generated(recipe: Recipe) -> Dataset:
    """A recipe's data, held once for everybody who is using the same link."""
    if (data := _in_use.get(recipe)) is None:
        memory.check_room(recipe.n * (len(recipe.slopes) + 1) * BYTES_PER_CELL)
        data = _in_use[recipe] = generate(recipe)
    return data


def _change_text(change: Any) -> str:
    return json.dumps([change.code, *astuple(change)], ensure_ascii=False, separators=(",", ":"))


def _change(text: str) -> changes.Change:
    kinds: dict[str, Any] = {kind.code: kind for kind in changes.Change.__subclasses__() if kind.code}
    try:
        code, *values = json.loads(text)
        hints = get_type_hints(kinds[code])
        return kinds[code](*(_checked(v, hints[f.name]) for f, v in zip(fields(kinds[code]), values, strict=True)))
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise RegressionError("One of its changes to the data is incomplete or unknown.") from None


def _checked(value: object, hint: Any) -> object:
    """A JSON value as a change's field: a string, number or literal, or a tuple of one of those."""
    if get_origin(hint) is tuple and isinstance(value, list):
        return tuple(_checked(item, get_args(hint)[0]) for item in value)
    if type(value) is hint or (isinstance(value, str) and value in get_args(hint)):
        return value
    if hint is float and isinstance(value, int):
        return float(value)
    raise TypeError
