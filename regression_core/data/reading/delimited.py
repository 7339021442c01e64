"""Text with separators: CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.data.original import Choices, Note
from regression_core.data.reading.cells import Cells, Grid
from regression_core.data.reading.size import SAVE_LESS, CheckRoom, always_room, check_grid
from regression_core.errors import RegressionError
from regression_core.formatting import count

# In order of preference: a comma inside a cell is common, and a tab is not.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}

# What spreadsheets in western Europe save. Given every encoding, chardet takes é for Thai and £ for Serbian.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
SCRIPTS = (".r", ".rmd", ".qmd", ".py", ".sps", ".do", ".sas")

SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 500_000
BLOCK_CHARACTERS = 100_000
LONGEST_LINE = 2_000_000
MOST_LINES = 1_100_000  # Excel may save all of its 1,048,576 rows, most of them empty
BATCH_CELLS = 200_000
BATCH_ROWS = 10_000
BYTES_PER_BYTE = 7  # memory at the peak, for a byte of the file
BYTES_PER_CELL = 16

_NUMBER = re.compile(r"[€$£ +−-]*(\d+([.,]\d+)?|\d{1,3}([., ]\d{3})+([.,]\d+)?)[ %€]*")
_CODE = re.compile(r"[\w.$]++ *+<-|[a-z][\w.]*+\(.*\)\s*+$|[\w.]++ = [\w.]++\(|import \w")


def encoding_of(content: bytes) -> str:
    import chardet

    if not (encoding := chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)["encoding"]):
        raise RegressionError(
            "This file is not a table, or it is damaged. Open it in a spreadsheet and save it as .xlsx or .csv."
        )
    return encoding


def read_delimited(content: bytes, name: str, choices: Choices, check_room: CheckRoom) -> Grid:
    check_room(BYTES_PER_BYTE * len(content))
    encoding = choices.encoding or encoding_of(content)

    def opened() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(content), encoding, "replace", newline="")

    try:
        sample = opened().read(SAMPLE_CHARACTERS).replace("\ufeff", "")
    except UnicodeError:
        raise RegressionError("This file is not written in that alphabet. Choose another.") from None
    _check_is_data(sample, name)
    is_csv = name.lower().endswith(".csv")
    declared = re.match(r'"?sep=(.)"?[,;]*[\r\n]', sample, re.IGNORECASE)
    separator = choices.separator
    if separator is None:
        separator = declared[1] if declared else find_separator(sample, is_csv)
    grid = _grid(_records(opened(), separator, skip=bool(declared)), check_room)
    grid.separator = separator or ("," if is_csv else None)
    grid.quotes_first_cells = sample.count('\n"') >= min(len(grid.lines), SAMPLE_LINES) - 1
    return grid


def _check_is_data(sample: str, name: str) -> None:
    if re.match(r'\s*(<[?!]|<html|<table|\{\s*"|\[\s*[\[{]|\{\\rtf)', sample, re.IGNORECASE):
        raise RegressionError(
            "This is a web page or a JSON, XML or RTF file, not a table. "
            "Open it in a spreadsheet and save it as .xlsx or .csv."
        )
    lines = [line for line in sample.splitlines()[:SAMPLE_LINES] if line.strip() and not line.startswith("#")]
    is_much_code = 3 * sum(bool(_CODE.match(line)) for line in lines) > len(lines)
    if name.lower().endswith(SCRIPTS) or is_much_code:
        raise RegressionError("This is a script, not a table. Upload the data file that it reads or writes.")


def split_again(grid: Grid) -> Grid:
    """Excel with Dutch settings opens a comma-separated file in one column, and saves it so."""
    if len(grid.columns) != 1 or grid.columns[0].stores_numbers():
        return grid
    lines = grid.columns[0].text.drop_null()
    sample = [f"{line}\n" for line in lines[:SAMPLE_LINES].to_pylist()]
    separator = find_separator("".join(sample), is_csv=False)
    if separator not in (",", ";", "\t") or len(sample) < 2 or _regularity(sample, separator) < 2:
        return grid
    split = _grid(_records(io.StringIO("\n".join(lines.to_pylist())), separator, skip=False))
    said = f"Each row stood in a single cell, and was split at its {SEPARATORS[separator]}."
    split.separator, split.notes = separator, [*grid.notes, Note.of(said, "Keep one column", separator="")]
    return split


def find_separator(sample: str, is_csv: bool = True) -> str | None:
    """The separator that gives most rows the same length, or None for a single column."""
    lines = [line for line in islice(io.StringIO(sample, newline=""), SAMPLE_LINES) if line.strip()]
    scores = {separator: _regularity(lines, separator) for separator in SEPARATORS}
    scores[" "] = max(scores[" "], 1) if _is_spaced(lines[len(lines) // 2 :]) else 0
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:
        return None
    if best in ", " and _mostly_numbers(lines[1:], 0.9):
        # One column of numbers such as 1,5, unless the first line names two columns.
        is_number = bool(_NUMBER.fullmatch(lines[0].strip()))
        if best not in lines[0].strip() or (is_number and not is_csv):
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


def _regularity(lines: list[str], separator: str) -> float:
    """From 0 to 2: the share of rows that the separator splits, plus the share that have the commonest length."""
    if separator == " ":
        lines = [line.strip() + "\n" for line in lines]
    try:
        lengths = [len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    except csv.Error:  # a cell past csv's size limit: under this separator, a quotation mark never closes
        lengths = [line.count(separator) + 1 for line in lines]
    split = Counter(length for length in lengths if length > 1)
    if not lengths or (split.total() < 0.25 * len(lengths) and lengths[0] == 1):
        return 0
    return (split.total() + max(split.values(), default=0)) / len(lengths)


def _records(file: TextIO, separator: str | None, skip: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of the line that it starts on."""
    block: list[str] = []
    before = width = 0  # the lines before this block, and the cells in the last full row
    full_line = ""

    def blocks() -> Iterator[list[str]]:
        nonlocal block, before
        while more := file.readlines(BLOCK_CHARACTERS):
            before, block = before + len(block), more
            if before > MOST_LINES:
                raise RegressionError(f"This file has more than {count(MOST_LINES, 'line')}: too many. {SAVE_LESS}")
            if len(block[-1]) > LONGEST_LINE:
                check_grid(1, block[-1].count(separator or ","))
                raise RegressionError("This file has a line that is too long to be a row of a table.")
            if "\ufeff" in "".join(block):  # Qualtrics repeats the byte-order mark on every row
                block = [line.lstrip("\ufeff") for line in block]
            yield [line.strip() + "\n" for line in block] if separator == " " else block

    delimiter = separator or "\x1f"
    reader = csv.reader(chain.from_iterable(blocks()), delimiter=delimiter, skipinitialspace=True, strict=True)
    if skip:
        next(reader)
    while True:
        start = reader.line_num + 1
        try:
            row = next(reader, None)
        except csv.Error as error:
            line = block[reader.line_num - before - 1]
            # Text after a closing quotation mark is harmless. A mark that stays open swallows the rows below it.
            stays_open = reader.line_num > start or line.count('"') % 2
            if stays_open or len(line) > csv.field_size_limit():
                raise RegressionError(
                    f"Line {start} has a quotation mark that is not closed, or a cell that is too long. "
                    "Mend that line, or save the file as .xlsx."
                ) from error
            row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if row is None:
            return
        if separator == " ":
            line = block[reader.line_num - before - 1]
            if len(row) < width and (aligned := _under(full_line, line, row)):
                row = aligned
            elif row:
                full_line, width = line, len(row)
        if any(row):
            yield start, row


