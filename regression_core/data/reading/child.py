"""The script that reads binary formats, in a process of its own: their libraries can crash on one wrong byte.

It imports nothing from this project, because that would load pandas and take half a second. It is sent the limits, the
name of a function and its arguments. It answers with the size of what follows, then (None, the result) or (the name
of an error, its arguments), and ends.
"""

import datetime
import io
import pickle
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import Any
from xml.parsers import expat

BATCH_CELLS = 100_000  # so that a whole table is never held as Python objects
NUMBERS = frozenset({float, int})
LIMITS: dict[str, int] = {}

_ABOUT_THE_DATA = re.compile(
    r"code ?bo[oe]k|(data ?)?dictionary|legenda?|variables|variabelen|meta ?data|read ?me|lees ?mij|toelichting|uitleg",
    re.IGNORECASE,
)

Range = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell and of its last
Column = tuple[str | None, Any]  # its texts, if it has any, with "\0" between them; and its numbers
Batch = list[Column]  # some rows


class NoWorkbookError(Exception):
    pass


def sheet_names(content: bytes, kind: str) -> list[str]:
    return _workbook(content, kind)[1]


def sheet(content: bytes, kind: str, chosen: str | None, fill_merged: bool) -> tuple[Any, ...]:
    """The names of the sheets and of the one read, the numbers of its rows, their cells, and one merged cell."""
    book, names = _workbook(content, kind)
    load = partial(book.get_sheet_by_name, load_merged_cells=kind != "ods")
    found = load(chosen) if chosen in names else _first_table(load, names)
    spans = defaultdict[int, list[tuple[int, int]]](list)
    for (top, left), (bottom, _) in _ods_ranges(content, found.name) if kind == "ods" else found.merged_cell_ranges:
        if fill_merged and 0 <= (column := left - (found.start or (0, 0))[1]) < found.width:
            spans[top].append((column, bottom))

    lines, batches, example = [], [], ""
    merged: list[tuple[int, int, object]] = []  # the column, last row and value of those that reach this row
    rows = _rows_in_use(found)
    while batch := list(islice(rows, BATCH_CELLS // max(found.width, 1) + 1)):
        for at, row in batch:
            merged = [cell for cell in merged if cell[1] >= at]
            for column, _, value in merged:
                row[column], example = value, _text(value).removesuffix(".0")
            merged += [(column, last, row[column]) for column, last in spans.get(at, ()) if row[column] is not None]
            lines.append(at + 1)
        _check_size(len(lines), found.width)
        batches.append(list(map(_column, zip(*(row for _, row in batch), strict=True))))
    return names, found.name, lines, batches, example


def variables(content: bytes, kind: str, missing_codes: bool, batch_cells: int) -> tuple[dict[str, Any], list[Batch]]:
    """What an SPSS or Stata file declares, and its cells."""
    import pyreadstat

    def read(**options: Any) -> Any:
        """Text comes as Latin-1, a character a byte, so that no wrong byte ends the reading."""
        options |= {"encoding": "ISO-8859-1", "output_format": "dict", "disable_datetime_conversion": True}
        # Given a file object, pyreadstat reads through it and makes no temporary file.
        return (pyreadstat.read_sav if kind == "sav" else pyreadstat.read_dta)(io.BytesIO(content), **options)

    about = read(metadataonly=True, user_missing=kind == "sav")[1]
    width, row_bytes = len(about.column_names), sum(about.variable_storage_width.values())
    _check_size(about.number_rows or 0, width)
    step = max(min(batch_cells // width, LIMITS["text"] // max(row_bytes, 1)), 1)
    batches = []
    for first in count(0, step):  # a file need not say its length
        cells = read(row_offset=first, row_limit=step, user_missing=kind == "sav" and not missing_codes)[0]
        _check_size(end := first + len(cells[about.column_names[0]]), width)
        batches.append([_column(cells.pop(name)) for name in about.column_names])
        if end < first + step or end == about.number_rows:
            break
    return vars(about), batches


def _check_size(rows: int, columns: int) -> None:
    """Stops well past a limit. The parent knows the exact rule, and the sentence."""
    if rows > 1.1 * LIMITS["rows"] or rows * columns > 1.1 * LIMITS["cells"]:
        raise MemoryError(rows, columns)


def _workbook(content: bytes, kind: str) -> tuple[Any, list[str]]:
    import python_calamine as calamine

    if kind == "xls":  # the same container holds Word 97 documents and every protected Office file
        import olefile

        container = olefile.OleFileIO(io.BytesIO(content))
        if container.exists("EncryptedPackage"):
            raise calamine.PasswordError
        if not (streams := list(filter(container.exists, ("Workbook", "Book")))):
            raise NoWorkbookError
        if container.openstream(streams[0]).read(22)[20:] == b"\x2f\0":  # [MS-XLS]: FilePass is the second record
            raise calamine.PasswordError
    book = calamine.load_workbook(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    visible = [sheet for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
    return book, [sheet.name for sheet in visible or sheets]


def _first_table(load: Callable[[str], Any], names: list[str]) -> Any:
    """The first sheet with numbers and something to predict them from, or else the fullest. A codebook comes last."""
    sizes = {}
    for name in sorted(names, key=lambda name: bool(_ABOUT_THE_DATA.fullmatch(name.strip()))):
        found = load(name)
        rows = [row for _, row in islice(_rows_in_use(found), 200)]
        columns = [[str(cell) for cell in column if cell is not None] for column in zip(*rows, strict=True)]
        numeric = [cells for cells in columns if sum(bool(re.fullmatch(r"-?[\d.,]+", cell)) for cell in cells) >= 3]
        if numeric and sum(cells in numeric or len(set(cells)) < len(cells) for cells in columns) > 1:
            return found
        sizes[name] = len(rows)
    return load(max(sizes, key=sizes.__getitem__))


def _rows_in_use(sheet: Any) -> Iterator[tuple[int, list[object]]]:
    rows = enumerate(sheet.iter_rows(empty_as_none=True) if sheet.start else ())
    return ((at, row[-sheet.width :]) for at, row in rows if row.count(None) < len(row))


def _column(cells: Sequence[Any]) -> Column:
    """Error cells arrive as empty."""
    import numpy as np

    if (types := set(map(type, cells))) <= {*NUMBERS, type(None)}:
        return None, np.array(cells, dtype=np.float64)
    if types == {str} and (text := "\0".join(cells)).count("\0") < len(cells):
        return text, np.full(len(cells), np.nan)
    text = "\0".join("" if cell is None or type(cell) in NUMBERS else _text(cell).replace("\0", "") for cell in cells)
    return text, np.array([cell if type(cell) in NUMBERS else None for cell in cells], dtype=np.float64)


def _text(cell: object) -> str:
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _ods_ranges(content: bytes, sheet: str) -> list[Range]:
    """Its merged cells. Calamine gives none for this format."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    with archive.open("content.xml") as file:
        if not any(b"rows-spanned" in piece for piece in iter(lambda: file.read(1 << 20), b"")):
            return []
    spans: list[Range] = []
    name, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal name, row, next_row, column
        if tag == "table:table":
            name, next_row = attributes["table:name"], 0
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            if name == sheet and (height := attributes.get("table:number-rows-spanned")):
                spans.append(((row, column), (row + int(height) - 1, column)))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(archive.open("content.xml"))
    return spans


def main() -> None:
    limits, function, *arguments = pickle.load(sys.stdin.buffer)
    LIMITS.update(limits)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the file to disk
        if sys.platform == "linux":  # elsewhere only the parent watches, which takes longer to notice
            resource.setrlimit(resource.RLIMIT_DATA, (LIMITS["memory"], LIMITS["memory"]))
    try:
        answer = pickle.dumps((None, globals()[function](*arguments)), pickle.HIGHEST_PROTOCOL)
        if len(answer) > 10 * LIMITS["cells"] + LIMITS["text"]:
            raise MemoryError
    except BaseException as error:  # a panic in Rust is not an Exception
        name = "MemoryError" if "Cell limit exceeded" in str(error) else type(error).__name__  # calamine's own limit
        answer = pickle.dumps((name, [size for size in error.args if isinstance(size, int)]))
    sys.stdout.buffer.writelines([pickle.dumps(len(answer)), answer])


if __name__ == "__main__":
    main()
