"""Set-up and housekeeping for the whole server process.

Streamlit has no public calls for what is done here. requirements.txt pins its release, and tests watch each effect.
"""

import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from streamlit.runtime import Runtime, exists, get_instance

from regression_ui.server import memory, receiving

TIDY_EVERY_SECONDS = 15


@cache
def prepare() -> None:
    receiving.install()
    memory.keep_heaps_small()
    if not exists() or type(get_instance()) is not Runtime:  # under AppTest
        return
    server: Any = get_instance()
    # Streamlit deletes a download after any two runs by anybody. In a full hall that is before it has been fetched.
    remove_downloads = server.media_file_mgr.remove_orphaned_files
    server.media_file_mgr.remove_orphaned_files = lambda: None
    threading.Thread(target=_keep_tidy, args=(server, remove_downloads), name="tidy", daemon=True).start()


def _keep_tidy(server: Any, remove_downloads: Callable[[], None]) -> None:
    while True:
        time.sleep(TIDY_EVERY_SECONDS)
        _forget_departed(server)
        remove_downloads()
        memory.give_back()


def _forget_departed(server: Any) -> None:
    """Streamlit would drop a visitor who has left, and their upload, only when the next one comes or goes."""
    with server._session_mgr._storage_lock:
        departed = server._session_mgr._session_storage._cache.expire()
    for _, visit in departed:
        # Its main loop keeps hold of the last visitor that it served, so that one is never collected.
        visit.session.session_state.clear()
        server._uploaded_file_mgr.remove_session_files(visit.session.id)
        server.media_file_mgr.clear_session_refs(visit.session.id)
