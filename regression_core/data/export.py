"""A table as a file. Numbers keep every digit, and no name or cell can run as a spreadsheet formula."""

import codecs
import io
import math
import re
from typing import Any

import pandas as pd
import pyarrow as pa

from regression_core.errors import RegressionError
from regression_core.formatting import count, exact

# A workbook is built in memory, at some 250 bytes a cell.
MAX_XLSX_CELLS = 300_000

# Where a spreadsheet could start a cell: in many countries it splits lines at semicolons, whatever the quotes say.
# Apostrophes are passed over, so that two different texts never get the same spelling.
_CELL_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "']*[=+\-@])""")
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def csv_text(text: str) -> str:
    """What a name or a group reads as in the CSV: an apostrophe goes before anything that starts a formula."""
    return text if _SIGNED_NUMBER.fullmatch(text) else _CELL_START.sub("'", text)


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Commas, decimal points, empty cells for missing values and no index. UTF-8 with the mark that Excel needs."""
    import pyarrow.csv

    columns = [pa.array(column) if _holds_numbers(column) else _csv_texts(column) for _, column in frame.items()]
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    table = pa.table(columns, names=[csv_text(str(name)) for name in frame.columns])
    pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(eol="\r\n"))
    return file.getvalue()


def xlsx_bytes(frame: pd.DataFrame) -> bytes:
    """One sheet, without the index. Text is stored as text, so it needs no apostrophe."""
    import xlsxwriter

    if frame.size > MAX_XLSX_CELLS:
        raise RegressionError(f"An Excel download holds at most {count(MAX_XLSX_CELLS, 'cell')}. Download the CSV.")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Data")
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for position, (name, column) in enumerate(frame.items()):
            _write(sheet, 0, position, str(name))
            for row, (value, present) in enumerate(zip(column.tolist(), column.notna(), strict=True), start=1):
                if present:
                    _write(sheet, row, position, value)
    return file.getvalue()


def _holds_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def _csv_texts(column: pd.Series) -> pa.Array:
    codes, values = pd.factorize(column)
    return pa.array([csv_text(str(value)) for value in values], pa.string()).take(pa.array(codes, mask=codes < 0))


class _EveryDigit(float):
    """XlsxWriter formats numbers with 16 digits, and some need 17."""

    def __format__(self, _: str) -> str:
        return exact(self)


def _write(sheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        sheet.write_number(row, column, _EveryDigit(value))
    elif (text := str(value)).startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter 3.3.0 would take this for its own markup and copy it into the file unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
