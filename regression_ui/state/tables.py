"""A visitor's own tables. When memory is short, survey answers wait in one byte each, and not in eight.

Whoever asks for a table gets it whole, so all arithmetic stays in float64.
"""

import threading
import weakref
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from regression_core import Dataset
from regression_ui.server import memory

FEWEST_CELLS = 100_000
ROOM_TO_WORK = 30 * memory.MEGABYTE
WAIT_SECONDS = 3  # after that the visitor goes on, within the server's headroom
_MISSING = -128
_unpacking = threading.Lock()


class _Table:
    def __init__(self, data: Dataset) -> None:
        self.whole: Dataset | None = data
        self.in_use = weakref.ref(data)
        self._packed: tuple[Dataset, list[str]] | None = None  # with the names of the columns that are bytes

    def pack(self) -> bool:
        if (data := self.whole) and not self._packed and data.frame.size >= FEWEST_CELLS:
            small = {name: codes for name, column in data.frame.items() if (codes := _as_bytes(column)) is not None}
            self._packed = (_with(data, small), list(small))
        if is_worth_it := bool(self._packed and self._packed[1]):
            self.whole = None
        return is_worth_it

    def unpacked(self) -> Dataset:
        if (data := self.in_use()) is None:
            assert self._packed
            packed, names = self._packed
            small = {name: packed.frame[name].to_numpy() for name in names}
            with _unpacking:
                memory.wait_for_room(8 * len(packed.frame) * len(names) + ROOM_TO_WORK, WAIT_SECONDS)
                whole = {name: np.where(codes == _MISSING, np.nan, codes) for name, codes in small.items()}
            data = _with(packed, whole)
        self.whole, self.in_use = data, weakref.ref(data)
        return data


def _as_bytes(column: pd.Series) -> np.ndarray | None:
    if column.dtype != np.float64:
        return None
    values = column.to_numpy()
    missing = np.isnan(values)
    codes = np.where(missing, _MISSING, values.clip(_MISSING + 1, 127)).astype(np.int8)
    return codes if ((codes == values) | missing).all() else None


def _with(data: Dataset, columns: Mapping[str, np.ndarray]) -> Dataset:
    cells = {name: columns.get(name, column.array) for name, column in data.frame.items()}
    return replace(data, frame=pd.DataFrame(cells, index=data.frame.index, copy=False))


class Tables(Mapping[str, Dataset]):
    """By their key in a record. Other threads may pack or drop them at any time."""

    def __init__(self) -> None:
        self._tables: dict[str, _Table] = {}

    def __getitem__(self, key: str) -> Dataset:
        return self._tables[key].unpacked()

    def __setitem__(self, key: str, data: Dataset) -> None:
        if (known := self._tables.get(key)) is None or known.in_use() is not data:
            self._tables = {**self._tables, key: _Table(data)}
        else:
            known.whole = data

    def __contains__(self, key: object) -> bool:
        return key in self._tables

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def keep_only(self, keys: Collection[str | None]) -> None:
        self._tables = {key: table for key, table in self._tables.items() if key in keys}

    def pack(self) -> bool:
        """Whether any became smaller."""
        return sum(table.pack() for table in self._tables.values()) > 0
