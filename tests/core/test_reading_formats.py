import datetime
import io
import os
import random
import struct
import subprocess
import sys
import tempfile
import zipfile

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import xlsxwriter

from regression_core import RegressionError, limits, read_table
from regression_core.data.reading import SUFFIXES, isolation
from regression_core.data.reading.preview import preview
from tests import files
from tests.files import GRADES, WRITERS

MUTATIONS = int(os.environ.get("MUTATIONS", "12"))  # each takes a process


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
    data = read_table(content)
    assert preview(data.file).sheets == ["Empty", "About", "Codebook", "Data", "More"]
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
    "xlsx far cell": (lambda: far_cell(150_000, 200), "cell far below"),
    "xlsx last cell": (lambda: far_cell(1_048_575, 16_383), "cell far below"),
    "xlsx without addresses": (lambda: with_sheet_rows("<row>" + "<c><v>1</v></c>" * 2000 + "</row>"), "columns"),
    "xlsx one text many times": (lambda: with_sheet_rows('<row><c t="s"><v>0</v></c></row>' * 5000), "unpacked"),
    "ods repeated row": (lambda: ods_with(files.ods_row([1.0, 2.0], 1_000_000)), "200,000 rows"),
    "ods one text many times": (lambda: ods_with(files.ods_row(["word " * 6000], 5000)), "unpacked"),
    "sav": (lambda: files.sav(pd.DataFrame({"x": np.ones(limits.MAX_ROWS + 1)}), compress=True), "200,000 rows"),
    "dta": (lambda: files.dta(pd.DataFrame({f"v{i}": [1.0] for i in range(1001)})), "1,000 columns"),
}


@pytest.mark.parametrize("case", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(case):
    make, sentence = TOO_LARGE[case]
    with pytest.raises(RegressionError, match=sentence):
        read_table(make())


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_server_that_is_short_of_memory_can_refuse(suffix):
    def no_room(size):
        raise RegressionError("No room.")

    with pytest.raises(RegressionError, match="No room"):
        read_table(WRITERS[suffix](), check_room=no_room)


def test_a_stray_cell_far_from_a_small_table_is_skipped_or_named_as_the_cause():
    content = far_cell(199_000, 24)
    data = read_table(content)
    assert_grades(data)
    assert "row 199001" in data.notes[-1]

    def little_room(size):
        if isolation.bytes_in_use() > 100 * isolation.MEGABYTE:
            raise RegressionError("Try again.")

    with pytest.raises(RegressionError, match="cell far below"):
        read_table(content, check_room=little_room)


def test_a_reading_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(isolation, "SECONDS", 0)
    with pytest.raises(RegressionError, match="too long"):
        read_table(files.sav())


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "xls", "ods", "sav", "dta"])
def test_wrong_bytes_give_data_or_a_sentence(suffix):
    chance, sound = random.Random(1), WRITERS[suffix]()
    parts = parts_of(sound) if suffix in ("xlsx", "ods") else None  # a zip's checksum would catch them all

    def damaged(content):
        content = bytearray(content)
        for _ in range(chance.randint(1, 3)):
            content[chance.randrange(min(len(content), chance.choice([400, 10**6])))] = chance.randrange(256)
        return bytes(content)

    for _ in range(MUTATIONS):
        name = parts and chance.choice([name for name in parts if "sheet1" in name or "content" in name])
        try:
            data = read_table(archive(parts | {name: damaged(parts[name])}) if parts else damaged(sound))
        except RegressionError as error:
            assert str(error).endswith(".")
        else:
            assert list(data.frame) == list(data.variables)


def test_a_crash_in_the_library_costs_only_that_reading(monkeypatch, tmp_path):
    (tmp_path / "pyreadstat.py").write_text("import os\nos.abort()")
    content = files.sav()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(RegressionError, match="damaged"):
        read_table(content)


