"""The live figure: a Streamlit component that paints pictures and reports gestures."""

from functools import cache
from typing import NamedTuple

import streamlit as st

from regression_ui.stage.answer import answer
from regression_ui.stage.code import LOADER, read_code
from regression_ui.stage.layout import Layout
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import Shown, shown_on
from regression_ui.state.workspace import Workspace

__all__ = ["LAB", "Layout", "Shown", "show_stage", "take_gestures"]

LAB = "lab-stage"

_mount = st.components.v2.component("regression_stage", js=LOADER.read_text(encoding="utf-8"))
_code = cache(read_code)


class Result(NamedTuple):
    shown: Shown | None  # None if the model cannot be fitted; the stage says why
    wants_to_share: bool


def take_gestures(workspace: Workspace, key: str = LAB) -> StageSession:
    """Brings the workspace up to date with what this stage has sent. It need not be on the page any more."""
    session: StageSession = st.session_state.setdefault(f"{key}:session", StageSession(workspace, key))
    session.workspace = workspace
    if message := _message(key):
        session.receive(message)
    return session


def show_stage(workspace: Workspace, key: str, layout: Layout) -> Result:
    """Shows a workspace, which then holds the student's latest gesture."""
    session = take_gestures(workspace, key)
    shown = shown_on(session, layout)
    # A stage that has sent a message has its code already.
    data = answer(session, layout, shown, code=None if _message(key) else _code())
    reply = _mount(key=key, data=data, on_message_change=_nothing, on_share_change=_nothing)
    return Result(shown if isinstance(shown, Shown) else None, bool(reply.share))


def _message(key: str) -> object:
    return st.session_state.get(key, {}).get("message")


def _nothing() -> None:
    """Streamlit passes on only the values that have a callback."""