def _under(full_line: str, line: str, row: list[str]) -> list[str] | None:
    """The cells of a short row in the columns that they stand under, if the two lines are aligned with spaces."""
    columns, cells = ([word.span() for word in re.finditer(r"\S+", text)] for text in (full_line, line))
    if "  " not in line or "  " not in full_line or not 0 < len(cells) == len(row):
        return None
    starts, ends = zip(*columns, strict=True)
    placed = [""] * len(columns)
    for cell, (start, end) in zip(row, cells, strict=True):
        place = bisect_right(ends, start)
        if bisect_left(starts, end) != place + 1 or placed[place]:
            return None
        placed[place] = cell
    return placed


def _grid(records: Iterator[tuple[int, list[str]]], check_room: CheckRoom = always_room) -> Grid:
    batches: list[pa.ListArray] = []
    batch: list[list[str]] = []
    lines: list[int] = []
    width = cells = 0
    for line, row in records:
        lines.append(line)
        batch.append(row)
        cells += len(row)
        if len(row) > width:
            width = len(row)
            check_grid(len(lines), width)
        if cells > BATCH_CELLS or len(batch) > BATCH_ROWS:
            check_grid(len(lines), width)
            batches.append(pa.array(batch, pa.list_(pa.string())))
            batch, cells = [], 0
    check_grid(len(lines), width)
    batches.append(pa.array(batch, pa.list_(pa.string())))

    check_room(BYTES_PER_CELL * len(lines) * width)
    lengths = np.concatenate([pc.list_value_length(rows).to_numpy() for rows in batches]).astype(np.int64)
    pieces: list[list[pa.Array]] = [[] for _ in range(width)]
    while batches:  # each batch is let go as soon as it is in the columns
        rows = batches.pop(0)
        offsets, flat = rows.offsets.to_numpy(), rows.values
        for position, column in enumerate(pieces):
            at = offsets[:-1] + position
            column.append(flat.take(pa.array(at, mask=at >= offsets[1:])))
    columns = [Cells.of_text(pa.concat_arrays(pieces.pop(0))) for _ in range(width)]
    return Grid(columns, np.array(lines, dtype=np.int64), lengths)
