"""Download buttons. A file is built on click, and only when the server has memory for it."""

import time
from collections.abc import Callable
from mimetypes import guess_type
from pathlib import PurePath

import streamlit as st

from regression_core import RegressionError, Work
from regression_core.data.export import MAX_XLSX_CELLS
from regression_ui.server import memory
from regression_ui.state import visit

BYTES_PER_CELL = {".csv": 40, ".xlsx": 300, ".zip": 30}
DOCUMENT_BYTES = 70 * memory.MEGABYTE  # the first Word file loads Matplotlib


def offer_work(label: str, write: Callable[[Work], bytes | str], name: str, cells: int = 0) -> None:
    """A file made from the visitor's work. Streamlit keeps `write` while they stay, so it may hold no data or fit."""
    workspace = visit.current()

    def await_table() -> None:
        """The press on the button has woken the page, which is fetching a table that was dropped."""
        deadline = time.monotonic() + memory.LONGEST_WAIT_SECONDS
        while workspace.absent_table:
            if time.monotonic() > deadline:
                raise RegressionError("The data have not come back from the browser.")
            time.sleep(0.05)

    offer(label, lambda: write(workspace.work), name, cells, await_table)


def offer(
    label: str, build: Callable[[], bytes | str], name: str, cells: int = 0, prepare: Callable[[], None] = lambda: None
) -> None:
    """`cells` is the size of a table. One that is too large for Excel gets a disabled button."""
    suffix = PurePath(name).suffix

    def build_within_memory() -> bytes | str:
        prepare()
        with memory.one_at_a_time():
            memory.check_room(cells * BYTES_PER_CELL[suffix] if suffix in BYTES_PER_CELL else DOCUMENT_BYTES)
            return build()

    too_large = suffix == ".xlsx" and cells > MAX_XLSX_CELLS
    st.download_button(
        label,
        build_within_memory,
        name,
        guess_type(name)[0],
        icon=":material/download:",
        on_click="ignore",
        disabled=too_large,
    )
