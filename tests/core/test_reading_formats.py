import datetime
import io
import random
import tempfile
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from regression_core import RegressionError, limits, read_table
from regression_core.data.reading import SUFFIXES, likely_missing_codes, sheet_names
from tests import files
from tests.files import GRADES, WRITERS


def assert_grades(data):
    pd.testing.assert_frame_equal(data.frame.reset_index(drop=True).astype({"programme": "str"}), GRADES)


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def as_protected_xlsx(xls):
    """A protected xlsx file is an Excel 97 container that holds a stream called EncryptedPackage."""
    at = xls.index("Workbook".encode("utf-16-le"))
    return xls[:at] + "EncryptedPackage".encode("utf-16-le").ljust(64, b"\0") + bytes([34, 0]) + xls[at + 66 :]


def sav_of_unknown_length():
    content = files.sav(row_compress=True)
    return content[:80] + b"\xff" * 4 + content[84:]


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def with_sheet_rows(rows):
    """An xlsx file whose sheet has this XML, and says that it is one cell large."""
    sheet = f'<worksheet><dimension ref="A1"/><sheetData>{rows}</sheetData></worksheet>'
    return archive(parts_of(files.xlsx_sheets({"a": [["word " * 6000]]})) | {"xl/worksheets/sheet1.xml": sheet})


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_data(suffix, tmp_path):
    path = tmp_path / f"grades.{suffix}"
    path.write_bytes(WRITERS[suffix]())
    data = read_table(path)
    assert suffix in SUFFIXES
    assert data.name == path.name
    assert_grades(data)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "xls", "ods", "sav", "dta"])
def test_a_wrong_name_is_seen_through_and_mentioned(suffix):
    data = read_table(WRITERS[suffix](), name="grades.xls" if suffix == "csv" else "grades.csv")
    assert_grades(data)
    assert "The name ends in" in data.notes[0]


@pytest.mark.parametrize("suffix", WRITERS)
def test_reading_needs_no_temporary_file(suffix, monkeypatch, tmp_path):
    content = WRITERS[suffix]()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    assert_grades(read_table(content, name=f"grades.{suffix}"))


def test_the_first_sheet_that_holds_a_table_is_the_default():
    content = files.xlsx_sheets(
        {
            "Empty": [],
            "About": [["Study"], ["Author", "Anna"], ["Year", 2024]],
            "Codebook": [["name", "meaning"], ["hours", "Hours"], ["grade", "Grade"]],
            "Data": files.rows_of(GRADES),
            "More": [["a", "b"], [1, 2], [3, 5], [4, 4]],
        }
    )
    assert sheet_names(content, "a.xlsx") == ["Empty", "About", "Codebook", "Data", "More"]
    assert sheet_names(files.csv(), "a.csv") == []
    data = read_table(content)
    assert_grades(data)
    assert "“Data”" in data.notes[0]
    assert list(read_table(content, sheet="More").frame["b"]) == [2, 5, 4]
    for sheet, sentence in (("Empty", "empty"), ("Other", "no sheet called “Other”")):
        with pytest.raises(RegressionError, match=sentence):
            read_table(content, sheet=sheet)


def test_cells_of_every_type_are_read_from_a_workbook():
    day = datetime.date(2024, 3, 1)
    rows = [["x", "when", "ok", 2020], [1.234, day, True, 5], ["2,5", day, False, 6], ["#N/A", day, True, 0.1 + 0.7]]
    data = read_table(files.xlsx_sheets({"a": [[], [None, "Title"], [], *([None, *row] for row in rows)]}))
    kinds = {name: variable.kind for name, variable in data.variables.items()}
    assert kinds == {"x": "number", "when": "date", "ok": "category", "2020": "number"}
    np.testing.assert_array_equal(data.frame["x"], [1.234, 2.5, np.nan])
    assert list(data.frame["2020"]) == [5, 6, 0.1 + 0.7]


