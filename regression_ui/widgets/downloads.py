"""Download buttons. A file is built on click, and only when the server has memory for it."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from regression_core.data.export import MAX_XLSX_CELLS
from regression_ui.server import memory

BYTES_PER_CELL = {".csv": 40, ".xlsx": 300}
DOCUMENT_BYTES = 20 * memory.MEGABYTE


def offer(label: str, build: Callable[[], bytes | str], name: str, cells: int = 0) -> None:
    """`cells` is the size of a table. One that is too large for Excel gets a disabled button."""
    suffix = PurePath(name).suffix

    def build_within_memory() -> bytes | str:
        with memory.one_at_a_time():
            memory.check_room(cells * BYTES_PER_CELL[suffix] if suffix in BYTES_PER_CELL else DOCUMENT_BYTES)
            return build()

    too_large = suffix == ".xlsx" and cells > MAX_XLSX_CELLS
    st.download_button(
        label, build_within_memory, name, icon=":material/download:", on_click="ignore", disabled=too_large
    )
