"""Work that Streamlit repeats for every run, which a full hall cannot afford. Like internals.py, it reaches inside."""

import gc
from collections.abc import Callable
from functools import cache
from typing import Any
from weakref import WeakSet

from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session, get_instance
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.session_manager import ActiveSessionInfo

_with_news: WeakSet[AppSession] = WeakSet()


def install() -> None:
    _pass_over_quiet_visits()
    _read_the_theme_once()
    gc.freeze()  # no visitor has data yet, and the libraries need not be searched for garbage again
    # A full collection stops everybody, so it is left to housekeeping.py, and to when memory is short.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)


class _Register:
    """Stands in for the server's register of visits, which it lists only to send them their news."""

    def __init__(self, register: Any) -> None:
        self._register = register

    def __getattr__(self, name: str) -> Any:
        return getattr(self._register, name)

    def list_active_sessions(self) -> list[ActiveSessionInfo]:
        found = (self._register.get_active_session_info(visit.id) for visit in _with_news)
        connected = [active for active in found if active]
        _with_news.difference_update(active.session for active in connected)  # the others' news waits for their return
        return connected


def _pass_over_quiet_visits() -> None:
    """For each message to anybody Streamlit would empty everybody's queue, so a hall would cost its size squared."""

    def noting(tell: Callable[..., None]) -> Callable[..., None]:
        def note_and_tell(visit: AppSession, *news: object) -> None:
            _with_news.add(visit)
            tell(visit, *news)

        return note_and_tell

    server: Any = get_instance()
    for name in ("_enqueue_forward_msg", "_settle_once_delivered"):  # both run on the event loop
        setattr(AppSession, name, noting(getattr(AppSession, name)))
    _with_news.update(active.session for active in server._session_mgr.list_active_sessions())
    server._session_mgr = _Register(server._session_mgr)


def _read_the_theme_once() -> None:
    """Each run would search all the options six times."""
    read = app_session._populate_theme_msg

    @cache
    def part_of_theme(section: str) -> CustomThemeConfig:
        read(part := CustomThemeConfig(), section)
        return part

    def copy(msg: CustomThemeConfig, section: str = "theme") -> None:
        if (part := part_of_theme(section)).ListFields():  # Streamlit's pages tell an empty part from none
            msg.MergeFrom(part)

    app_session._populate_theme_msg = copy