def test_an_error_cell_is_missing_and_not_zero():
    values = ("<c><v>1</v></c>", '<c t="e"><v>#DIV/0!</v></c>', "<c><v>3</v></c>")
    data = read_table(with_sheet_rows("".join(f"<row><c><v>7.5</v></c>{cell}</row>" for cell in values)))
    np.testing.assert_array_equal(data.frame["Column 2"], [1, np.nan, 3])


def test_an_ods_file_from_libreoffice_is_read():
    assert_grades(read_table(files.FIXTURES / "grades.ods"))


def test_a_csv_that_excel_left_in_one_column_is_split():
    assert_grades(read_table(files.xlsx_sheets({"a": [[line] for line in files.csv().decode().splitlines()]})))


AGREE = {1: "Disagree", 2: "Neutral", 3: "Agree"}
PLACES = {1: "North", 2: "East", 3: "South"}


@pytest.mark.parametrize(
    ("codes", "labels", "measure", "groups"),
    [
        ([3, 1, 2, 1], PLACES, "nominal", ["North", "East", "South"]),
        ([3, 1, 2, 1], PLACES, "scale", ["North", "East", "South"]),
        ([1, 2, 2, 1], {1: "Male", 2: "Female"}, "scale", ["Male", "Female"]),
        ([10, 31, 20, 10], {10: "NL", 20: "BE", 31: "DE"}, "ordinal", ["NL", "BE", "DE"]),
        ([1, 2, 3, 4], PLACES, "nominal", ["North", "East", "South", "4"]),
        ([1, 2, 3, 1], {1: "Other", 2: "Other", 3: "Art"}, "nominal", ["Other (1)", "Other (2)", "Art"]),
        ([3, 1, 2, 1], AGREE, "ordinal", None),
        ([3, 1, 2, 1], AGREE, "nominal", None),
        ([3, 1, 3, 1], AGREE, "scale", None),
        ([3, 1, 2, 1], {1: "Primary", 2: "Secondary", 3: "University"}, "ordinal", None),
        ([1, 4, 5, 7], {1: "Cold", 7: "Warm"}, "scale", None),
        ([1, 2, 3, 1], {}, "nominal", None),
    ],
)
def test_value_labels_name_groups_and_leave_scales_as_numbers(codes, labels, measure, groups):
    frame = pd.DataFrame({"v": np.array(codes, dtype=float)})
    data = read_table(files.sav(frame, variable_value_labels={"v": labels}, variable_measure={"v": measure}))
    if groups:
        assert list(data.frame["v"].cat.categories) == groups
        assert list(data.frame["v"]) == [data.variables["v"].value_labels[code] for code in codes]
    else:
        assert list(data.frame["v"]) == codes
        assert data.variables["v"].value_labels == labels


@pytest.mark.parametrize("compression", [{}, {"row_compress": True}, {"compress": True}])
def test_spss_missing_codes_are_missing(compression):
    frame = pd.DataFrame(
        {
            "v": [1.0, 2, 3, 9],
            "age": [-5.0, 20, 30, 40],
            "sex": ["m", "f", "x", "m"],
            "day": [datetime.date(2024, 3, 1)] * 4,
        }
    )
    content = files.sav(
        frame,
        column_labels={"v": "I like statistics"},
        variable_value_labels={"v": AGREE | {9: "No answer"}, "sex": {"m": "Man", "f": "Woman"}},
        missing_ranges={"v": [9], "age": [{"lo": -9, "hi": -1}], "sex": ["x"]},
        **compression,
    )
    data = read_table(content)
    assert data.frame.isna().sum().to_dict() == {"v": 1, "age": 1, "sex": 1, "day": 0}
    assert [variable.kind for variable in data.variables.values()] == ["number", "number", "category", "date"]
    assert (data.label("v"), data.variables["v"].value_labels) == ("I like statistics", AGREE)
    assert list(data.frame["sex"].cat.categories) == ["Man", "Woman"]


