"""The second, small record: lesson answers, scores and half-typed text. The browser keeps it.

Each entry is stored by itself, so two tabs that work on different things both keep theirs. Keys and the shapes
of their values are stored by users: a later release must still read them.
"""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
import streamlit as st

T = TypeVar("T")
Default = TypeVar("Default")

VERSION = 1
DRAFTS = "draft/"  # keys of what may be the student's own data, which expire as those do
LONGEST_ENTRY = 100_000
LATEST_SENT = 60
_PROGRESS = "progress"


class Progress:
    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self.latest: dict[str, str | None] = {}  # the newest changes, for the browser

    def get(self, key: str, shape: type[T], default: Default) -> T | Default:
        """An entry that is absent, damaged or from a newer release gives the default."""
        try:
            version, value = msgspec.json.decode(self._entries.get(key, ""))
            return msgspec.convert(value, shape) if version == VERSION else default
        except (ValueError, TypeError, RecursionError):
            return default

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self._entries if key.startswith(prefix)]

    def put(self, key: str, value: object) -> None:
        """Keeps anything that JSON can hold, dataclasses included. None removes the entry."""
        text = None if value is None else msgspec.json.encode([VERSION, value], order="deterministic").decode()
        if text == self._entries.get(key):
            return
        self._entries.pop(key, None)
        self.latest.pop(key, None)
        if text is not None:
            self._entries[key] = text
        self.latest[key] = text if len(text or "") <= LONGEST_ENTRY else None
        if len(self.latest) > LATEST_SENT:
            del self.latest[next(iter(self.latest))]

    def adopt(self, stored: Mapping[str, str]) -> None:
        """Takes in what the browser kept. What was done since the page opened is newer."""
        self._entries = {key: text for key, text in stored.items() if key not in self.latest} | self._entries


def current_progress() -> Progress:
    return st.session_state.setdefault(_PROGRESS, Progress())
