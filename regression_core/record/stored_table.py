"""A student's own data in a zip: the cells in Parquet, what is known about them in JSON, and the file they came from.

Users store these, so format 1 must open in every release. What comes back is checked as an upload is.
"""

import io
from dataclasses import dataclass, field, replace
from zipfile import ZIP_STORED, ZipFile

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.data.dataset import Dataset, Kind, Variable
from regression_core.data.original import Original
from regression_core.data.reading.size import MAX_TEXT_BYTES, CheckRoom, check_bytes, check_table, check_unpacked
from regression_core.errors import RegressionError
from regression_core.limits import MAX_BYTES, MAX_CELLS

VERSION = 1
ABOUT, CELLS, ORIGINAL = "data.json", "data.parquet", "original.zst"
MAX_STORED_BYTES = 8 * MAX_CELLS + MAX_TEXT_BYTES
MAX_PACKED_BYTES = MAX_BYTES + MAX_BYTES // 100  # a file that is compressed already grows a little
MAX_JSON_BYTES = 20_000_000
BYTES_PER_CELL = 24  # at the peak of reading


@dataclass(frozen=True)
class _Column:
    name: str
    label: str
    kind: Kind
    reason: str
    value_labels: tuple[tuple[float, str], ...]
    groups: tuple[str, ...] | None  # a category's, reference first
    words: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class _About:
    version: int
    name: str
    columns: tuple[_Column, ...]
    notes: tuple[str, ...]
    case_names: str | None
    file: Original | None = None  # without its bytes, which are a member of their own
    is_weighted: bool = False


def write_table(archive: ZipFile, data: Dataset) -> None:
    import pyarrow.parquet as pq

    columns = tuple(
        _Column(
            name, v.label, v.kind, v.reason, tuple(v.value_labels.items()), _groups(data.frame[name]), dict(v.words)
        )
        for name, v in data.variables.items()
    )
    file = data.file and replace(data.file, packed=b"")
    about = _About(VERSION, data.name, columns, data.notes, data.case_names, file, data.is_weighted)
    archive.writestr(ABOUT, msgspec.json.encode(about))
    if data.file:
        archive.writestr(ORIGINAL, data.file.packed, ZIP_STORED)
    cells = io.BytesIO()
    # Compression is left to the zip, which states its unpacked size and keeps to it.
    table = pa.table({name: pa.array(column) for name, column in data.frame.items()})
    pq.write_table(table, cells, compression="none", store_schema=False, write_statistics=False)
    archive.writestr(CELLS, cells.getbuffer())


def read_stored_table(archive: ZipFile, check_room: CheckRoom) -> Dataset:
    """Raises a RegressionError past a limit or for a newer format. The caller reports any other error as damage."""
    import pyarrow.parquet as pq

    described = msgspec.json.decode(member(archive, ABOUT, MAX_JSON_BYTES, check_room))
    if described["version"] != VERSION:
        raise RegressionError("It was made by a newer version of Regression Lab.")
    about = msgspec.convert(described, _About)
    content = pa.BufferReader(member(archive, CELLS, MAX_STORED_BYTES, check_room))
    layout, names = pq.read_metadata(content), [column.name for column in about.columns]
    pieces = [layout.row_group(number) for number in range(layout.num_row_groups)]
    rows = sum(piece.num_rows for piece in pieces)
    check_table(rows, layout.num_columns)
    check_room(rows * layout.num_columns * BYTES_PER_CELL)
    is_plain = all(piece.column(i).compression == "UNCOMPRESSED" for piece in pieces for i in range(len(names)))
    if layout.schema.names != names or len(set(names)) < len(names) or not is_plain or not rows:
        raise ValueError("not the table that is described")

    table = pq.ParquetFile(content, metadata=layout, read_dictionary=names).read(use_threads=False)
    texts = [table[column.name] for column in about.columns if column.kind not in ("number", "category")]
    check_unpacked(sum(map(_text_bytes, texts)))
    frame = pd.DataFrame(
        {column.name: _values(column, table[column.name]) for column in about.columns},
        index=pd.RangeIndex(1, rows + 1),
        copy=False,
    )
    variables = {
        c.name: Variable(c.label, c.kind, c.reason, dict(c.value_labels), words=c.words) for c in about.columns
    }
    case_names = about.case_names if about.case_names in variables else None
    if file := about.file:
        check_bytes(file.size)
        file = replace(file, packed=member(archive, ORIGINAL, MAX_PACKED_BYTES, check_room))
    return Dataset(
        frame, about.name, variables, about.notes, case_names=case_names, file=file, is_weighted=about.is_weighted
    )


def member(archive: ZipFile, name: str, most_bytes: int, check_room: CheckRoom) -> bytes:
    size = archive.getinfo(name).file_size
    check_unpacked(size, most_bytes)
    check_room(size)
    with archive.open(name) as file:
        return file.read(size)


def _groups(column: pd.Series) -> tuple[str, ...] | None:
    return tuple(map(str, column.cat.categories)) if column.dtype == "category" else None


def _text_bytes(cells: pa.ChunkedArray) -> int:
    """Parquet stores a repeated text once, so its size says little about the column's."""
    chunks = (chunk for chunk in cells.chunks if pa.types.is_dictionary(chunk.type))
    return sum(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0 for chunk in chunks)


def _values(column: _Column, cells: pa.ChunkedArray) -> object:
    if column.kind == "interaction":
        raise ValueError("an interaction has no cells")
    if column.kind == "category":
        return pd.Categorical(cells.to_pandas()).set_categories(list(column.groups or ()))
    if pa.types.is_dictionary(cells.type) and column.kind != "number":
        return pd.array(cells.cast(pa.large_string()), dtype="str")
    return np.asarray(cells.cast(pa.float64()).to_numpy())
