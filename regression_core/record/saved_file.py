"""A student's work as one zip file: the record in JSON and, for their own data, the table."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, is_zipfile

import msgspec
import pyarrow as pa

from regression_core.data.dataset import Dataset
from regression_core.data.reading import file_bytes
from regression_core.data.reading.formats import ZIP_DAMAGE, opened_zip
from regression_core.data.reading.size import CheckRoom, always_room
from regression_core.errors import RegressionError
from regression_core.limits import MAX_BYTES
from regression_core.record import fields
from regression_core.record.sources import data_of
from regression_core.record.stored_table import MAX_JSON_BYTES, member, read_stored_table, write_table
from regression_core.record.work import Work

RECORD = "record.json"
SUFFIX = ".regression.zip"


def saved_bytes(work: Work) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(RECORD, msgspec.json.format(msgspec.json.encode(fields.write(work.record))))
        if work.record.table_key:
            write_table(archive, work.original)
    if file.tell() > MAX_BYTES and work.original.file:  # it could not be uploaded again
        return saved_bytes(replace(work, original=replace(work.original, file=None)))
    return file.getvalue()


def is_saved_work(content: bytes) -> bool:
    """By the name of its first member, which a zip gives at a fixed place, or else by its directory."""
    if not is_zipfile(io.BytesIO(content)):
        return content[30:].startswith(RECORD.encode())
    try:
        return RECORD in opened_zip(content).namelist()
    except ZIP_DAMAGE:
        return False


def open_saved(source: str | PathLike[str] | bytes, *, check_room: CheckRoom = always_room) -> Work:
    """The work in a saved file, from its path or its bytes."""
    content = source if isinstance(source, bytes) else file_bytes(source)
    with _damage_reported("This saved analysis cannot be opened."), opened_zip(content) as archive:
        written = member(archive, RECORD, MAX_JSON_BYTES, check_room)
        record = fields.read(msgspec.json.decode(written, type=fields.Fields))
        tables = {record.table_key: read_stored_table(archive, check_room)} if record.table_key else {}
        return Work.open(record, data_of(record.source, tables, check_room))


def table_bytes(data: Dataset) -> bytes:
    """The table alone, as the browser keeps it. Compressing would take longer than sending."""
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_STORED) as archive:
        write_table(archive, data)
    return file.getvalue()


def open_table(content: io.BytesIO, check_room: CheckRoom = always_room) -> Dataset:
    with _damage_reported(""), ZipFile(content) as archive:
        return read_stored_table(archive, check_room)


@contextmanager
def _damage_reported(lead: str) -> Iterator[None]:
    try:
        yield
    except RegressionError as error:
        error.args = (f"{lead} {error}".strip(),)
        raise
    except (*ZIP_DAMAGE, pa.ArrowException):
        raise RegressionError(f"{lead} It is damaged.".strip()) from None
