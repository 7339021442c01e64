"""How far a workbook's cells reach, measured from a stream before it is opened.

Calamine fills the whole rectangle between a sheet's corners, at 32 bytes a cell, and cannot be told to stop. It
loads an xlsx sheet when asked, and all sheets of an ods or xls file on opening. The size that a sheet declares is
of no use: it includes cells that are only formatted.

Each check refuses what is past a limit, and otherwise returns the bytes of memory that loading may take.
"""

import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Iterator
from string import ascii_uppercase, digits
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.data.reading.compound import Compound
from regression_core.data.reading.formats import PROTECTED
from regression_core.data.reading.size import SAVE_LESS, check_grid, check_table, check_unpacked
from regression_core.errors import RegressionError
from regression_core.limits import MAX_CELLS

CHUNK = 1 << 20
LONGEST_ROW = 8 << 20
MAX_XML_BYTES = 200 * MAX_CELLS  # ods spends about 150 bytes on a cell

BYTES_PER_CELL = 100  # calamine holds a list of cells and the rectangle at once
COPIES_OF_TEXT = 4

ADVICE = f"{SAVE_LESS} If your table is smaller, something stands in a cell far below or beside it."

_FILLED_CELL = re.compile(rb""" r=["']([A-Z]++\d++)[^>]*+(?<!/)>(?!</)""")
_SHARED_TEXT = re.compile(rb""" t=["']s["'][^>]*><(?:\w+:)?v>(\d+)""")
_CELL_START = re.compile(rb"<(?:\w+:)?c[ >/]")
_INLINE_TEXT = re.compile(rb"t(?: xml:space=\S+?)?>([^<]+)")
_ROWS_REPEATED = re.compile(rb"""number-rows-repeated=["'](\d+)""")
_COLUMNS_REPEATED = re.compile(rb"""number-columns-repeated=["'](\d+)""")
_ODS_TEXT = re.compile(rb"""value-type=["']string["'][^>]*>(.*?)</table:table-cell>""", re.DOTALL)


def _pieces(archive: zipfile.ZipFile, part: str, end: bytes) -> Iterator[bytes]:
    """A part of the archive, in pieces that each stop after `end`."""
    rest = b""
    with archive.open(part) as file:
        while chunk := file.read(CHUNK):
            whole, found, rest = (rest + chunk).rpartition(end)
            check_unpacked(len(rest), LONGEST_ROW)
            yield whole + found
    yield rest


def check_xlsx(content: bytes) -> int:
    """What is loaded on opening: the shared texts and the styles."""
    parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    loaded = re.compile(r"sharedstrings|styles|workbook|\.rels", re.IGNORECASE)
    size = sum(part.file_size for part in parts if loaded.search(part.filename))
    check_unpacked(size)
    return COPIES_OF_TEXT * size


def check_xlsx_sheet(content: bytes, sheet: str) -> int:
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    part = parts[_sheet_part(archive, parts, sheet).lower()]
    check_unpacked(archive.getinfo(part).file_size, MAX_XML_BYTES)
    shared = _shared_lengths(archive, parts.get("xl/sharedstrings.xml"))
    height = width = text = rows_seen = 0
    for piece in _pieces(archive, part, b"row>"):
        if cells := _FILLED_CELL.findall(piece):
            addresses = pa.array(cells, pa.string())
            height = max(height, pc.max(pc.ascii_ltrim(addresses, ascii_uppercase).cast(pa.int64())).as_py())
            width = max(width, *map(_column_number, pc.ascii_rtrim(addresses, digits).unique().to_pylist()))
        elif b"v>" in piece or b"is>" in piece:  # cells need not give their address
            rows = piece.split(b"row>")[:-1]
            rows_seen += sum(row.count(b"c>") > 0 for row in rows)
            height = max(height, rows_seen, *map(int, re.findall(rb'row r="(\d+)', piece)))
            width = max([width, *(len(_CELL_START.findall(row)) for row in rows)])
        check_grid(height, width, ADVICE)
        # Each cell gets its own copy of a shared text.
        if shared.size:
            text += int(shared.take(list(map(int, _SHARED_TEXT.findall(piece))), mode="clip").sum())
        if b"inlineStr" in piece or b'"str"' in piece:
            text += sum(map(len, _INLINE_TEXT.findall(piece)))
        check_unpacked(text)
    return _checked(0, height, width, text)


