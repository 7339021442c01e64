import csv
import io
import random

import numpy as np
import openpyxl
import pandas as pd
import pytest

from regression_core import RegressionError
from regression_core.data.export import MAX_XLSX_CELLS, csv_bytes, csv_text, xlsx_bytes

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@A1", " =1", "\t=1", "a;=1+1", 'a;"=1', "a\n=1", "a\r=1"]
ORDINARY = ["cost($) per pay($)", "<b>x</b>", "<r>&</r>", "{=1}", "-1", "a, b", 'a "b"', "één", "http://example.org"]


def texts(words):
    return pd.DataFrame({word: pd.Categorical(words) if place % 2 else words for place, word in enumerate(words)})


def cells(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


def sheet(content):
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows())


def test_numbers_keep_every_digit_in_both_formats():
    chance = np.random.default_rng(1)
    values = [*(chance.normal(size=300) * 10.0 ** chance.integers(-30, 30, 300)).tolist(), 0.1 + 0.2, 3750.0]
    frame = pd.DataFrame({"x": values})
    assert [float(row[0]) for row in cells(csv_bytes(frame))[1:]] == values
    assert [float(row[0].value) for row in sheet(xlsx_bytes(frame))[1:]] == values


def test_missing_values_are_empty_cells_and_the_index_stays_out():
    frame = pd.DataFrame({"x": [1.0, np.nan], "g": pd.Categorical([None, "a"]), "t": ["b", None]}, index=[7, 9])
    assert csv_bytes(frame) == b'\xef\xbb\xbf"x","g","t"\r\n1,,"b"\r\n,"a",\r\n'
    assert [[cell.value for cell in row] for row in sheet(xlsx_bytes(frame))[1:]] == [[1, None, "b"], [None, "a", None]]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_csv_cell_starts_a_formula_whatever_the_spreadsheet_splits_at(separator):
    found = [cell for row in cells(csv_bytes(texts(FORMULAS)), separator) for cell in row]
    assert found and not [cell for cell in found if cell.lstrip().startswith(tuple("=+-@"))]


def test_csv_text_is_what_a_name_or_group_gets_in_the_file():
    words = FORMULAS + ORDINARY
    header, *rows = cells(csv_bytes(texts(words)))
    assert header == [row[0] for row in rows] == [row[1] for row in rows] == list(map(csv_text, words))
    assert list(map(csv_text, ORDINARY)) == ORDINARY


def test_different_texts_stay_different_in_a_csv():
    chance = random.Random(1)
    words = {"".join(chance.choices("='; a-1", k=chance.randint(1, 5))) for _ in range(5_000)}
    assert len(set(map(csv_text, words))) == len(words)


def test_a_workbook_holds_names_and_cells_as_plain_text():
    words = [word for word in FORMULAS + ORDINARY if "\r" not in word]
    rows = sheet(xlsx_bytes(texts(words)))
    assert [cell.value for cell in rows[0]] == [row[1].value for row in rows[1:]] == words
    assert {(cell.data_type, cell.hyperlink) for row in rows for cell in row} == {("s", None)}


def test_a_workbook_that_would_take_too_much_memory_is_refused():
    with pytest.raises(RegressionError, match="CSV"):
        xlsx_bytes(pd.DataFrame({"x": np.zeros(MAX_XLSX_CELLS + 1)}))
