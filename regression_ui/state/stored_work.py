"""A history as the browser keeps it. Users store these, so format 1 must open in every release."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import msgspec

from regression_core import RegressionError
from regression_core import formatting as fmt
from regression_core.record import History, Record, fields
from regression_core.record.history import MOST_STEPS
from regression_core.record.stored_table import MAX_JSON_BYTES
from regression_ui.state.workspace import Workspace

VERSION = 1
DAMAGED = "It is damaged."
MOST_STEP_BYTES = 60_000  # each way. It travels with every change, so the farthest steps give way.


@dataclass(frozen=True)
class _Stored:
    edition: str
    now: fields.Fields
    past: list[fields.Fields]
    future: list[fields.Fields]


class Writer:
    """Writes each of a visitor's records once, however often their history is sent."""

    def __init__(self) -> None:
        self._written: dict[int, tuple[Record, msgspec.Raw]] = {}

    def row(self, workspace: Workspace) -> dict[str, Any]:
        """`text` is what comes back. The rest lets the browser list it and tidy up."""
        data, (outcome, predictors) = workspace.data, workspace.model
        history = workspace.history
        now, records = history.now, (*history.past, history.now, *history.future)
        self._written = {id(record): self._written.get(id(record)) or (record, _raw(record)) for record in records}
        stored = {
            "version": VERSION,
            "edition": workspace.edition,
            "now": self._written[id(now)][1],
            "past": self._nearest(history.past[::-1])[::-1],
            "future": self._nearest(history.future),
        }
        is_linkable = fields.is_shareable(now)
        return {
            "text": msgspec.json.encode(stored).decode(),
            "source": now.table_key or (fields.GENERATED if now.recipe else now.source),
            "name": data.name,
            "model": f"{data.label(outcome)} from {fmt.listing(map(data.label, predictors), 3) or 'its mean'}",
            "tables": sorted(history.table_keys),
            "private": any(record.is_private for record in records),
            "linkable": is_linkable,
            "worth_keeping": not (is_linkable and workspace.is_untouched),
        }

    def _nearest(self, records: tuple[Record, ...]) -> list[msgspec.Raw]:
        texts = [self._written[id(record)][1] for record in records]
        return [
            text for text, total in zip(texts, accumulate(map(len, texts)), strict=True) if total <= MOST_STEP_BYTES
        ]


def read(text: str) -> tuple[History, str]:
    """The history and its edition. Raises a RegressionError that says what is wrong."""
    try:
        if len(text) > MAX_JSON_BYTES:
            raise ValueError("too long")
        described = msgspec.json.decode(text)
        if described["version"] != VERSION:
            raise RegressionError("It was made by a newer version of Regression Lab.")
        stored = msgspec.convert(described, _Stored)
        past, future = stored.past[-MOST_STEPS:], stored.future[:MOST_STEPS]
        history = History(_record(stored.now), tuple(map(_record, past)), tuple(map(_record, future)))
    except RegressionError:
        raise
    except (LookupError, TypeError, ValueError, RecursionError):
        raise RegressionError(DAMAGED) from None
    return history, stored.edition


def _raw(record: Record) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(fields.write(record)))


def _record(written: fields.Fields) -> Record:
    if not written.get("data"):  # a link may leave its data to the default; here that would be other data
        raise ValueError("no source")
    return fields.read(written)
