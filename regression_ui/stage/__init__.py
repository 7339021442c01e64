"""The live figure: a Streamlit component that paints pictures and reports gestures."""

import weakref
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from regression_core import RegressionError
from regression_ui.stage.answer import Current, answer
from regression_ui.stage.code import LOADER, compressed_code
from regression_ui.stage.layout import Layout
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import Shown
from regression_ui.state.workspace import Workspace

__all__ = ["LAB", "Current", "Layout", "Shown", "show_stage", "take_gestures"]

LAB = "lab-stage"

_mount = st.components.v2.component("regression_stage", js=LOADER.read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Result:
    current: Current
    wants_to_share: bool
    tour: str | None  # "seen" when Show me starts, and "lesson" when its last button is pressed

    @property
    def shown(self) -> Shown | None:
        """None if the model cannot be fitted; the stage says why."""
        with suppress(RegressionError):
            return self.current.shown()
        return None


def take_gestures(workspace: Workspace, key: str = LAB) -> StageSession:
    """Brings the workspace up to date with what this stage has sent. It need not be on the page any more."""
    session: StageSession = st.session_state.setdefault(f"{key}:session", StageSession(workspace, key))
    session.workspace = weakref.proxy(workspace)  # session state must not keep a lesson's copy of own data alive
    session.has_spoken = bool(message := st.session_state.get(key, {}).get("message"))
    if message:
        session.receive(message)
    return session


def show_stage(workspace: Workspace, key: str, layout: Layout) -> Result:
    """Shows a workspace, which then holds the student's latest gesture."""
    current = Current(take_gestures(workspace, key), layout)
    data = answer(current, b"" if current.session.has_spoken else compressed_code())
    reply = _mount(key=key, data=data, on_message_change=_nothing, on_share_change=_nothing, on_tour_change=_nothing)
    return Result(current, bool(reply.share), reply.tour)


def _nothing() -> None:
    """Streamlit passes on only the values that have a callback."""
