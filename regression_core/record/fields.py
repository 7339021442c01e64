"""The one writer and the one reader of a record: named lists of text, as an address holds them.

Users store these, as links, in their browsers and in saved files. Format 1 must open in every release, so a field
may be added but never changed.
"""

from collections.abc import Mapping
from dataclasses import fields as fields_of
from typing import Any

import msgspec

from regression_core.data.changes import Change
from regression_core.data.examples import DEFAULT_EXAMPLE
from regression_core.data.model import Interval, Model
from regression_core.data.what_if import WhatIf
from regression_core.errors import RegressionError
from regression_core.formatting import count, exact
from regression_core.limits import MAX_CHANGES, MAX_CHANGES_IN_LINK
from regression_core.record.record import OwnData, Record, Source, Tool, View
from regression_core.simulation.recipes import LINK_KEYS as RECIPE_KEYS
from regression_core.simulation.recipes import Recipe

Fields = dict[str, list[str]]

VERSION = "1"
GENERATED, OWN = "generated", "own"
CELLS = "cells"  # only in a link that carries its data
PRIVATE_LINK: Fields = {"data": [OWN]}  # stands in for a record that no link may hold
_MODEL_KEYS = ("y", "x", "blocks", "interval", "resample", "moderator")
_VIEW_KEYS = ("axis", "squares", "tool", "lecture", "line", "turn", "against")
LINK_KEYS = frozenset({"v", "data", CELLS, "change", *RECIPE_KEYS, *_MODEL_KEYS, *_VIEW_KEYS})


def write(record: Record) -> Fields:
    """What is at its default is left out."""
    model, view = record.model or Model(""), record.view
    values: dict[str, str | list[str]] = {
        "v": VERSION,
        **_source_fields(record.source),
        "change": [_json([change.code, *vars(change).values()]) for change in record.changes],
        "y": model.outcome,
        "x": list(model.predictors),
        "blocks": ",".join(map(str, model.blocks)),
        "interval": "" if model.interval == Model.interval else model.interval,
        "resample": "" if model.seed == Model.seed else str(model.seed),
        "moderator": model.moderator,
        "axis": view.axis,
        "squares": "1" if view.squares else "",
        "tool": view.tool,
        "lecture": "1" if view.lecture else "",
        "line": ",".join(map(exact, view.own_line or ())),
        "previous": "" if view.previous is None else _json(view.previous),
        "turn": ",".join(map(exact, view.turn or ())),
        "against": _json(view.previous) if view.against else "",  # a link has no other place for `previous`
        "whatif": _json(view.what_if) if view.what_if else "",
    }
    return {key: [value] if isinstance(value, str) else value for key, value in values.items() if value}


def read(fields: Mapping[str, list[str]]) -> Record:
    """Raises a RegressionError that says what is wrong. Whether it suits its data shows when a Work opens it."""
    single = {key: values[-1] for key, values in fields.items() if values}
    if single.get("v", VERSION) != VERSION:
        raise RegressionError("It was made by a newer version of Regression Lab.")
    _check_count(fields, MAX_CHANGES)

    model = None
    if any(key in single for key in _MODEL_KEYS):
        model = Model(
            single.get("y", ""),
            tuple(dict.fromkeys(fields.get("x", []))),
            _as(single["blocks"].split(","), tuple[int, ...], "blocks") if "blocks" in single else (),
            _as(single.get("interval", Model.interval), Interval, "a kind of interval"),
            _as(single.get("resample", Model.seed), int, "a seed"),
            single.get("moderator", ""),
        )
    view = View(
        single.get("axis", ""),
        single.get("squares") == "1",
        _as(single.get("tool", ""), Tool, "a view"),
        single.get("lecture") == "1",
        _as(single["line"].split(","), tuple[float, float], "a line") if "line" in single else None,
        _from_json(single.get("previous", single.get("against", "null")), tuple[str, ...] | None),
        _from_json(single.get("whatif", "{}"), WhatIf),
        _as(single["turn"].split(","), tuple[float, float], "a turn") if "turn" in single else None,
        "against" in single,
    )
    return Record(_source(single), tuple(map(_change, fields.get("change", []))), model, view)


def is_shareable(record: Record) -> bool:
    return not record.is_private and len(record.changes) <= MAX_CHANGES_IN_LINK


def to_link(record: Record) -> Fields:
    if not is_shareable(record):
        return PRIVATE_LINK
    return {key: values for key, values in write(record).items() if key in LINK_KEYS - {"v"}}


def from_link(params: Mapping[str, list[str]]) -> Record:
    _check_count(params, MAX_CHANGES_IN_LINK)
    return read({key: values for key, values in params.items() if key in LINK_KEYS})


def _source_fields(source: Source) -> dict[str, str]:
    if isinstance(source, OwnData):
        return {"data": OWN, "name": source.name, "table": source.key}
    return {"data": GENERATED} | source.to_params() if isinstance(source, Recipe) else {"data": source}


def _source(single: Mapping[str, str]) -> Source:
    key = single.get("data", DEFAULT_EXAMPLE)
    if key == OWN and "table" in single:
        return OwnData(single.get("name", ""), single["table"])
    return Recipe.from_params(single) if key == GENERATED else key[:60]


def _check_count(fields: Mapping[str, list[str]], most: int) -> None:
    if len(fields.get("change", [])) > most:
        raise RegressionError(f"It holds more than {count(most, 'change')} to the data.")


def _change(text: str) -> Change:
    kinds: dict[str, Any] = {kind.code: kind for kind in Change.__subclasses__()}
    try:
        code, *values = msgspec.json.decode(text, type=list[Any])
        names = [field.name for field in fields_of(kinds[code])]
        return msgspec.convert(dict(zip(names, values, strict=True)), kinds[code])
    except (KeyError, TypeError, ValueError, RecursionError):
        raise RegressionError("One of its changes to the data is incomplete or unknown.") from None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _from_json(text: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=shape)
    except (ValueError, RecursionError):
        raise RegressionError("Its view is damaged.") from None


def _as(value: object, shape: Any, what: str) -> Any:
    try:
        return msgspec.convert(value, shape, strict=False)
    except ValueError:
        raise RegressionError(f"It asks for {what} that cannot be read.") from None