def _sheet_part(archive: zipfile.ZipFile, parts: dict[str, str], sheet: str) -> str:
    book = ElementTree.fromstring(archive.read(parts["xl/workbook.xml"]))
    (entry,) = (entry for entry in book.iterfind("{*}sheets/{*}sheet") if entry.get("name") == sheet)
    key = next(value for attribute, value in entry.items() if attribute.endswith("}id"))
    links = ElementTree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _shared_lengths(archive: zipfile.ZipFile, part: str | None) -> np.ndarray:
    lengths: list[int] = []
    for piece in _pieces(archive, part, b"</si>") if part else ():
        lengths += (max(len(item) - len(b"<si><t></t>"), 0) for item in piece.split(b"</si>")[:-1])
    return np.array(lengths, dtype=np.int64)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def check_ods(content: bytes) -> int:
    archive = zipfile.ZipFile(io.BytesIO(content))
    check_unpacked(archive.getinfo("content.xml").file_size, MAX_XML_BYTES)
    earlier = position = height = width = text = 0
    for piece in _pieces(archive, "content.xml", b"</table:table-row>"):
        for row in piece.split(b"</table:table-row>")[:-1]:
            if b"</table:table>" in row:
                earlier += height * width
                position = height = width = 0
            repeats = [int(times) for times in _ROWS_REPEATED.findall(row)] or [1]
            position += sum(repeats)
            if (last := row.rfind(b"value-type=")) < 0:
                continue
            # Column formats come before the row, and the empty cells after its last value cost nothing.
            cells = row[row.rfind(b"<table:table-row", 0, last) : row.index(b">", last)]
            copies = [int(times) for times in _COLUMNS_REPEATED.findall(cells)]
            written = cells.count(b"<table:table-cell") + cells.count(b"<table:covered-table-cell")
            height, width = position, max(width, written + sum(copies) - len(copies))
            if b"string" in cells:
                text += repeats[-1] * _ods_text(row, bool(copies))
            if repeats[-1] > 1 or copies:
                _checked(earlier, height, width, text)
        _checked(earlier, height, width, text)
    return _checked(earlier, height, width, text)


def _ods_text(row: bytes, has_copies: bool) -> int:
    size = 0
    for found in _ODS_TEXT.finditer(row):
        copies = has_copies and _COLUMNS_REPEATED.search(row, row.rfind(b"<", 0, found.start()), found.start(1))
        size += max(len(found[1]) - len(b"<text:p></text:p>"), 0) * (int(copies[1]) if copies else 1)
    return size


def _checked(earlier: int, height: int, width: int, text: int) -> int:
    """`earlier` counts the cells of the sheets that are loaded along with this one."""
    check_grid(height, width, ADVICE)
    cells = earlier + height * width
    if earlier:
        check_table(cells // 1000, 1000, "All sheets count together in this format. Save the one you need by itself.")
    check_unpacked(text)
    return BYTES_PER_CELL * cells + COPIES_OF_TEXT * text


# [MS-XLS] records that hold a value, and begin with its row and column.
_FORMULA, _MULTIPLE, _SHARED, _NUMBER, _LABEL, _BOOLEAN, _SHORT_NUMBER = 0x06, 0xBD, 0xFD, 0x203, 0x204, 0x205, 0x27E
_VALUES = frozenset({_FORMULA, _MULTIPLE, _SHARED, _NUMBER, _LABEL, _BOOLEAN, _SHORT_NUMBER})
_END_OF_SHEET, _PASSWORD, _CONTINUED, _SHARED_TEXTS = 0x0A, 0x2F, 0x3C, 0xFC


def check_xls(content: bytes) -> int:
    container = Compound(content)
    stream = container.read("Workbook" if "Workbook" in container.streams else "Book")
    record = struct.Struct("<4H").unpack_from
    stream += bytes(4)
    at = earlier = height = width = text = 0
    shared: list[int] = []
    while at + 8 <= len(stream):
        kind, length, row, column = record(stream, at)
        at += 4 + length
        if kind in _VALUES:
            height = max(height, row + 1)
            width = max(width, column + ((length - 6) // 6 if kind == _MULTIPLE else 1))
            if kind == _SHARED and (index := int.from_bytes(stream[at - 4 : at], "little")) < len(shared):
                text += shared[index]
        elif kind == _SHARED_TEXTS:
            shared = _xls_shared_lengths(stream, at - length, at)
        elif kind == _END_OF_SHEET:
            _checked(earlier, height, width, text)
            earlier += height * width
            height = width = 0
        elif kind == _PASSWORD:
            raise RegressionError(PROTECTED)
    return _checked(earlier, height, width, text) + len(stream)


def _xls_shared_lengths(stream: bytes, start: int, end: int) -> list[int]:
    """Texts run on in further records. Where one is cut, a byte says again whether a character takes 1 or 2 bytes."""
    lengths: list[int] = []
    at = start + 8

    def next_record() -> bool:
        nonlocal at, end
        kind, length = struct.unpack_from("<2H", stream, end)
        at, end = at + 4, end + 4 + length
        return kind == _CONTINUED

    while True:
        while at >= end:
            if not next_record():
                return lengths
        left, flags = struct.unpack_from("<HB", stream, at)
        lengths.append(left)
        runs_size, phonetic_size = 2 * bool(flags & 8), 4 * bool(flags & 4)
        runs = int.from_bytes(stream[at + 3 : at + 3 + runs_size], "little")
        at += 3 + runs_size + phonetic_size
        trailer = 4 * runs + int.from_bytes(stream[at - phonetic_size : at], "little")
        while at + (left << (flags & 1)) > end:
            left -= (end - at) >> (flags & 1)
            at = end
            if not next_record():
                return lengths
            flags, at = stream[at], at + 1
        at += (left << (flags & 1)) + trailer
