"""A table's way to the browser and back, within the server's memory."""

import io

from regression_core import Dataset, RegressionError
from regression_core.data.reading.size import check_unpacked
from regression_core.record import saved_file
from regression_core.record.stored_table import BYTES_PER_CELL, MAX_JSON_BYTES, MAX_PACKED_BYTES, MAX_STORED_BYTES
from regression_ui.server import memory
from regression_ui.state.messages import Piece

LOST = "This browser does not have it. It may be on another device, or it was removed or has expired."


def outgoing(table: Dataset) -> bytes:
    """Empty while there is no room to write it. The browser then asks again."""
    try:
        with memory.one_at_a_time():
            memory.check_room(table.frame.size * BYTES_PER_CELL)
            return saved_file.table_bytes(table)
    except RegressionError:
        return b""


class Incoming:
    def __init__(self, key: str) -> None:
        self.key = key
        self._content = io.BytesIO()

    @property
    def received(self) -> int:
        return self._content.tell()

    def add(self, piece: Piece) -> Dataset | None:
        """The table, once it is whole. A piece that comes twice is ignored."""
        if (piece.table, piece.start) != (self.key, self.received):
            return None
        if not piece.content:
            raise RegressionError(LOST)
        check_unpacked(piece.size, MAX_STORED_BYTES + MAX_JSON_BYTES + MAX_PACKED_BYTES)
        memory.check_room(piece.size - piece.start)
        self._content.write(piece.content)
        if self.received < piece.size:
            return None
        with memory.one_at_a_time():
            return saved_file.open_table(self._content, memory.check_room)
