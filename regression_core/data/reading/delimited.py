"""Text with separators: CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from regression_core.arrays import Integers
from regression_core.data.original import Choices, Note
from regression_core.data.reading.cells import Cells, Grid
from regression_core.data.reading.formats import check_is_data
from regression_core.data.reading.size import CheckRoom, check_grid
from regression_core.errors import RegressionError

# In order of preference: a comma inside a cell is common, and a tab is not.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}

# What spreadsheets in western Europe save. Given every encoding, chardet takes é for Thai and £ for Serbian.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")

SAMPLE_LINES, SAMPLE_BYTES = 200, 100_000
LINES_PER_ROW = 5  # a file at the limit may have empty lines, and line breaks in its cells
BYTES_PER_BYTE, BYTES_PER_CELL = 7, 16  # of memory at the peak

_NO_SEPARATOR = "\x1f"
_NUMBER = re.compile(r"[€$£ +−-]*(\d+([.,]\d+)?|\d{1,3}([., ]\d{3})+([.,]\d+)?)[ %€]*")
# Anything but a mark, a mark inside a cell, a quoted cell on one line, or one that ends where its last mark stands.
_CLOSED_QUOTES = rb'(?:[^"]++|(?<=[^S\n])"|"(?:[^"\n]++|"")*+"|"(?:[^"]++|"")*+"(?= *[S\n]))*+'


def encoding_of(content: bytes) -> str:
    import chardet

    content = content.replace(b"\x1a", b"?")  # it stands for a lost letter, and chardet would call the file binary
    if not (encoding := chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)["encoding"]):
        raise RegressionError(
            "This file is not a table, or it is damaged. Open it in a spreadsheet and save it as .xlsx or .csv."
        )
    return encoding


def read_delimited(content: bytes, name: str, choices: Choices, check_room: CheckRoom) -> Grid:
    if choices.separator and (len(choices.separator) > 1 or choices.separator in '"\r\n'):
        raise RegressionError("A separator is a single character, such as a comma or a semicolon.")
    check_room(BYTES_PER_BYTE * len(content))
    text = content.decode(choices.encoding or encoding_of(content), "replace")
    text = text.replace("\ufeff", "")  # Qualtrics repeats the byte-order mark on every row
    data = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True).encode()
    del text
    sample, is_csv = _sample(data), name.lower().endswith(".csv")
    check_is_data(sample, name)
    separator = choices.separator
    if declared := re.match(rb'"?sep=(.)"?[,;]*(?=\n)', data, re.IGNORECASE):
        data, separator = data[declared.end() :], chr(declared[1][0]) if separator is None else separator
    if separator is None:
        separator = _find_separator(sample, is_csv)
    grid = _grid(data, separator, check_room)
    grid.separator = separator or ("," if is_csv else None)
    grid.quotes_first_cells = all(line.startswith('"') for line in sample[1:])
    return grid


def split_again(grid: Grid, check_room: CheckRoom) -> Grid:
    """Excel with Dutch settings opens a comma-separated file in one column, and saves it so."""
    if len(grid.columns) > 1 or grid.columns[0].text.null_count:
        return grid
    sample = [f"{line}\n" for line in grid.columns[0].text[:SAMPLE_LINES].to_pylist()]
    separator = _find_separator(sample, is_csv=False)
    if separator not in (",", ";", "\t") or len(sample) < 2 or _regularity(sample, separator) < 2:
        return grid
    split = _grid("\n".join(grid.columns[0].text.to_pylist()).encode(), separator, check_room)
    said = f"Each row stood in a single cell, and was split at its {SEPARATORS[separator]}."
    notes = [*grid.notes, Note.of(said, "Keep one column", separator="")]
    return replace(split, sheet=grid.sheet, separator=separator, notes=notes)


def _sample(data: bytes) -> list[str]:
    """The first whole lines that hold something."""
    lines = io.BytesIO(data).readlines(SAMPLE_BYTES)[:SAMPLE_LINES]
    return [line[: 10 * SAMPLE_BYTES].decode(errors="ignore") for line in lines if line.strip()]


def _find_separator(lines: list[str], is_csv: bool) -> str | None:
    """The separator that gives most rows the same length, or None for a single column."""
    scores = {separator: _regularity(lines, separator) for separator in SEPARATORS}
    scores[" "] = max(scores[" "], 1) if _is_spaced(lines[len(lines) // 2 :]) else 0
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:
        return None
    if best in ", " and _mostly_numbers(lines[1:], 0.9):
        # One column of numbers such as 1,5, unless the line above them names two columns.
        names = lines[max(next(at for at, line in enumerate(lines) if _mostly_numbers([line], 1)) - 1, 0)].strip()
        if best not in names or (_NUMBER.fullmatch(names) and not is_csv):
            return None
    return best


def _is_spaced(rows: list[str]) -> bool:
    """Spaces also stand between words and after commas. They separate only regular rows, mostly of numbers."""
    cells = re.sub(r'"[^"]*"', "0", " ".join(rows)).split()  # as R writes them, words in quotation marks count too
    if any(re.search("[,;|]", cell) and not _NUMBER.fullmatch(cell) for cell in cells):
        return False
    is_aligned = all("  " in row for row in rows)  # there a blank cell makes a row shorter
    is_regular = _regularity(rows, " ") >= (1.3 if is_aligned else 1.8)
    return is_regular and _mostly_numbers(cells, 0.3) and not any("\t" in row for row in rows)


def _mostly_numbers(cells: list[str], share: float) -> bool:
    return bool(cells) and sum(bool(_NUMBER.fullmatch(cell.strip())) for cell in cells) >= share * len(cells)


def _lengths(lines: list[str], separator: str) -> list[int]:
    """How many cells the rows of a sample have."""
    if separator == " ":
        lines = [line.strip() + "\n" for line in lines]
    try:
        return [len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    except csv.Error:  # a cell past csv's size limit: under this separator, a quotation mark never closes
        return [line.count(separator) + 1 for line in lines]


def _regularity(lines: list[str], separator: str) -> float:
    """From 0 to 2: the share of rows that the separator splits, plus the share that have the commonest length."""
    lengths = _lengths(lines, separator) if any(separator in line for line in lines) else [1]
    split = Counter(length for length in lengths if length > 1)
    if split.total() < 0.25 * len(lengths) and lengths[0] == 1:
        return 0
    return (split.total() + max(split.values(), default=0)) / len(lengths)


def _grid(data: bytes, separator: str | None, check_room: CheckRoom) -> Grid:
    if separator and not "\0" < separator < "\x80":  # Arrow takes a separator of one byte
        data, separator = data.replace(separator.encode(), _NO_SEPARATOR.encode()), None
    separator = separator or _NO_SEPARATOR
    end = data.find(b"\n", len(data.rstrip(f"\n {separator}".encode())))  # Excel may save a million empty rows
    data = data + b"\n" if end < 0 else data[: end + 1]
    n_lines = data.count(b"\n")
    check_grid(n_lines // LINES_PER_ROW, 1)
    if separator == " ":
        data = "".join(_single_spaced(data)).encode()
    elif b'"' in data:  # to Arrow, a quotation mark after a space opens no cell
        data = re.sub(rb'(S) +(?="(?!"[^S\n]))'.replace(b"S", re.escape(separator.encode())), rb"\1", data)
    width = max(Counter(_lengths(_sample(data), separator) or [1]).most_common(1)[0][0], 1)
    check_grid(n_lines // LINES_PER_ROW, width)
    check_room(BYTES_PER_CELL * n_lines * width)
    try:
        columns, lengths = _parsed(data, separator, width, check_room)
    except pa.ArrowInvalid:
        _check_quotes(data, separator)
        raise RegressionError("This file has a line that is too long to be a row of a table.") from None
    heights = np.ones(len(lengths), dtype=np.int64)
    if len(lengths) < n_lines:  # some cells hold line breaks
        _check_quotes(data, separator)
        for column in columns:
            heights += pc.count_substring(column, "\n").fill_null(0).to_numpy()
    cells = [Cells.of_text(columns.pop(0).combine_chunks()) for _ in range(len(columns))]
    grid = Grid.of(cells, np.arange(len(lengths)))
    check_grid(len(grid.lines), len(cells))
    grid.lines, grid.lengths = (heights.cumsum() - heights + 1)[grid.lines], lengths[grid.lines]
    return grid


def _parsed(data: bytes, separator: str, width: int, check_room: CheckRoom) -> tuple[list[pa.ChunkedArray], Integers]:
    """The columns, and the length of each row. Arrow reads rows of one length at a time, the commonest first."""
    others = defaultdict[int, dict[int, str]](dict)

    def set_aside(row: Any) -> str:
        others[row.actual_columns][row.number - 1] = row.text
        return "skip"

    def rows_of(length: int, text: bytes) -> pa.Table:
        names = list(map(str, range(length)))
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),  # with threads, rows have no number
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=set_aside
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )

    table = rows_of(width, data)
    lengths = np.full(len(table) + sum(map(len, others.values())), width)
    if others:
        check_grid(len(lengths) // LINES_PER_ROW, max(others))
        check_room(BYTES_PER_CELL * len(lengths) * max(others))
        tables = {width: table}
        for length, rows in list(others.items()):
            lengths[list(rows)] = length
            tables[length] = rows_of(length, "".join(f"{row}\n" for row in rows.values()).encode())
        table = pa.concat_tables([tables[length] for length in sorted(tables)], promote_options="default")
        table = table.take(lengths.argsort(kind="stable").argsort(kind="stable"))  # in the order of the file again
    return table.columns, lengths


def _check_quotes(data: bytes, separator: str) -> None:
    """A mark that stays open swallows the rows below it, and Arrow does not mind."""
    closed = re.match(_CLOSED_QUOTES.replace(b"S", re.escape(separator.encode())), data)
    if closed and closed.end() < len(data):
        line = data.count(b"\n", 0, closed.end()) + 1
        raise RegressionError(
            f"Line {line} has a quotation mark that is not closed. Mend that line, or save the file as .xlsx."
        )


def _single_spaced(data: bytes) -> Iterator[str]:
    """The lines with one space between their cells, so that two spaces stand for an empty cell."""
    full_line, width = "", 0
    for line in map(bytes.decode, io.BytesIO(data)):
        cells = list(filter(None, line.strip().split(" ")))
        if 0 < len(cells) < width and (aligned := _under(full_line, line)):
            cells = aligned
        elif cells:
            full_line, width = line, len(cells)
        yield " ".join(cells) + "\n"


def _under(full_line: str, line: str) -> list[str] | None:
    """The cells of a short row in the columns that they stand under, if the two lines are aligned with spaces."""
    if "  " not in line or "  " not in full_line or '"' in line + full_line:
        return None
    starts, ends = zip(*(word.span() for word in re.finditer(r"\S+", full_line)), strict=True)
    placed = [""] * len(starts)
    for cell in re.finditer(r"\S+", line):
        place = bisect_right(ends, cell.start())
        if bisect_left(starts, cell.end()) != place + 1 or placed[place]:
            return None
        placed[place] = cell[0]
    return placed
