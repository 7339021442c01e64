"""Download buttons. A file is built on click, and only when the server has memory for it."""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from mimetypes import guess_type
from pathlib import PurePath

import pandas as pd
import streamlit as st

from regression_core import RegressionError, Work, room
from regression_core.data.export import MAX_XLSX_CELLS, csv_bytes, xlsx_bytes
from regression_ui import text
from regression_ui.server import internals, memory
from regression_ui.state import visit
from regression_ui.widgets.guard import sentence_for

BYTES_PER_CELL = {".csv": 32, ".xlsx": 300, ".zip": 30}
DOCUMENT_BYTES = 70 * memory.MEGABYTE  # the first Word file loads Matplotlib
_REFUSALS = "download_refusals"
_drawing = threading.Lock()  # Matplotlib is not safe for threads


def offer_work(label: str, write: Callable[[Work], bytes | str], name: str, cells: int = 0) -> None:
    """A file made from the visitor's work. Streamlit keeps `write` while they stay, so it may hold no data or fit."""

    def build(work: Work) -> bytes | str:
        with nullcontext() if cells else _drawing, memory.room_for(_bytes_for(name, cells) or DOCUMENT_BYTES):
            return write(work)

    offer(label, _from_work(build), name)


def offer_table(label: str, table_of: Callable[[Work], pd.DataFrame], name: str, cells: int) -> None:
    """Likewise, a CSV or a workbook. The fit behind the table is gone before the file asks for its room."""
    is_workbook = name.endswith(".xlsx")

    def build(work: Work) -> bytes:
        with room.for_numbers(cells):
            table = table_of(work)
        with memory.room_for(_bytes_for(name, cells)):
            return xlsx_bytes(table) if is_workbook else csv_bytes(table)

    offer(label, _from_work(build), name, disabled=is_workbook and cells > MAX_XLSX_CELLS)


def _bytes_for(name: str, cells: int) -> int:
    return cells and cells * BYTES_PER_CELL[PurePath(name).suffix]


def _from_work(write: Callable[[Work], bytes | str]) -> Callable[[], bytes | str]:
    workspace = visit.current()

    def build() -> bytes | str:
        # If the table was dropped, the press on the button has woken the page, which is fetching it.
        deadline = time.monotonic() + memory.LONGEST_WAIT_SECONDS
        while workspace.absent_table:
            if time.monotonic() > deadline:
                raise RegressionError("The data have not come back from the browser.")
            time.sleep(0.05)
        return write(workspace.work)

    return build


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
