"""What Streamlit knows about a visit but has no public call for.

requirements.txt pins its release, and browser tests watch each effect.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime, exists, get_instance
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SessionState

_waking: set[str] = set()  # only the event loop touches it
_urgent_fragments: set[str | None] = set()  # an id depends on the place in the page, and not on the visitor


def is_served() -> bool:
    """False under AppTest, where there is no server and no browser."""
    return exists() and type(get_instance()) is Runtime


def visit_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(visit: str) -> bool:
    return not is_served() or get_instance().is_active_session(visit)


def wake(visit: str, after_seconds: float) -> None:
    """Runs another visitor's page again, as Streamlit does when a file is saved. Any thread may call it.

    Calls before it has started count once. A run of their own is never cut short, which could lose their click.
    """
    if not is_served():
        return
    server = get_instance()
    loop = server._get_async_objs().eventloop

    def schedule() -> None:
        if visit not in _waking:
            _waking.add(visit)
            loop.call_later(after_seconds, run_when_idle)

    def run_when_idle() -> None:
        active = server._session_mgr.get_active_session_info(visit)
        if active and active.session._scriptrunner:
            loop.call_later(0.1, run_when_idle)
            return
        _waking.discard(visit)
        if active:  # a tab that is offline asks for a run when it is back
            active.session.request_rerun(active.session._client_state)

    loop.call_soon_threadsafe(schedule)


def page_id() -> str:
    context = get_script_run_ctx()
    return context.page_script_hash if context else ""


def is_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def is_fragment_run() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def run_whole_page_when_busy() -> None:
    """For the fragment that calls it. See `keep_urgent_fragments_from_waiting`."""
    _urgent_fragments.add(ThreadState.get().fragment_id)


def keep_urgent_fragments_from_waiting() -> None:
    """A fragment's run waits for the one under way, and is lost if a click on another page ends that one.

    A run of the whole page takes in the browser's news at once.
    """
    request_rerun = AppSession.request_rerun

    def request_at_once(visit: AppSession, state: ClientState | None) -> None:
        part = state.fragment_id if state else ""
        if state and part in _urgent_fragments and (visit._scriptrunner or not visit.has_fragment(part)):
            state.fragment_id = ""
        request_rerun(visit, state)

    AppSession.request_rerun = request_at_once  # type: ignore[assignment]


def page_was_open() -> bool:
    """In a visit's first run: whether the page outlived an earlier visit. A fresh one knows no page's id yet."""
    context = get_script_run_ctx()
    return bool(context and context.pages_manager.intended_page_script_hash)


def release_upload(file_id: str) -> None:
    """Streamlit would keep an uploaded file for as long as its visitor stays."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def end_expired_visits() -> None:
    """Streamlit would drop a visitor who has left, with their data and downloads, only when the next comes or goes."""
    server: Any = get_instance()
    with server._session_mgr._storage_lock:
        expired = server._session_mgr._session_storage._cache.expire()
    for _, visit in expired:
        # Its main loop keeps hold of the last visitor that it served, so that one is never collected.
        visit.session.session_state.clear()
        server._uploaded_file_mgr.remove_session_files(visit.session.id)
        server.media_file_mgr.clear_session_refs(visit.session.id)


def end_callbacks_quietly_on(error: type[Exception]) -> None:
    """A widget's callback runs before the script, and its failure would end the run."""
    run_callback = SessionState._run_callback_and_record_rerun

    def run_quietly(*arguments: Any) -> None:
        with suppress(error):
            run_callback(*arguments)

    SessionState._run_callback_and_record_rerun = run_quietly  # type: ignore[assignment]


def take_over_download_removal() -> Callable[[], None]:
    """Streamlit deletes a download after any two runs by anybody. In a full hall that is before it is fetched."""
    downloads = get_instance().media_file_mgr
    remove = downloads.remove_orphaned_files
    downloads.remove_orphaned_files = lambda: None  # type: ignore[method-assign]
    return remove
