"""The live figure: a Streamlit component that paints pictures and reports gestures."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from regression_core.results.notation import SYMBOLS
from regression_ui.figures.scene import PANELS
from regression_ui.stage.answer import answer
from regression_ui.stage.layout import Layout
from regression_ui.stage.session import StageSession
from regression_ui.state.workspace import Workspace

__all__ = ["Layout", "session_of", "show_stage"]

_BROWSER = Path(__file__).parent / "browser"
_mount = st.components.v2.component("regression_stage", js=(_BROWSER / "loader.js").read_text(encoding="utf-8"))


def show_stage(workspace: Workspace, key: str, layout: Layout) -> bool:
    """Show a workspace, which then holds the student's latest gesture. True if they pressed Share."""
    session = session_of(workspace, key)
    state = st.session_state.get(key, {}).get("state")
    if state:
        session.receive(state)
    # A stage that has sent a state has its code already.
    data = answer(session, layout, code=None if state else _code())
    return bool(_mount(key=key, data=data, on_state_change=_nothing, on_share_change=_nothing).share)


def session_of(workspace: Workspace, key: str) -> StageSession:
    session: StageSession = st.session_state.setdefault(f"{key}:session", StageSession(workspace))
    session.workspace = workspace
    return session


@cache
def _code() -> dict[str, Any]:
    """The browser's side travels with the first answer, so it works under any path and from any install."""
    files = {path.name: path.read_text(encoding="utf-8") for path in _BROWSER.iterdir() if path.name != "loader.js"}
    return {"files": files, "panels": PANELS, "symbols": {name: entry.explanation for name, entry in SYMBOLS.items()}}


def _nothing() -> None:
    """Streamlit passes on only the values that have a callback."""
