"""The script that reads binary formats, in a process of its own: their libraries can crash on one wrong byte.

It imports nothing from this project, because that would load pandas and take half a second. It is sent a file and
then requests, and answers each with ("part", value) any number of times and then ("end", None) or ("failure", kind).
"""

import datetime
import io
import os
import pickle
import sys
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.parsers import expat

BATCH_CELLS = 100_000
LARGEST_PART = 60_000_000
NUMBERS = frozenset({float, int})

Span = tuple[int, int, int]  # a merged cell's column, first row and last row, from 0


class NoWorkbookError(Exception):
    pass


class Workbook:
    def __init__(self, content: bytes, kind: str) -> None:
        import python_calamine as calamine

        if kind == "xls":  # the same container holds Word 97 documents and every protected Office file
            import olefile

            container = olefile.OleFileIO(io.BytesIO(content))
            if container.exists("EncryptedPackage"):
                raise calamine.PasswordError
            if not (container.exists("Workbook") or container.exists("Book")):
                raise NoWorkbookError
            with container.openstream("Workbook" if container.exists("Workbook") else "Book") as stream:
                if stream.read(22)[20:] == b"\x2f\0":  # [MS-XLS]: FilePass follows the first record
                    raise calamine.PasswordError
        self._book, self._content, self._kind = calamine.load_workbook(io.BytesIO(content)), content, kind

    def names(self) -> Iterator[str]:
        from python_calamine import SheetTypeEnum, SheetVisibleEnum

        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        visible = [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        yield from (sheet.name for sheet in visible or sheets)

    def sheet(self, name: str) -> Iterator[Any]:
        """First its width and merged cells. Then, in batches, the rows that hold something: numbers and columns."""
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._kind != "ods")
        if self._kind == "ods":
            spans = _ods_spans(self._content, name)
        else:
            spans = [(left, top, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges]
        left, width = (sheet.start or (0, 0))[1], sheet.width
        yield width, [(column - left, top + 1, bottom + 1) for column, top, bottom in spans if bottom > top]
        if sheet.start is None:
            return
        numbered = enumerate(sheet.iter_rows(empty_as_none=True), 1)
        rows = ((number, row) for number, row in numbered if row.count(None) < len(row))
        while batch := list(islice(rows, BATCH_CELLS // width + 1)):
            numbers, cells = zip(*batch, strict=True)
            yield numbers, [_text_and_numbers(column) for column in list(zip(*cells, strict=True))[-width:]]


def _text_and_numbers(cells: tuple[object, ...]) -> tuple[list[str | None] | None, Any]:
    """Error cells arrive as empty."""
    import numpy as np

    if set(map(type, cells)) <= {*NUMBERS, type(None)}:
        return None, np.array(cells, dtype=np.float64)
    text = [None if cell is None or type(cell) in NUMBERS else _text(cell) for cell in cells]
    return text, np.array([cell if type(cell) in NUMBERS else None for cell in cells], dtype=np.float64)


def _text(cell: object) -> str:
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _ods_spans(content: bytes, sheet: str) -> list[Span]:
    """Calamine gives none for this format."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    with archive.open("content.xml") as file:
        if not any(b"rows-spanned" in piece for piece in iter(lambda: file.read(1 << 20), b"")):
            return []
    spans: list[Span] = []
    name, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal name, row, next_row, column
        if tag == "table:table":
            name, next_row = attributes["table:name"], 0
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            if name == sheet and (height := attributes.get("table:number-rows-spanned")):
                spans.append((column, row, row + int(height) - 1))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(archive.open("content.xml"))
    return spans


class Labelled:
    """An SPSS or Stata file. Text comes as Latin-1, a character a byte, so that no wrong byte ends the reading."""

    def __init__(self, content: bytes, kind: str) -> None:
        import pyreadstat

        # Given a file object, pyreadstat reads through it and makes no temporary file.
        read: Any = pyreadstat.read_sav if kind == "sav" else pyreadstat.read_dta
        options = {"encoding": "ISO-8859-1", "output_format": "dict", "disable_datetime_conversion": True}
        # Stata's own missing values (.a to .z) arrive as missing.
        self._read = lambda **more: read(io.BytesIO(content), user_missing=kind == "sav", **options, **more)

    def about(self) -> Iterator[dict[str, Any]]:
        yield vars(self._read(metadataonly=True)[1])

    def rows(self, first: int, most: int) -> Iterator[Any]:
        """Each column: a list of texts, or an array of numbers."""
        import numpy as np

        columns, about = self._read(row_offset=first, row_limit=most)
        for name in about.column_names:
            cells = columns.pop(name)
            yield cells if about.readstat_variable_types[name] == "string" else np.array(cells, dtype=np.float64)


def _send(status: str, value: object) -> None:
    if len(message := pickle.dumps((status, value))) > LARGEST_PART:
        raise MemoryError
    sys.stdout.buffer.write(message)
    sys.stdout.buffer.flush()


def main(most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the file to disk
        if sys.platform == "linux":  # elsewhere only the parent watches, which takes longer to notice
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    try:
        _send("process", os.getpid())
        kind, content = pickle.load(sys.stdin.buffer)
        reader = (Labelled if kind in ("sav", "dta") else Workbook)(content, kind)
        _send("end", None)
        while True:
            request, *arguments = pickle.load(sys.stdin.buffer)
            for part in getattr(reader, request)(*arguments):
                _send("part", part)
            _send("end", None)
    except BaseException as error:  # a panic in Rust is not an Exception
        _send("failure", type(error).__name__)


if __name__ == "__main__":
    main(int(sys.argv[1]))
