"""A small table as text for an address: the format's number, a dot, and zlib-compressed JSON in base64url.

Users store these for years, so format 1 must open in every release.
"""

import base64
import math
import zlib
from typing import Annotated

import msgspec
import numpy as np
import pandas as pd

from regression_core.data.dataset import Dataset, Variable
from regression_core.data.reading.size import TooLarge, check_table
from regression_core.errors import RegressionError
from regression_core.formatting import count

VERSION = "1"
MOST_CELLS = 50_000
MOST_UNPACKED_BYTES = 1_000_000
DAMAGED = "Its data are damaged or cut short. Copy the whole link, to its last character."
_TOO_LARGE = f"The limit for sharing is {count(MOST_CELLS, 'cell')}. Choose fewer columns, or send a saved file."


class _Column(msgspec.Struct, array_like=True):
    name: Annotated[str, msgspec.Meta(min_length=1)]
    label: str  # empty if it is the name
    groups: list[str] | None  # a category's, reference first
    cells: list[float | None]  # in a category, places in `groups`


class _Table(msgspec.Struct, array_like=True):
    name: str
    columns: list[_Column]
    is_weighted: bool = False


def check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise TooLarge(_TOO_LARGE)


def pack(data: Dataset) -> str:
    """Numbers and categories, each value exactly."""
    check_cells(data.frame.size)
    content = msgspec.json.encode(_Table(data.name, [_column(data, name) for name in data.frame], data.is_weighted))
    if len(content) > MOST_UNPACKED_BYTES:
        raise TooLarge("These data hold too much text to share. Choose fewer columns, or send a saved file.")
    return f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip('=')}"


def unpack(text: str) -> Dataset:
    version, dot, packed = text.partition(".")
    if dot and version.isdecimal() and version != VERSION:
        raise RegressionError("It was made by a newer version of Regression Lab.")
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_UNPACKED_BYTES)
        if version != VERSION or not stream.eof:
            raise ValueError("cut short, or larger than any that was packed")
        return _dataset(msgspec.json.decode(content, type=_Table))
    except RegressionError:
        raise
    except (ValueError, zlib.error, RecursionError):
        raise RegressionError(DAMAGED) from None


def _column(data: Dataset, name: str) -> _Column:
    values, groups = data.frame[name], None
    if values.dtype == "category":
        groups, values = list(map(str, values.cat.categories)), values.cat.codes.where(values.notna())
    label = "" if data.label(name) == name else data.label(name)
    return _Column(name, label, groups, list(map(_shortest, values.astype(float).tolist())))


def _shortest(value: float) -> float | None:
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _dataset(table: _Table) -> Dataset:
    (rows,) = {len(column.cells) for column in table.columns}
    check_cells(rows * len(table.columns))
    check_table(rows, len(table.columns))
    variables = {
        c.name: Variable(c.label or c.name, "number" if c.groups is None else "category") for c in table.columns
    }
    if not rows or len(variables) < len(table.columns):
        raise ValueError("no rows, or a name twice")
    frame = pd.DataFrame({column.name: _values(column) for column in table.columns}, index=pd.RangeIndex(1, rows + 1))
    return Dataset(frame, table.name, variables, is_weighted=table.is_weighted)


def _values(column: _Column) -> object:
    cells = np.array(column.cells, dtype=np.float64)
    if column.groups is None:
        return cells
    places = np.nan_to_num(cells, nan=-1)
    if not np.isin(places, np.arange(-1, len(column.groups))).all():
        raise ValueError("no such group")
    return pd.Categorical.from_codes(places.astype(np.int64), pd.Index(column.groups, dtype="str"))
