"""Download buttons. A file is built on click, and only when the server has memory for it."""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from mimetypes import guess_type
from pathlib import PurePath

import streamlit as st

from regression_core import RegressionError, Work
from regression_core.data.export import MAX_XLSX_CELLS
from regression_ui import text
from regression_ui.server import internals, memory
from regression_ui.state import visit
from regression_ui.widgets.guard import sentence_for

BYTES_PER_CELL = {".csv": 40, ".xlsx": 300, ".zip": 30}
DOCUMENT_BYTES = 70 * memory.MEGABYTE  # the first Word file loads Matplotlib
_REFUSALS = "download_refusals"
_drawing = threading.Lock()  # Matplotlib is not safe for threads


def offer_work(label: str, write: Callable[[Work], bytes | str], name: str, cells: int = 0) -> None:
    """A file made from the visitor's work. Streamlit keeps `write` while they stay, so it may hold no data or fit."""
    workspace = visit.current()

    def build() -> bytes | str:
        # If the table was dropped, the press on the button has woken the page, which is fetching it.
        deadline = time.monotonic() + memory.LONGEST_WAIT_SECONDS
        while workspace.absent_table:
            if time.monotonic() > deadline:
                raise RegressionError("The data have not come back from the browser.")
            time.sleep(0.05)
        size = cells * BYTES_PER_CELL[PurePath(name).suffix] if cells else DOCUMENT_BYTES
        with nullcontext() if cells else _drawing, memory.room_for(size):
            return write(workspace.work)

    offer(label, build, name, disabled=name.endswith(".xlsx") and cells > MAX_XLSX_CELLS)


def offer(label: str, build: Callable[[], bytes | str], name: str, disabled: bool = False) -> None:
    refusals: list[str] = st.session_state.setdefault(_REFUSALS, [])
    visitor = internals.visit_id()

    def build_or_say_why() -> bytes | str:
        try:
            return build()
        except Exception as error:
            refusals.append(sentence_for(error))
            internals.wake(visitor, 0)
        # Streamlit shows only that it failed, and logs the error, which therefore may quote no cell or name.
        raise RuntimeError("A download was refused.")

    st.download_button(
        label,
        build_or_say_why,
        name,
        guess_type(name)[0],
        icon=":material/download:",
        on_click="ignore",
        disabled=disabled,
    )
    while refusals:
        st.toast(text.markdown(f"The file could not be made. {refusals.pop()}"), duration="long")