@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_stata_labels_are_read(version):
    frame = pd.DataFrame({"region": [1, 2, 3, 1], "view": [1, 2, 3, np.nan]})
    options = {"value_labels": {"region": PLACES, "view": AGREE}, "variable_labels": {"view": "Opinion"}}
    data = read_table(files.dta(frame, version=version, **options))
    assert list(data.frame["region"]) == ["North", "East", "South", "North"]
    np.testing.assert_array_equal(data.frame["view"], [1, 2, 3, np.nan])
    assert data.label("view") == "Opinion"


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (b"", "empty"),
        (b"%PDF-1.7 ...", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\x1f\x8b\x08", "compressed"),
        (b'[{"x": 1}, {"x": 2}]', "JSON"),
        (b"<!DOCTYPE html><html>Please sign in</html>", "web page"),
        (archive({"word/document.xml": ""}), "Word"),
        (archive({"data.csv": "x\n1"}), "Unpack"),
        (random.Random(1).randbytes(3000), "not a table"),
        (
            b"It was a dark night.\nThe rain fell on us.\nNobody went out that day.\nSo the end came at last.",
            "not a table",
        ),
        (bytes(8) + b"ENCRYPTEDSAV", "password"),
        *(((files.FIXTURES / f"protected.{suffix}").read_bytes(), "password") for suffix in ("xls", "ods")),
        (as_protected_xlsx(files.xls()), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table_gets_a_sentence(content, sentence):
    with pytest.raises(RegressionError, match=sentence):
        read_table(content, name="data.txt")


def test_a_path_that_does_not_exist_gets_a_sentence(tmp_path):
    with pytest.raises(RegressionError, match="could not be opened"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods", "sav", "dta"])
@pytest.mark.parametrize("share", [0.02, 0.3, 0.6, 0.9])
def test_an_incomplete_download_gets_a_sentence(suffix, share):
    content = WRITERS[suffix]()
    with pytest.raises(RegressionError, match="damaged"):
        read_table(content[: int(share * len(content))], name=f"data.{suffix}")


@pytest.mark.parametrize(
    ("rows", "columns", "sentence"),
    [(limits.MAX_ROWS, 1, "200,000 rows"), (2, limits.MAX_COLUMNS, "1,000 columns")],
)
def test_a_table_at_a_limit_is_read_and_one_past_it_is_not(rows, columns, sentence):
    def table(rows, columns):
        return (",".join(f"v{i}" for i in range(columns)) + ("\n" + ",".join("1" * columns)) * rows).encode()

    assert read_table(table(rows, columns)).frame.shape == (rows, columns)
    with pytest.raises(RegressionError, match=sentence):
        read_table(table(rows + 1, columns + 1))


def far_cell(row, column, value=1, **options):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name in ("Far", "Near"):
            sheet = book.add_worksheet(name)
            for number, cells in enumerate(files.rows_of(GRADES)):
                sheet.write_row(number, 0, cells)
        book.get_worksheet_by_name("Far").write(row, column, value, book.add_format(options))
    return file.getvalue()


def ods_with(*rows):
    return files.ods_sheets({f"Sheet {number}": row for number, row in enumerate(rows)})


TOO_LARGE = {
    "bytes": (lambda: bytes(limits.MAX_BYTES + 1), "25 MB"),
    "one wide line": (lambda: b"1," * 3_000_000, "1,000 columns"),
    "one wide row among narrow ones": (lambda: b"x,y\n" + b"1,2\n" * 9000 + b"1," * 900, "5,000,000 cells"),
    "xlsx far cell": (lambda: far_cell(100_000, 200), "5,000,000 cells"),
    "xlsx last cell": (lambda: far_cell(1_048_575, 16_383), "1,000 columns"),
    "xlsx without addresses": (lambda: with_sheet_rows("<row>" + "<c><v>1</v></c>" * 2000 + "</row>"), "columns"),
    "xlsx one text many times": (lambda: with_sheet_rows('<row><c t="s"><v>0</v></c></row>' * 5000), "unpacked"),
    "xls far cell": (lambda: (files.FIXTURES / "far_cell.xls").read_bytes(), "5,000,000 cells"),
    "ods repeated row": (lambda: ods_with(files.ods_row([1.0, 2.0], 1_000_000)), "200,000 rows"),
    "ods far cell": (lambda: ods_with(files.ods_row([None], 90_000) + files.ods_row([None] * 200 + [1.0])), "cells"),
    "ods many sheets": (lambda: ods_with(*[files.ods_row([1.0] * 20, 150_000)] * 2), "All sheets"),
    "ods one text many times": (lambda: ods_with(files.ods_row(["word " * 6000], 5000)), "unpacked"),
    "sav": (lambda: files.sav(pd.DataFrame({"x": np.ones(limits.MAX_ROWS + 1)}), compress=True), "200,000 rows"),
    "dta": (lambda: files.dta(pd.DataFrame({f"v{i}": [1.0] for i in range(1001)})), "1,000 columns"),
}


@pytest.mark.parametrize("case", TOO_LARGE)
def test_a_file_past_a_limit_is_refused_before_its_cells_are_loaded(case, monkeypatch):
    make, sentence = TOO_LARGE[case]
    monkeypatch.setattr(
        "regression_core.data.reading.workbooks._grid", lambda sheet: pytest.fail("the sheet was loaded")
    )
    if case.startswith(("ods", "xls ")):
        monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(RegressionError, match=sentence):
        read_table(make())


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_server_that_is_short_of_memory_can_refuse(suffix):
    def no_room(size):
        raise RegressionError("No room.")

    with pytest.raises(RegressionError, match="No room"):
        read_table(WRITERS[suffix](), check_room=no_room)


def test_the_memory_asked_for_follows_the_cells_and_not_the_file():
    asked = []
    content = ods_with(files.ods_row(["a", "b"]) + files.ods_row([1.0, 2.0], 20_000))
    assert len(read_table(content, check_room=asked.append).frame) == 20_000
    assert max(asked) > 32 * 40_000 > 1000 * len(content)


@pytest.mark.parametrize("batch_cells", [9, 12])
@pytest.mark.parametrize("write", [files.sav, files.dta, lambda: files.sav(compress=True), sav_of_unknown_length])
def test_batches_of_rows_join_up(write, batch_cells, monkeypatch):
    monkeypatch.setattr("regression_core.data.reading.labelled.BATCH_CELLS", batch_cells)
    assert_grades(read_table(write()))


def test_empty_cells_and_other_sheets_do_not_count_towards_a_limit():
    assert_grades(read_table(far_cell(1_048_575, 16_383, None, bold=True)))
    assert_grades(read_table(far_cell(1_048_575, 16_383), sheet="Near"))
    padding = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    rows = "".join(map(files.ods_row, files.rows_of(GRADES))) + files.ods_row([None], 1_048_000)
    assert_grades(read_table(ods_with(rows.replace("</table:table-row>", padding))))


def test_a_codebook_with_numbers_in_it_is_not_taken_for_the_data():
    codebook = [["name", "min", "max"], ["hours", 0, 40], ["grade", 1, 10], ["programme", 1, 2]]
    assert_grades(read_table(files.xlsx_sheets({"Codeboek": codebook, "Blad2": files.rows_of(GRADES)})))
    assert len(read_table(files.xlsx_sheets({"Codeboek": codebook})).frame) == 3


def test_a_labelled_missing_code_that_was_not_declared_is_pointed_out():
    frame = pd.DataFrame({"stress": [1.0, 2, 3, 99] * 3, "school": [1.0, 2, 3, 99] * 3})
    labels = {
        "stress": {1: "never", 2: "sometimes", 3: "often", 99: "no answer"},
        "school": {1: "mbo", 2: "hbo", 3: "wo", 99: "no answer"},
    }
    data = read_table(files.sav(frame, variable_value_labels=labels))
    assert data.names("number") == ["stress"] and likely_missing_codes(data) == {"stress": (99,)}
    assert data.notes[0] == "In “school”, “no answer” counts as a group, but its code 99 often means missing."