def test_a_plain_script_can_read_a_file(tmp_path):
    (tmp_path / "grades.sav").write_bytes(files.sav())
    script = f"import sys; sys.path.insert(0, {str(files.FIXTURES.parents[1])!r})\n"
    script += "from regression_core import read_table\nprint(read_table('grades.sav').frame.shape)"
    (tmp_path / "script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True) == "(8, 3)\n"


@pytest.mark.parametrize(("text", "slots"), [("a", 1), ("a" * 20, 3), ("a" * 300, 38)])
def test_whole_weights_count_each_row_that_many_times(text, slots):
    frame = pd.DataFrame(
        {"t": text, "w": [3, 1, 0, 2, np.nan, 4], "x": [1.0, 2, 3, 4, 5, 7], "y": [2.0, 5, 1, 6, 0, 7]}
    )
    content, weights = files.weighted_sav(frame, 1 + slots), frame["w"].fillna(0)
    data = read_table(content)
    expected = smf.glm("y ~ x", frame, freq_weights=weights).fit()
    assert data.fit("y", ["x"]).n == 10 and "w" not in data.names() and "weighted by “w”" in data.notes[0]
    assert data.fit("y", ["x"]).f_ratio == pytest.approx(expected.tvalues["x"] ** 2)
    assert len(read_table(content, weights=False).frame) == 6


@pytest.mark.parametrize("weight", [1.5, 1e9])
def test_other_weights_are_asked_about(weight):
    content = files.weighted_sav(GRADES.assign(hours=weight), 1)
    with pytest.raises(RegressionError, match="weighted by “hours”"):
        read_table(content)
    assert len(read_table(content, weights=False).frame) == 8


def test_conditions_that_begin_like_a_rating_are_groups():
    labels = {"v": {1: "Low dose", 2: "High dose", 3: "Good sleep"}}
    assert read_table(files.sav(pd.DataFrame({"v": [1.0, 2, 3]}), variable_value_labels=labels)).names("category")


@pytest.mark.parametrize("write", [files.sav, files.dta, lambda frame: files.dta(frame, version=114)])
def test_one_bad_byte_or_date_costs_only_that_cell(write):
    frame = pd.DataFrame({"town": ["Malmö", "Quux", "Malmö", "Ede"], "day": pd.to_datetime(["2024-03-01"] * 4)})
    content = write(frame.assign(y=[1.0, 2, 4, 3])).replace(b"Quux", b"Qu\x81x")
    for moment in (13_928_630_400.0, 2_024_870_400_000.0):  # that day in SPSS and in Stata
        content = content.replace(struct.pack("<d", moment), struct.pack("<d", 1e18), 1)
    data = read_table(content)
    assert list(data.frame["y"]) == [1, 2, 4, 3] and data.frame.at[4, "town"] == "Ede"
    assert data.frame.at[1, "town"] == "Malmö" or content[0] == 114
    assert data.frame["day"].fillna("").tolist() == ["", *["2024-03-01"] * 3]


def test_an_old_stata_file_may_hold_utf_8():
    frame = pd.DataFrame({"town": ["Łódź".encode().decode("latin-1")] * 2, "y": [1.0, 2]})
    assert read_table(files.dta(frame, version=114)).frame.at[1, "town"] == "Łódź"


def merged_xlsx():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:C1", "Trial")
        sheet.write_row("B2", ["hours", "y"])
        sheet.merge_range("B3:B4", 5)
        sheet.merge_range("B5:B6", 8)
        sheet.write_column("C3", [1, 3, 4, 9])
    return file.getvalue()


def merged_ods():
    rows = "".join(map(files.ods_row, [["hours", "y"], [5.0, 1.0], [None, 3.0], [8.0, 4.0], [None, 9.0]]))
    for value in ('office:value="5.0"', 'office:value="8.0"'):
        rows = rows.replace(value, f'{value} table:number-rows-spanned="2"')
    return ods_with(rows)


@pytest.mark.parametrize("write", [merged_xlsx, merged_ods])
def test_a_merged_cell_holds_for_each_of_its_rows(write):
    assert read_table(write()).frame.to_dict("list") == {"hours": [5, 5, 8, 8], "y": [1, 3, 4, 9]}
    assert read_table(write(), fill_merged=False).frame["hours"].count() == 2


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
    assert data.names("number") == ["stress"] and data.suspected_codes("stress") == (99,)
    assert data.notes[0] == "In “school”, “no answer” counts as a group, but its code 99 often means missing."
