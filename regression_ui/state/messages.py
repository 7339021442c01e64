"""What a visitor's tab may say to the server, and the component that carries notes one way and messages back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st

from regression_ui.server import bundle, internals

KEY, ASIDE = "browser-notes", "browser-aside"
_BROWSER = Path(__file__).parent / "browser"
_mount = st.components.v2.component("regression_copy", js=(_BROWSER / "loader.js").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class StoredWork:
    id: str
    text: str | None  # None if the browser has it no longer


@dataclass(frozen=True)
class Hello:
    progress: dict[str, str]
    work: StoredWork | None  # what this tab showed last
    was_open: bool = False  # the page has outlived its visit, so that work is what it still shows


@dataclass(frozen=True)
class RecentWork:
    id: str
    name: str
    model: str


@dataclass(frozen=True)
class Recent:
    stamp: str = ""  # goes back to the tab, which sends the list again when it differs
    works: tuple[RecentWork, ...] = ()


@dataclass(frozen=True)
class Piece:
    table: str
    start: int
    size: int  # of the whole table; 0 if the browser does not have it
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Message:
    """An empty one only wakes the server."""

    hello: Hello | None = None
    recent: Recent | None = None
    work: StoredWork | None = None
    piece: Piece | None = None
    held: dict[str, bool] = field(default_factory=dict)  # by table: whether it has arrived
    keeps: bool | None = None  # False while storage is blocked or full
    needs_code: bool = False


def send(note: dict[str, Any], table: bytes, with_code: bool, on_message: Callable[[Message], None]) -> None:
    def pass_on() -> None:
        try:
            on_message(msgspec.convert(st.session_state[KEY]["message"], Message))
        except msgspec.ValidationError:
            on_message(Message())

    # The tab never speaks through a fragment, which a restarted server would not know.
    is_aside = internals.is_fragment_run()
    text = msgspec.json.encode(note | {"code": _code() if with_code else None, "aside": is_aside})
    data = b"".join((len(text).to_bytes(4, "little"), text, table))
    if is_aside:
        _mount(key=ASIDE, data=data)
    else:
        _mount(key=KEY, data=data, on_message_change=pass_on)


@cache
def _code() -> dict[str, str]:
    files = {path.name: path.read_text(encoding="utf-8") for path in _BROWSER.glob("[!.]*.js") if path.stem != "loader"}
    return files | {"charts": bundle.script_of(bundle.CHARTS)}
